"""A script gets from `read` and `split` what the command line gets from its flags."""

import json

import pytest

import ls_mbcoref
from tests.support import run

LONG_TEXT = "\n\n".join(f"Mara Voss rowed to island {n}. She liked it, and her dog did too." for n in range(300))


def test_a_long_text_becomes_the_same_tasks_as_with_import(tmp_path):
    (path := tmp_path / "book.txt").write_text(LONG_TEXT)
    imported = json.loads(run("import", path, "-o", "-").stdout)

    assert len(imported) > 1
    assert ls_mbcoref.to_tasks(ls_mbcoref.split(ls_mbcoref.read(path))) == imported
    assert ls_mbcoref.write_tasks(path, tmp_path / "tasks.json") == len(imported)
    assert json.loads((tmp_path / "tasks.json").read_text()) == imported


def test_read_takes_the_flags_as_keywords(tmp_path):
    (table := tmp_path / "rows.csv").write_text("Key,Words\na,Mara Voss met Tom. She left him.\nb,Tom slept.\n")
    (names := tmp_path / "names.txt").write_text("Tom\n")

    [document] = ls_mbcoref.read(table, text_column="Words", id_column="Key", gazetteer=names, no_extract=True, limit=1)

    assert (document.id, [entity.name for entity in document.entities]) == ("a", ["Tom"])


def test_every_reading_flag_of_import_is_a_keyword():
    from ls_mbcoref.cli.import_command import import_command
    from ls_mbcoref.workflows.keywords import ReadKeywords

    of_the_terminal = {"sources", "project", "output", "strict", "verbose"}
    of_add = ls_mbcoref.Project.add.__annotations__.keys() | ReadKeywords.__annotations__.keys()
    assert {option.name for option in import_command.params} - of_the_terminal - of_add == set()


def test_sources_of_several_kinds_mix(tmp_path):
    (path := tmp_path / "a.txt").write_text("Mara rows. She is fast.")
    [document] = ls_mbcoref.read(path)
    assert ls_mbcoref.read([path, str(path), document, [document]]) == [document] * 4
    assert ls_mbcoref.read([]) == []


def test_a_misspelt_or_contradictory_keyword_is_refused(tmp_path):
    with pytest.raises(TypeError, match="text_colum"):
        ls_mbcoref.read(tmp_path, text_colum="Words")
    with pytest.raises(TypeError, match="pass_marks"):
        ls_mbcoref.export([], tmp_path / "out.json", pass_marks=0.5)
    with pytest.raises(ls_mbcoref.MbcorefError, match="not both"):
        ls_mbcoref.read(tmp_path, part_size=200, no_split=True)
    with pytest.raises(ls_mbcoref.MbcorefError, match="Name a file"):
        ls_mbcoref.read()
