"""The `study` command."""

from collections.abc import Iterator
from typing import Any

import click

from ls_mbcoref.cli.flags import gold_option
from ls_mbcoref.cli.help_sections import SectionedCommand, section
from ls_mbcoref.cli.output import counted, note
from ls_mbcoref.cli.source_options import gold_options, reader_options
from ls_mbcoref.study.advice import flag
from ls_mbcoref.workflows.gold_sources import GoldKeywords
from ls_mbcoref.workflows.project import Project
from ls_mbcoref.workflows.sources import Reader
from ls_mbcoref.workflows.study_setup import StudySetup

_overlap, _work, _crowd = section("Overlap"), section("Annotators' work"), section("Crowds")


@click.command("study", cls=SectionedCommand)
@click.option("--project", "name", required=True, help="By name or id.")
@click.option(
    "--paper", is_flag=True, help="The paper's values: --double 0.3 --gold-every 5 --pass-mark 0.9 --minutes 10."
)
@_overlap("--double", type=float, metavar="SHARE", help="The share of documents that several people annotate.")
@_overlap("--seed", type=int, help="Decides which documents those are. [default: 0]")
@_overlap("--annotators", type=int, metavar="N", help="How many people annotate each of those. [default: 2]")
@click.option(
    "--guidelines",
    type=click.Path(exists=True, dir_okay=False),
    help="Markdown that annotators and reviewers read first. An empty file removes it.",
)
@gold_options
@gold_option("--clear-gold", is_flag=True, help="Drop the gold so far. With no new --gold, this closes a crowd's link.")
@gold_option("--gold-every", type=int, metavar="N", help="Every Nth document is a test. [default: 5]")
@gold_option("--entry-test/--no-entry-test", default=None, help="Pass a test before any document. [default: a crowd]")
@gold_option("--gold-model", metavar="MODEL", help="Pre-fill the tests with it. [default: light, if needed]")
@gold_option("--when-gold-runs-out", type=click.Choice(["stop", "continue"]), help="For one annotator. [default: stop]")
@gold_option("--practice", metavar="SOURCE", help="Its first annotated document comes first, with feedback.")
@_work("--minutes", type=float, help="The time for one document; 0 is no limit.")
@_work("--abandon-minutes", type=float, help="A document left idle this long goes back. [default: 60]")
@_work("--confirm-suggestions/--no-confirm-suggestions", default=None, help="Make annotators confirm each one.")
@_work("--reopen/--no-reopen", default=None, help="Let annotators change the document they submitted last.")
@_work("--quota", type=int, metavar="N", help="Documents for one annotator; 0 is no limit.")
@_crowd("--max-entrants", type=int, metavar="N", help="Places in the crowd. Those who fail or leave free theirs.")
@_crowd("--completion-code", help="One code for all, as Prolific wants. [default: one for each worker]")
@_crowd("--screened-out-code", help="The code for those who fail the tests, to pay them for their time.")
@_crowd("--apart-from", multiple=True, metavar="PROJECT", help="Nobody may join both projects.")
@reader_options
def study_command(name: str, gold: GoldKeywords, reader: Reader, **settings: Any) -> None:
    """Set a project's protocol, and print it. What is not named stays as it is."""
    setup = Project(name, reader=reader).set_protocol(**{**settings, **gold})
    if added := setup.added_gold:
        scored = f"{added.scored_mentions:,} of {counted(added.mentions, 'mention')}"
        click.echo(f"Gold: {counted(added.documents, 'document')}, scored on {scored}")
        click.echo(f"Expected pass rate of an honest annotator on one test: about {added.pass_rate:.0%}")
    for label, value in (*_on_any_server(setup), *(_on_hosted_server(setup) if setup.hosted else ())):
        click.echo(f"{label}: {value}")
    if not setup.hosted:
        note("This server cannot time or stop annotators. Score them with `status --gold` and `export --gold`.")
    if setup.unchanged:
        note(f"Already set so, and unchanged: {', '.join(map(flag, setup.unchanged))}")
    for warning in setup.warnings:
        note(f"Warning: {warning}")


def _on_any_server(setup: StudySetup) -> Iterator[tuple[str, object]]:
    protocol = setup.protocol
    if setup.documents is not None:
        label = "Annotated twice" if protocol.annotators == 2 else f"Annotated by {protocol.annotators} people"
        yield label, f"{setup.annotated_twice:,} of {counted(setup.documents, 'document')}"
        yield "Shared part", f"{protocol.double * 100:g}%, {protocol.annotators} annotators each, seed {protocol.seed}"
    yield "Guidelines", "yes" if setup.has_guidelines else "none"


def _on_hosted_server(setup: StudySetup) -> Iterator[tuple[str, object]]:
    protocol = setup.protocol
    yield "Gold tests", setup.gold_tests or "none"
    yield "Tests come as", f"1 document in {protocol.gold_every}"
    mark = protocol.pass_mark
    yield "Pass mark", "auto, on the tests together" if isinstance(mark, str) else f"above {mark * 100:g}% on each test"
    tested = protocol.tests_at_entry(from_crowd=True)
    yield "Entry test", "yes" if protocol.entry_test else "for a crowd" if tested else "no"
    yield "When an annotator's gold runs out", protocol.when_gold_runs_out
    yield "Practice", "yes" if setup.has_practice else "none"
    yield "Time limit", f"{protocol.minutes:g} minutes a document" if protocol.minutes else "none"
    yield "Idle documents go back after", f"{protocol.abandon_minutes:g} minutes"
    yield "Suggestions", "must be confirmed" if protocol.confirm_suggestions else "stand unless corrected"
    yield "Reopening the last document", "allowed" if protocol.reopen else "not allowed"
    yield "Documents for one annotator", protocol.quota or "no limit"
    yield "Crowd link", setup.crowd
    yield (
        "Crowd entrants",
        f"{setup.entrants:,} at work or finished, "
        + (f"at most {protocol.max_entrants:,}" if protocol.max_entrants else "no limit"),
    )
    yield "Completion code", protocol.completion_code or "one for each worker"
    yield "Code for those who fail", protocol.screened_out_code or "none"
    yield "Kept apart from", ", ".join(setup.apart_from) or "no project"
