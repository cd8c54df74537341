"""What the commands that measure a study share."""

from collections.abc import Sequence

import click

from ls_mbcoref.cli.output import with_progress
from ls_mbcoref.cli.source_options import given_sources
from ls_mbcoref.measures.corpus import Corpus, gather
from ls_mbcoref.workflows.sources import Reader

seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Seeds the bootstrap intervals."
)


def read_corpus(reader: Reader, sources: Sequence[str], projects: Sequence[str]) -> Corpus:
    origins = given_sources(reader, sources, projects).by_origin()
    return gather({name: with_progress(each, f"Reading {name}") for name, each in origins.items()}, reader.report)
