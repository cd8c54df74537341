from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from ls_mbcoref.formats.conll.conll_reader import _columns, _regular_columns
from tests.support import seeded

ROWS = st.builds(
    lambda word, brackets: f"d\t0\t1\t{word}\t-\t{brackets}",
    st.sampled_from(["he", "he", "he", "d", "#", "", "New York"]),
    st.sampled_from(["-", "-", "(1)", "(2", "2)", "", "(3)\t"]),
)


@seeded(500)
@given(st.lists(ROWS | st.sampled_from(["", "", " ", "# a comment"]), max_size=8), st.sampled_from(["\t", "  "]))
def test_splitting_a_document_at_once_gives_what_splitting_each_line_gives(lines, gap):
    text = "\n".join(["#begin document (d)", *lines, "#end document", ""]).replace("\t", gap)
    at_once = _regular_columns(text, 7)
    assert at_once is None or at_once == _columns(text, Path("d.conll"), 7)
