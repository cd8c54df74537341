"""`remove`, on the hosted server and on a stock one."""

import json
import secrets

from tests.harness.annotator import Annotator, careless, filled
from tests.harness.documents import annotated, exported, numbered, saved


def annotators(server, project, *flags):
    return [[each.annotator for each in document.annotations] for document in exported(server, project, *flags)]


def review_of(server, project):
    return int(server.run("review", "--project", project).stdout.split("/")[-2])


def everything(server, project):
    return json.dumps(server.client.call("GET", f"/api/projects/{project}/export?download_all_tasks=true"))


def test_work_that_is_set_aside_is_kept_out_of_exports_and_redone(hosted, tmp_path):
    project = hosted.project(saved(tmp_path, numbered(3)))
    cy = Annotator(hosted, project, hosted.invite("Cy", project))
    done = cy.work(2, careless)
    assert "Set aside 2 annotations" in hosted.run("remove", "--project", project, "--annotator", "Cy").stdout
    assert "Set aside 0 annotations" in hosted.run("remove", "--project", project, "--annotator", "Cy").stdout
    assert not cy.session.post(f"{hosted.url}/api/dm/actions?id=next_task&project={project}").ok
    assert annotators(hosted, project) == [[], [], []]
    flagged = exported(hosted, project, "--include-flagged")
    assert [each.flags for document in flagged for each in document.annotations] == [("removed",)] * 2
    assert Annotator(hosted, project, hosted.invite("Ann", project)).work(2) == done
    assert "has no work" in hosted.run("remove", "--project", project, "--annotator", "Nobody", fails=True).stderr


def test_erasing_leaves_no_trace_in_the_data_folder(hosted, tmp_path):
    project = hosted.project(saved(tmp_path, numbered(3)))
    hosted.run("study", "--project", project, "--double", 1)
    name, typed = f"Dee {secrets.token_hex(6)}", secrets.token_hex(6)
    dee, ann = (Annotator(hosted, project, hosted.invite(each, project)) for each in (name, "Ann"))
    ann.work()

    def with_an_added_entity(task):
        added = {"id": "new_A", "from_name": "new_A", "to_name": "text", "type": "textarea", "value": {"text": [typed]}}
        return [*filled(task, (["new_A"], ["e1"], ["no_ref"])), added]

    for _ in range(2):
        dee.send(task := dee.next(), result=with_an_added_entity(task)).raise_for_status()
    draft = {"result": with_an_added_entity(task := dee.next()), "lead_time": 1}
    dee.session.post(f"{hosted.url}/api/tasks/{task['id']}/drafts", json=draft).raise_for_status()
    review = review_of(hosted, project)
    Annotator(hosted, review, hosted.invite("Cleo", review)).work(1)
    assert typed in everything(hosted, review)

    printed = hosted.run("remove", "--project", project, "--annotator", name, "--erase").stdout
    assert "2 annotations, also from 2 documents under review" in printed
    for file in filter(lambda path: path.is_file(), hosted.folder.rglob("*")):
        assert not [trace for trace in (name, typed) if trace.encode() in file.read_bytes()], file
    assert [len(each) for each in annotators(hosted, project, "--include-flagged")] == [1, 1, 1]
    assert [len(each) for each in annotators(hosted, review)] == [2]  # Ann's copy and Cleo's decision.
    assert len(Annotator(hosted, project, hosted.invite("Bo", project)).work()) == 3


def test_a_member_of_a_stock_server_is_set_aside_and_erased(stock, tmp_path):
    project = stock.project(saved(tmp_path, numbered(3)))
    member = Annotator(stock, project, session=stock.new_user())
    email = member.session.get(f"{stock.url}/api/current-user/whoami").json()["email"]
    member.work(2)
    member.session.post(f"{stock.url}/api/tasks/{member.next()['id']}/drafts", json={"result": []}).raise_for_status()
    [pseudonym], *_ = annotators(stock, project)
    assert "Set aside 2" in stock.run("remove", "--project", project, "--annotator", pseudonym).stdout
    assert annotators(stock, project) == [[], [], []]
    assert annotators(stock, project, "--include-flagged") == [[pseudonym], [pseudonym], []]
    assert len(Annotator(stock, project, session=stock.new_user()).work(2)) == 2
    stock.run("remove", "--project", project, "--annotator", email.upper(), "--erase")
    assert pseudonym not in str(annotators(stock, project, "--include-flagged"))
    assert email not in everything(stock, project)


def test_an_imported_annotator_is_known_by_the_name_in_the_source(stock, tmp_path):
    documents = [annotated(each, [[0], [1], []], [[1], [1], []]) for each in numbered(2)]
    project = stock.project(saved(tmp_path, documents), "--with-annotations")
    review = review_of(stock, project)
    stock.run("remove", "--project", project, "--annotator", "a2", "--erase")
    assert annotators(stock, project, "--include-flagged") == [["a1"], ["a1"]]
    assert annotators(stock, review) == []
