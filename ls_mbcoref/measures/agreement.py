"""Agreement between annotators: the paper's Table 1, and more of the same kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np

from ls_mbcoref.measures.alpha import Alpha, masi_similarity
from ls_mbcoref.measures.bootstrap import Array, Interval, interval, ratio, resample
from ls_mbcoref.measures.corpus import Corpus, Entry, Work
from ls_mbcoref.model.answers import AnswerKey, answer_key, first_antecedent, token_f1
from ls_mbcoref.model.document import Condition, Span
from ls_mbcoref.text.mentions import pronoun_class

Suggestions = Literal["neither", "both", "one"]
"""Which of two annotators were shown suggestions."""
_SUGGESTIONS: tuple[Suggestions, ...] = ("neither", "both", "one")
"""In order of preference for the headline."""
MEASURES = ("exact_match", "f1", "set_match", "alpha")
NOTHING_TO_COMPARE = "No document is doubly annotated in one condition, so there is no agreement to measure"


class Setting(NamedTuple):
    source: str
    condition: Condition
    suggestions: Suggestions


@dataclass(slots=True)
class Counts:
    """Sums over mentions. With more than two annotators, a mention counts as the mean of its pairs."""

    mentions: int = 0
    exact_match: float = 0
    f1: float = 0
    set_match: float = 0

    def add(self, mentions: int, exact_match: float, f1: float, set_match: float) -> None:
        self.mentions += mentions
        self.exact_match += exact_match
        self.f1 += f1
        self.set_match += set_match

    def means(self) -> dict[str, Any]:
        return {"mentions": self.mentions, **{name: getattr(self, name) / self.mentions for name in MEASURES[:3]}}


@dataclass(slots=True)
class Comparison:
    """The annotators of one document in one setting."""

    entry: Entry
    setting: Setting
    counts: Counts = field(default_factory=Counts)
    disagreement: float = 0
    answers: defaultdict[AnswerKey, float] = field(default_factory=lambda: defaultdict(float))
    by_pair: defaultdict[tuple[str, str], Counts] = field(default_factory=lambda: defaultdict(Counts))
    by_class: defaultdict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    unpaired: int = 0
    """Mentions that were answered, but not by both of any pair."""


class _Reading(NamedTuple):
    annotator: str
    saw_suggestions: bool
    answers: dict[Span, tuple[str | None, AnswerKey]]


def compared_work(entry: Entry) -> dict[Condition, list[Work]]:
    """By condition."""
    by_condition: dict[Condition, list[Work]] = {}
    for work in entry.work:
        if _reason_to_leave_out(work) is None:
            by_condition.setdefault(work.annotation.condition, []).append(work)
    return by_condition


def compare(corpus: Corpus) -> list[Comparison]:
    return [comparison for entry in corpus for comparison in _comparisons(entry) if comparison.counts.mentions]


def summarise(corpus: Corpus, comparisons: Sequence[Comparison], seed: int = 0) -> dict[str, Any]:
    """What `agreement --json` prints. There must be at least one comparison."""
    suggestions = min((each.setting.suggestions for each in comparisons), key=_SUGGESTIONS.index)
    headline = [each for each in comparisons if each.setting.suggestions == suggestions]
    settings = by_setting(comparisons)
    estimates = {setting: _estimate(group, seed) for setting, group in settings.items()}
    only_setting = headline[0].setting if len({each.setting for each in headline}) == 1 else None
    left_out = Counter(_reason_to_leave_out(work) for entry in corpus for work in entry.work)
    return {
        **(estimates[only_setting] if only_setting else _estimate(headline, seed)),
        "suggestions": suggestions,
        "seed": seed,
        "unpaired_mentions": sum(each.unpaired for each in comparisons),
        "left_out": {reason: count for reason, count in left_out.items() if reason},
        "annotators_are_slots": any(work.is_slot for each in comparisons for work in each.entry.work),
        "by_setting": [{**setting._asdict(), **estimate} for setting, estimate in estimates.items()],
        "by_pair": [
            {**setting._asdict(), "annotators": list(pair), **counts.means()}
            for setting, group in settings.items()
            for pair, counts in sorted(pooled(item for each in group for item in each.by_pair.items()).items())
        ],
        "by_class": [
            {**setting._asdict(), "pronoun_class": name, **counts.means()}
            for setting, group in settings.items()
            for name, counts in sorted(pooled(item for each in group for item in each.by_class.items()).items())
        ],
        "by_document": [
            {
                **each.setting._asdict(),
                "id": each.entry.document.id,
                "title": each.entry.document.title,
                **each.counts.means(),
            }
            for each in sorted(comparisons, key=lambda each: each.counts.exact_match / each.counts.mentions)
        ],
    }


def by_setting(comparisons: Iterable[Comparison]) -> dict[Setting, list[Comparison]]:
    """Sources stay in the order in which they came."""
    groups: dict[Setting, list[Comparison]] = {}
    for comparison in comparisons:
        groups.setdefault(comparison.setting, []).append(comparison)
    sources = list(dict.fromkeys(setting.source for setting in groups))
    order = sorted(groups, key=lambda s: (sources.index(s.source), s.condition, _SUGGESTIONS.index(s.suggestions)))
    return {setting: groups[setting] for setting in order}


def pooled(items: Iterable[tuple[Any, Counts]]) -> dict[Any, Counts]:
    totals: defaultdict[Any, Counts] = defaultdict(Counts)
    for key, counts in items:
        totals[key].add(counts.mentions, counts.exact_match, counts.f1, counts.set_match)
    return totals


class Statistics:
    """The MEASURES of some comparisons, for any weighting of `entries`, which must hold their documents."""

    def __init__(self, comparisons: Sequence[Comparison], entries: Sequence[Entry]) -> None:
        places = {id(entry): place for place, entry in enumerate(entries)}
        self._places = np.array([places[id(each.entry)] for each in comparisons])
        counts = [each.counts for each in comparisons]
        self._sums = np.array([(each.mentions, each.exact_match, each.f1, each.set_match) for each in counts])
        self._alpha = Alpha([each.disagreement for each in comparisons], [each.answers for each in comparisons])

    def __call__(self, weights: Array) -> Array:
        weights = weights[:, self._places]
        sums = weights @ self._sums
        return np.column_stack([ratio(sums[:, 1:], sums[:, :1]), self._alpha(weights)])


def _estimate(comparisons: Sequence[Comparison], seed: int) -> dict[str, Any]:
    entries = list({id(each.entry): each.entry for each in comparisons}.values())
    statistics = Statistics(comparisons, entries)
    values = statistics(np.ones((1, len(entries))))[0]
    intervals: list[Interval | None] = [None] * len(MEASURES)
    if len(entries) > 1:
        intervals = [interval(column) for column in resample(statistics, len(entries), seed).T]
    return {
        **{name: float(value) if np.isfinite(value) else None for name, value in zip(MEASURES, values, strict=True)},
        "mentions": sum(each.counts.mentions for each in comparisons),
        "documents": len(entries),
        "intervals": dict(zip(MEASURES, intervals, strict=True)),
    }


def _reason_to_leave_out(work: Work) -> str | None:
    return None if work.role == "annotator" else work.role


def _comparisons(entry: Entry) -> Iterator[Comparison]:
    for condition, works in compared_work(entry).items():
        if len(works) < 2:
            continue
        pairs: dict[Suggestions, list[tuple[_Reading, _Reading]]] = {}
        for one, other in combinations(sorted(map(_reading, works), key=lambda each: each.annotator), 2):
            shown = one.saw_suggestions + other.saw_suggestions
            pairs.setdefault("both" if shown == 2 else "one" if shown else "neither", []).append((one, other))
        for suggestions, group in pairs.items():
            yield _comparison(Comparison(entry, Setting(entry.source, condition, suggestions)), group)


def _reading(work: Work) -> _Reading:
    document, annotation = work.document, work.annotation
    answers = {a.mention: (first_antecedent(document, a), answer_key(document, a)) for a in annotation.answers}
    return _Reading(work.annotator, annotation.saw_suggestions, answers)


def _comparison(comparison: Comparison, pairs: list[tuple[_Reading, _Reading]]) -> Comparison:
    for mention in sorted({mention for pair in pairs for reading in pair for mention in reading.answers}):
        answering = [(one, other) for one, other in pairs if mention in one.answers and mention in other.answers]
        if not answering:
            comparison.unpaired += 1
            continue
        # As in Krippendorff's coincidence matrix, the pairs of m answers weigh m together.
        weight = len({id(reading) for pair in answering for reading in pair}) / len(answering)
        exact_sum = f1_sum = set_sum = 0.0
        for one, other in answering:
            (our_first, ours), (their_first, theirs) = one.answers[mention], other.answers[mention]
            exact, f1, same = our_first == their_first, token_f1(our_first, their_first), ours == theirs
            comparison.by_pair[one.annotator, other.annotator].add(1, exact, f1, same)
            comparison.disagreement += weight * (1 - masi_similarity(ours, theirs))
            comparison.answers[ours] += weight / 2
            comparison.answers[theirs] += weight / 2
            exact_sum, f1_sum, set_sum = exact_sum + exact, f1_sum + f1, set_sum + same
        means = (exact_sum / len(answering), f1_sum / len(answering), set_sum / len(answering))
        comparison.counts.add(1, *means)
        comparison.by_class[pronoun_class(comparison.entry.document.words(mention))].add(1, *means)
    return comparison
