"""Suggestions are checked, and the export says how far, in Chromium."""

from dataclasses import replace

from playwright.sync_api import expect

import ls_mbcoref
from ls_mbcoref import Annotation, Answer, Document, Entity, ListedEntity
from ls_mbcoref.extract.mentions import english_pronouns
from ls_mbcoref.model.chains import relinked
from ls_mbcoref.works.split import split
from tests.full_study.chains import added, full, parts
from tests.full_study.chains import chains as chains_in_words
from tests.harness.annotator import Annotator, filled
from tests.harness.documents import exported, numbered, saved
from tests.harness.editor import ScriptedEditor
from tests.harness.full_documents import chains
from tests.harness.full_editor import FullEditor


class Chaining:
    """Each mention follows the one before it in its chain. The `doubted` words are below the threshold."""

    version, threshold = "chaining", 0.5

    def __init__(self, answers, doubted=()):
        self._answers, self._doubted = answers, doubted

    def suggest(self, document, condition="grounded"):
        latest, answers = {}, []
        for answer in self._answers(document):
            confidence = 0.2 if document.words(answer.mention) in self._doubted else 0.9
            answers.append(replace(answer, confidence=confidence, follows=latest.get(answer.antecedents)))
            latest[answer.antecedents] = answer.mention
        return Annotation("model:chaining", tuple(answers), condition)


def project_with(hosted, documents, model, **keywords):
    project = ls_mbcoref.Project(f"suggested {documents[0].id}", url=hosted.url, api_key=hosted.credentials.token)
    return int(project.add(documents, model=model, **keywords).url.split("/")[-2])


def handlings(document):
    return [each.handling for each in document.annotations[0].answers]


def test_a_quotation_keeps_its_own_i_and_each_suggestion_has_a_record_after_reopening(hosted, open_page):
    text = 'I rowed, and my arms ached. Bo said "I need my oar", so I stopped. Then I slept.'
    tale = english_pronouns().mark(Document("oar", text, entities=(Entity("Ida"), Entity("Bo"))))
    model = Chaining(lambda document: [Answer(each, (ListedEntity(0),)) for each in document.mentions])
    project = project_with(hosted, [tale], model)
    hosted.run("study", "--project", project, "--reopen")
    editor = ScriptedEditor(open_page(hosted)).open(hosted.invite("Ann", project))
    page = editor.page
    editor.press("Enter Enter")
    assert editor.selected == 1
    editor.carry(2, editor.chip("e1"))
    assert [editor.shown_answer(number) for number in range(6)] == ["Ida", "✦ Ida", "Bo", "✦ Bo", "✦ Ida", "✦ Ida"]
    expect(page.locator(".mb-news")).to_have_text("1 pronoun went along. “my”")
    expect(page.locator(".mb-saved")).to_have_text("Saved")
    page.reload()
    assert editor.ready().submit().ok
    first = ["confirmed", "passed_over", "changed", "carried", "passed_over", "passed_over"]
    assert handlings(exported(hosted, project)[0]) == first

    with page.expect_navigation():
        page.get_by_text("Reopen the last document").click()
    editor.ready().carry(5, editor.chip("e1"))
    assert editor.submit().ok
    [back] = exported(hosted, project)
    assert (handlings(back), back.annotations[0].answers[5].suggestion) == ([*first[:5], "changed"], "changed")


def test_doubtful_links_are_confirmed_and_a_books_main_entities_stay_in_reach(hosted, open_page):
    guests = " ".join(f"[Guest {n}|g{n}] lost [a hat|g{n}]." for n in range(12))
    marked = [
        f"[Ned|n] rowed. [He|n] sang, and [his|n] dog slept. [The man|n] left. {guests}",
        "[The pilot|a] waved. [The mate|b] came, and [he|c] sang. [Pip|d] ran, [Pip|e] hid, and [Pip|f] slept.",
    ]
    whole = "".join(f"Chapter {n}\n\n{text}\n\n" for n, text in enumerate(marked, 1))
    parts = split(full(whole, "book", (), model=whole), 350)
    answers = {part.id: part.annotations[0].answers for part in parts}
    model = Chaining(lambda document: answers[document.id], doubted=("He", "The man"))
    project = project_with(hosted, [replace(part, annotations=()) for part in parts], model, task="full")
    careless = Annotator(hosted, project, link := hosted.invite("Ann", project))
    task = careless.next()
    assert "has no answer" in careless.send(task, result=task["predictions"][0]["result"]).json()["detail"]

    editor = FullEditor(open_page(hosted, viewport={"width": 1280, "height": 720})).open(link)
    page = editor.page
    expect(page.locator(".mb-part")).to_have_text("Part 1 of 2")
    editor.key("Control+Enter")
    expect(page.locator(".mb-message")).to_contain_text("2 mentions still need an answer. Enter confirms")
    editor.press("Enter Enter")
    assert editor.submit().ok

    expect(page.locator(".mb-part")).to_have_text("Part 2 of 2")
    expect(page.locator(".mb-more")).to_contain_text("Search 4 more")
    ned = page.locator(".mb-chip [data-key]").first
    expect(ned).to_have_attribute("aria-keyshortcuts", "2")
    ned.hover()
    expect(page.locator(".mb-earlier mark")).to_have_text(["He", "his", "The man"])
    pilot, mate, he, pip, *_ = parts[1].mentions
    editor.link(he, mate)
    expect(page.locator(".mb-saved")).to_have_text("Saved")
    page.reload()
    editor.ready().pick(mate)
    editor.click_on(pilot, "Shift")
    editor.pick(pip)
    editor.press(". Enter")
    expect(page.locator(".mb-news")).to_have_text("2 mentions went along. “Pip”")
    assert editor.submit().ok
    one, two = exported(hosted, project, "--no-join", "--strict")
    assert handlings(one)[:4] == ["passed_over", "confirmed", "passed_over", "confirmed"]
    assert chains(two) == [["The pilot", "The mate", "he"], ["Pip"] * 3]
    assert handlings(two)[3:] == ["confirmed", "carried", "carried"]


def test_a_test_has_suggestions_and_a_part_just_if_the_documents_have(hosted, tmp_path):
    gold = saved(tmp_path, numbered(1, "gold"), "gold.jsonl")
    [story] = numbered(1)
    parts = split(english_pronouns().mark(replace(story, text=f"{story.text}\n\n" * 3, annotations=())), 80)
    for documents, flags, part in ((parts, ["--suggest", "--threshold", 0], [1, 3]), ([story], [], None)):
        project = hosted.project(saved(tmp_path, documents), *flags)
        hosted.run("study", "--project", project, "--gold", gold, "--entry-test")
        test = Annotator(hosted, project, hosted.invite("Ann", project)).next()
        suggested = ["suggested" in item.get("meta", {}) for item in filled(test, [[]] * 3)]
        assert (test["data"]["title"], test["data"]["mbcoref"]["study"]["part"]) == ("gold 0", part)
        assert suggested == [bool(flags)] * 3


def test_an_entity_of_an_earlier_part_is_suggested_in_a_later_one(hosted, open_page):
    marked = (
        "[Ada|Ada] met [a miller|miller#1]. [He|miller#1] had [a cat|cat#1]. [It|cat#1] slept. ",
        "[The miller|The miller#2] left, and [he|The miller#2] took [a cat|a cat#2].",
    )
    first, second = (replace(each, id=f"mill {each.id}") for each in parts(*marked))
    first = replace(first, annotations=(relinked(first.annotations[0], {added("miller#1"): added("a miller#1")}),))
    answers = {each.id: each.annotations[0].answers for each in (first, second)}
    project = project_with(hosted, [first, second], Chaining(lambda document: answers[document.id]), task="full")
    editor = FullEditor(open_page(hosted)).open(hosted.invite("Ann", project))
    assert editor.submit().ok
    editor.page.wait_for_function("document.querySelector('.mb-text')?.textContent.includes('left')")
    assert [each.is_waiting for each in editor.shown().values()] == [True, False, False]
    editor.pick(second.mentions[0])
    editor.key("Enter")
    assert editor.submit().ok
    [work] = ls_mbcoref.join(exported(hosted, project))
    assert chains_in_words(work) == [["Ada"], ["a miller", "He", "The miller", "he"], ["a cat", "It"], ["a cat"]]
