"""Mentions and chains in any language, what binds them, and learning them from a user's work."""

import importlib.util
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ls_mbcoref
from ls_mbcoref import Annotation, Answer, Document, Entity, ListedEntity, MbcorefError, Span
from ls_mbcoref.model.document import with_speeches
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.adaptation import adapt
from ls_mbcoref.suggest.linking.clustering import Clustering
from ls_mbcoref.suggest.outcomes import Outcome
from ls_mbcoref.suggest.verdict import Contest
from tests.full_study.chains import chains
from tests.suggest.stories import NICKNAME, nicknamed, said
from tests.support import require, run, seeded

SHOP = (
    "Ce matin-là, Bastien ouvrit la boutique. Il posa une lampe sur le comptoir. "
    "Vers midi, Margot entra. Elle regarda la lampe, puis elle sourit à Bastien."
)
BOAT = (
    "I går kjøpte Ingrid en gammel båt. Hun rodde den over fjorden. Der ventet broren hennes, og han vinket til henne."
)
LEASE = (
    "This Lease is made between Orla Property Ltd. (the Landlord) and Venn Tools, Inc. (the Tenant). "
    "The Landlord shall hand the keys to the Tenant. If the Landlord fails to do so, it shall notify the Tenant, "
    "and the Tenant may end the Lease. "
    "Venn Tools, Inc. may not assign the Lease without the consent of Orla Property Ltd."
)


@pytest.fixture
def suggest(tmp_path):
    def answered(text, model, task="full", **keywords):
        (tmp_path / "text.txt").write_text(text, encoding="utf-8")
        [document] = ls_mbcoref.suggest_answers(tmp_path / "text.txt", model=model, task=task, **keywords)
        return document

    return answered


def chain_with(document, words):
    return next(each for each in chains(document) if words in each)


@pytest.mark.slow
def test_french_people_are_chained_and_things_are_offered(suggest):
    require("torch")
    document = suggest(SHOP, "neural", language="fr")
    assert chain_with(document, "Bastien") == ["Bastien", "Il", "Bastien"]
    assert chain_with(document, "Margot") == ["Margot", "Elle", "elle"]
    assert chain_with(document, "une lampe")


def test_french_pronouns_get_their_entities(model, suggest):
    document = suggest(SHOP, model.kind, "grounded", language="fr")
    answers = dict(said(document, document.annotations[0]))
    assert answers["Il"] == ["Bastien"]
    assert model.kind == "light" or answers["Elle"] == answers["elle"] == ["Margot"]


@pytest.mark.slow
def test_a_language_without_word_lists_gets_pronouns_entities_and_answers(suggest):
    require("torch")
    problems = []
    document = suggest(BOAT, "neural", "grounded", language="no", on_problem=problems.append)
    answers = dict(said(document, document.annotations[0]))
    assert (answers["Hun"], answers["henne"], answers["han"], problems) == (
        ["Ingrid"],
        ["Ingrid"],
        ["broren hennes"],
        [],
    )
    assert "broren hennes" in [each.name for each in document.entities]
    assert "hennes" in chain_with(suggest(BOAT, "neural", language="no"), "Ingrid")


def test_light_is_sure_of_nothing_in_a_language_that_it_has_not_learnt(suggest, caplog):
    document = suggest("Ayer Inés compró una barca. Ella la pintó.", "light", "grounded", language="es")
    assert {(each.confidence, each.follows) for each in document.annotations[0].answers} == {(0, None)}
    assert "is in Spanish, which light has not learnt; use --model neural" in caplog.text


def test_the_cast_binds_the_model(model, suggest, tmp_path):
    (cast := tmp_path / "cast.txt").write_text("Orla Property Ltd | Landlord\nVenn Tools, Inc. | Tenant\nLease\n")
    document = suggest(LEASE, model, cast=cast)
    answers = said(document, document.annotations[0])
    for word, member in (("Landlord", "Orla Property Ltd"), ("Tenant", "Venn Tools, Inc."), ("Lease", "Lease")):
        linked = [names for words, names in answers if words.split()[-1] == word and len(words.split()) <= 2 and names]
        assert linked == [[member]] * LEASE.count(word)


def test_two_bound_things_never_share_a_chain_and_one_always_does():
    candidates, chances = np.array([[0], [0], [1], [2]]), np.array([[0, 1, 0], [1, 0, 0], [1, 0, 0], [0, 1, 0.0]])
    assert Clustering(candidates, chances, np.ones(4, dtype=bool), {0: "a", 2: "b", 3: "a"}).chain == [
        0,
        0,
        2,
        0,
    ]


def test_each_speakers_i_is_that_speaker(model):
    talk = with_speeches(Document("d", "", language="de"), [("Eva", "Ich rudere."), ("Kai", "Ich auch, sage ich.")])
    [document] = ls_mbcoref.suggest_answers(
        [replace(talk, entities=(Entity("Eva"), Entity("Kai")))], model=model, task="full"
    )
    assert [names for _, names in said(document, document.annotations[0])] == [["Eva"], ["Kai"], ["Kai"]]


def test_a_parts_first_pronoun_finds_its_entity_in_the_part_before(model):
    entities, context = (Entity("Bastien"), Entity("Margot")), "Le soir venu, Margot rentra seule à la maison."
    part = Document(
        "d", "Elle alluma le feu.", entities=entities, mentions=(Span(0, 4),), language="fr", context=context
    )
    for task in ("grounded", "full"):
        assert model.suggest(part, task).answers[0].antecedents == (ListedEntity(1),)


def test_an_age_is_part_of_its_mention_and_he_is_no_drug(model, suggest):
    text = "A 58 year old man came in with a cough. The patient was given aspirin. Aspirin was stopped after he bled."
    document = suggest(text, model)
    assert "he" not in chain_with(document, "Aspirin")
    assert chain_with(document, "A 58 year old man")
    assert model.kind == "light" or chain_with(document, "he") == ["A 58 year old man", "The patient", "he"]


_PIECES = st.sampled_from(
    ["il ", "Elle ", "ADA. ", "le ", "chat", "«", "»", "\n\n", "🙂", "彼", "\ud800", " ", "I ", "é"]
)


@seeded(60)
@given(st.lists(_PIECES, max_size=40).map("".join), st.sampled_from([None, "fr", "xx"]), st.data())
def test_any_text_gets_valid_chains(text, language, data):
    starts = data.draw(st.sets(st.integers(0, max(len(text) - 2, 0)), max_size=4 if len(text) > 1 else 0))
    mentions = tuple(Span(start, start + 2) for start in sorted(starts))
    document = Document("d", text, entities=(Entity("Ada", pinned=True),), mentions=mentions, language=language)
    for task in ("full", "grounded", "span") if language else ("full",):
        annotation = LIGHT.suggest(document, task)
        assert replace(document, annotations=(annotation,))
        assert not text.strip() or set(mentions) <= set(annotation.by_mention)
        assert all(0 <= each.confidence <= 1 for each in annotation.answers)
    assert all(other < own for own, chances in LIGHT.coreference(document).items() for other in chances)


LIGHT = load_suggester("light")


def knows_the_nickname(model, number, task="full"):
    document = nicknamed(number, task)
    answers = {document.words(each.mention): each.antecedents for each in model.suggest(document, task).answers}
    return answers.get(NICKNAME if task == "full" else "Elle") == (ListedEntity(0),)


@pytest.mark.slow
def test_chains_are_learnt_and_the_file_keeps_them(model, tmp_path):
    require("torch")
    trained = ls_mbcoref.train([nicknamed(number) for number in range(6)], tmp_path / "new.npz", model=model.kind)
    assert (trained.held_out.is_better, trained.held_out.documents) == (True, 6)
    assert trained.held_out.new_chain_f1 > trained.held_out.old_chain_f1
    new = load_suggester(trained.output)
    assert (knows_the_nickname(model, 7), knows_the_nickname(new, 7)) == (False, True)
    assert (new.version, new.has_seen(nicknamed(0)), new.has_seen(nicknamed(7))) == (trained.model, True, False)


@pytest.mark.slow
def test_french_pronouns_are_learnt():
    require("torch")
    adapted = adapt([nicknamed(number, "grounded") for number in range(6)], LIGHT)
    assert adapted.held_out.is_better
    assert [knows_the_nickname(each, 7, "grounded") for each in (LIGHT, adapted.model)] == [False, True]


@pytest.mark.slow
def test_three_documents_are_too_little_to_tell(tmp_path):
    require("torch")
    ls_mbcoref.write([nicknamed(number) for number in range(3)], tmp_path / "work.jsonl")
    printed = run("train", tmp_path / "work.jsonl", "-o", tmp_path / "new.npz").stdout
    assert ("Too little to tell" in printed, "It is better" in printed) == (True, False)


def test_a_lead_in_one_document_is_too_little_to_tell_however_many_answers_it_has():
    contest = Contest()
    for old, new in (([False] * 40, [True] * 40), *[([True] * 5, [True] * 5)] * 3, ([True] * 5, [False] + [True] * 4)):
        contest.add_pronouns(
            *([Outcome(Span(0, 1), "", each, 0, each, 0, False) for each in side] for side in (old, new))
        )
    result = contest.result()
    assert (result.new_exact_match > 0.9, result.is_better, result.is_too_little) == (True, False, True)


def test_without_torch_learning_chains_names_the_extra(monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name == "torch" else find(name))
    document = replace(
        nicknamed(0), annotations=(Annotation("ann", (Answer(Span(0, 4), (ListedEntity(0),)),), "full"),)
    )
    with pytest.raises(MbcorefError, match=r"\[neural\]"):
        adapt([document], LIGHT)
