"""Runs the examples of a release's manual, with the files that they name and people who follow their links."""

import re
from pathlib import Path

import click
import requests

import ls_mbcoref
from ls_mbcoref.cli import cli
from tests.corpus.samples import FERRY
from tests.docs.manual import blocks, commands, goats_workbook
from tests.harness.annotator import Annotator
from tests.harness.documents import numbered, saved
from tests.support import run

ONLY_PARSED = re.compile(r"^(serve|demo)|--random|--quac-entities|--wikidata|--model (neural|openai:)")
"""These need another server or torch."""


def write_inputs():
    here, gold = Path(), numbered(3, "gold")
    goats_workbook(3).save("texts.xlsx")
    for name in ("documents", "pilot"):
        saved(here, numbered(3, name), f"{name}.jsonl")
    saved(here, gold, "gold.jsonl"), saved(here, gold, "answers.jsonl")
    ls_mbcoref.write(gold, "resolver.conll", format="conll")
    for name, text in {
        "texts.jsonl": '{"id": "d7", "text": "Ada has a boat. She rows it."}',
        "meetings.csv": "meeting,who,text\nmonday,Ines,I sold the kiln.\nmonday,Olu,You did not.\n",
        "novel.txt": "Ada rowed home. She was late.",
        "cast.txt": "Ada",
        "people.csv": "name,id\nAda,Q1\n",
        "stories/one.txt": "Ada sang, and she was heard.",
        "texts/one.txt": gold[0].text,
        "corpus.conllu": FERRY,
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def annotate(server, name, link):
    """Ben disagrees with everyone, so that there is something to review."""
    session = requests.Session()
    annotator = Annotator(server, re.search(r"/projects/(\d+)/", session.get(link).url)[1], session=session)
    while task := annotator.next():
        mentions = sum(each["from_name"] == "link" for each in task["predictions"][0]["result"])
        labels = [[f"added:thing {number if name == 'Ben' else 0}"] for number in range(mentions)]
        annotator.answer(task, labels)


def upgraded(words):
    """Two pages of a manual invite Ada to one project, which takes the changelog's step for a name that exists."""
    return [*words, "--again"] if words[:2] == ["invite", "Ada"] and words[-1] == "news" else words


def run_commands(release, server):
    ls_mbcoref.Project("My corpus").add("novel.txt")
    for words in commands(*blocks((release / "examples.md").read_text(), "sh")):
        if ONLY_PARSED.search(" ".join(words)):
            command = cli.get_command(None, words[0])
            command.make_parser(click.Context(command)).parse_args(words[1:])
        elif "/join/" in (printed := run(*upgraded(words)).stdout.strip()):
            annotate(server, words[1], printed)


def run_python(release, server):
    variables = {"invitations": {}}
    for block in blocks((release / "examples.md").read_text(), "python"):
        exec(block, variables)
        for name, link in variables["invitations"].items():
            annotate(server, name, link)
        variables["invitations"].clear()
