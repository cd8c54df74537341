"""Each limit's message gives the figure and the unit that docs/limits.md does."""

import json
import re

import pytest

import ls_mbcoref
from ls_mbcoref import MbcorefError, limits
from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES
from ls_mbcoref.labelstudio.tasks.interfaces.grounded import SLOTS
from tests.harness.annotator import filled
from tests.harness.documents import numbered
from tests.support import ROOT

MANUAL = (ROOT / "docs/limits.md").read_text()
LIMITS = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
LONG = "She ran. " * 1000
SMALL = 7_777
"""A limit is lowered to this, so that no test needs a file of 64 MB."""


def row(words):
    [found] = [line for line in MANUAL.splitlines() if line.startswith("|") and words in line.split("|")[1]]
    return found


def refusal(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(MbcorefError) as raised:
        ls_mbcoref.read(tmp_path / name)
    return str(raised.value)


def test_the_manual_has_every_limit():
    assert [name for name, value in LIMITS.items() if not re.search(rf"[ |]{value:,} [a-z]", MANUAL)] == []
    for name, interface in INTERFACES.items():
        sizes = [interface.limits.get(what) for what in ("characters", "mentions", "entities")]
        cells = [f"{size:,}" if size else "" for size in (*sizes, len(SLOTS) * (name == "grounded"))]
        assert [cell.strip() for cell in row(f"`{name}`").split("|")[2:-1]] == cells


@pytest.mark.parametrize(
    ("limit", "words", "name", "content"),
    [
        ("MAX_TEXT_CHARACTERS", "A document", "a.jsonl", json.dumps({"text": LONG})),
        ("MAX_TEXT_CHARACTERS", "Markdown file", "a.md", LONG),
        ("MAX_RECORD_CHARACTERS", "text file", "a.txt", LONG),
        ("MAX_RECORD_CHARACTERS", "JSON record", "a.json", json.dumps([{"text": LONG * 200}])),
        ("MAX_RECORD_CHARACTERS", "table row", "a.csv", f"title,text\nRun,{LONG}\n"),
        ("MAX_RECORD_CHARACTERS", "page of a dump", "a.xml", f"<mediawiki><page><revision><text>{LONG * 200}"),
    ],
    ids=lambda value: value[:24],
)
def test_a_size_is_refused_as_the_manual_says(tmp_path, monkeypatch, limit, words, name, content):
    monkeypatch.setattr(limits, limit, SMALL)
    said = refusal(tmp_path, name, content)
    assert f"{SMALL:,}" in said
    assert f"{LIMITS[limit]:,} {re.search('characters|bytes', said)[0]}" in row(words)


def test_nesting_is_refused_as_the_manual_says(tmp_path):
    article = '<div id="mw-content-text"><div class="mw-parser-output"><p>' + "<b>" * 150 + "It."
    for name, content in {"a.html": article, "a.xml": "<mediawiki>" + "<a>" * 150, "a.md": "> " * 150 + "It."}.items():
        assert f"limit of {limits.MAX_NESTING}" in refusal(tmp_path, name, content)
    assert f"{limits.MAX_NESTING} levels" in row("Nesting in Wikipedia's HTML")
    assert "nested too deeply" in refusal(tmp_path, "b.html", "<div>" * 3000 + "It.")
    assert "lxml" in row("Nesting in other HTML")
    said = refusal(tmp_path, "a.json", '[{"text": ' + "[" * 200_000)
    assert "Python" in said
    assert "Python" in row("Nesting in JSON")
    assert str(limits.MAX_NESTING) not in said.removeprefix(str(tmp_path))


def read_back(task, result):
    problems = []
    [document] = ls_mbcoref.from_tasks([{**task, "annotations": [{"result": result}]}], on_problem=problems.append)
    return document, problems


def test_a_repeated_label_counts_once_and_a_long_name_is_cut():
    [task] = ls_mbcoref.to_tasks(numbered(1))
    name = {"from_name": "new_A", "value": {"text": ["x" * 100_000]}}
    document, [problem] = read_back(task, [*filled(task, (["new_A"] * 20_000, ["e1", "e0", "e1"], ["no_ref"])), name])
    first, second, _ = ([document.name_of(a) for a in each.antecedents] for each in document.annotations[0].answers)
    assert (first, second) == (["x" * limits.MAX_NAME_CHARACTERS], ["goat", "Keeper"])
    assert re.search("limit of ([^;]*)", problem.message)[1] in row("name that an annotator adds")


@pytest.mark.parametrize(("count", "words"), [(500, "antecedents of one"), (30_000, "spans of one")])
def test_spans_cannot_multiply_the_text(count, words):
    [task] = ls_mbcoref.to_tasks(numbered(1), task="span")
    spans = [{"id": n, "from_name": "link", "value": {"start": 9, "end": 60, "labels": ["m_0"]}} for n in range(count)]
    document, problems = read_back(task, task["predictions"][0]["result"] + spans)
    assert sum(len(answer.antecedents) for each in document.annotations for answer in each.answers) <= 100
    assert re.search("limit of ([^;]*)", problems[0].message)[1] in row(words)
