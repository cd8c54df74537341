import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import MagicMock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ls_mbcoref.extract.mentions import english_pronouns
from ls_mbcoref.extract.tagging.lexicon import SHIPPED_LEXICON
from ls_mbcoref.model.document import AddedEntity, Document, Entity, ListedEntity, Span, with_dialogue
from ls_mbcoref.plumbing.weights import load_weights, save_weights
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest import SHIPPED, load_suggester
from ls_mbcoref.suggest.encoder import ENGLISH
from ls_mbcoref.suggest.feature_table import FeatureTable
from ls_mbcoref.suggest.linking.word_encoder import MULTILINGUAL
from ls_mbcoref.suggest.ranking import features
from tests.suggest.stories import SUBJECT, TOWN, marked, said, story
from tests.support import require, seeded


@pytest.fixture(scope="module")
def light():
    return load_suggester("light")


def test_gender_and_animacy_tell_antecedents_apart(model):
    document = marked(
        "Laura Brennan met Peter Novak at Halden Foods, a dairy company. She hired him in 1999. "
        "Halden Foods doubled its sales.",
        "Laura Brennan",
        "Peter Novak",
        "Halden Foods",
    )
    assert said(document, model.suggest(document)) == [
        ("She", ["Laura Brennan"]),
        ("him", ["Peter Novak"]),
        ("its", ["Halden Foods"]),
    ]


def test_namesakes_are_two_candidates(light):
    text = "Florence is a city in Italy. It has a dome. Later Florence was a nurse. She kept a lamp."
    entities = (Entity("Florence", "Q1", anchors=(Span(0, 8),)), Entity("Florence", "Q2", anchors=(Span(50, 58),)))
    document = english_pronouns().mark(Document("d", text, entities=entities))
    assert [each.antecedents for each in light.suggest(document).answers] == [(ListedEntity(0),), (ListedEntity(1),)]


def test_words_that_refer_to_nothing_get_no_reference(model):
    document = marked("Peter Novak worked as a baker and said that the work was hard.", "Peter Novak")
    assert said(document, model.suggest(document)) == [("as", []), ("that", [])]


def test_a_name_that_the_list_lacks_is_proposed_in_full(model):
    document = marked("The firm was sold to Thomas Reed, who moved to Lisbon. Reed kept his shares.", "Lisbon")
    assert [each.antecedents for each in model.suggest(document).answers] == [(AddedEntity("Thomas Reed"),)] * 2


def test_a_plural_gets_several_entities(model):
    document = marked(
        "Laura Brennan and Peter Novak married in 1990. They had two sons.", "Laura Brennan", "Peter Novak"
    )
    [(_, names)] = said(document, model.suggest(document))
    assert sorted(names) == ["Laura Brennan", "Peter Novak"]


def test_a_question_is_about_the_subject_even_if_only_the_title_names_them(model):
    document = Document("d", "The early years were spent on a farm.", "Peter Novak (baker)")
    document = english_pronouns().mark(with_dialogue(document, [("Did he marry?", None)]))
    assert said(document, model.suggest(document)) == [("he", ["Peter Novak (baker)"])]
    [span] = model.suggest(document, "span").answers[0].antecedents
    assert (span.text, span.span, span.in_title) == ("Peter Novak", Span(0, 11), True)


def test_a_title_that_names_nobody_is_not_suggested(model):
    document = marked("Laura Brennan was born in Lisbon. She paints.", title="notes_03")
    assert said(document, model.suggest(document)) == [("She", ["Laura Brennan"])]


def test_spans_are_placed_in_the_text(model):
    document = story(0)
    annotation = model.suggest(document, "span")
    assert annotation.condition == "span"
    assert {document.words(each.antecedents[0].span) for each in annotation.answers} == {document.title}


def test_an_easy_answer_is_confident_and_annotations_are_not_read(model):
    annotation = model.suggest(story(1))
    assert annotation.annotator == f"model:{model.version}"
    assert all(each.antecedents == (SUBJECT,) and model.threshold < each.confidence <= 1 for each in annotation.answers)
    assert model.suggest(story(1, TOWN)) == annotation


def test_only_the_documents_own_mentions_are_answered(model):
    document = story(2)
    chosen = (Span(0, 4), document.mentions[3])
    assert tuple(model.suggest(replace(document, mentions=chosen)).by_mention) == chosen
    assert model.suggest(replace(document, mentions=())).answers == ()


def test_a_long_document_is_answered_to_its_end(model):
    stories = [story(number) for number in range(36)]
    document = marked(" ".join(each.text for each in stories), *(each.title for each in stories))
    names = [names for _, names in said(document, model.suggest(document))]
    expected = [[each.title] for each in stories for _ in each.mentions]
    assert len(names) == len(expected) > 200
    assert np.mean([one == other for one, other in zip(names[-30:], expected[-30:], strict=True)]) > 0.7


def test_threads_get_the_same_answers(model):
    documents = [story(number) for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.suggest, documents)) == [model.suggest(each) for each in documents]


@pytest.mark.parametrize(
    "text", [" ", "it", "🙂 she \ud800 <s> her </s>", "彼女は it と言った", "(" * 50 + "he", "it " * 170]
)
def test_odd_text_is_answered(model, text):
    document = Document("d", text, "<mask>", (Entity("The"), Entity("!!!")), (Span(0, 1),))
    for each in (document, english_pronouns().mark(document)):
        assert tuple(model.suggest(each).by_mention) == each.mentions


_WORDS = "he|They|it|which|both|Ada|Ada Lind|the|band|of|is|a|and|1990|Mr|é"
_PIECES = st.sampled_from([*_WORDS.split("|"), *"'\"().,-?& \n🙂"])
_TEXTS = st.lists(st.tuples(_PIECES, st.sampled_from(["", " "])).map("".join), max_size=40).map("".join)


@seeded(150)
@given(
    _TEXTS,
    _TEXTS,
    st.lists(_TEXTS.filter(str.strip), max_size=3),
    st.lists(st.tuples(_TEXTS, st.none() | _TEXTS), max_size=2),
)
def test_any_document_gets_a_valid_answer_for_every_mention(light, text, title, entities, exchanges):
    document = english_pronouns().mark(with_dialogue(marked(text, *entities, title=title), exchanges))
    for condition in ("grounded", "span"):
        annotation = light.suggest(document, condition)
        assert tuple(annotation.by_mention) == replace(document, annotations=(annotation,)).mentions
        assert all(0 <= each.confidence <= 1 for each in annotation.answers)
    for span in (each for answer in annotation.answers for each in answer.antecedents):
        assert (title if span.in_title else document.text)[slice(*span.span)] == span.text


def test_a_saved_model_keeps_its_version_and_answers(light, tmp_path):
    light.save(tmp_path / "copy")
    copy = load_suggester(str(tmp_path / "copy"))
    assert (copy.version, copy.suggest(story(3))) == (light.version, light.suggest(story(3)))
    assert light.from_scratch().version != light.version


def test_a_new_feature_changes_no_answer_of_an_older_model(light, tmp_path, monkeypatch):
    light.save(tmp_path / "named")
    expected, known = light.suggest(story(3)), features.mention_features

    def with_one_more(words, first, last):
        return FeatureTable.of({"new": np.ones(len(first))}) + known(words, first, last)

    monkeypatch.setattr(features, "mention_features", with_one_more)
    assert next(features.DocumentAnalysis(story(3), light.ranking.readers).blocks()).feature_names.mention[0] == "new"
    for name in (SHIPPED / "light.npz", tmp_path / "named"):
        assert load_suggester(name).suggest(story(3)) == expected


def test_no_two_features_share_a_name(model):
    block = next(features.DocumentAnalysis(story(3), model.ranking.readers).blocks())
    assert all(len(set(names)) == len(names) for names in block.feature_names)
    assert len(block.feature_names.pair) == block.pair_features.shape[2]


def test_light_needs_no_torch_and_the_package_imports_no_numpy():
    script = (
        "import sys, ls_mbcoref.suggest as s; assert 'numpy' not in sys.modules; "
        "s.load_suggester('light'); assert not {'torch', 'transformers', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("damage", ["empty", "text", "cut", "pickle", "lexicon", "shape", "nan"])
def test_a_file_that_is_no_model_is_refused(tmp_path, damage):
    path, whole = tmp_path / "model.npz", (SHIPPED / "light.npz").read_bytes()
    header, arrays = load_weights(SHIPPED / "light.npz")
    if damage == "pickle":
        np.savez(path, header=np.array([{}], dtype=object))
    elif damage in ("shape", "nan"):
        weights = arrays["ranker0.1.0"]
        save_weights(path, header, arrays | {"ranker0.1.0": weights[1:] if damage == "shape" else weights * np.nan})
    else:
        lexicon = SHIPPED_LEXICON.read_bytes()
        path.write_bytes({"empty": b"", "text": b"{}", "cut": whole[:-999], "lexicon": lexicon}[damage])
    with pytest.raises(MbcorefError, match="is not a model, or is damaged"):
        load_suggester(str(path))


def test_a_model_of_another_format_version_says_to_train_again(tmp_path):
    save_weights(tmp_path / "old.npz", {"format_version": 0}, {})
    with pytest.raises(MbcorefError, match="another version"):
        load_suggester(str(tmp_path / "old.npz"))


@pytest.mark.parametrize("encoder", [ENGLISH, MULTILINGUAL])
def test_the_encoder_is_fetched_at_a_fixed_commit(monkeypatch, encoder):
    require("transformers")
    transformers = MagicMock()
    monkeypatch.setattr("ls_mbcoref.suggest.pretrained.neural_libraries", lambda: (MagicMock(), transformers))
    encoder.load()
    loaders = transformers.AutoTokenizer.from_pretrained, transformers.AutoModel.from_pretrained
    [revision] = {each.call_args.kwargs["revision"] for each in loaders}
    assert re.fullmatch("[0-9a-f]{40}", revision)


@pytest.mark.slow
def test_a_folder_without_an_encoder_is_named(tmp_path, monkeypatch):
    require("transformers")
    monkeypatch.setenv("MBCOREF_ENCODER", str(tmp_path))
    with pytest.raises(MbcorefError, match="MBCOREF_ENCODER") as error:
        ENGLISH.load()
    assert str(tmp_path) in str(error.value)
