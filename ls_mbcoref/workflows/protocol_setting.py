"""Setting a project's protocol, and warning of settings that would not work as meant."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Literal

from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
from ls_mbcoref.labelstudio.remote.overlap import apply_overlap, mix_in_gold
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, require_project
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study.gold import accepted_answers, expected_pass_rate, text_key
from ls_mbcoref.study.protocol import PAPER, Protocol
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.workflows.gold_sources import GoldKeywords, gold_tests
from ls_mbcoref.workflows.keywords import refuse_unknown
from ls_mbcoref.workflows.sources import Reader, Source

_ON_ANY_SERVER = {"paper", "double", "seed", "gold_model", *GoldKeywords.__annotations__}
_FAIR_PASS_RATE = 0.9


class ProtocolKeywords(GoldKeywords, total=False):
    paper: bool
    double: float
    seed: int
    clear_gold: bool
    gold_every: int
    gold_model: str | PathLike[str]
    when_gold_runs_out: Literal["stop", "continue"]
    practice: Source
    minutes: float
    abandon_minutes: float
    confirm_suggestions: bool
    quota: int
    completion_code: str
    apart_from: str | Sequence[str]


@dataclass(frozen=True)
class GoldForecast:
    documents: int
    mentions: int
    scored_mentions: int
    pass_rate: float
    """How often an honest annotator is expected to pass one test."""


@dataclass(frozen=True)
class StudySetup:
    """A project's protocol after a change. A stock server stores none, so there it is only what was just given."""

    protocol: Protocol
    hosted: bool
    documents: int | None = None
    annotated_twice: int | None = None
    gold_tests: int = 0
    has_practice: bool = False
    apart_from: tuple[str, ...] = ()
    added_gold: GoldForecast | None = None
    warnings: tuple[str, ...] = ()


def set_protocol(project: RemoteProject, keywords: ProtocolKeywords, reader: Reader) -> StudySetup:
    client = reader.connection.client
    given = {name: value for name, value in keywords.items() if value is not None}
    refuse_unknown(keywords, ProtocolKeywords)
    changes = {**(PAPER if keywords.get("paper") else {}), **{k: v for k, v in given.items() if hasattr(Protocol, k)}}
    study = HostedStudy(client, project) if is_hosted(client) else None
    protocol = (study.protocol() if study else Protocol()).updated(changes)
    hosted_only = {name for name in given.keys() - _ON_ANY_SERVER if name in changes or given[name]}
    if hosted_only and not study:
        flag = f"--{min(hosted_only).replace('_', '-')}"
        raise MbcorefError(f"{client.url}: {flag} needs the server of `ls-mbcoref serve`")

    model, gold, practice = keywords.get("gold_model"), keywords.get("gold"), keywords.get("practice")
    recipe = TaskRecipe(project.interface, suggester=load_suggester(str(model)) if model else None, blind=not model)
    rehearsal = gold_tests(reader.read(practice), keywords, reader)[:1] if practice else []
    annotated = list(reader.read(gold)) if gold else []
    tests = gold_tests(annotated, keywords, reader) if gold else []
    # Practice shows its answers, so it cannot also be a test.
    tests = [each for each in tests if text_key(each) not in map(text_key, rehearsal)]
    if study:
        others = keywords.get("apart_from") or ()
        study.update(
            changes, [require_project(client, name) for name in ([others] if isinstance(others, str) else others)]
        )
        if keywords.get("clear_gold"):
            study.retire_gold()
        study.add_gold(rehearsal, recipe, practice=True)
        study.add_gold(tests, recipe)
    elif tests:
        mix_in_gold(client, project, tests, recipe, reader.report)

    setup = StudySetup(protocol, hosted=study is not None)
    if study or "double" in changes:
        doubles, total = apply_overlap(client, project, protocol)
        setup = replace(setup, documents=total, annotated_twice=doubles)
    if study:
        state = study.state()
        apart = tuple(state["apart_from"])
        setup = replace(setup, gold_tests=state["gold"], has_practice=bool(state["practice"]), apart_from=apart)
        setup = replace(setup, warnings=tuple(_gold_shortage(setup, wants_gold=keywords.get("paper", False))))
    return _with_forecast(setup, annotated, tests) if tests else setup


def _with_forecast(setup: StudySetup, annotated: list[Document], tests: list[Document]) -> StudySetup:
    def pass_rate(mark: float) -> float:
        return expected_pass_rate(annotated, tests, replace(setup.protocol, pass_mark=mark))

    mentions, scored = sum(len(each.mentions) for each in tests), sum(len(accepted_answers(each)) for each in tests)
    forecast = GoldForecast(len(tests), mentions, scored, pass_rate(setup.protocol.pass_mark))
    if forecast.pass_rate >= _FAIR_PASS_RATE:
        return replace(setup, added_gold=forecast)
    fair = next((percent / 100 for percent in range(95, 0, -5) if pass_rate(percent / 100) >= _FAIR_PASS_RATE), 0)
    warning = f"honest annotators would often be stopped. With --pass-mark {fair:g}, nine in ten would pass."
    return replace(setup, added_gold=forecast, warnings=(warning, *setup.warnings))


def _gold_shortage(setup: StudySetup, *, wants_gold: bool) -> Iterator[str]:
    protocol, tests = setup.protocol, setup.gold_tests
    annotations = (setup.documents or 0) + (setup.annotated_twice or 0)
    reach = (tests + 1) * (protocol.gold_every - 1)
    if wants_gold and not tests:
        yield "there are no gold tests yet; add some with --gold SOURCE."
    elif tests and reach < annotations and not 0 < protocol.quota <= reach + tests:
        then = {
            "stop": f"they then stop, so this project needs {math.ceil(annotations / reach)} annotators or more",
            "continue": "they then go on untested",
        }[protocol.when_gold_runs_out]
        yield f"an annotator's gold runs out after {reach} documents; {then}."
