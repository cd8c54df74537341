"""The `study` command."""

from typing import Any

import click

from ls_mbcoref.cli.output import counted, note
from ls_mbcoref.cli.source_options import gold_options, reader_options
from ls_mbcoref.workflows.gold_sources import GoldKeywords
from ls_mbcoref.workflows.project import project_of
from ls_mbcoref.workflows.protocol_setting import StudySetup
from ls_mbcoref.workflows.sources import Reader


@click.command("study")
@click.option("--project", "name", required=True, help="By name or id.")
@click.option(
    "--paper", is_flag=True, help="The paper's values: --double 0.3 --gold-every 5 --pass-mark 0.9 --minutes 10."
)
@click.option("--double", type=float, metavar="SHARE", help="The share of documents that two people annotate.")
@click.option("--seed", type=int, help="Decides which documents those are. [default: 0]")
@gold_options
@click.option("--clear-gold", is_flag=True, help="Stop using the tests and practice added so far.")
@click.option("--gold-every", type=int, metavar="N", help="Every Nth document is a test. [default: 5]")
@click.option("--gold-model", metavar="MODEL", help="Pre-fill the tests with this suggester. [default: none]")
@click.option(
    "--when-gold-runs-out", type=click.Choice(["stop", "continue"]), help="For one annotator. [default: stop]"
)
@click.option("--practice", metavar="SOURCE", help="Its first annotated document comes first, with feedback.")
@click.option("--minutes", type=float, help="The time for one document; 0 is no limit.")
@click.option("--abandon-minutes", type=float, help="A document left idle this long goes back. [default: 60]")
@click.option("--confirm-suggestions/--no-confirm-suggestions", default=None, help="Make annotators confirm each one.")
@click.option("--quota", type=int, metavar="N", help="Documents for one annotator; 0 is no limit.")
@click.option("--completion-code", help="One code for all, as Prolific wants. [default: one for each worker]")
@click.option("--apart-from", multiple=True, metavar="PROJECT", help="Nobody may join both projects.")
@reader_options
def study_command(name: str, gold: GoldKeywords, reader: Reader, **settings: Any) -> None:
    """Set a project's protocol, and print it. What is not named stays as it is."""
    setup = project_of(reader, name).set_protocol(**{**settings, **gold})
    if added := setup.added_gold:
        scored = f"{added.scored_mentions:,} of {counted(added.mentions, 'mention')}"
        click.echo(f"Gold: {counted(added.documents, 'document')}, scored on {scored}")
        click.echo(f"Expected pass rate of an honest annotator on one test: about {added.pass_rate:.0%}")
    if setup.documents is not None:
        click.echo(f"Annotated twice: {setup.annotated_twice:,} of {counted(setup.documents, 'document')}")
    if setup.hosted:
        _describe(setup)
    else:
        note("This server cannot time or stop annotators. Score them with `status --gold` and `export --gold`.")
    for warning in setup.warnings:
        note(f"Warning: {warning}")


def _describe(setup: StudySetup) -> None:
    protocol = setup.protocol
    every = f"1 document in {protocol.gold_every}, from {setup.gold_tests}; pass mark above {protocol.pass_mark:.0%}"
    for label, value in (
        ("Gold tests", every if setup.gold_tests else "none"),
        ("Practice", "yes" if setup.has_practice else "none"),
        ("Time limit", f"{protocol.minutes:g} minutes a document" if protocol.minutes else "none"),
        ("Idle documents go back after", f"{protocol.abandon_minutes:g} minutes"),
        ("Suggestions", "must be confirmed" if protocol.confirm_suggestions else "stand unless corrected"),
        ("Documents for one annotator", protocol.quota or "no limit"),
        ("Kept apart from", ", ".join(setup.apart_from) or "no project"),
    ):
        click.echo(f"{label}: {value}")
