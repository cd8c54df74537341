"""An erasure reaches every copy of someone's work, or fails and can be repeated."""

import json
import re
import secrets

import pytest

import ls_mbcoref
from ls_mbcoref import AddedEntity, Annotation, Answer
from ls_mbcoref.labelstudio.remote import task_replacement
from ls_mbcoref.labelstudio.tasks.annotations import annotation_payload, read_annotation
from ls_mbcoref.labelstudio.tasks.corrections import corrected_result
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.labelstudio.tasks.typed_names import Renamer, names_in
from ls_mbcoref.study.own_names import NameUse, neutral_names
from ls_mbcoref.workflows import reviews
from tests.day_two.test_losing_nothing import admin_of, someone
from tests.day_two.test_updating import novel
from tests.harness.annotator import Annotator, filled
from tests.harness.documents import exported, names, numbered, saved


def answer_with(annotator, typed, task=None):
    """Every pronoun gets the typed name."""
    task = task or annotator.next()
    count = sum(item["from_name"] == "link" for item in task["predictions"][0]["result"])
    slot = {"id": "new_A", "from_name": "new_A", "to_name": "text", "type": "textarea", "value": {"text": [typed]}}
    annotator.send(task, result=[*filled(task, [["new_A"]] * count), slot]).raise_for_status()


def files_with(server, trace):
    return [each for each in server.folder.rglob("*") if each.is_file() and trace.encode() in each.read_bytes()]


def disputed_project(server, folder, typed):
    project = server.project(saved(folder, numbered(2)))
    server.run("study", "--project", project, "--double", 1)
    someone(server, project).work()
    dee = someone(server, project, "Dee")
    for _ in range(2):
        answer_with(dee, typed)
    return project, dee, exported(server, project)[0].annotations[-1].annotator


def test_a_review_that_an_unfinished_update_has_changed_and_the_snapshots_are_reached(hosted, tmp_path, monkeypatch):
    project, dee, annotator = disputed_project(hosted, tmp_path, typed := secrets.token_hex(6))
    admin = admin_of(hosted, project)
    review = int(admin.review().url.split("/")[-2])
    answer_with(someone(hosted, review, "Cleo"), typed)
    hosted.client.call("POST", f"/api/projects/{review}/exports/", json={})
    source, revise = tmp_path / "documents.jsonl", task_replacement._on_the_hosted_server
    source.write_text(source.read_text().replace("hay", "oat"))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(task_replacement, "_on_the_hosted_server", lambda *a: revise(*a) if a[1].id == review else 1 / 0)
        admin.add(source, update=True)

    (obstacle := hosted.folder / "label-studio" / "export" / f"project-{project}-at-noon").mkdir(parents=True)
    with pytest.raises(ls_mbcoref.MbcorefError, match="can still be read"):
        admin.remove(annotator="Dee", erase=True)
    obstacle.rmdir()
    admin.remove(annotator="Dee", erase=True)
    assert files_with(hosted, typed) == []
    [decided] = exported(hosted, review)
    assert annotator not in [each.annotator for each in decided.annotations]
    assert {name[:7] for each in names(decided).values() for name in each} == {"entity "}
    page = dee.session.get(f"{hosted.url}/mbcoref/projects/{project}/end/").text
    assert ("has deleted your answers" in page, "kept" in page) == (True, False)
    with pytest.raises(ls_mbcoref.MbcorefError, match="has no work"):
        admin.remove(annotator="Dee", erase=True)


def test_a_review_that_is_being_built_takes_back_what_it_had_read(hosted, tmp_path, monkeypatch):
    project, _, _ = disputed_project(hosted, tmp_path, typed := secrets.token_hex(6))
    admin, send = admin_of(hosted, project), reviews.import_documents

    def send_after_the_erasure(*arguments):
        admin.remove(annotator="Dee", erase=True)
        return send(*arguments)

    monkeypatch.setattr(reviews, "import_documents", send_after_the_erasure)
    assert admin.review() is None
    assert files_with(hosted, typed) == []


def inherited_name(hosted, tmp_path):
    """Dee types a name in a work's first part, and Bo uses it in the second."""
    project, typed = hosted.project(novel(tmp_path), "--part-size", 250), secrets.token_hex(6)
    answer_with(someone(hosted, project, "Dee"), typed)
    hosted.run("invite", "Dee", "--project", project, "--revoke")
    bo = someone(hosted, project, "Bo")
    [inherited] = [each["alias"] for each in bo.next()["data"]["entities"] if typed in each["alias"]]
    bo.work(1, lambda task: [[inherited]] * 4)
    return project, typed, bo, inherited


def test_a_typed_name_is_taken_from_whoever_inherited_it(hosted, tmp_path):
    project, typed, bo, inherited = inherited_name(hosted, tmp_path)
    draft = {"result": filled(task := bo.next(), [[inherited]] * 4)}
    bo.session.post(f"{hosted.url}/api/tasks/{task['id']}/drafts", json=draft).raise_for_status()

    hosted.run("remove", "--project", project, "--annotator", "Dee", "--erase")
    assert files_with(hosted, typed) == []
    bo.send(task := bo.next(), result=task["drafts"][0]["result"]).raise_for_status()
    _, *his = exported(hosted, project)
    assert len({each for part in his for answer in part.annotations[0].answers for each in answer.antecedents}) == 1


def test_a_decision_on_an_entity_loses_its_typed_name_and_still_holds(hosted, tmp_path):
    project, typed, *_ = inherited_name(hosted, tmp_path)
    session, pages = hosted.admin_session(), f"{hosted.url}/mbcoref/projects/{project}"
    page = re.search(rf'href="([^"]+)"><span[^>]*></span><bdi>{typed}', session.get(f"{pages}/corpus/entities/").text)[
        1
    ]
    form = {"name": "The aunt", "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    assert "Saved" in session.post(f"{hosted.url}{page}decide/", form).text

    hosted.run("remove", "--project", project, "--annotator", "Dee", "--erase")
    assert files_with(hosted, typed) == []
    [work] = admin_of(hosted, project).documents(join=True)
    answers = work.annotations[0].answers
    assert {work.name_of(each) for answer in answers for each in answer.antecedents} == {"The aunt"}


def test_a_stock_server_forgets_a_name_in_a_decision_and_its_snapshots(stock, tmp_path):
    project, _, annotator = disputed_project(stock, tmp_path, typed := secrets.token_hex(6))
    admin = admin_of(stock, project)
    review = int(admin.review().url.split("/")[-2])
    answer_with(Annotator(stock, review, session=stock.admin_session()), typed)
    stock.client.call("POST", f"/api/projects/{project}/exports/", json={})
    admin.remove(annotator=annotator, erase=True)
    assert stock.client.call("GET", f"/api/projects/{project}/exports/") == []
    for route in (f"tasks/?fields=all&project={review}", f"projects/{review}/summary/"):
        assert typed not in json.dumps(stock.client.call("GET", f"/api/{route}"))
    assert [len(each.annotations) for each in exported(stock, review)] == [2]


@pytest.mark.parametrize("interface", ["grounded", "full"])
@pytest.mark.parametrize("entity", [AddedEntity("link"), AddedEntity("link", "a1b2", earlier=True)])
def test_renaming_changes_the_name_alone_even_if_label_studio_has_a_use_for_the_word(interface, entity):
    [document] = numbered(1)
    task = TaskData.build(document, interface)
    answers = tuple(Answer(each, (entity,), note="link") for each in document.mentions)
    payload = annotation_payload(task, Annotation("Bo", answers, task.view.condition))
    result = corrected_result(payload, payload["result"], "admin")
    renamed = Renamer(lambda name: {"link": "chain"}.get(name, name)).in_result(result)
    assert (names_in(result), names_in(renamed)) == ({"link"}, {"chain"})
    read = read_annotation(task, {"result": renamed}, lambda *problem: pytest.fail(str(problem)))
    assert {(each.antecedents[0].name, each.note) for each in read.answers} == {("chain", "link")}


def test_only_names_that_came_from_the_person_are_replaced():
    hers = [NameUse(name, "Dee", "book", 10) for name in ("my aunt", "the vicar", "The  Boat")]
    others = [NameUse("my aunt", "Bo", "book", 20), NameUse("the vicar", "Ann", "book", 10)]
    assert list(neutral_names("Dee", [*hers, *others], {"book": ["He saw the\nboat."]})) == ["my aunt"]
