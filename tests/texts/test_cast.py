"""`--cast`: entities that every part lists."""

import json

import ls_mbcoref
from ls_mbcoref import Entity
from ls_mbcoref.server.demo import STORY
from tests.harness.documents import marked, saved
from tests.support import run


def sidebars(*arguments):
    tasks = json.loads(run("import", *arguments, "-o", "-").stdout)
    return [[(label["value"], label.get("hotkey")) for label in task["data"]["entities"]] for task in tasks]


def test_the_cast_heads_every_part_with_the_same_keys_and_is_not_found_twice():
    first, second = sidebars(STORY, "--part-size", 600, "--cast", STORY.with_name("lamp-cast.txt"))
    assert first[:3] == second[:3]
    assert [name for name, _ in first[:3]] == ["Hester Quill", "Mrs. Quill", "Abel Thorne"]
    assert not {name for name, _ in first[3:] + second[3:]} & {"Hester", "Hester Quill", "Abel", "Abel Thorne"}


def test_a_knowledge_base_id_makes_an_entity_the_same_in_two_documents(tmp_path):
    (tmp_path / "cast.csv").write_text("name,id\nAda Lovelace,Q7259\n")
    listing = marked("one", "", "The Countess wrote. She was quick.", ["notes", Entity("The Countess", "Q7259")])
    silent = marked("two", "", "She wrote to Bo again.", ["Bo"])
    one, two = ls_mbcoref.read(saved(tmp_path, [listing, silent]), cast=tmp_path / "cast.csv")
    assert [(entity.kb_id, entity.pinned) for entity in one.entities] == [(None, False), ("Q7259", True)]
    assert [(entity.kb_id, entity.pinned) for entity in two.entities] == [(None, False), ("Q7259", True)]


def test_what_enrichment_adds_to_several_parts_is_one_entity(tmp_path):
    document = marked("road", "", "Bo met Vera Lund. She smiled at him.\n\n" * 8, ["Bo"])
    parts = ls_mbcoref.read(saved(tmp_path, [document]), part_size=100, enrich=True)
    assert len({entity.id for part in parts for entity in part.entities if entity.name == "Vera Lund"}) == 1
    [joined] = ls_mbcoref.join(parts, on_problem=lambda problem: None)
    assert [entity.name for entity in joined.entities] == ["Bo", "Vera Lund"]
