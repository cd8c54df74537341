"""How long annotation takes, from Label Studio's lead time: the paper's Figure 4."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median, stdev

from ls_mbcoref.measures.corpus import Corpus, Entry, Work, grouped, setting_name
from ls_mbcoref.model.document import Condition

IDLE_FACTOR = 5
NO_TIMES = "No annotation has a time. Projects, Label Studio's JSON export and jsonl keep times; released files do not"


@dataclass(frozen=True, slots=True)
class TimedWork:
    entry: Entry
    work: Work
    seconds: float
    idle: bool = False
    """It took IDLE_FACTOR times its condition's median, both in all and for each pronoun: a tab was left open."""

    @property
    def per_pronoun(self) -> float:
        return self.seconds / max(len(self.work.annotation.answers), 1)


@dataclass(frozen=True)
class Seconds:
    mean: float | None
    deviation: float | None
    median: float | None


@dataclass(frozen=True)
class ConditionTimes:
    condition: Condition
    suggestions: bool
    annotations: int
    per_document: Seconds
    per_pronoun: Seconds

    @property
    def name(self) -> str:
        labels = [getattr(self, label) for label in ("annotator", "source", "condition") if hasattr(self, label)]
        return setting_name(*labels, suggestions=self.suggestions)


# These two are bases only so that their field comes first, as it does in JSON.
@dataclass(frozen=True)
class _OfSource:
    source: str


@dataclass(frozen=True)
class _OfAnnotator:
    annotator: str


@dataclass(frozen=True)
class SourceTimes(ConditionTimes, _OfSource):
    """The times of one kind of text in one condition."""


@dataclass(frozen=True)
class AnnotatorTimes(ConditionTimes, _OfAnnotator):
    """The times of one annotator in one condition."""


@dataclass(frozen=True)
class IdleWork:
    id: str
    annotator: str
    seconds: float


@dataclass(frozen=True)
class Timing:
    annotations: int
    per_document: Seconds
    per_pronoun: Seconds
    untimed: int
    by_condition: list[ConditionTimes]
    by_source: list[SourceTimes]
    by_annotator: list[AnnotatorTimes]
    idle_included: bool
    idle: list[IdleWork]


def timed_work(corpus: Corpus) -> list[TimedWork]:
    timed = [
        TimedWork(entry, work, seconds)
        for entry in corpus
        for work in entry.annotators_work
        if (seconds := work.annotation.seconds) is not None and 0 < seconds < math.inf
    ]
    medians = {
        condition: (median(each.seconds for each in group), median(each.per_pronoun for each in group))
        for condition, group in grouped(timed, lambda each: each.work.annotation.condition).items()
    }

    def is_idle(each: TimedWork) -> bool:
        seconds, per_pronoun = medians[each.work.annotation.condition]
        return each.seconds > IDLE_FACTOR * seconds and each.per_pronoun > IDLE_FACTOR * per_pronoun

    return [replace(each, idle=True) if is_idle(each) else each for each in timed]


def summarise(corpus: Corpus, timed: Sequence[TimedWork], *, include_idle: bool = False) -> Timing:
    """At least one annotation must have a time."""
    counted = [each for each in timed if include_idle or not each.idle]
    return Timing(
        *_described(counted),
        untimed=sum(len(entry.annotators_work) for entry in corpus) - len(timed),
        by_condition=_by_condition(counted),
        by_source=[
            SourceTimes(source, **vars(times))
            for source, group in grouped(counted, lambda each: each.entry.source).items()
            for times in _by_condition(group)
        ],
        by_annotator=[
            AnnotatorTimes(annotator, **vars(times))
            for annotator, group in sorted(grouped(counted, lambda each: each.work.annotator).items())
            for times in _by_condition(group)
        ],
        idle_included=include_idle,
        idle=[IdleWork(each.work.document.id, each.work.annotator, each.seconds) for each in timed if each.idle],
    )


def _by_condition(timed: Sequence[TimedWork]) -> list[ConditionTimes]:
    """Work that was done with suggestions is kept apart."""
    groups = grouped(timed, lambda each: (each.work.annotation.condition, each.work.annotation.saw_suggestions))
    return [
        ConditionTimes(condition, shown, *_described(groups[condition, shown])) for condition, shown in sorted(groups)
    ]


def _described(timed: Sequence[TimedWork]) -> tuple[int, Seconds, Seconds]:
    per_pronoun = [each.per_pronoun for each in timed if each.work.annotation.answers]
    return len(timed), _spread([each.seconds for each in timed]), _spread(per_pronoun)


def _spread(seconds: Sequence[float]) -> Seconds:
    if not seconds:
        return Seconds(None, None, None)
    return Seconds(fmean(seconds), stdev(seconds) if len(seconds) > 1 else None, median(seconds))
