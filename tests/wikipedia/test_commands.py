"""Through the real commands."""

import json

from tests.support import public_data, run


def test_import_makes_the_same_tasks_when_run_again(wiki, tmp_path):
    arguments = ["import", "--wiki-url", wiki, "--wikipedia", "Ida Marsh", "--wikipedia", "Nowhere", "--random", 2]
    assert "Nowhere" in run(*arguments, "-o", tmp_path / "first.json").stderr
    run(*arguments, "-o", tmp_path / "second.json")
    first, second = (json.loads((tmp_path / name).read_bytes()) for name in ("first.json", "second.json"))
    assert len(first) == 3 and first == second


def test_a_missing_title_is_one_line_and_writes_nothing(wiki, tmp_path):
    result = run("export", "--wiki-url", wiki, "--wikipedia", "Nowhere", "-o", tmp_path / "out.json", fails=True)
    assert result.stderr == "Error: Nowhere: 127.0.0.1 has no such page; check the spelling and case\n"
    assert not (tmp_path / "out.json").exists()


def test_every_kind_of_saved_wikipedia_and_quac_is_recognised():
    folders = [public_data(name) for name in ("wikitext", "wikipedia-html", "mediawiki-dump", "quac")]
    lines = run("export", *folders, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["provenance"]["source"] for line in lines] == ["wikipedia"] * 110 + ["quac"] * 10


def test_limit_takes_the_first_dialogues(tmp_path):
    run("import", public_data("quac"), "--limit", 3, "-o", tmp_path / "tasks.json")
    assert len(json.loads((tmp_path / "tasks.json").read_bytes())) == 3
