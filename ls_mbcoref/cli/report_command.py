"""The `report` command."""

from pathlib import Path

import click

from ls_mbcoref.cli.flags import output_option
from ls_mbcoref.cli.measuring import read_corpus, seed_option
from ls_mbcoref.cli.source_options import reader_options, source_arguments
from ls_mbcoref.plumbing.files import atomic_write
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.workflows.sources import Reader


@click.command("report")
@source_arguments
@output_option
@click.option("--title", default="Coreference annotation study", show_default=True, help="The page's heading.")
@seed_option
@reader_options
def report_command(
    sources: tuple[str, ...], projects: tuple[str, ...], output: Path, title: str, seed: int, reader: Reader
) -> None:
    """Write one self-contained HTML page on a study: progress, agreement, time, annotators and disputes."""
    from ls_mbcoref.measures.report import render

    corpus = read_corpus(reader, sources, projects)
    if not corpus:
        raise MbcorefError("There is no document to report on; import some first")
    with atomic_write(output) as file:
        file.write(render(corpus, title, seed))
