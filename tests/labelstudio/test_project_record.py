"""A project's record of its settings, on a Label Studio with nothing of ours in it."""

import json
import zlib
from base64 import b64decode, urlsafe_b64decode
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import ls_mbcoref
from ls_mbcoref.labelstudio.remote.project_record import Link, ProjectRecord
from ls_mbcoref.labelstudio.remote.projects import require_project
from ls_mbcoref.labelstudio.remote.record_store import change_record, listed_labels, record_of
from ls_mbcoref.labelstudio.remote.review_links import Review, reviews_of
from tests.harness.annotator import Annotator, careless
from tests.harness.documents import exported, numbered, saved
from tests.harness.proxy import faulty_proxy
from tests.support import ROOT


def new_project(server, folder, documents):
    return require_project(server.client, str(server.project(saved(folder, numbered(documents)))))


def labels_of(server, project):
    listed = server.client.call("GET", "/api/labels/")["results"]
    return [each for each in listed if each["title"].startswith(f"ls-mbcoref project {project.id}.")]


def test_removals_that_have_all_read_before_any_writes_are_all_kept(stock, tmp_path):
    project, ids = new_project(stock, tmp_path, 4), ["story-0", "story-1", "story-2"]
    together, turns = Barrier(len(ids)), iter(ids)

    def hold_the_first_writes(method, path, body):
        if method != "GET" and next(turns, None):
            together.wait(60)

    with faulty_proxy(stock.url, hold_the_first_writes) as url, ThreadPoolExecutor() as pool:

        def remove(id):
            return ls_mbcoref.Project(project.id, url=url, api_key=stock.credentials.token).remove(document=id)

        assert [each.documents for each in pool.map(remove, ids)] == [1, 1, 1]
    stock.client.sdk.projects.update(project.id, description="The admin's own words.")
    assert stock.run("import", tmp_path / "documents.jsonl", "--project", project.id).stderr.count("was removed") == 3
    assert [each.id for each in exported(stock, project.id)] == ["story-3"]
    assert [each["links"] for each in labels_of(stock, project)] == [[]], "one revision, which no editor loads"


def test_a_change_keeps_what_a_later_release_stored_and_is_found_among_many_labels(stock, tmp_path):
    client, project = stock.client, new_project(stock, tmp_path, 1)
    imports = record_of(client, project).imports
    change_record(client, project, lambda record: record.model_copy(update={"later": [1]}))
    theirs = [{"project": project.id, "title": f"kind {n}", "value": ["x"], "from_name": "x"} for n in range(100)]
    made = client.call("POST", "/api/labels/", json=theirs)
    try:
        change_record(client, project, lambda record: record.with_removed("a"))
        assert record_of(client, project) == ProjectRecord(imports=imports, removed={"a"}, later=[1])
    finally:
        for each in made:
            client.call("DELETE", f"/api/labels/{each['id']}/")


def test_the_share_the_gold_and_the_pass_mark_are_remembered(stock, tmp_path):
    project, gold = new_project(stock, tmp_path, 2).id, saved(tmp_path, numbered(1, "gold"), "gold.jsonl")
    stock.run("study", "--project", project, "--double", 0.5, "--pass-mark", 0.6)
    stock.run("import", saved(tmp_path, numbered(4)), "--project", project)
    assert "0 of 6 annotations" in stock.run("status", "--project", project).stdout
    assert "twice: 2 of 4" in stock.run("study", "--project", project, "--gold", gold).stdout
    Annotator(stock, project, session=stock.new_user()).work(labels=lambda task: (["e0"], ["e1"], ["e1"]))
    [status] = json.loads(stock.run("status", "--project", project, "--json").stdout)["projects"]
    assert [(each["state"], each["gold"]) for each in status["annotators"]] == [("active", [2 / 3])]
    for flags in ([], ["--gold", gold]):
        assert [len(each.annotations) for each in exported(stock, project, *flags)] == [1] * 4
        assert [len(each.annotations) for each in exported(stock, project, *flags, "--pass-mark", 0.9)] == [0] * 4
    Annotator(stock, project, session=stock.new_user()).work(labels=careless)
    assert "No document is doubly" in stock.run("agreement", "--project", project, fails=True).stderr
    assert "Nothing to review" in stock.run("review", "--project", project).stdout

    forgetful = require_project(stock.client, str(project))  # As the second release left it.
    change_record(stock.client, forgetful, lambda record: record.model_copy(update={"gold": ()}))
    assert "study --gold" in stock.run("export", "--project", project, fails=True).stderr
    assert len(exported(stock, project, "--gold", gold)) == 4


def test_a_member_cannot_read_the_gold_and_an_admin_with_another_token_gives_it_again(stock, tmp_path):
    project, gold = new_project(stock, tmp_path, 2), saved(tmp_path, numbered(2, "gold"), "gold.jsonl")
    stock.run("study", "--project", project.id, "--gold", gold)
    [digest], member = record_of(stock.client, project).gold, stock.new_user()
    [label] = [each for each in listed_labels(stock.client) if digest in each["title"]]
    stored = zlib.decompress(b64decode(member.get(f"{stock.url}/api/labels/{label['id']}/").json()["description"]))
    assert b"antecedents" not in stored
    with pytest.raises(zlib.error):
        zlib.decompress(urlsafe_b64decode(json.loads(stored)["encrypted"]))

    other = ls_mbcoref.Project(project.id, url=stock.url, api_key=stock.personal_access_token())
    other.set_protocol(gold=saved(tmp_path, numbered(1, "gold"), "half.jsonl"))
    with pytest.raises(ls_mbcoref.MbcorefError, match="another token"):
        list(other.documents())
    assert other.status(gold=gold)
    other.set_protocol(gold=gold)
    assert len(list(other.documents())) == len(exported(stock, project.id)) == 2


def test_descriptions_that_the_second_release_wrote_are_upgraded_and_the_admins_words_stay(stock, tmp_path):
    client, written = stock.client, json.loads((ROOT / "tests/compatibility/release-2/descriptions.json").read_bytes())
    review, source = (new_project(stock, tmp_path, 1) for _ in range(2))
    client.sdk.projects.update(source.id, description=written["removed"])
    client.sdk.projects.update(review.id, description=written["review"].replace("#1", f"#{source.id}"))
    foreign = client.sdk.projects.create(title="Not ours", description=written["removed"])

    assert "story-1 was removed" in stock.run("import", saved(tmp_path, numbered(2)), "--project", source.id).stderr
    assert reviews_of(client, [source]) == [Review(review, Link(frozenset([source.id]), has_others=True))]
    descriptions = [client.sdk.projects.get(each.id).description for each in (source, review, foreign)]
    assert descriptions == ["Batch two.\nAsk Ida first.", "For Eve.", written["removed"]]
    assert record_of(client, source).removed == {"story-1", 'Zoë\'s "log" \\ Review of project #9.'}
    assert record_of(client, source).review_of == Link()
    assert record_of(client, review).review_of.projects == {source.id}
