"""Any input gives documents or a one-line error."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ls_mbcoref.formats import read_documents
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.text.splitting import split
from tests.support import seeded

PROSE = [
    "He ",
    "who ",
    "Bo",
    "Mr. ",
    "the ",
    "dogs",
    " of ",
    "'s",
    '"',
    "'",
    "-",
    ".",
    ",",
    " ",
    "\n",
    "\r",
    "İ",
    "\xa0",
]
WORD = "\t_\t_\t_\tPronType=Rel\t{}\tacl:relcl\t_\t{}\n"
PIECES = {
    "a.txt": [*PROSE, "\u0301", "(", ")", "東"],
    "a.md": [*PROSE, "[", "](", "http://a.b", ")", "[[", "]]", "|", "# ", "---\n", "title:", "`", "<a href=x>", "> "],
    "a.html": [
        *PROSE,
        "<a href='wikilink:_'>",
        "<a href=x>",
        "</a>",
        "<p>",
        "<h1>",
        "<pre>",
        "<nav>",
        "<main>",
        "&#0;",
    ],
    "a.csv": [*PROSE, "text,id,entities\n", "text", ";", "\t", "[", "]", "{}", "sep=;\n", "(Q1)"],
    "a.json": [
        *('{"text":', '{"a":', '"He"', "[", "]", "}", ",", "1", "1e999", "null", "{}", '"\\ud800"', ',"entities":'),
        *('[{"body":"He","entities":', '{"text":{"0":"He"}', ',"id":', '{"name":', "}]"),
    ],
    "a.conll": ["#begin document (d); part 1\n", "d 0 0 he ", "0\tBo\t", "(1", "1)", "(2)", "|", "-", "\n", "\t", " "],
    "a.conllu": [
        *("# newdoc\n", "\n", "# newpar\n", "# global.Entity = a\n"),
        *(
            f"{number}\t{form}{WORD.format(head, misc)}"
            for number, form, head in (
                ("1", "who", 2),
                ("2", "Bo", 1),
                ("1-2", "x", "_"),
                ("2-1", "", 0),
                ("1.1", "_", 9),
            )
            for misc in ("_", "Entity=(1--9-_", "Entity=1)", "Entity=(2[2/2])(2[1/2])|SplitAnte=1<2,2<2")
        ),
    ],
}


@pytest.mark.parametrize("name", PIECES)
@seeded(60)
@given(st.data())
def test_any_input_gives_documents_or_a_one_line_error(write, name, data):
    pieces = data.draw(st.lists(st.sampled_from(PIECES[name]), min_size=data.draw(st.integers(0, 15)), max_size=40))
    start = data.draw(st.sampled_from(["", "text,entities\n"])) if name == "a.csv" else ""
    path = write(name, start + "".join(pieces))
    try:
        documents = list(read_documents(path, ReadOptions(report=lambda problem: None)))
    except MbcorefError as error:
        assert str(error).startswith(str(path))
        assert "\n" not in str(error)
        return
    for document in documents:
        assert all(entity.name.strip() for entity in document.entities)
        assert "".join(part.text for part in split(document, 20)) == document.text
