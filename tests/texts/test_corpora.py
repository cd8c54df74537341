import pytest

from ls_mbcoref.formats import read_documents
from ls_mbcoref.formats.conll import conll_reader, corefud_reader
from ls_mbcoref.problems import MbcorefError, raise_problem
from ls_mbcoref.read_options import ReadOptions
from tests.support import public_data


def conll(*rows, separator="\t"):
    lines = [separator.join(("d", "0", str(n), word, "-", cell)) for n, (word, cell) in enumerate(rows)]
    return "\n".join(["#begin document (d); part 000", *lines, "", "#end document", ""])


def conllu(table):
    """From rows of id, form, features, head, relation and misc."""
    rows = [line.split() for line in table.strip().splitlines()]
    lines = ["\t".join((n, form, "_", "_", "_", *tree, "_", misc)) for n, form, *tree, misc in rows]
    return "\n".join(["# newdoc id = d", "# global.Entity = eid-etype-head-identity", *lines, "", ""])


def chains(chained):
    return {chain.id: [chained.text[slice(*m.span)] for m in chain.mentions] for chain in chained.chains}


def answers(document):
    return [
        (document.words(answer.mention), [document.name_of(each) for each in answer.antecedents])
        for answer in document.annotations[0].answers
    ]


@pytest.mark.parametrize("separator", ["\t", "   "])
def test_conll_pronouns_link_to_their_chains(read, separator):
    rows = [("Ann", "(1"), ("Lee", "1)"), ("fed", "-"), ("her", "(2|(1)"), ("cat", "2)"), (",", "-"), ("as", "-")]
    (document,) = read("a.conll", conll(*rows, ("-LRB-", "-"), ("it", "(2)"), ("-RRB-", "-"), separator=separator))
    assert document.text == "Ann Lee fed her cat, as (it)"
    assert answers(document) == [("her", ["Ann Lee"]), ("as", []), ("it", ["her cat"])]


def test_conll_chains_keep_repeats_shared_mentions_and_odd_words(write):
    path = write("a.conll", conll(("-LRB-", "(1(1(3"), (" ", "-"), ("#", "3)1)1)"), separator="  "))
    (chained,) = conll_reader.read_chains(path, raise_problem)
    assert [chained.text[slice(*token)] for token in chained.tokens] == ["-LRB-", " ", "#"]
    assert {label: len(mentions) for label, mentions in chains(chained).items()} == {"1": 2, "3": 1}


def test_chains_are_read_in_the_given_encoding(tmp_path):
    path = tmp_path / "d.conll"
    path.write_text("#begin document (d)\nЖенщина\t(1)\nона\t(1)\n\n#end document\n", encoding="cp1251")
    assert [each.text for each in conll_reader.read_chains(path, pytest.fail, "cp1251")] == ["Женщина она"]


def test_an_unpaired_bracket_is_reported_with_its_line(read, problems):
    read("a.conll", conll(("He", "(1"), ("ran", "2)")))
    assert sorted(problem.where[-6:] for problem in problems) == ["line 2", "line 3"]


def test_a_last_column_that_is_not_coreference_is_an_error(read):
    with pytest.raises(MbcorefError, match="line 2: the last column should be coreference, but is 'B-PER'"):
        read("a.conll", conll(("Ann", "B-PER")))


def test_corefud_keeps_split_antecedents_identities_and_relative_pronouns(read):
    (document,) = read(
        "a.conllu",
        conllu("""
        1   Ann     _ 2 nsubj Entity=(e1-person-1-Ann_Lee_%28singer%29)
        2   met     _ 0 root _
        3   Bo      _ 2 obj Entity=(e2-person-1-Q5
        4   who     PronType=Rel 5 nsubj _
        5   sang    _ 3 acl:relcl Entity=e2)|SpaceAfter=No
        6   ;       _ 2 punct _
        7-8 they're _ _ _ _
        7   they    _ 9 nsubj Entity=(e3-person-1)|SplitAnte=e1<e3,e2<e3
        8   're     _ 9 cop _
        8.1 being   _ _ _ _
        9   glad    _ 2 parataxis _
        """),
    )
    assert document.text == "Ann met Bo who sang; they're glad"
    assert [(e.name, e.kb_id) for e in document.entities] == [("Ann Lee (singer)", "Ann_Lee_(singer)"), ("Bo", "Q5")]
    assert answers(document) == [("who", ["Bo"]), ("they", ["Ann Lee (singer)", "Bo"])]


def test_corefud_reports_mentions_that_a_span_cannot_hold(write, problems):
    table = """
        0.1 él _ _ _ Entity=(e1--1)
        1   a  _ 0 root Entity=(e2[1/2]--2)
        2-3 del _ _ _ _
        2   de _ 1 dep _
        3   el _ 1 dep _
        4   b  _ 1 dep Entity=(e2[2/2]--2)
    """
    (chained,) = corefud_reader.read_chains(write("a.conllu", conllu(table)), problems.append)
    assert chains(chained) == {"e2": ["a del b"]}
    assert chained.text[slice(*chained.chains[0].mentions[0].head)] == "b"
    assert [chained.text[slice(*gap)] for gap in chained.chains[0].mentions[0].gaps] == ["del"]
    assert [problem.kind for problem in problems] == ["zero-mention"]


def test_gum_reads_as_its_own_sentences_with_every_mention():
    for path in sorted(public_data("gum").glob("*.conllu")):
        (chained,) = corefud_reader.read_chains(path, raise_problem)
        lines = path.read_text(encoding="utf-8").splitlines()
        sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
        assert [chained.text[slice(*sentence)] for sentence in chained.sentences] == sentences
        cells = [item for line in lines for item in line.split("\t")[-1].split("|") if item.startswith("Entity=")]
        assert sum(len(chain.mentions) for chain in chained.chains) == "".join(cells).count("(")


@pytest.mark.parametrize(("folder", "count"), [("gum", 72), ("litbank", 1), ("released/system-outputs", 210)])
def test_every_public_corpus_file_is_read(folder, count, problems):
    documents = list(read_documents(public_data(folder), ReadOptions(report=problems.append)))
    assert len(documents) == count
    assert all(each.where.endswith("LICENSE.txt") or each.kind.startswith("unlisted-") for each in problems)


def test_the_system_outputs_have_the_same_words_whether_tabs_or_spaces_part_them():
    lee, clark = (
        [each.text.split() for each in conll_reader.read_chains(public_data(name), raise_problem)]
        for name in ("released/system-outputs/lee-wiki.conll", "released/system-outputs/clark-wiki.conll")
    )
    assert len(lee) == 70
    assert lee == clark
