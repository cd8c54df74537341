"""Grounded beside span: the paper's two claims, with intervals on the differences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ls_mbcoref.measures.agreement import MEASURES, Comparison, Statistics
from ls_mbcoref.measures.bootstrap import Array, Interval, interval, ratio, resample
from ls_mbcoref.measures.corpus import Entry, setting_name
from ls_mbcoref.measures.timing import Timed

T = TypeVar("T", bound=Comparison | Timed)
Statistic = Callable[[Array], Array]
TIME_MEASURES = ("per_document", "per_pronoun")


@dataclass(frozen=True)
class Difference:
    scope: str
    measure: str
    grounded: float
    span: float
    interval: Interval | None
    """Of grounded minus span."""

    @property
    def value(self) -> float:
        return self.grounded - self.span

    @property
    def is_clear(self) -> bool:
        return self.interval is not None and (self.interval[0] > 0 or self.interval[1] < 0)


def agreement_differences(comparisons: Sequence[Comparison], seed: int) -> list[Difference]:
    labelled = [(each.setting.condition, each.setting.suggestions, each) for each in comparisons]
    return list(_differences(labelled, MEASURES, Statistics, seed))


def time_differences(timed: Sequence[Timed], seed: int) -> list[Difference]:
    labelled = [(each.work.annotation.condition, each.work.annotation.saw_suggestions, each) for each in timed]
    return list(_differences(labelled, TIME_MEASURES, _mean_times, seed))


def _differences(
    labelled: Sequence[tuple[str, str | bool, T]],
    measures: Sequence[str],
    statistics: Callable[[Sequence[T], Sequence[Entry]], Statistic],
    seed: int,
) -> Iterator[Difference]:
    """Both sides are drawn in one resample, so a document that was annotated in both conditions is paired."""
    for scope, grounded, span in _scopes(labelled):
        entries = list({id(each.entry): each.entry for each in (*grounded, *span)}.values())
        both = _side_by_side(statistics(grounded, entries), statistics(span, entries))
        varies = all(len({id(each.entry) for each in side}) > 1 for side in (grounded, span))
        values, resamples = both(np.ones((1, len(entries))))[0], resample(both, len(entries), seed)
        for index, measure in enumerate(measures):
            if np.isfinite(values[index]).all():
                ends = interval(resamples[:, index, 0] - resamples[:, index, 1]) if varies else None
                yield Difference(scope, measure, float(values[index, 0]), float(values[index, 1]), ends)


def _side_by_side(*sides: Statistic) -> Statistic:
    return lambda weights: np.stack([side(weights) for side in sides], axis=-1)


def _scopes(labelled: Sequence[tuple[str, str | bool, T]]) -> Iterator[tuple[str, list[T], list[T]]]:
    """Each source that has both conditions. Only if none has are different sources compared."""
    for pool in (False, True):
        groups: dict[str, dict[str, list[T]]] = {}
        for condition, suggestions, item in labelled:
            scope = setting_name(
                {"source": "different texts" if pool else item.entry.source, "suggestions": suggestions}
            )
            groups.setdefault(scope, {}).setdefault(condition, []).append(item)
        if scopes := [(scope, sides["grounded"], sides["span"]) for scope, sides in groups.items() if len(sides) == 2]:
            yield from scopes
            return


def _mean_times(timed: Sequence[Timed], entries: Sequence[Entry]) -> Statistic:
    places = {id(entry): place for place, entry in enumerate(entries)}
    sums = np.zeros((len(entries), 4))
    for each in timed:
        answered = bool(each.work.annotation.answers)
        sums[places[id(each.entry)]] += (each.seconds, each.per_pronoun * answered, 1, answered)
    return lambda weights: ratio(weights @ sums[:, :2], weights @ sums[:, 2:])
