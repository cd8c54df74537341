import logging
from collections import Counter
from dataclasses import replace

import pytest
import udapi
from hypothesis import given
from hypothesis import strategies as st

from ls_mbcoref.chains.from_annotations import as_chains
from ls_mbcoref.formats import read_documents, write_documents
from ls_mbcoref.formats.conll import conll_reader, corefud_reader
from ls_mbcoref.model.document import AddedEntity, Annotation, Answer, Document, Entity, Span, TextSpan, with_dialogue
from ls_mbcoref.problems import raise_problem
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.study.merging import merge_for_chains
from tests.measures.study import ADA, CHARLES, RIGHT, annotated, by_many, document, released
from tests.support import run, seeded


def ignore(problem):
    pass


def words_of(chained):
    return [[chained.text[slice(*mention.span)] for mention in chain.mentions] for chain in chained.chains]


def chains_and_losses(source):
    problems = []
    return words_of(as_chains(merge_for_chains(source, problems.append), problems.append)), [
        problem.kind for problem in problems
    ]


def selected(source, words, after=0):
    start = source.text.index(words, after)
    return TextSpan(words, Span(start, start + len(words)))


def by_letters(chained):
    """The chains as ranges of non-space characters, which no format changes."""

    def letters(place):
        return len("".join(chained.text[:place].split()))

    return {frozenset(tuple(map(letters, mention.span)) for mention in chain.mentions) for chain in chained.chains}


def test_an_entity_is_anchored_wherever_the_text_names_it():
    text = "Ada Lovelace met the Royal Society. Lovelace's notes pleased it, and the Countess kept her word in London."
    source = document(text=text, entities=(Entity(ADA, aliases=("Countess",)), "Royal Society", "London"))
    assert chains_and_losses(by_many(source, ann=["Royal Society", ADA])) == (
        [[ADA, "Lovelace's", "the Countess", "her"], ["the Royal Society", "it"]],
        [],
    )


def test_a_description_is_anchored_only_where_a_pronoun_points():
    source = document(text="Bo made an album in May. Cy made an album in June, and it sold.", entities=())
    (chain,) = as_chains(by_many(source, ann=["album"]), raise_problem).chains
    assert chain.mentions[0].span == selected(source, "an album", 20).span


def test_pronouns_of_an_entity_that_is_never_named_still_form_a_chain():
    source = document(text="I knocked at room 624. He was not in his bed.", entities=("Occupant",))
    assert chains_and_losses(by_many(source, ann=[(), "Occupant", "Occupant"])) == (
        [["He", "his"]],
        ["unplaced-entity"],
    )


def test_a_singular_pronoun_does_not_fuse_two_entities():
    chains, losses = chains_and_losses(by_many(ann=[(ADA, CHARLES), CHARLES, None, None]))
    assert (chains, losses) == ([[ADA, "She"], [CHARLES, "him"]], ["extra-antecedent"])


def test_spans_are_followed_through_pronouns_and_into_the_title():
    source = document(text="Lovelace wrote. She rested and her pen dried. It was hers.", title=ADA, entities=())
    answers = [TextSpan(ADA, Span(0, 12), in_title=True), selected(source, "She"), selected(source, "her pen "), ()]
    assert chains_and_losses(annotated(source, "ann", answers, condition="span")) == (
        [["Lovelace", "She", "her"], ["her pen", "It"]],
        [],
    )


def test_mentions_that_cross_in_one_chain_are_reported():
    source = document(text="The old red bus came, and it left.", entities=())
    answers = [(selected(source, "The old red"), selected(source, "red bus"))]
    chains, losses = chains_and_losses(annotated(source, "ann", answers, condition="span"))
    assert (chains, losses) == ([["The old red", "it"]], ["crossing-mention"])


def test_words_and_sentences_give_way_to_mentions():
    source = document(
        text="Dr. O'Neil didn't pay $3.50 in the U.S. for Malayalis' Help! Songs. It's fine.", entities=()
    )
    source = annotated(source, "ann", [(selected(source, "Malayali"), selected(source, "Help! Songs"))])
    chained = as_chains(with_dialogue(source, [("why", "no idea")]), raise_problem)
    assert " ".join(chained.text[slice(*token)] for token in chained.tokens).startswith(
        "Dr. O'Neil did n't pay $ 3.50 in the U.S. for Malayali s ' Help ! Songs . It 's fine ."
    )
    assert [chained.text[slice(*each)] for each in chained.sentences[1:]] == ["It's fine.", "Q1: why", "A1: no idea"]


def test_corefud_keeps_split_antecedents_and_wikidata_ids_and_conll_counts_the_loss(tmp_path):
    source = by_many(document(entities=(Entity(ADA, "Q7259"), Entity(CHARLES, "odd (id)-1"))), ann=RIGHT)
    write_documents([source], tmp_path / "x.conllu", "corefud", raise_problem)
    ada, charles, both = udapi.Document(str(tmp_path / "x.conllu")).coref_entities
    assert both.split_ante == [ada, charles]
    assert ada.mentions[0].other["identity"] == "Q7259"
    assert ada.mentions[0].head.form == "Lovelace"
    (again,) = corefud_reader.read_chains(tmp_path / "x.conllu", raise_problem)
    assert [chain.identity for chain in again.chains] == ["Q7259", "odd (id)-1", None]
    problems = []
    write_documents([source], tmp_path / "x.conll", "conll", problems.append)
    assert [problem.kind for problem in problems] == ["plural-pronoun"]


def test_documents_get_plain_distinct_names(tmp_path):
    problems = []
    sources = [by_many(document(id), ann=[ADA, None, None, None]) for id in ("# a (b);\n", "# a (b);\t")]
    write_documents([*sources, document("bare"), document("blank", " ")], tmp_path / "x", "conll", problems.append)
    assert [each.name for each in conll_reader.read_chains(tmp_path / "x", raise_problem)] == [
        "_a_b_",
        "_a_b_~2",
        "bare",
    ]
    assert [problem.kind for problem in problems] == ["repeated-id", "unannotated-document", "empty-document"]


@pytest.mark.slow
def test_udapi_finds_our_chains_in_all_the_released_data_without_a_warning(tmp_path, caplog):
    run("export", *released(), "--format", "corefud", "-o", tmp_path / "all.conllu")
    with caplog.at_level(logging.WARNING):
        loaded = udapi.Document(str(tmp_path / "all.conllu"))
        entities = loaded.coref_entities
    assert not caplog.records
    assert all(tree.text == tree.compute_text() for tree in loaded.trees)

    def described(mentions):
        return tuple(sorted("".join(words.split()) for words in mentions))

    def in_udapi(entity):
        return described(" ".join(word.form for word in mention.words) for mention in entity.mentions)

    ours = Counter()
    for source in (each for path in released() for each in read_documents(path, ReadOptions(report=ignore))):
        chained = as_chains(merge_for_chains(source, ignore), ignore)
        chains = {chain.id: described(words) for chain, words in zip(chained.chains, words_of(chained), strict=True)}
        ours.update((chains[c.id], c.identity or "", *map(chains.get, c.split_antecedents)) for c in chained.chains)
    theirs = Counter((in_udapi(e), e.mentions[0].other["identity"], *map(in_udapi, e.split_ante)) for e in entities)
    assert ours == theirs
    assert ours.total() > 1000


@st.composite
def tangled_documents(draw):
    pieces = [
        "he",
        "they",
        "Ada",
        "n't",
        "'s",
        "the",
        " ",
        " ",
        "\n",
        "\n\n",
        "\t",
        ".",
        "#",
        "(",
        "|",
        "_",
        "東京",
        "\x85",
    ]
    text = "".join(draw(st.lists(st.sampled_from(pieces) | st.text(max_size=2), min_size=2, max_size=30))) + "x"
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(lambda e: Span(*sorted(e)))
    antecedents = spans.map(lambda span: TextSpan(text[slice(*span)], span)) | st.sampled_from(
        [
            AddedEntity("Ada"),
            AddedEntity("the Ada"),
            AddedEntity("he"),
            AddedEntity(""),
            TextSpan("ada"),
            TextSpan("?!"),
        ]
    )
    mentions = tuple(sorted(draw(st.sets(spans, max_size=6))))
    answers = tuple(Answer(mention, tuple(draw(st.lists(antecedents, max_size=3)))) for mention in mentions)
    return replace(Document("d", text, mentions=mentions), annotations=(Annotation("ann", answers),))


@pytest.mark.parametrize(("format", "reader"), [("conll", conll_reader), ("corefud", corefud_reader)])
@seeded(150)
@given(source=tangled_documents())
def test_any_annotation_is_written_so_that_its_chains_read_back(tmp_path_factory, format, reader, source):
    path = tmp_path_factory.getbasetemp() / f"tangled.{format}"
    write_documents([source], path, format, ignore)
    (again,) = reader.read_chains(path, raise_problem)
    assert by_letters(again) == by_letters(as_chains(merge_for_chains(source, ignore), ignore))
