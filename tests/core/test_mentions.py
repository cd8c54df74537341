import json

import pytest

from ls_mbcoref import Document, MbcorefError
from ls_mbcoref.extract.mentions import english_pronouns, mention_finder, pronoun_class
from ls_mbcoref.read_options import ReadOptions
from tests.harness.documents import FERRY, released
from tests.support import run


def found(text, choice=None):
    document = Document("id", text)
    return [document.words(mention) for mention in mention_finder(choice).find(document)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They saw each\nother, and no one else.", ["They", "each\nother", "no one"]),
        ("CHAPTER I\nAfter World War I I told Ada I would.", ["I", "I"]),
        ("The theme, i.e. its hue", ["its"]),
        ("He's here; he\u0301 is not a word", ["He"]),
    ],
)
def test_pronouns_are_whole_words_and_the_longest_wins(text, expected):
    assert found(text) == expected


def test_questions_hold_markables_and_answers_do_not():
    assert [FERRY.words(mention) for mention in FERRY.mentions][-4:] == ["him", "he", "it", "they"]


def test_classes_narrow_the_list():
    assert found("She said that her dog hurt itself", "reflexive, demonstrative") == ["that", "itself"]
    assert pronoun_class("Each  Other") == "reciprocal"


def test_a_word_list_reaches_other_languages(tmp_path):
    (tmp_path / "words.txt").write_text("# German and Chinese\nsie\nihr\n他们\n", encoding="utf-16")
    assert found("Sie sah ihr Siegel. 他们来了", str(tmp_path / "words.txt")) == ["Sie", "ihr", "他们"]


def test_an_unknown_class_is_refused_with_the_choices():
    with pytest.raises(MbcorefError, match="personal, possessive"):
        mention_finder("personel")


def test_a_document_may_bring_its_own_mentions(tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": "It did so.", "mentions": [[3, 9]]}))
    assert json.loads(run("export", tmp_path / "in.jsonl", "--format", "jsonl").stdout)["mentions"] == [
        {"start": 3, "end": 9}
    ]


@pytest.mark.parametrize("name", ["wiki-grounded", "quac-grounded"])
def test_the_default_list_finds_the_papers_markables(name):
    documents = released(name)
    ours = {(document.id, mention) for document in documents for mention in english_pronouns().find(document)}
    theirs = {(document.id, mention) for document in documents for mention in document.mentions}
    assert len(ours & theirs) / len(ours | theirs) > 0.995


@pytest.mark.parametrize(
    ("choice", "text", "expected"),
    [
        ("names", "Mr. Hale's old dog chased the Harvard team.", ["Mr. Hale", "Harvard"]),
        ("nouns", "Mr. Hale's old dog chased the Harvard team.", ["Mr. Hale's old dog", "the Harvard team"]),
        ("all,nouns", "This boat is her boat, and that is mine.", ["This boat", "her", "her boat", "that", "mine"]),
        ("names,nouns", "The band Saosin played in March 2004.", ["The band", "Saosin", "March 2004"]),
        ("names", 'Ida cried, "Quick! Don\'t stop, Tom!" AND ran.', ["Ida", "Tom"]),
        ("names", "A trip to Paris\n\nParis Opera opened.", ["Paris", "Paris Opera"]),
        ("names,nouns", "She lives for the U.S. team.", ["the U.S. team", "U.S."]),
        ("names", "Ida Roth ran the Ida Roth Foundation.", ["Ida Roth", "the Ida Roth Foundation", "Ida Roth"]),
        ("names,nouns", "It was kind of a show, e.g. at https://example.com/old-boats, in fact.", ["a show"]),
        ("names,nouns", "", []),
    ],
)
def test_names_and_nouns_are_short_phrases_that_may_nest(choice, text, expected):
    assert found(text, choice) == expected


def test_neither_a_speakers_label_nor_an_answer_holds_a_name():
    finder = mention_finder("names,nouns")
    talk = ReadOptions(mentions=finder).completed(Document("d", "Ida: Hello.\nTom: I saw Ida.\nIda: Oh.\nTom: Yes."))
    assert [talk.words(mention) for mention in talk.mentions] == ["Ida"]
    answers = [turn.answer for turn in FERRY.turns if turn.answer]
    assert answers and not any(start <= mention.start < end for mention in finder(FERRY) for start, end in answers)


def test_names_are_found_by_their_capitals_in_another_language():
    found = mention_finder("personal,names", language="de").find(Document("d", "Sie sah Ida."))
    assert found == ((0, 3), (8, 11))


@pytest.mark.parametrize(
    ("text", "count"),
    [("It was a Salter I fracture.", 0), ("In type I diabetes", 0), ("a Frenchman I know", 1), ("the type I like", 1)],
)
def test_a_numeral_before_a_noun_is_no_pronoun(text, count):
    assert [text[slice(*each)] for each in mention_finder("personal").find(Document("d", text))].count("I") == count
