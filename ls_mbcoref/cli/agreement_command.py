"""The `agreement` command."""

from collections.abc import Callable
from typing import Any

import click

from ls_mbcoref.cli.flags import json_option
from ls_mbcoref.cli.measuring import read_corpus, seed_option
from ls_mbcoref.cli.output import counted
from ls_mbcoref.cli.results import figure, print_json, print_table
from ls_mbcoref.cli.source_options import reader_options, source_arguments
from ls_mbcoref.measures.agreement import MEASURES, NOTHING_TO_COMPARE, compare, summarise
from ls_mbcoref.measures.corpus import setting_name
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.workflows.sources import Reader

Row = dict[str, Any]
_BREAKDOWNS: dict[str, Callable[[Row], str]] = {
    "pair": lambda row: " / ".join(row["annotators"]),
    "class": lambda row: row["pronoun_class"],
    "document": lambda row: row["title"] or row["id"],
}


@click.command("agreement")
@source_arguments
@click.option("--by", type=click.Choice(list(_BREAKDOWNS)), multiple=True, help="Add a breakdown. JSON has them all.")
@seed_option
@json_option
@reader_options
def agreement_command(
    sources: tuple[str, ...], projects: tuple[str, ...], by: tuple[str, ...], seed: int, as_json: bool, reader: Reader
) -> None:
    """Measure agreement between annotators: the paper's exact match and F1, set match and Krippendorff's alpha."""
    corpus = read_corpus(reader, sources, projects)
    comparisons = compare(corpus)
    if not comparisons:
        advice = "have some documents annotated twice, or name every annotator's file"
        raise MbcorefError(f"{NOTHING_TO_COMPARE} (read {counted(len(corpus), 'document')}); {advice}")
    summary = summarise(corpus, comparisons, seed)
    if as_json:
        print_json(summary)
        return
    _print_settings(summary)
    for breakdown in by:
        click.echo()
        rows = [
            [setting_name(row), _BREAKDOWNS[breakdown](row), f"{row['mentions']:,}"]
            + [figure(row[name]) for name in MEASURES[:3]]
            for row in summary[f"by_{breakdown}"]
        ]
        print_table(["", breakdown.capitalize(), "Mentions", "Exact match", "F1", "Set match"], rows, labels=2)
    click.echo(f"\nIn brackets: 95% bootstrap intervals over documents, seed {seed}. Alpha uses the MASI distance.")
    if summary["annotators_are_slots"] and "pair" in by:
        click.echo("a1 and a2 are slots of the released format, not people: it does not say who filled them.")
    if summary["unpaired_mentions"]:
        click.echo(f"Left out: {counted(summary['unpaired_mentions'], 'mention')} that only one annotator answered.")
    for reason, count in summary["left_out"].items():
        click.echo(f"Left out: {counted(count, f'{reason} annotation')}.")


def _print_settings(summary: Row) -> None:
    def cells(name: str, row: Row) -> list[str]:
        estimates = [(figure(row[measure]), row["intervals"][measure]) for measure in MEASURES]
        shown = [f"{value} [{ends[0]:.2f}, {ends[1]:.2f}]" if ends else value for value, ends in estimates]
        return [name, f"{row['documents']:,}", f"{row['mentions']:,}", *shown]

    rows = [cells(setting_name(row), row) for row in summary["by_setting"]]
    if sum(row["suggestions"] == summary["suggestions"] for row in summary["by_setting"]) > 1:
        rows.append(cells(setting_name({"source": "all", "suggestions": summary["suggestions"]}), summary))
    print_table(["", "Documents", "Mentions", "Exact match", "F1", "Set match", "Alpha"], rows)
