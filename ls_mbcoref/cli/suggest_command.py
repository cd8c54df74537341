"""The `suggest` command."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from ls_mbcoref.cli.output import counted, note, with_progress
from ls_mbcoref.cli.source_options import given_sources, source_arguments, text_reader_options
from ls_mbcoref.formats import WRITERS, write_documents
from ls_mbcoref.model.document import Condition, Document
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.workflows.sources import Reader

model_option = click.option(
    "--model", default="light", show_default=True, metavar="light|neural|PATH", help="PATH is a file from `train`."
)


@click.command("suggest")
@source_arguments
@model_option
@click.option(
    "--task", type=click.Choice(["grounded", "span"]), default="grounded", help="Answer with entities or spans."
)
@click.option("--format", type=click.Choice(list(WRITERS)), default="released", show_default=True)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file to write. [default: standard output]")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Leave less confident answers out. [default: none in a file, the model's own in a project]",
)
@click.option("--suggest-everywhere", is_flag=True, help="In a project, include the documents that measure agreement.")
@text_reader_options
def suggest_command(
    sources: tuple[str, ...],
    projects: tuple[str, ...],
    model: str,
    task: Condition,
    format: str,
    output: Path | None,
    threshold: float | None,
    suggest_everywhere: bool,
    reader: Reader,
) -> None:
    """Write the model's best answer for every mention, as the only annotation.

    With --project and no -o, store new suggestions with the project's tasks that nobody has begun.
    """
    given, refreshes = given_sources(reader, sources, projects), bool(projects) and output is None
    if refreshes and sources:
        raise click.UsageError("Give files or --project, not both; or add -o to write the answers for both to a file.")
    if suggest_everywhere and not refreshes:
        raise click.UsageError("--suggest-everywhere is for refreshing a project: give --project and no -o.")
    suggester = load_suggester(model)
    if refreshes:
        from ls_mbcoref.labelstudio.remote.suggestions import refresh_suggestions

        client = reader.connection.client
        for project in projects:
            count = refresh_suggestions(client, project, suggester, threshold, suggest_everywhere, reader.report)
            note(f"Project {project}: {counted(count, 'task')} got suggestions from {suggester.version}.")
        return

    def answered() -> Iterator[Document]:
        for document in given.for_export():
            annotation = suggester.suggest(document, task)
            sure = tuple(answer for answer in annotation.answers if (answer.confidence or 0) >= (threshold or 0))
            yield replace(document, annotations=(replace(annotation, answers=sure),))

    write_documents(with_progress(answered(), "Suggesting"), output or Path("-"), format, reader.report)
