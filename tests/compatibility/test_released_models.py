"""A model that the release trained, and the store of its backend."""

import json
import shutil
from dataclasses import replace
from statistics import fmean

import pytest

import ls_mbcoref
from ls_mbcoref.suggest import SHIPPED, load_suggester
from ls_mbcoref.suggest.own_model import OwnModel
from ml_backend.service import Service
from tests.backend.test_service import annotated_task
from tests.compatibility import releases
from tests.compatibility.corpus_answers import FILES, checksums
from tests.compatibility.releases import RELEASE, recorded
from tests.harness.backend import serving, suggested
from tests.harness.servers import wait_for
from tests.support import run

PROJECT, VERSIONS = 7, recorded("backend-versions.json")
RELEASES = [RELEASE, RELEASE.with_name("release-2")]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@each_release
@pytest.mark.parametrize("task", ["grounded", "span"])
def test_a_trained_model_keeps_what_it_learnt(release, task, tmp_path):
    flags = ["--model", release / "trained.npz", "--task", task, "--format", "jsonl"]
    run("suggest", release / "unanswered.jsonl", *flags, "-o", tmp_path / "answered.jsonl")
    now = releases.answers(ls_mbcoref.read(tmp_path / "answered.jsonl"))
    then = json.loads((release / "trained-answers.json").read_text())[task]
    assert [answer[:2] for answer in now] == [answer[:2] for answer in then]


@pytest.mark.slow
@each_release
@pytest.mark.parametrize("name", FILES)
def test_a_trained_model_answers_95_in_100_mentions_as_it_did(release, name):
    then = json.loads((release / "corpus-answers.json").read_text())[name].split()
    now = checksums(release / "trained.npz", name)
    assert fmean(old == new for old, new in zip(then, now, strict=True)) >= 0.95


def test_a_trained_model_remembers_what_it_was_trained_on():
    sources = [RELEASE / "towns.jsonl", RELEASE / "idle.jsonl"]
    printed = run("evaluate", *sources, "--model", RELEASE / "trained.npz", "--json").stdout
    assert json.loads(printed)["left_out"] == 5


@pytest.fixture
def store(tmp_path):
    """The folder of one project, whose annotators said that every pronoun is the town."""
    [project] = shutil.copytree(RELEASE / "backend-store", tmp_path / "kept").iterdir()
    return project


def suggestions(backend, store):
    task = {"id": 0, "data": json.loads((store / "annotations/0-0.json").read_text())["data"]}
    return suggested(task, backend.predict([task], PROJECT)[0])


@pytest.mark.slow
def test_the_backend_uses_the_model_that_it_adopted(store, tmp_path):
    with serving(tmp_path) as backend:
        assert backend.setup(PROJECT) == VERSIONS["adopted"]
        assert suggestions(backend, store) == ["Glasgow"] * 6
        for task in ("grounded", "span", "relations"):
            backend.post("/setup", {"project": "8", "schema": (RELEASE / f"{task}.xml").read_text()}).raise_for_status()


@pytest.fixture
def retrained(tmp_path, monkeypatch):
    """The shipped model of a later release, which has another version and reads its features in another order."""
    light = load_suggester("light").ranking
    names = type(light.feature_names)(*(each[::-1] for each in light.feature_names))
    shutil.copytree(SHIPPED, tmp_path / "weights")
    OwnModel(replace(light, feature_names=names, rankers=light.rankers[:1])).save(tmp_path / "weights/light.npz")
    monkeypatch.setattr("ls_mbcoref.suggest.SHIPPED", tmp_path / "weights")
    return load_suggester("light")


def test_an_adopted_model_outlives_its_base_and_is_judged_by_its_own_features(store, retrained, caplog):
    caplog.set_level("INFO")
    service, key = Service(retrained, store.parent, train_every=0), store.name.removeprefix("project-")
    assert service.announce(key) == VERSIONS["adopted"]
    for task in map(annotated_task, range(5, 10)):
        service.handle(key, "ANNOTATION_CREATED", {"task": task, "annotation": task["annotations"][0]})
    service.handle(key, "START_TRAINING", {})
    wait_for(lambda: f"project {key}" in caplog.text, 120)
    assert f"kept {VERSIONS['adopted']}" in caplog.text
    assert "1.000 for the old" in caplog.text


def test_a_model_of_ones_own_is_not_replaced_by_what_was_adopted_from_a_shipped_one(store):
    own = load_suggester("light").from_scratch()
    assert Service(own, store.parent).announce(store.name.removeprefix("project-")) == own.version


@pytest.mark.slow
def test_the_backend_learns_from_the_annotations_that_it_stored(store, tmp_path):
    (store / f"from-{VERSIONS['base']}.npz").unlink()
    with serving(tmp_path) as backend:
        shipped = backend.setup(PROJECT)
        backend.send("START_TRAINING", PROJECT)
        wait_for(lambda: backend.setup(PROJECT) != shipped, 120)
        assert suggestions(backend, store) == ["Glasgow"] * 6
