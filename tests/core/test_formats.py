import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ls_mbcoref
from ls_mbcoref import MbcorefError, limits
from ls_mbcoref.formats import json_stream
from ls_mbcoref.formats.json_stream import JsonStream
from ls_mbcoref.model.document_record import from_record, to_record
from tests.harness.documents import FERRY, RELEASED, annotated, damaged, documents, marked, saved
from tests.harness.properties import accepted_share
from tests.support import public_data, run, seeded

REALIGNED = {"Boček I of Poděbrady", "Ai Weiwei", "Ranveer Singh"}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_file_is_written_back_byte_for_byte_but_for_wrong_offsets(name):
    source = public_data(f"released/{name}.json")
    original, result = json.loads(source.read_text()), run("export", source)
    written = json.loads(result.stdout)
    moved = {key for key, document in original.items() if document["title"] in REALIGNED and "grounded" in name}
    assert result.stdout == json.dumps({key: (written if key in moved else original)[key] for key in original})
    assert ("realigned" in result.stderr) == bool(moved)
    for document in (written[key] for key in moved):
        assert all(document["paragraph"][int(at) :].startswith(word) for at, word, _ in document["a1"]["para_ann"])


@pytest.mark.parametrize("name", RELEASED)
def test_the_condition_of_a_released_file_is_inferred(name):
    read = ls_mbcoref.read(public_data(f"released/{name}.json"))
    assert {annotation.condition for document in read for annotation in document.annotations} == {name[5:]}


def test_the_released_format_has_the_authors_conventions(tmp_path):
    three = replace(FERRY, annotations=FERRY.annotations * 3)
    record = json.loads(run("export", saved(tmp_path, [three])).stdout)["ferry"]
    assert list(record) == ["title", "paragraph", "entities", "qas", "a1", "a2", "a3"]
    assert record["entities"][1] == {"ent_name": "Ada", "ent_id": "$missing$"}
    assert record["qas"]["1"] == [{"question": "Why did they wait?", "answer": "CANNOTANSWER"}]
    assert record["a3"]["para_ann"][:2] == [["25", "They", "ada"], ["25", "They", "ben"]]
    assert ["71", "it", "$no_ref$"] in record["a3"]["para_ann"]
    assert record["a3"]["q_ann"]["0"] == [["14", "it", "coat"], ["4", "he", "ben"]]


def test_two_documents_with_one_id_are_both_written(tmp_path):
    result = run("export", saved(tmp_path, [FERRY, replace(FERRY, title="Other")]))
    assert list(json.loads(result.stdout)) == ["ferry", "ferry~2"]
    assert "same id" in result.stderr


@seeded(60)
@given(st.sampled_from(["grounded", "span"]).flatmap(documents))
def test_jsonl_loses_nothing(tmp_path, document):
    assert ls_mbcoref.read(saved(tmp_path, [document]))[0].annotations == document.annotations
    assert from_record(json.loads(json.dumps(to_record(document))), None) == document


def test_text_alone_is_enough_and_turns_may_be_words(tmp_path):
    (tmp_path / "in.jsonl").write_text(
        '{"text": "Ada ran.", "entities": ["Ada"], "turns": [{"question": "Did she?"}]}\n'
    )
    [document] = ls_mbcoref.read(tmp_path / "in.jsonl")
    assert (document.passage, [document.words(mention) for mention in document.mentions]) == ("Ada ran.", ["she"])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{"text": "He", "mentions": [{"start": 0, "end": 9}]}', "outside the text"),
        ('{"text": 7}', '"text" should be text'),
        ('{"text": "a", "format_version": 99}', "upgrade"),
        ('{"text": "a" "b"}', "not usable as JSON"),
        ('{"text": "\\ud83d"}', "surrogate"),
        ("[" * 100_000, "nested"),
        ('{"text": "a", "entities": ["A", {}]}', '"name" should be text, but is missing (in item 2 of "entities")'),
        ('{"text": "a", "mentions": [[0, true]]}', '"end" should be a whole number, but is a flag'),
        ('{"text": "a", "mentions": "0-1"}', '"mentions" should be a list, but is text'),
        ('{"text": "a", "annotations": [{"annotator": "A", "condition": "x"}]}', "span or full, but is 'x'"),
    ],
    ids=range(10),
)
def test_a_bad_line_is_named_and_the_earlier_output_is_untouched(tmp_path, line, said):
    (tmp_path / "in.jsonl").write_text(f'{{"text": "Fine."}}\n\n{line}\n')
    (tmp_path / "out.json").write_text("earlier")
    [error] = run("export", tmp_path / "in.jsonl", "-o", tmp_path / "out.json", fails=True).stderr.splitlines()
    assert "in.jsonl, line 3" in error
    assert said in error
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.json"]
    assert (tmp_path / "out.json").read_text() == "earlier"


@pytest.mark.parametrize("limit", ["MAX_TEXT_CHARACTERS", "MAX_MENTIONS", "MAX_ENTITIES", "MAX_RECORD_CHARACTERS"])
def test_input_past_a_limit_is_refused_with_the_limit_named(tmp_path, monkeypatch, limit):
    path = saved(tmp_path, [FERRY])
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(MbcorefError, match=r"limit (is|of) 3"):
        ls_mbcoref.read(path, format="jsonl")


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@seeded(150)
@given(st.lists(_JSON, max_size=4), st.integers(1, 20), st.sampled_from([None, 2]), st.booleans())
def test_streamed_json_equals_json_read_whole_wherever_the_blocks_end(monkeypatch, values, block, indent, ascii):
    monkeypatch.setattr(json_stream, "_BLOCK", block)
    stream = JsonStream(io.StringIO(json.dumps(values, indent=indent, ensure_ascii=ascii)), "file")
    assert [value for _, value in stream.records()] == values


@pytest.mark.parametrize("format", ["jsonl", "released"])
def test_a_damaged_record_is_read_or_refused_but_never_crashes(tmp_path, format):
    ls_mbcoref.write([FERRY], tmp_path / "in", format=format)
    whole = json.loads((tmp_path / "in").read_text())

    def check(record):
        (tmp_path / "in").write_text(json.dumps(record))
        read = ls_mbcoref.read(tmp_path / "in", format=format)
        try:
            assert ls_mbcoref.read(saved(tmp_path, read), format="jsonl") == read
        except MbcorefError as error:
            pytest.fail(f"What was read cannot be read again: {error}")
        return read

    assert 0.05 < accepted_share(check, damaged(whole), 300) < 0.95


def test_links_are_tidy_and_formulas_stay_text(tmp_path):
    document = annotated(marked("id", "=1+1", "They saw it.", ["@Ada"]), [[0, " =cmd()"], []])
    rows = list(csv.DictReader(io.StringIO(run("export", saved(tmp_path, [document]), "--format", "csv").stdout)))
    assert [(row["title"], row["rank"], row["kind"], row["antecedent"]) for row in rows] == [
        ("'=1+1", "1", "entity", "'@Ada"),
        ("'=1+1", "2", "added", "' =cmd()"),
        ("'=1+1", "1", "no_reference", ""),
    ]
    frame = ls_mbcoref.links([document])
    assert (list(frame.columns), frame.antecedent[0], list(frame.start)) == (list(rows[0]), "@Ada", [0, 0, 9])
