"""What the list of a plain text holds, what it leaves out, and in which order the sidebar shows it."""

import pytest

import ls_mbcoref
from ls_mbcoref.labelstudio.tasks.interfaces.grounded import Grounded
from ls_mbcoref.model.document import Document, Entity
from ls_mbcoref.read_options import ReadOptions

LETTER = (
    "A letter came from Leeds by way of Hull. Ida Roth read it, and she laughed. She told her sister that she would "
    "go, so she packed her bag and she left."
)


def completed(text):
    return ReadOptions().completed(Document("d", text))


def listed(text):
    return {entity.name: set(entity.aliases) for entity in completed(text).entities}


def sidebar(document):
    return [document.entities[int(each["alias"][1:])].name for each in Grounded.task_fields(document, {})["entities"]]


@pytest.mark.parametrize(
    ("text", "junk"),
    [
        ('"Pray don\'t wake the baby," said Ida.', "pray"),
        ('Ida saw the smoke. "Quick! Fetch a bucket!"', "quick"),
        ('"I have no money." "No more have I," said Ida.', "have"),
        ("Ida bought a foal. Got kinda long legs, it has.", "got"),
        ('The sailors sang "Yo-ho-ho, and away" to Ida.', "yo"),
        ("Ida rows on Sundays with Tom Hale, Esq., as in AD 900.", "rows sundays esq ad"),
        ("Why Rivers Change Their Course\n\nIda studies a river.", "change"),
        ("Ida met at least three tall sailors, who had 2,000 nets.", "least three 2,000"),
    ],
)
def test_cries_verbs_counts_and_headings_are_not_listed(text, junk):
    names = listed(text)
    assert "Ida" in names
    assert {word for name in names for word in name.lower().replace("-", " ").split()}.isdisjoint(junk.split())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Life in Norway\nIda Roth moved north.", {"Norway", "Ida Roth"}),
        ("THE LONG WINTER Ida Roth moved north.", {"Ida Roth"}),
        ("While in Australia Mrs. Hale sang.", {"Australia", "Mrs. Hale"}),
        ("At Freetown John Hale fell ill. John Hale died.", {"Freetown", "John Hale"}),
        ("Biologist Ida Roth counts them.", {"Ida Roth"}),
        ("It was late in the long and bitter winter of that year when Ida\nRoth moved north.", {"Ida Roth"}),
    ],
)
def test_a_name_does_not_run_into_what_stands_before_it(text, names):
    assert {name for name in listed(text) if not name.islower()} - {"Life"} == names


@pytest.mark.parametrize(
    ("text", "name", "aliases"),
    [
        ("Ida took Thornby Park. She loved Thornby.", "Thornby Park", {"Thornby"}),
        ("We praise Saint Brendan. They say St. Brendan sailed.", "Saint Brendan", {"St. Brendan"}),
        ("We read Mary Street. Here Street is wrong.", "Mary Street", {"Street"}),
        ("Then Mr. Hale came, and Mr Hale sat.", "Mr. Hale", {"Mr Hale"}),
        ("Ida left the United States. She missed the U.S. badly.", "United States", {"U.S."}),
        ("IdaRoth: Hello.\n\nTom: Here is Ida Roth.\n\nIdaRoth: Thanks.\n\nTom: Sit.", "IdaRoth", {"Ida Roth"}),
    ],
)
def test_other_forms_of_a_name_are_its_aliases(text, name, aliases):
    names = listed(text)
    assert names[name] == aliases
    assert aliases.isdisjoint(names)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Mr. Hale met Mrs. Hale and Miss Hale.", {"Mr. Hale", "Mrs. Hale", "Miss Hale"}),
        ("John Hale came home with Mrs. John Hale.", {"John Hale", "Mrs. John Hale"}),
        ("The Vice President wrote to the President.", {"Vice President", "President"}),
    ],
)
def test_namesakes_stay_apart(text, names):
    assert names <= listed(text).keys()


def test_the_likeliest_entity_has_the_first_key_even_after_a_round_trip(tmp_path):
    ls_mbcoref.write([completed(LETTER)], tmp_path / "letter.jsonl", format="jsonl")
    [document] = ls_mbcoref.read(tmp_path / "letter.jsonl")
    assert sidebar(document)[0] == "Ida Roth"
    assert sidebar(document) == sidebar(completed(LETTER))


def test_a_list_that_comes_with_its_text_keeps_the_order_of_the_text():
    document = Document("d", LETTER, entities=(Entity("Ida Roth"), Entity("Hull"), Entity("Leeds")))
    assert sidebar(document) == ["Leeds", "Hull", "Ida Roth"]


@pytest.mark.parametrize("text", ["", " \n", "It", "?!", "A\nB", "Mr.", "Of", "THE END", "Ida of\nThe", "1 2 3"])
def test_a_text_of_next_to_nothing_lists_no_empty_name(text):
    assert all(name.strip() for name in listed(text))
