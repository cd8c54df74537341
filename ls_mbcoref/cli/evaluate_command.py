"""The `evaluate` command."""

from collections.abc import Sequence

import click

from ls_mbcoref.cli.flags import json_option
from ls_mbcoref.cli.measuring import read_corpus
from ls_mbcoref.cli.output import counted, note
from ls_mbcoref.cli.results import figure, print_json, print_table
from ls_mbcoref.cli.source_options import reader_options, source_arguments
from ls_mbcoref.cli.suggest_command import model_option
from ls_mbcoref.measures.corpus import setting_name
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.evaluation import Row, SourcedDocument, evaluate
from ls_mbcoref.workflows.sources import Reader

_BASELINES = {
    "no_reference": "Always No reference",
    "title": "He, she, it, they: the title",
    "second_annotator": "A second annotator",
}


def annotated_items(reader: Reader, sources: Sequence[str], projects: Sequence[str]) -> list[SourcedDocument]:
    """Each copy of a document that has annotations of its own, with the name of its source."""
    return [
        SourcedDocument(entry.source, document)
        for entry in read_corpus(reader, sources, projects)
        for document in dict.fromkeys(work.document for work in entry.work)
    ]


@click.command("evaluate")
@source_arguments
@model_option
@click.option(
    "--folds",
    type=click.IntRange(2, 20),
    help="Train on all folds but one and score that one, in turn. [default: 5 if the model knows every document]",
)
@json_option
@reader_options
def evaluate_command(
    sources: tuple[str, ...], projects: tuple[str, ...], model: str, folds: int | None, as_json: bool, reader: Reader
) -> None:
    """Compare a model's suggestions with annotators' answers, on documents that it was not trained on."""
    items = annotated_items(reader, sources, projects)
    result = evaluate(items, load_suggester(model), folds, reader.report, note)
    if as_json:
        print_json(result)
        return
    click.echo(_method(result))
    for row in result["by_setting"]:
        _print_setting(row)


def _method(result: Row) -> str:
    model, folds = result["model"], result["folds"]
    if not folds:
        method = f"{model} as it is, on documents that it was not trained on."
    elif result["from_scratch"]:
        method = (
            f"{model} was trained on these documents, so it was trained again from scratch in {folds} folds by title."
        )
    else:
        method = f"{model} adapted to these documents in {folds} folds by title."
    return f"{method} Left out: {counted(result['left_out'], 'training document')}." if result["left_out"] else method


def _print_setting(row: Row) -> None:
    def scores(name: str, each: Row) -> list[str]:
        return [name, f"{each['answers']:,}", figure(each["exact_match"], 3), figure(each["f1"], 3)]

    click.echo(f"\n{setting_name(row)}: {counted(row['documents'], 'document')}\n")
    print_table(
        ["", "Answers", "Exact match", "F1"],
        [
            scores("The model", row),
            *(scores(f"  {each['pronoun_class']}", each) for each in row["by_class"]),
            *(scores(_BASELINES[name], each) for name, each in row["baselines"].items() if each["answers"]),
        ],
    )
    click.echo()
    thresholds = [(each, "") for each in row["by_threshold"]] + [(row["default_threshold"], " (default)")]
    print_table(
        ["Threshold", "Coverage", "Precision"],
        [
            [figure(e["threshold"]) + mark, figure(e["coverage"], 3), figure(e["precision"], 3)]
            for e, mark in thresholds
        ],
    )
    if ends := row["exact_match_interval"]:
        click.echo(
            f"\n95% bootstrap interval of the model's exact match, over documents: {ends[0]:.3f} to {ends[1]:.3f}"
        )
    if row["kept_suggestions"]:
        kept = counted(row["kept_suggestions"], "answer")
        click.echo(
            f"Left out: {kept} that kept a suggestion. The rest are the harder mentions, so these figures are low."
        )
