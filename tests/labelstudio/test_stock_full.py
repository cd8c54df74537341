"""full.xml by itself, in Chromium, on a Label Studio with nothing of ours in it."""

from dataclasses import replace

from playwright.sync_api import expect

from ls_mbcoref import ListedEntity
from tests.harness.documents import exported, saved
from tests.harness.editor import Editor
from tests.harness.full_documents import HARBOUR, chains, place


def opened(stock, open_page, project):
    return Editor(open_page(stock, stock.admin_session())).open(f"{stock.url}/projects/{project}/data?labeling=1")


def pick(editor, number):
    """A mention's last letter is its own, even where another begins it."""
    *_, x, y = editor.corners(*HARBOUR.mentions[number])
    for _ in range(3):  # Label Studio swallows the click that follows some drags.
        if editor.selected != number:
            editor.page.mouse.click(x - 2, y)
    assert editor.selected == number


def answer(editor, number, keys):
    pick(editor, number)
    editor.press(keys)


def test_mentions_are_linked_added_moved_removed_and_merged(stock, open_page, tmp_path):
    project = stock.project(saved(tmp_path, [HARBOUR]), "--task", "full")
    editor = opened(stock, open_page, project)
    page = editor.page
    expect(page.locator('[class*="htx-highlight-m_2-"] [class*="htx-highlight-m_1-"]')).to_have_text("her")
    expect(editor.pronoun(5)).to_have_css("border-top-color", "rgb(217, 98, 10)")
    assert [editor.tag(number) for number in (0, 5)] == ["", ""]
    expect(page.locator(".side .lsf-label:visible mark")).to_have_count(0)
    answer(editor, 0, "2")
    answer(editor, 1, "Shift+A")
    answer(editor, 6, "Shift+A 2 =")
    answer(editor, 7, "2 3")
    answer(editor, 8, "0")
    for number, words in ((4, "her boat"), (5, "The boat")):
        answer(editor, number, "/")
        page.get_by_placeholder("Search the entities").fill(words)
        editor.click(page.locator(".side .lsf-label:visible", has=page.locator("mark", has_text=words)))
    assert editor.tag(4) == '"5:≡her boat"'
    pick(editor, 3)
    editor.press("Backspace Escape -")
    editor.drag(*place("dawn"))
    pick(editor, 4)
    editor.pronoun(4).locator("area").last.hover()
    page.mouse.down()
    *_, x, y = editor.corners(*place("was"))
    page.mouse.move(x, y, steps=4)
    page.mouse.up()
    expect(editor.pronoun(4)).to_have_text("The boat was")
    assert editor.submit().ok
    [back] = exported(stock, project, "--strict")
    assert chains(back) == [["Ada", "her", "the captain"], ["her boat", "The boat was", "it"], ["dawn"]]
    answers = back.annotations[0].by_mention
    assert [back.words(each) for each in answers if not answers[each].antecedents] == ["Ben", "The boat", "it"]
    assert answers[place("her")].antecedents == (ListedEntity(0),)


def test_imported_chains_are_shown_and_one_correction_changes_nothing_else(stock, open_page, tmp_path):
    project = stock.project(saved(tmp_path, [HARBOUR]), "--task", "full", "--with-annotations")
    editor = Editor(open_page(stock, stock.admin_session()))
    editor.page.goto(f"{stock.url}/projects/{project}/data")
    editor.page.locator(".lsf-table-row").first.click()
    editor.ready()
    assert [editor.tag(number) for number in (0, 5)] == ['"1:Ada"', '"6:≡her boat"']
    answer(editor, 6, "1 3")
    with editor.page.expect_response(
        lambda reply: "/api/annotations/" in reply.url and reply.request.method == "PATCH"
    ):
        editor.page.get_by_test_id("bottombar-update-button").click()
    [back], answers = exported(stock, project), list(HARBOUR.annotations[0].answers)
    answers[6] = replace(answers[6], antecedents=(ListedEntity(1),))
    assert list(back.annotations[-1].answers) == answers
