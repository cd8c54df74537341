"""How long annotation takes, from Label Studio's lead time: the paper's Figure 4."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median, stdev
from typing import Any

from ls_mbcoref.measures.corpus import Corpus, Entry, Work

IDLE_FACTOR = 5
NO_TIMES = "No annotation has a time. Projects, Label Studio's JSON export and jsonl keep times; released files do not"


@dataclass(frozen=True, slots=True)
class Timed:
    entry: Entry
    work: Work
    seconds: float
    idle: bool = False
    """It took IDLE_FACTOR times its condition's median, both in all and for each pronoun: a tab was left open."""

    @property
    def per_pronoun(self) -> float:
        return self.seconds / max(len(self.work.annotation.answers), 1)

    @property
    def setting(self) -> dict[str, Any]:
        annotation = self.work.annotation
        return {"condition": annotation.condition, "suggestions": annotation.saw_suggestions}


def timed_work(corpus: Corpus) -> list[Timed]:
    timed = [
        Timed(entry, work, seconds)
        for entry in corpus
        for work in entry.work
        if work.role == "annotator" and (seconds := work.annotation.seconds) is not None and 0 < seconds < math.inf
    ]
    limits = {}
    for condition in {each.work.annotation.condition for each in timed}:
        group = [each for each in timed if each.work.annotation.condition == condition]
        limits[condition] = median(each.seconds for each in group), median(each.per_pronoun for each in group)

    def is_idle(each: Timed) -> bool:
        seconds, per_pronoun = limits[each.work.annotation.condition]
        return each.seconds > IDLE_FACTOR * seconds and each.per_pronoun > IDLE_FACTOR * per_pronoun

    return [replace(each, idle=True) if is_idle(each) else each for each in timed]


def summarise(corpus: Corpus, timed: Sequence[Timed], *, include_idle: bool = False) -> dict[str, Any]:
    """What `time --json` prints. There must be at least one timed annotation."""
    counted = [each for each in timed if include_idle or not each.idle]
    return {
        **_described(counted),
        "untimed": sum(work.role == "annotator" for entry in corpus for work in entry.work) - len(timed),
        "by_condition": _grouped(counted, lambda each: each.setting),
        "by_source": _grouped(counted, lambda each: {"source": each.entry.source, **each.setting}),
        "by_annotator": _grouped(counted, lambda each: {"annotator": each.work.annotator, **each.setting}),
        "idle_included": include_idle,
        "idle": [
            {"id": each.work.document.id, "annotator": each.work.annotator, "seconds": each.seconds}
            for each in timed
            if each.idle
        ],
    }


def _grouped(timed: Iterable[Timed], labels: Callable[[Timed], dict[str, Any]]) -> list[dict[str, Any]]:
    """Sources stay in the order in which they came, as in agreement."""
    groups: dict[tuple[tuple[str, Any], ...], list[Timed]] = {}
    for each in timed:
        groups.setdefault(tuple(labels(each).items()), []).append(each)
    sources = list(dict.fromkeys(dict(key).get("source") for key in groups))
    order = sorted(groups, key=lambda key: (sources.index(dict(key).get("source")), key))
    return [{**dict(key), **_described(groups[key])} for key in order]


def _described(timed: Sequence[Timed]) -> dict[str, Any]:
    return {
        "annotations": len(timed),
        "per_document": _spread([each.seconds for each in timed]),
        "per_pronoun": _spread([each.per_pronoun for each in timed if each.work.annotation.answers]),
    }


def _spread(seconds: Sequence[float]) -> dict[str, float | None]:
    return {
        "mean": fmean(seconds) if seconds else None,
        "deviation": stdev(seconds) if len(seconds) > 1 else None,
        "median": median(seconds) if seconds else None,
    }
