"""The XML by itself, in Chromium, on a Label Studio with nothing of ours in it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from ls_mbcoref import ListedEntity
from ls_mbcoref.model.antecedents import in_condition
from tests.harness.documents import AWKWARD, FERRY, PRONOUN_TASKS, annotated, exported, names, released, saved
from tests.harness.editor import Editor


@pytest.fixture
def open_editor(stock, open_page):
    return lambda project: Editor(open_page(stock, stock.admin_session())).open(
        f"{stock.url}/projects/{project}/data?labeling=1"
    )


def unordered(answers):
    return {mention: sorted(each) for mention, each in answers.items()}


@pytest.mark.parametrize("interface", PRONOUN_TASKS)
def test_answers_replayed_with_mouse_and_keys_come_back_in_the_export(stock, open_editor, tmp_path, interface):
    awkward = annotated(AWKWARD, [[0], [2], [1], [1], ["Zoe\u0301", 0], ["kite"]]) if interface == "span" else AWKWARD
    project = stock.project(saved(tmp_path, [FERRY, awkward]), "--task", interface)
    editor = open_editor(project)
    for document in (FERRY, awkward):
        editor.ready(document.title).replay(document, document.annotations[0], interface)
        assert editor.submit().ok
    for document, back in zip((FERRY, awkward), exported(stock, project, "--strict"), strict=True):
        [annotation] = back.annotations
        expected = in_condition(document, document.annotations[0], annotation.condition)
        assert [set(answer.antecedents) for answer in annotation.answers] == [
            set(answer.antecedents) for answer in expected.answers
        ]
        assert annotation.seconds > 0
        assert replace(back, annotations=()) == replace(document, annotations=())


def test_the_grounded_page_shows_names_as_they_are_and_the_state_of_each_pronoun(stock, open_editor, tmp_path):
    editor = open_editor(stock.project(saved(tmp_path, [AWKWARD])))
    page = editor.page
    shown = page.locator(".side .lsf-label:visible .lsf-label__text").all_inner_texts()
    assert {"Ke$ha", "<b>x</b>", "Mercury (Q308)", "Mercury (Q15869)"} <= {name.replace("\u200b", "") for name in shown}
    expect(page.locator(".main")).to_contain_text(AWKWARD.title)
    assert [editor.pronoun(n).inner_text() for n in range(6)] == ["she", "it", "him", "his", "they", "it"]
    editor.pick(1)
    editor.click(editor.label("Mercury (Q308)"))
    editor.pick(2)
    expect(editor.pronoun(2)).to_have_css("background-color", "rgb(255, 216, 61)")
    expect(editor.pronoun(1)).to_have_css("background-color", "rgba(46, 170, 90, 0.25)")
    assert (editor.tag(0), editor.tag(1)) == ("", '"2:Mercury (Q308)"')
    editor.drag(4, 12)
    expect(page.locator(".htx-highlight")).to_have_count(6)
    editor.key("/")
    page.keyboard.type("merc")
    expect(page.locator(".side .lsf-labels > .lsf-label:visible")).to_have_count(2)


def test_one_of_two_spans_on_the_same_words_can_be_removed(stock, open_editor, tmp_path):
    project = stock.project(saved(tmp_path, [FERRY]), "--task", "span")
    editor, [annotation] = open_editor(project), FERRY.annotations
    editor.replay(FERRY, replace(annotation, answers=annotation.answers[4:6]), "span")
    editor.pick(4)
    assert editor.actions == 5
    box = editor.page.locator(".htx-highlight", has_text="Ben").first.bounding_box()
    editor.page.mouse.click(box["x"] + box["width"] - 2, box["y"] + box["height"] + 2)
    editor.key("Backspace")
    assert editor.submit().ok
    assert names(exported(stock, project)[0]) == {FERRY.mentions[5]: ["ben"]}


@pytest.mark.parametrize("interface", PRONOUN_TASKS)
def test_work_is_saved_as_a_draft_and_survives_a_reload(stock, open_editor, tmp_path, interface):
    project = stock.project(saved(tmp_path, [FERRY]), "--task", interface)
    editor, [annotation] = open_editor(project), FERRY.annotations
    with editor.page.expect_response(lambda reply: "/drafts" in reply.url):
        editor.replay(FERRY, replace(annotation, answers=annotation.answers[3:4]), interface)
    editor.page.reload()
    assert editor.ready().submit().ok
    assert names(exported(stock, project)[0]) == {FERRY.mentions[3]: ["ada"]}


@pytest.mark.parametrize("interface", PRONOUN_TASKS)
def test_an_answer_is_marked_unsure_with_a_note_and_a_problem_is_reported(stock, open_editor, tmp_path, interface):
    project = stock.project(saved(tmp_path, [FERRY]), "--task", interface)
    editor, [annotation] = open_editor(project), FERRY.annotations
    page = editor.page
    editor.pick(3)
    page.get_by_role("checkbox", name="Unsure").check()
    page.get_by_placeholder("A note on this answer").press_sequentially("or Ben\n")
    editor.replay(FERRY, replace(annotation, answers=annotation.answers[3:5]), interface)
    page.get_by_placeholder("A problem with this document").fill("Cut off")
    assert editor.submit().ok
    [back] = exported(stock, project)
    assert list(names(back).values()) == [["ada"], ["ben"]]
    assert [(each.unsure, each.note) for each in back.annotations[0].answers] == [(True, "or Ben"), (False, "")]
    assert back.annotations[0].problem == "Cut off"


@pytest.mark.parametrize("interface", PRONOUN_TASKS)
def test_a_suggestion_looks_different_and_gives_way_to_an_answer(stock, open_editor, tmp_path, interface):
    project = stock.project(saved(tmp_path, [FERRY]), "--task", interface, "--suggest", "--threshold", 0)
    editor = open_editor(project)
    expect(editor.pronoun(3)).to_have_css("border-top-style", "dashed")
    pier = annotated(FERRY, [[3]] * 8).annotations[0]
    editor.replay(FERRY, replace(pier, answers=pier.answers[3:4]), interface)
    assert editor.submit().ok
    [back] = exported(stock, project, "--strict")
    assert [answer.suggestion for answer in back.annotations[0].answers] == ["kept"] * 3 + ["changed"] + ["kept"] * 4
    assert names(back)[FERRY.mentions[3]] == ["pier"]


def test_a_reviewer_sees_both_answers_and_settles_a_disagreement(stock, open_editor, tmp_path):
    first = [[1, 2], [0], [], [1], [2], [2], ["coat"], [1, 2]]
    disputed = annotated(FERRY, first, [*first[:4], [1], *first[5:]])
    project = stock.project(saved(tmp_path, [disputed, annotated(AWKWARD, [[0]] * 6, [[0]] * 6)]), "--with-annotations")
    printed = stock.run("review", "--project", project).stdout
    assert "Added 1 disputed document" in printed
    editor = open_editor(printed.split("/")[-2])
    assert (editor.tag(3), editor.tag(4)) == ('"4:Ada"', '"5:⚖ a1: Ben | a2: Ada"')
    editor.pick(4)
    editor.click(editor.label("pier"))
    assert editor.submit().ok
    merged, agreed = exported(stock, project, "--merge", "--strict")
    assert [annotation.flags for annotation in merged.annotations] == [("adjudicated",)]
    assert names(merged) == {**names(FERRY), FERRY.mentions[4]: ["pier"]}
    assert [{answer.antecedents for answer in each.answers} for each in agreed.annotations] == [{(ListedEntity(0),)}]


def test_a_released_dialogue_is_replayed_and_exported(stock, open_editor, tmp_path):
    document = min(released("quac-grounded"), key=lambda each: len(each.mentions))
    project = stock.project(saved(tmp_path, [document]))
    editor = open_editor(project)
    editor.replay(document, document.annotations[0], "grounded")
    assert editor.submit().ok
    assert unordered(names(exported(stock, project, "--strict")[0])) == unordered(names(document, 0))
