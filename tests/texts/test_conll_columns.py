from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ls_mbcoref.formats.conll import conll_reader
from ls_mbcoref.formats.conll.conll_reader import _columns, _regular_columns
from tests.support import seeded


def row(word, brackets):
    return f"d\t0\t1\t{word}\t-\t{brackets}"


REGULAR_ROWS = st.builds(row, st.sampled_from(["he", "d", "#"]), st.sampled_from(["-", "(1)", "(2", "2)"]))
ROWS = st.builds(
    row,
    st.sampled_from(["he", "he", "he", "d", "#", "", "New York"]),
    st.sampled_from(["-", "-", "(1)", "(2", "2)", "", "(3)\t"]),
)


@seeded(500)
@given(st.lists(ROWS | st.sampled_from(["", "", " ", "# a comment"]), max_size=8), st.sampled_from(["\t", "  "]))
def test_splitting_a_document_at_once_gives_what_splitting_each_line_gives(lines, gap):
    text = "\n".join(["#begin document (d)", *lines, "#end document", ""]).replace("\t", gap)
    at_once = _regular_columns(text, 7)
    assert at_once is None or at_once == _columns(text, Path("d.conll"), 7)


@seeded(100)
@given(st.lists(st.lists(REGULAR_ROWS, min_size=1), min_size=1), st.sampled_from(["\t", "  "]), st.integers(2, 4))
def test_the_usual_document_is_split_at_once(sentences, gap, line_ends):
    body = "".join("\n".join(rows) + "\n" * line_ends for rows in sentences)
    text = f"#begin document (d)\n{body}#end document\n".replace("\t", gap)
    assert _regular_columns(text, 7) == _columns(text, Path("d.conll"), 7)


def test_the_reader_does_not_split_the_usual_document_line_by_line(write, monkeypatch):
    path = write("d.conll", "#begin document (d)\nd\t0\t0\tShe\t-\t(1)\nd\t0\t1\tleft\t-\t-\n\n#end document\n")
    monkeypatch.delattr(conll_reader, "_columns")
    assert [chained.text for chained in conll_reader.read_chains(path, pytest.fail)] == ["She left"]


def test_named_entities_in_the_speakers_column_are_no_speakers(write):
    rows = [("Komm", "-"), (",", "-"), ("Selma", "(PER*)"), ("!", "-")]
    body = "".join(f"d\t0\t{n}\t{word}\t-\t*\t-\t-\t-\t{name}\t-\n" for n, (word, name) in enumerate(rows))
    [read] = conll_reader.read_chains(write("d.conll", f"#begin document (d)\n{body}\n#end document\n"), pytest.fail)
    assert (read.text, read.speeches) == ("Komm, Selma!", ())
