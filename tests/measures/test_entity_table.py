"""Curating entities in a spreadsheet."""

import csv
import json
from dataclasses import replace

import openpyxl
import pytest

import ls_mbcoref
from ls_mbcoref import Entity, ListedEntity, MbcorefError
from ls_mbcoref.problems import raise_problem
from ls_mbcoref.wikipedia.client import pacing
from tests.full_study.chains import full
from tests.measures.study import by_many, document, result, saved
from tests.support import run
from tests.wikipedia.servers import StandIn, reply

TEXT = "Nora Quist walked a terrier in Oslo. She called it, and it came."
WALK = by_many(
    document("007", TEXT, (Entity("Oslo", "Q585"), "=Zoë")),
    ann=["Nora Quist", "a terrier", "a terrier"],
    bo=["Nora Qist", "her terrier", "her terrier"],
)


def table_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def filled(tmp_path, source, decisions, **dialect):
    """Make the table and fill it in. `decisions` has cells by the row's name."""
    path = tmp_path / "table.csv"
    path.unlink(missing_ok=True)
    ls_mbcoref.entities(source, path)
    rows = [row | decisions.get(row["name"], {}) for row in table_rows(path)]
    with path.open("w", encoding=dialect.pop("encoding", "utf-8"), newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


ACCEPTED = {"Nora Qist": {"merge_into": "Yes"}, "her terrier": {"merge_into": "A Terrier "}}


def test_the_table_lists_every_entity_with_its_uses_and_proposals(tmp_path):
    output = run("entities", saved(tmp_path / "walk.jsonl", WALK), "-o", tmp_path / "table.csv")
    rows = table_rows(tmp_path / "table.csv")
    assert [(row["name"], row["kind"], row["uses"], row["proposal_reason"]) for row in rows] == [
        ("a terrier", "added", "2", ""),
        ("her terrier", "added", "2", "same words: a terrier"),
        ("Nora Quist", "added", "1", ""),
        ("Nora Qist", "added", "1", "spelled like: Nora Quist"),
        ("Oslo", "listed", "0", ""),
        ("'=Zoë", "listed", "0", ""),
    ]
    assert (rows[3]["proposed_merge"], rows[3]["merge_into"]) == (rows[2]["key"], "")
    assert "2 proposed merges" in output.stderr
    assert ls_mbcoref.agreement([WALK], entity_table=tmp_path / "table.csv", on_problem=raise_problem).exact_match == 0


@pytest.mark.parametrize(
    ("listed", "added", "proposed"),
    [
        (["Nora Quist"], "Quist", True),
        (["Nora Quist", "Per Quist"], "Quist", False),
        ([Entity("the mayor", aliases=("Nora",))], "Nora", True),
        (["Mr. Quist"], "Mrs. Quist", False),
        (["Harald II"], "Harald III", False),
        (["room 101"], "room 102", False),
        (["Tom"], "Tim", False),
        (["Nora", "Nora"], "Nora", False),
    ],
)
def test_only_likely_merges_are_proposed(listed, added, proposed):
    rows = ls_mbcoref.entities(
        by_many(document(text=TEXT, entities=listed), ann=[ls_mbcoref.AddedEntity(added), (), ()])
    )
    assert any(row.proposed_merge for row in rows) == proposed


def test_the_table_applies_to_export_agreement_review_and_score(tmp_path):
    source = saved(tmp_path / "walk.jsonl", WALK)
    before = source.read_bytes()
    renamed = {"Nora Quist": {"new_name": "Dr. Nora Quist", "new_kb_id": "https://www.wikidata.org/wiki/Q42"}}
    option = "--entity-table", filled(tmp_path, source, ACCEPTED | renamed), "--strict"
    assert result("agreement", source, *option)["exact_match"] == 1
    assert "Nothing to review" in run("review", source, "-o", tmp_path / "review.json", *option).stdout
    run("export", source, "--merge", "--format", "jsonl", "-o", tmp_path / "out.jsonl", *option)
    (merged,) = ls_mbcoref.read(tmp_path / "out.jsonl")
    nora = merged.entities[merged.annotations[0].answers[0].antecedents[0].index]
    assert (nora.name, nora.kb_id, nora.aliases) == ("Dr. Nora Quist", "Q42", ("Nora Quist", "Nora Qist"))
    ann, bo = (saved(tmp_path / f"{a.annotator}.jsonl", replace(WALK, annotations=(a,))) for a in WALK.annotations)
    assert result("score", ann, bo)["average"]["f1"] < result("score", ann, bo, *option)["average"]["f1"] == 1
    assert result("agreement", ann, bo, *option)["exact_match"] == 1
    assert source.read_bytes() == before


def test_a_review_disputes_only_what_the_table_leaves_and_keeps_the_annotations(tmp_path):
    table = filled(tmp_path, WALK, {"her terrier": {"merge_into": "yes"}})
    assert ls_mbcoref.write_review([WALK], tmp_path / "review.json", entity_table=table) == 1
    (task,) = json.loads((tmp_path / "review.json").read_text(encoding="utf-8"))
    assert [hint["alias"] for hint in task["data"]["hints"] if "⚖" in hint["value"]] == ["dispute_0"]
    links = [item["value"]["labels"] for item in task["predictions"][0]["result"] if item["from_name"] == "link"]
    assert links == [[], ["new_A"], ["new_A"]]
    assert ls_mbcoref.from_tasks([task])[0].annotations == WALK.annotations


def test_namesakes_have_rows_of_their_own_and_can_be_merged(tmp_path):
    source = by_many(
        document(text=TEXT, entities=("Nora", "Nora")), ann=[ListedEntity(0), (), ()], bo=[ListedEntity(1), (), ()]
    )
    first, second = ls_mbcoref.entities(source)
    table = tmp_path / "short.csv"
    table.write_text(f"key,merge_into\n{first.key},\n{second.key},{first.key}\n")
    (merged,) = ls_mbcoref.merge([source], entity_table=table, on_problem=raise_problem)
    assert [entity.name for entity in merged.entities] == ["Nora"]


def test_the_parts_of_a_work_share_rows_and_a_merge_holds_across_them(tmp_path):
    filler = "The rain fell on the roofs all day long and far into the night."
    text = f"Nora Quist woke. She rose. {filler}\n\nThe doctor left at dawn. She ran. {filler}"
    work = by_many(document("work", text, ("Nora Quist", "The doctor")), ann=["Nora Quist", (), "The doctor", ()])
    parts = ls_mbcoref.split([work], 110)
    assert len(parts) == 2
    assert [row.key for row in ls_mbcoref.entities(parts)] == [row.key for row in ls_mbcoref.entities(work)]
    table = filled(tmp_path, parts, {"The doctor": {"merge_into": "Nora Quist"}})
    ls_mbcoref.export(parts, tmp_path / "out.jsonl", format="jsonl", join=True, entity_table=table)
    (joined,) = ls_mbcoref.read(tmp_path / "out.jsonl")
    assert [entity.name for entity in joined.entities] == ["Nora Quist"]
    assert ls_mbcoref.score([joined], parts, entity_table=table).average.f1 == 1


@pytest.mark.parametrize(
    "dialect", [{"delimiter": ";", "encoding": "utf-8-sig"}, {"delimiter": "\t", "encoding": "utf-16"}, None]
)
def test_the_table_is_read_as_a_spreadsheet_saves_it(tmp_path, dialect):
    table = filled(tmp_path, WALK, {**ACCEPTED, "Oslo": {"document": "7", "new_name": "-"}}, **(dialect or {}))
    if dialect is None:
        workbook, rows = openpyxl.Workbook(), table_rows(table)
        for cells in [["My note", *map(str.upper, rows[0])], *(["", *row.values()] for row in reversed(rows))]:
            workbook.active.append(cells)
        workbook.save(table := tmp_path / "table.xlsx")
    assert ls_mbcoref.agreement([WALK], entity_table=table, on_problem=raise_problem).exact_match == 1


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        ({"Oslo": {"merge_into": "Bergen"}}, "line 6: merge_into 'Bergen' is the key of no row"),
        ({"Oslo": {"merge_into": "yes"}}, "no proposal to accept"),
        ({"Oslo": {"key": "", "new_name": "Kristiania"}}, "no key"),
        ({**ACCEPTED, "Nora Quist": {"merge_into": "Nora Qist"}}, "in a circle"),
        ({"Nora Qist": {"merge_into": "yes", "new_kb_id": "Q1"}, "Nora Quist": {"new_kb_id": "Q2"}}, "keep only one"),
        ({"Oslo": {"name": "Kristiania"}}, "write 'Kristiania' in new_name"),
        ({"Oslo": {"key": "e-0", "new_name": "Kristiania"}}, "not applied"),
    ],
)
def test_a_decision_that_cannot_be_applied_is_named(tmp_path, decisions, message):
    with pytest.raises(MbcorefError, match=message):
        ls_mbcoref.agreement([WALK], entity_table=filled(tmp_path, WALK, decisions), on_problem=raise_problem)


def test_an_empty_table_is_named(tmp_path):
    (tmp_path / "table.csv").touch()
    with pytest.raises(MbcorefError, match="has no rows"):
        ls_mbcoref.agreement([WALK], entity_table=tmp_path / "table.csv", on_problem=raise_problem)


def test_making_the_table_again_keeps_the_decisions_and_overwrites_no_other_file(tmp_path):
    table = filled(tmp_path, WALK, ACCEPTED, delimiter=";")
    ls_mbcoref.entities([by_many(document("other", TEXT), ann=["Nora", (), ()])], table)
    assert ls_mbcoref.agreement([WALK], entity_table=table, on_problem=raise_problem).exact_match == 1
    (tmp_path / "notes.csv").write_text("day,note\n1,rain\n")
    with pytest.raises(MbcorefError, match="not overwritten"):
        ls_mbcoref.entities([WALK], tmp_path / "notes.csv")


def test_wikidata_only_proposes_and_is_asked_politely(tmp_path, monkeypatch):
    waits, refusals = [], [reply(429, "", retry_after="0")]
    monkeypatch.setattr(pacing, "is_wikimedia", lambda url: True)
    monkeypatch.setattr(pacing, "WIKIMEDIA_PACE", pacing.Pace())
    monkeypatch.setattr(pacing, "sleep", waits.append)

    def answer(parameters):
        hits = [{"id": "Q7", "label": "Nora Quist", "description": "vet"}, {"id": "Q8"}]
        if parameters["search"] == "=Zoë":
            return reply(200, json.dumps({"error": {"code": "badvalue", "info": "no"}}))
        found = json.dumps({"search": hits if parameters["search"] == "Nora Quist" else []})
        return refusals.pop() if refusals else reply(200, found)

    source, table = saved(tmp_path / "walk.jsonl", WALK), tmp_path / "table.csv"
    with StandIn(None) as wikidata:
        wikidata.fault = answer
        options = "--wikidata", "--wikidata-url", wikidata.address, "--cache", tmp_path, "--contact", "me@example.org"
        assert "it gets no candidates" in run("entities", source, "-o", table, *options).stderr
        asked = len(wikidata.requests)
        run("entities", source, "-o", table, *options)
    assert (asked, len(wikidata.requests)) == (6, 7)
    assert {(each["action"], each.get("maxlag")) for each in wikidata.requests} == {("wbsearchentities", None)}
    assert all("me@example.org" in agent for agent in wikidata.agents)
    assert waits
    nora = table_rows(table)[2]
    assert (nora["proposed_kb_id"], nora["wikidata_candidates"], nora["new_kb_id"]) == (
        "Q7",
        "Q7 Nora Quist: vet | Q8",
        "",
    )

    def ids():
        (merged,) = ls_mbcoref.merge([WALK], entity_table=table, on_problem=lambda problem: None)
        return [entity.kb_id for entity in merged.entities]

    assert "Q7" not in ids()
    table.write_text(table.read_text("utf-8").replace("Nora Quist,,1,,,", "Nora Quist,,1,,,yes"), "utf-8")
    assert "Q7" in ids()


def test_a_word_of_the_text_is_no_misspelt_name(tmp_path):
    marked = "[The Hatter|Hatter] saw [the matter|matter], and [he|Hatter] let [it|matter] rest."
    ls_mbcoref.entities([full(marked, entities=("Hatter", "matter"), ann=marked)], tmp_path / "table.csv")
    assert [row["proposed_merge"] for row in table_rows(tmp_path / "table.csv")] == ["", ""]
