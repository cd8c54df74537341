"""The `train` command."""

from dataclasses import asdict
from pathlib import Path

import click

from ls_mbcoref.cli.evaluate_command import annotated_items
from ls_mbcoref.cli.flags import json_option
from ls_mbcoref.cli.output import counted, with_progress
from ls_mbcoref.cli.results import print_json
from ls_mbcoref.cli.source_options import reader_options, source_arguments
from ls_mbcoref.cli.suggest_command import model_option
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.ranking.training import train
from ls_mbcoref.workflows.sources import Reader


@click.command("train")
@source_arguments
@model_option
@click.option("-o", "--output", type=click.Path(path_type=Path, dir_okay=False), required=True, help="The new model.")
@click.option("--from-scratch", is_flag=True, help="Forget what --model learnt from the paper's corpus or from yours.")
@json_option
@reader_options
def train_command(
    sources: tuple[str, ...],
    projects: tuple[str, ...],
    model: str,
    output: Path,
    from_scratch: bool,
    as_json: bool,
    reader: Reader,
) -> None:
    """Adapt a model to annotated documents, and say whether that made it better on those that it did not see."""
    if str(output) == "-":
        raise click.UsageError("A model is not text; give -o a file name, such as model.npz.")
    base = load_suggester(model)
    documents = [item.document for item in annotated_items(reader, sources, projects)]
    training = train(with_progress(documents, "Training"), base, from_scratch=from_scratch)
    training.model.save(output)
    comparison = training.compared_with(base)
    if as_json:
        versions = {"model": training.model.version, "old_model": base.version}
        print_json({**versions, "threshold": training.model.threshold, "held_out": asdict(comparison)})
        return
    click.echo(f"Wrote {training.model.version} to {output}, from {counted(len(training.held_out), 'document')}.")
    click.echo(comparison)
    if comparison.is_better:
        click.echo(f"It is better than {model}. Use it with --model {output}")
    else:
        click.echo(f"It is not shown to be better than {model}.")
