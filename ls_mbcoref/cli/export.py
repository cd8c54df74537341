"""The `export` command."""

from pathlib import Path

import click

from ls_mbcoref.cli.options import output_option
from ls_mbcoref.cli.output import with_progress
from ls_mbcoref.cli.sources import Reader, named_sources, reader_options, source_arguments
from ls_mbcoref.formats import WRITERS, write_documents


@click.command("export")
@source_arguments
@click.option("--format", type=click.Choice(list(WRITERS)), default="released", show_default=True)
@output_option
@reader_options
def export_command(
    sources: tuple[str, ...], projects: tuple[str, ...], format: str, output: Path, reader: Reader
) -> None:
    """Write a project, Label Studio's JSON export or any other readable file in a corpus format."""
    documents = with_progress(reader.read_all(named_sources(sources, projects)), "Exporting")
    write_documents(documents, output, format, reader.report)
