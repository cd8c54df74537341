"""Texts in languages other than English."""

import json
import unicodedata

import pytest

import ls_mbcoref

SAMPLES = {
    "de": (
        "Gestern kaufte Ines Berg einen Ofen, der sehr alt war. Sie hatte ihn von ihrem Nachbarn, und die Stadt half.",
        "der Sie ihn ihrem",
        "Ines Berg, Ofen, Nachbarn, Stadt",
    ),
    "nl": (
        "Gisteren dronk Ines thee met Olu in het park. Hij zag dat het niet warm was, en zij gaf hem een jas.",
        "Hij dat het zij hem",
        "Ines, Olu",
    ),
    "fr": (
        "Hier, Ines a vendu la table à Olu. Il l’a mise dans le jardin, et elle ne la voit plus avec son frère.",
        "Il l’ elle la son",
        "Ines, Olu",
    ),
    "es": (
        "Inés Vega compró la mesa en Lugo. La pintó con su hermano y no la vende, porque él se enfada.",
        "La su la él se",
        "Inés Vega, Lugo",
    ),
    "it": (
        "Ieri Ines ha comprato la barca a Bari. Non la usa mai, perché suo fratello l'ha rotta e lei è triste.",
        "la suo l' lei",
        "Ines, Bari",
    ),
    "pt": (
        "Ontem a Inês comprou o barco em Faro. Ela pintou-o com seu irmão, mas ele não o quer mais.",
        "Ela o seu ele o",
        "Inês, Faro",
    ),
    "ru": (
        "Инна купила лодку в Твери. Она отдала её своему брату, но он не был рад.",
        "Она её своему он",
        "Инна, Твери",
    ),
}


def read(path, **keywords):
    problems = []
    return ls_mbcoref.read(path, on_problem=problems.append, **keywords)[0], [each.message for each in problems]


def marked(document):
    return " ".join(map(document.words, document.mentions))


@pytest.mark.parametrize("code", SAMPLES)
def test_a_language_brings_its_pronouns_and_is_recognised_where_it_is_missing(write, code):
    text, pronouns, entities = SAMPLES[code]
    path = write("a.txt", text)
    document, warnings = read(path, language=code)
    assert (marked(document), ", ".join(entity.name for entity in document.entities)) == (pronouns, entities)
    assert (document.language, warnings) == (code, [])
    guessed, (warning,) = read(path)
    assert guessed == document and warning.endswith(f"give --language {code}")
    assert marked(read(write("a.jsonl", json.dumps({"text": text})))[0]) == pronouns


def test_neither_an_epigraph_nor_a_guess_overrules_english(write):
    german, english = SAMPLES["de"][0], "She sold the kiln to a man who had never seen one. "
    assert read(write("a.txt", f"{german} " * 8 + english * 50))[0].language is None
    assert read(write("a.txt", german), language="en")[0].language is None
    assert read(write("a.jsonl", json.dumps({"text": german, "language": "en"})))[0].language is None
    assert read(write("a.txt", german), condition="full")[0].language == "de"


def test_english_under_another_language_and_unknown_languages_are_warned_of(write):
    english = write("a.txt", "She sold the kiln to a man who had never seen one, and he was glad of it.")
    assert read(english, language="de")[1] == ["looks like English, not German; give --language en"]
    assert read(english, language="en-GB") == read(english)
    greek = write("b.txt", "Η Ινές αγόρασε μια βάρκα.")
    assert "does not look like English" in read(greek)[1][0]
    assert "no pronoun list is shipped for 'el'" in read(greek, language="el")[1][0]
    assert "no pronoun list" in read(greek, language="el", condition="full")[1][0]
    document, warnings = read(greek, language="el", mentions=str(write("el.txt", "μια")))
    assert (marked(document), warnings) == ("μια", [])


def test_classes_decomposed_accents_and_a_records_own_language(write):
    text = unicodedata.normalize("NFD", "Él vio su casa y yo la mía.")
    document, _ = read(write("a.jsonl", json.dumps({"text": text, "language": "Spanish"})), mentions="personal")
    assert unicodedata.normalize("NFC", marked(document)).split()[:2] == ["Él", "yo"]
    assert document.entities[-1].name == "Narrator"
    assert ls_mbcoref.from_tasks(ls_mbcoref.to_tasks([document]))[0].language == "es"


def test_the_full_task_marks_names_and_the_cast_and_no_list_is_named_after_a_heading(write):
    text = "ODILE TROMPE LUCIEN\n\nLà, Lucien vit Odile et le vieux meunier. Il vit Brest.\n\nRevu Brest en mai."
    cast = write("cast.txt", "le vieux meunier")
    document, _ = read(write("a.txt", text), language="fr", condition="full", cast=cast)
    assert [each.name for each in document.entities] == ["le vieux meunier", "Odile", "Lucien", "Brest"]
    assert marked(document) == "ODILE LUCIEN Lucien Odile le vieux meunier Il Brest Brest"


def test_the_italian_proprio_is_a_possessive(write):
    document, _ = read(write("a.txt", "Anna vende la propria barca e i propri libri."), language="it")
    assert marked(document) == "propria propri"
