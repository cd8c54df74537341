"""The `train` command."""

from dataclasses import asdict
from pathlib import Path

import click

from ls_mbcoref.cli.flags import json_option
from ls_mbcoref.cli.help_sections import SectionedCommand
from ls_mbcoref.cli.model_flags import project_model_option
from ls_mbcoref.cli.output import counted
from ls_mbcoref.cli.results import print_json
from ls_mbcoref.cli.source_options import given_sources, reader_options, source_arguments
from ls_mbcoref.workflows.sources import Reader
from ls_mbcoref.workflows.suggestions import train


@click.command("train", cls=SectionedCommand)
@source_arguments
@project_model_option
@click.option("-o", "--output", type=click.Path(path_type=Path, dir_okay=False), help="The new model.")
@click.option("--from-scratch", is_flag=True, help="Forget what --model learnt from the paper's corpus or from yours.")
@json_option
@reader_options
def train_command(
    sources: tuple[str, ...],
    projects: tuple[str, ...],
    model: str | None,
    output: Path | None,
    from_scratch: bool,
    as_json: bool,
    reader: Reader,
) -> None:
    """Adapt a model to annotated documents, and say whether that made it better on those that it did not see.

    With --project and no -o, the project adopts a better model, and tasks that nobody has begun get its suggestions.
    """
    if output is None:
        if sources or len(projects) != 1 or from_scratch:
            raise click.UsageError("Give -o a file for the new model, or give just one --project to train its own.")
        _train_project(projects[0], model, as_json, reader)
        return
    model = model or "light"
    result = train(given_sources(reader, sources, projects), output, model=model, from_scratch=from_scratch)
    if as_json:
        print_json({key: asdict(result)[key] for key in ("model", "old_model", "threshold", "held_out")})
        return
    click.echo(f"Wrote {result.model} to {output}, from {counted(result.documents, 'document')}.")
    click.echo(result.held_out)
    if result.held_out.is_better:
        click.echo(f"It is better than {model}. Use it with --model {output}")
    else:
        click.echo(f"It is not shown to be better than {model}.")


def _train_project(name: str, model: str | None, as_json: bool, reader: Reader) -> None:
    from ls_mbcoref.workflows.project import Project

    result = Project(name, reader=reader).train(model=model)
    if as_json:
        print_json(asdict(result))
        return
    click.echo(result.held_out)
    if result.held_out.is_better:
        click.echo(f"The project adopted {result.model}, and {counted(result.refreshed, 'task')} got its suggestions.")
    else:
        click.echo(f"The project keeps {result.model}.")
