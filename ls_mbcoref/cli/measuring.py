"""What the commands that measure a study share."""

from collections.abc import Sequence

import click

from ls_mbcoref.cli.output import with_progress
from ls_mbcoref.cli.sources import Reader, named_sources
from ls_mbcoref.measures.corpus import Corpus, gather

seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Seeds the bootstrap intervals."
)


def read_corpus(reader: Reader, sources: Sequence[str], projects: Sequence[str]) -> Corpus:
    names = named_sources(sources, projects)
    return gather({name: with_progress(reader.read(name), f"Reading {name}") for name in names}, reader.report)
