"""A study that learns from its own finished work."""

from dataclasses import replace

from playwright.sync_api import expect

from ls_mbcoref.labelstudio.remote.projects import require_project
from ls_mbcoref.labelstudio.remote.record_store import record_of
from tests.harness.admin_pages import AdminPages
from tests.harness.annotator import Annotator
from tests.harness.documents import exported, saved
from tests.harness.full_editor import FullEditor
from tests.suggest.stories import NICKNAME, nicknamed
from tests.support import require


def place_of(editor, words):
    text = editor.page.evaluate("Htx.task.dataObj.text")
    return min(
        (span for span, each in editor.shown().items() if text[slice(*span)].endswith(words) and each.keys),
        key=lambda span: span.end,
    )


def test_french_documents_are_annotated_and_the_next_one_gets_what_was_learnt(hosted, open_page, tmp_path):
    require("torch")
    stories = [nicknamed(number) for number in range(8)]
    for number, story in enumerate(stories):
        (tmp_path / f"conte {number}.txt").write_text(story.text, encoding="utf-8")
    project = hosted.project(tmp_path, "--task", "full", "--language", "fr", "--threshold", 0)
    hosted.run("study", "--project", project, "--quota", 6)
    editor = FullEditor(open_page(hosted)).open(hosted.invite("Ann", project))
    for number, story in enumerate(stories[:6]):
        editor.ready(f"conte {number}")
        man, nickname = place_of(editor, story.entities[0].name), place_of(editor, NICKNAME)
        assert editor.shown()[nickname].keys != editor.shown()[man].keys
        for answer in story.annotations[0].answers:
            name, shown = place_of(editor, story.name_of(answer.antecedents[0])), editor.shown()
            if shown[answer.mention].keys != shown[name].keys:
                editor.link(answer.mention, name)
        assert editor.submit().ok

    admin = AdminPages(hosted, open_page(hosted)).open(f"projects/{project}/")
    expect(admin.page.locator("#suggestions td:first-child")).to_have_text(["1 to 5", "6"])
    assert all(int(each) > 0 for each in admin.page.locator("#suggestions td:last-child").all_inner_texts())
    admin.press("Learn from finished work")
    admin.says("The study has a better model")
    admin.says("Documents that got its suggestions: 2")
    admin.check_looks("learnt")
    admin.open(f"projects/{project}/").says("its own model, which learnt from 6 documents")
    admin.check_looks("study-suggestions")

    editor = FullEditor(open_page(hosted)).open(hosted.invite("Bo", project)).ready("conte 6")
    man, nickname = (editor.shown()[place_of(editor, each)] for each in (stories[6].entities[0].name, NICKNAME))
    assert (nickname.keys, nickname.is_suggested) == (man.keys, True)


def test_a_stock_project_adopts_only_a_winner_and_later_imports_use_it(stock, tmp_path):
    require("torch")
    stories = {each.id: each for each in (nicknamed(number, "grounded") for number in range(8))}
    bare = [replace(each, annotations=()) for each in stories.values()]
    project = stock.project(saved(tmp_path, bare[:7]))
    annotator = Annotator(stock, project, session=stock.new_user())

    def finish(count):
        for _ in range(count):
            story = stories[(task := annotator.next())["data"]["title"]]
            annotator.answer_as(task, story, story.annotations[0], "grounded")

    finish(3)
    assert "Too little to tell" in stock.run("train", "--project", project).stdout
    assert record_of(stock.client, require_project(stock.client, str(project))).model is None
    finish(3)
    assert "and 1 task got its suggestions" in stock.run("train", "--project", project).stdout
    assert "keeps" in stock.run("train", "--project", project).stdout
    stock.run("import", saved(tmp_path, bare), "--project", project, "--suggest")
    for _ in range(2):
        task = annotator.next()
        annotator.send(task, result=task["predictions"][0]["result"]).raise_for_status()
    for document in exported(stock, project)[-2:]:
        [she] = [each for each in document.annotations[0].answers if document.words(each.mention) == "Elle"]
        assert (document.name_of(she.antecedents[0]), she.suggestion) == (document.id, "kept")
