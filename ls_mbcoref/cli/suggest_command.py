"""The `suggest` command."""

from collections.abc import Sequence
from pathlib import Path

import click

from ls_mbcoref.cli.output import counted, note
from ls_mbcoref.cli.source_options import given_sources, source_arguments, text_reader_options
from ls_mbcoref.formats import WRITERS, write_documents
from ls_mbcoref.model.document import Condition
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.workflows.sources import Reader
from ls_mbcoref.workflows.suggesting import suggest_answers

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
    if refreshes:
        _refresh(reader, projects, model, threshold, suggest_everywhere)
    else:
        answered = suggest_answers(given, model=model, task=task, threshold=threshold)
        write_documents(answered, output or Path("-"), format, reader.report)


def _refresh(reader: Reader, names: Sequence[str], model: str, threshold: float | None, everywhere: bool) -> None:
    from ls_mbcoref.workflows.project import project_of

    version = load_suggester(model).version
    for name in names:
        count = project_of(reader, name).refresh_suggestions(model=model, threshold=threshold, everywhere=everywhere)
        note(f"Project {name}: {counted(count, 'task')} got suggestions from {version}.")
