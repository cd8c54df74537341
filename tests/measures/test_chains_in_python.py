"""`read_chains` and `from_clusters`, whose results are sources like any other."""

from dataclasses import replace

import numpy
import pytest

import ls_mbcoref
from ls_mbcoref import MbcorefError
from tests.texts.test_jsonlines import CHAINS, CHARACTERS, TEXT, strict, words_of

CHAINED = ls_mbcoref.from_clusters(TEXT, CHARACTERS, id="d")


def test_clusters_may_be_arrays_and_have_null_mentions():
    assert ls_mbcoref.from_clusters(TEXT, numpy.array(CHARACTERS), id="d", on_problem=strict) == CHAINED
    problems = []
    chained = ls_mbcoref.from_clusters(TEXT, [((30, 33), None, (0, 8))], on_problem=problems.append)
    assert (words_of(chained), [each.kind for each in problems]) == (CHAINS[:1], ["wordless-mention"])


@pytest.mark.parametrize(
    ("text", "clusters", "message"),
    [
        (TEXT, CHAINS, '"Inès Roy" is not understood.*first character'),
        (TEXT, [[(30, 99)]], "outside the text"),
        (TEXT, [(0, 8), (30, 33)], "0 is not understood"),
        (TEXT, [[object()]], "is not understood"),
        (TEXT.split(), [[(0, 1)]], "the text should be text"),
    ],
)
def test_clusters_of_another_shape_get_one_line(text, clusters, message):
    with pytest.raises(MbcorefError, match=message):
        ls_mbcoref.from_clusters(text, clusters, id="d")


@pytest.mark.parametrize("condition", [None, "full"])
def test_chains_become_annotations_and_those_chains_again(condition):
    [document] = ls_mbcoref.read([CHAINED], condition=condition, on_problem=strict)
    assert len(document.mentions) == (4 if condition else 2)
    [again] = ls_mbcoref.read_chains(document, on_problem=strict)
    assert (again.name, words_of(again)) == ("d", CHAINS)


def test_chains_that_a_script_has_filtered_are_scored_as_they_are():
    people = replace(CHAINED, chains=CHAINED.chains[:1])
    assert ls_mbcoref.read_chains([people, CHAINED]) == [people, CHAINED]
    assert ls_mbcoref.score(CHAINED, people).muc.recall == 0.5


def test_chains_serve_as_suggestions():
    plain = [replace(each, annotations=()) for each in ls_mbcoref.read(CHAINED)]
    suggested = ls_mbcoref.suggest_answers(plain, suggestions=CHAINED, on_problem=strict)
    assert list(ls_mbcoref.links(suggested).antecedent) == ["Inès Roy", "the old cello"]
