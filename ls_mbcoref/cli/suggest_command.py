"""The `suggest` command."""

from pathlib import Path

import click

from ls_mbcoref.cli.flags import format_option
from ls_mbcoref.cli.help_sections import SectionedCommand
from ls_mbcoref.cli.model_flags import project_model_option, suggestion_option, suggestions_option
from ls_mbcoref.cli.output import counted, note
from ls_mbcoref.cli.source_options import given_sources, source_arguments, text_reader_options
from ls_mbcoref.formats import write_documents
from ls_mbcoref.model.document import Condition
from ls_mbcoref.workflows.sources import Reader
from ls_mbcoref.workflows.suggestions import suggest_answers


@click.command("suggest", cls=SectionedCommand)
@source_arguments
@project_model_option
@suggestions_option
@click.option(
    "--task",
    type=click.Choice(["grounded", "span", "full"]),
    default="grounded",
    help="Answer pronouns with entities or with spans, or link every mention.",
)
@format_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file to write. [default: standard output]")
@suggestion_option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="Leave less confident answers out. [default: none in a file, the model's own in a project]",
)
@suggestion_option(
    "--suggest-everywhere", is_flag=True, help="In a project, include the documents that measure agreement."
)
@text_reader_options
def suggest_command(
    sources: tuple[str, ...],
    projects: tuple[str, ...],
    model: str | None,
    suggestions: str | None,
    task: Condition,
    format: str | None,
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
        from ls_mbcoref.workflows.project import Project

        for name in projects:
            count = Project(name, reader=reader).refresh_suggestions(
                model=model, suggestions=suggestions, threshold=threshold, everywhere=suggest_everywhere
            )
            note(
                f"Project {name}: {counted(count, 'task')} got suggestions from {suggestions or model or 'its model'}."
            )
    else:
        answered = suggest_answers(
            given, model=model or "light", suggestions=suggestions, task=task, threshold=threshold
        )
        is_unsaid = task == "full" and not (format or output)
        write_documents(answered, output or Path("-"), "jsonl" if is_unsaid else format, reader.report)
