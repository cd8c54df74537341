"""The `study` command."""

import math
from dataclasses import replace
from typing import Any

import click

from ls_mbcoref.cli.gold_options import GoldFlags, gold_options
from ls_mbcoref.cli.output import counted, note
from ls_mbcoref.cli.sources import Reader, reader_options
from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
from ls_mbcoref.labelstudio.remote.overlap import apply_overlap, mix_in_gold
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, require_project
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study.gold import accepted_answers, expected_pass_rate, text_key
from ls_mbcoref.study.protocol import PAPER, Protocol

_FROM_OUTSIDE = {"double", "seed", "pass_mark"}
_FAIR_PASS_RATE = 0.9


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
def study_command(
    name: str,
    paper: bool,
    gold: GoldFlags,
    clear_gold: bool,
    gold_model: str | None,
    practice: str | None,
    apart_from: tuple[str, ...],
    reader: Reader,
    **settings: Any,
) -> None:
    """Set a project's protocol, and print it. What is not named stays as it is."""
    client = reader.connection.client
    project = require_project(client, name)
    given = {key: value for key, value in {**settings, "pass_mark": gold.pass_mark}.items() if value is not None}
    changes = {**(PAPER if paper else {}), **given}
    study = HostedStudy(client, project) if is_hosted(client) else None
    protocol = (study.protocol() if study else Protocol()).updated(changes)
    others = {"practice": practice, "apart_from": apart_from, "clear_gold": clear_gold}
    live_only = sorted({*given, *filter(others.get, others)} - _FROM_OUTSIDE)
    if live_only and not study:
        raise MbcorefError(f"{client.url}: --{live_only[0].replace('_', '-')} needs the server of `ls-mbcoref serve`")

    recipe = _gold_recipe(project, gold_model)
    rehearsal = gold.build(reader.read(practice), reader)[:1] if practice else []
    sources = list(reader.read_all(gold.gold_sources))
    tests = gold.build(sources, reader) if gold.gold_sources else []
    # Practice shows its answers, so it cannot also be a test.
    tests = [each for each in tests if text_key(each) not in map(text_key, rehearsal)]
    if study:
        study.update(changes, [require_project(client, other) for other in apart_from])
        if clear_gold:
            study.retire_gold()
        study.add_gold(rehearsal, recipe, practice=True)
        study.add_gold(tests, recipe)
    elif tests:
        mix_in_gold(client, project, tests, recipe, reader.report)
    if tests:
        _forecast(sources, tests, protocol)
    if study or "double" in changes:
        doubles, total = apply_overlap(client, project, protocol)
        click.echo(f"Annotated twice: {doubles:,} of {counted(total, 'document')}")
    if study:
        _describe(study.state(), protocol, total + doubles, wants_gold=paper)
    else:
        note("This server cannot time or stop annotators. Score them with `status --gold` and `export --gold`.")


def _gold_recipe(project: RemoteProject, model: str | None) -> TaskRecipe:
    if model is None:
        return TaskRecipe(project.interface, blind=True)
    from ls_mbcoref.suggest import load_suggester

    return TaskRecipe(project.interface, suggester=load_suggester(model))


def _forecast(sources: list[Document], tests: list[Document], protocol: Protocol) -> None:
    scored, mentions = sum(len(accepted_answers(each)) for each in tests), sum(len(each.mentions) for each in tests)
    rate = expected_pass_rate(sources, tests, protocol)
    click.echo(f"Gold: {counted(len(tests), 'document')}, scored on {scored:,} of {counted(mentions, 'mention')}")
    click.echo(f"Expected pass rate of an honest annotator on one test: about {rate:.0%}")
    if rate < _FAIR_PASS_RATE:
        marks = (mark / 100 for mark in range(95, 0, -5))
        fair = next(
            (m for m in marks if expected_pass_rate(sources, tests, replace(protocol, pass_mark=m)) >= _FAIR_PASS_RATE),
            0,
        )
        note(f"Warning: honest annotators would often be stopped. With --pass-mark {fair:g}, nine in ten would pass.")


def _describe(state: dict[str, Any], protocol: Protocol, annotations: int, *, wants_gold: bool) -> None:
    tests = state["gold"]
    every = f"1 document in {protocol.gold_every}, from {tests}; pass mark above {protocol.pass_mark:.0%}"
    for label, value in (
        ("Gold tests", every if tests else "none"),
        ("Practice", "yes" if state["practice"] else "none"),
        ("Time limit", f"{protocol.minutes:g} minutes a document" if protocol.minutes else "none"),
        ("Idle documents go back after", f"{protocol.abandon_minutes:g} minutes"),
        ("Suggestions", "must be confirmed" if protocol.confirm_suggestions else "stand unless corrected"),
        ("Documents for one annotator", protocol.quota or "no limit"),
        ("Kept apart from", ", ".join(state["apart_from"]) or "no project"),
    ):
        click.echo(f"{label}: {value}")
    reach = (tests + 1) * (protocol.gold_every - 1)
    if wants_gold and not tests:
        note("Warning: there are no gold tests yet; add some with --gold SOURCE.")
    elif tests and reach < annotations and not 0 < protocol.quota <= reach + tests:
        then = {
            "stop": f"they then stop, so this project needs {math.ceil(annotations / reach)} annotators or more",
            "continue": "they then go on untested",
        }[protocol.when_gold_runs_out]
        note(f"Warning: an annotator's gold runs out after {reach} documents; {then}.")
