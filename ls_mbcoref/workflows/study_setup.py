"""Setting a project's protocol, and warning of settings that would not work as meant."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
from ls_mbcoref.labelstudio.remote.instructions import guidelines_of, set_guidelines
from ls_mbcoref.labelstudio.remote.overlap import apply_overlap, mix_in_gold
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, require_project
from ls_mbcoref.labelstudio.remote.record_store import change_record, record_of
from ls_mbcoref.labelstudio.remote.review_links import reviews_of
from ls_mbcoref.labelstudio.remote.stored_suggestions import sample_of_predictions
from ls_mbcoref.labelstudio.tasks.guidelines import rendered
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe
from ls_mbcoref.labelstudio.tasks.predictions import has_suggestions, threshold_behind
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.encoding import read_text, report_guess
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study import advice
from ls_mbcoref.study.gold import accepted_answers, check_fits, expected_pass_rate, score_of_one_answer, text_key
from ls_mbcoref.study.protocol import PAPER, Protocol
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.workflows.gold_sources import GoldKeywords, gold_tests, read_gold
from ls_mbcoref.workflows.keywords import refuse_unknown
from ls_mbcoref.workflows.sources import Reader, Source

_ON_ANY_SERVER = {"paper", "double", "seed", "annotators", "guidelines", "gold_model", *GoldKeywords.__annotations__}
_FAIR_PASS_RATE = 0.9


class ProtocolKeywords(GoldKeywords, total=False):
    paper: bool
    double: float
    seed: int
    annotators: int
    guidelines: str | PathLike[str]
    clear_gold: bool
    gold_every: int
    entry_test: bool
    gold_model: str | PathLike[str]
    when_gold_runs_out: Literal["stop", "continue"]
    practice: Source
    minutes: float
    abandon_minutes: float
    confirm_suggestions: bool
    reopen: bool
    quota: int
    max_entrants: int
    completion_code: str
    screened_out_code: str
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
    """A project's protocol after a change."""

    protocol: Protocol
    hosted: bool
    documents: int | None = None
    annotated_twice: int | None = None
    """The number of shared documents, each of which goes to `protocol.annotators` people."""
    gold_tests: int = 0
    has_practice: bool = False
    apart_from: tuple[str, ...] = ()
    added_gold: GoldForecast | None = None
    warnings: tuple[str, ...] = ()
    has_guidelines: bool = False
    crowd: Literal["none", "open", "closed"] = "none"
    entrants: int = 0
    unchanged: tuple[str, ...] = ()
    """The settings that were named with the value that they already had."""


@dataclass(frozen=True)
class _NamedGold:
    annotated: list[Document]
    tests: list[Document]
    practice: list[Document]
    kept_as_practice: int


def set_protocol(project: RemoteProject, keywords: ProtocolKeywords, reader: Reader) -> StudySetup:
    """Everything is read and checked before anything is changed."""
    client = reader.connection.client
    given = {name: value for name, value in keywords.items() if value is not None}
    refuse_unknown(keywords, ProtocolKeywords)
    named = {name: value for name, value in given.items() if hasattr(Protocol, name)}
    changes: dict[str, Any] = {**(PAPER if keywords.get("paper") else {}), **named}
    study = HostedStudy(client, project) if is_hosted(client) else None
    state: dict[str, Any] = study.state() if study else {"protocol": record_of(client, project).protocol}
    before = Protocol().updated(state["protocol"])
    setup = StudySetup(before.updated(changes), hosted=study is not None)
    hosted_only = {name for name in given.keys() - _ON_ANY_SERVER if name in changes or given[name]}
    if hosted_only and not study:
        raise MbcorefError(f"{client.url}: {advice.flag(min(hosted_only))} needs the server of `ls-mbcoref serve`")
    path, model = keywords.get("guidelines"), keywords.get("gold_model")
    if path is not None:
        report_guess(Path(path), reader.options.encoding, reader.report)
    guidelines = None if path is None else rendered(read_text(Path(path), reader.keywords.get("encoding")), str(path))
    recipe = TaskRecipe(project.interface, suggester=load_suggester(str(model)) if model else None, blind=not model)
    gold = _named_gold(
        keywords, [] if keywords.get("clear_gold") else state.get("practice_keys", []), reader, project.interface
    )

    if study:
        setup = _change_study(study, setup, changes, keywords, gold, recipe)
    else:
        change_record(client, project, lambda record: record.with_protocol(changes))
        if gold.tests:
            mix_in_gold(
                client, project, gold.tests, recipe if model else _like_the_rest(client, project), reader.report
            )
    unchanged = (
        name for name in named if named[name] == getattr(before, name) and (study or name in state["protocol"])
    )
    setup = replace(setup, unchanged=tuple(unchanged))
    if guidelines is not None:
        _give_guidelines(client, project, guidelines)
    # Earlier releases set the overlap on a stock server without storing the share, which is then unknown, not 0.
    if study or "double" in {**state["protocol"], **changes}:
        doubles, total = apply_overlap(client, project, setup.protocol)
        setup = replace(setup, documents=total, annotated_twice=doubles)

    warnings = (*_idle_changes(setup, given, named, before, gold), *_gaps(setup, wants_gold=bool(given.get("paper"))))
    setup = replace(setup, warnings=warnings, has_guidelines=bool(guidelines_of(client, project)))
    return _with_forecast(setup, gold) if gold.tests else setup


def _like_the_rest(client: Client, project: RemoteProject) -> TaskRecipe:
    """Tests have suggestions if the documents do. The hosted server sees to that as it hands them out."""
    sample = sample_of_predictions(client, project)
    if any(map(has_suggestions, sample)):
        return TaskRecipe(project.interface, suggester=load_suggester(), threshold=threshold_behind(sample))
    return TaskRecipe(project.interface, blind=True)


def _named_gold(keywords: ProtocolKeywords, practice_keys: list[str], reader: Reader, task: str) -> _NamedGold:
    """Practice shows its answers, so neither a new nor an earlier one can also be a test."""
    gold, practice = keywords.get("gold"), keywords.get("practice")
    rehearsal = gold_tests(read_gold(practice, reader, task), keywords, reader)[:1] if practice else []
    annotated = read_gold(gold, reader, task) if gold else []
    candidates = gold_tests(annotated, keywords, reader) if gold else []
    for document in (*candidates, *rehearsal):
        check_fits(document, task)
    shown = {*practice_keys, *map(text_key, rehearsal)}
    tests = [each for each in candidates if text_key(each) not in shown]
    return _NamedGold(annotated, tests, rehearsal, len(candidates) - len(tests))


def _change_study(
    study: HostedStudy,
    setup: StudySetup,
    changes: Mapping[str, Any],
    keywords: ProtocolKeywords,
    gold: _NamedGold,
    recipe: TaskRecipe,
) -> StudySetup:
    others = keywords.get("apart_from") or ()
    names = [others] if isinstance(others, str) else others
    study.update(changes, [require_project(study.client, name) for name in names])
    if keywords.get("clear_gold"):
        study.retire_gold()
    if gold.practice:
        study.add_gold(gold.practice, recipe, practice=True)
    if gold.tests:
        study.add_gold(gold.tests, recipe)
    elif keywords.get("clear_gold") and study.state()["crowd"] == "open":
        study.invite(None, "close")  # Or new workers would be paid for any answers.
    state = study.state()
    setup = replace(setup, gold_tests=state["gold"], has_practice=bool(state["practice"]))
    return replace(setup, apart_from=tuple(state["apart_from"]), crowd=state["crowd"], entrants=state["entrants"])


def _give_guidelines(client: Client, project: RemoteProject, html: str) -> None:
    for each in (project, *(review.project for review in reviews_of(client, [project]))):
        set_guidelines(client, each, html)


def _idle_changes(
    setup: StudySetup, given: Mapping[str, Any], named: Mapping[str, Any], before: Protocol, gold: _NamedGold
) -> Iterator[str]:
    """Why something that was asked for made no difference."""
    if setup.hosted:
        yield from advice.idle_changes(named, before, tests=setup.gold_tests)
    else:
        for name in ("seed", "annotators"):
            if name in named and setup.documents is None:
                yield f"{advice.flag(name)} has no effect until you give --double."
    if setup.documents is not None and ("double" in named or given.get("paper")):
        yield from advice.kept_share(setup.protocol, documents=setup.documents, shared=setup.annotated_twice or 0)
    if not gold.annotated and not gold.practice:
        for name in ("gold_model", "gold_answers"):
            if given.get(name) not in (None, "agreed"):
                yield f"{advice.flag(name)} had no effect: it applies to the --gold that is given with it."
    if gold.kept_as_practice and not (gold.tests and gold.practice):
        yield f"--gold had no effect on {gold.kept_as_practice} of its documents: practice cannot also be a test."
    if "max_entrants" in named and 0 < setup.protocol.max_entrants < setup.entrants:
        yield f"--max-entrants has no effect on the {setup.entrants:,} who are in; `invite --revoke` stops people."


def _gaps(setup: StudySetup, *, wants_gold: bool) -> Iterator[str]:
    if setup.hosted and wants_gold and not setup.gold_tests:
        yield "there are no gold tests yet, so this protocol would test nobody; add some with --gold SOURCE."
    documents = setup.documents or 0
    annotations = documents + (setup.annotated_twice or 0) * (setup.protocol.annotators - 1)
    has_crowd = setup.crowd != "none"
    yield from advice.testing_gaps(
        setup.protocol, tests=setup.gold_tests, documents=documents, annotations=annotations, has_crowd=has_crowd
    )


def _with_forecast(setup: StudySetup, gold: _NamedGold) -> StudySetup:
    tests, protocol, warnings = gold.tests, setup.protocol, setup.warnings
    mentions, scored = sum(len(each.mentions) for each in tests), sum(len(accepted_answers(each)) for each in tests)
    forecast = GoldForecast(len(tests), mentions, scored, expected_pass_rate(gold.annotated, tests, protocol))
    if not protocol.judges_together and forecast.pass_rate < _FAIR_PASS_RATE:
        warnings += ("honest annotators would often be stopped. --pass-mark auto judges their tests together.",)
    if 2 * sum(score_of_one_answer(each).passes(protocol) for each in tests) >= len(tests):
        warnings += ("one answer for every mention passes many of these tests; add gold whose answers vary more.",)
    return replace(setup, added_gold=forecast, warnings=warnings)
