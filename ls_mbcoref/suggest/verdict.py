"""Whether a new model beats an old one. Answers in one text depend on each other, so each document counts once."""

from collections.abc import Iterable
from statistics import fmean, stdev

from ls_mbcoref.chains.score.metrics import Scorer
from ls_mbcoref.model.document import Annotation
from ls_mbcoref.suggest.linking.lessons import ChainLesson
from ls_mbcoref.suggest.outcomes import Outcome
from ls_mbcoref.suggest.result_types import FEWEST_ANSWERS, FEWEST_DOCUMENTS, HeldOutComparison

_CERTAINTY = 0.95


class Contest:
    def __init__(self) -> None:
        self._gains: list[float] = []
        self._pronouns: list[tuple[bool, bool]] = []
        self._old_chains, self._new_chains, self._mentions = Scorer(), Scorer(), 0

    def add_pronouns(self, old: Iterable[Outcome], new: Iterable[Outcome]) -> None:
        """Kept suggestions cannot give a lead, but they can take it away.

        Otherwise a model could win on the old one's corrected mistakes while losing all that it had right.
        """
        rows = [(one.exact_match, other.exact_match, other.was_kept) for one, other in zip(old, new, strict=True)]
        own, kept = (sum(now - then for then, now, was_kept in rows if was_kept == wanted) for wanted in (False, True))
        self._pronouns += [(then, now) for then, now, was_kept in rows if not was_kept]
        self._gains += [(own + min(kept, 0)) / len(rows)] if rows else []

    def add_chains(self, lesson: ChainLesson, old: Annotation, new: Annotation) -> None:
        then, now = Scorer(), Scorer()
        lesson.add_chains(old, then, self._old_chains)
        lesson.add_chains(new, now, self._new_chains)
        self._mentions += round(now.mentions[0])
        self._gains.append(now.scores()["average"].f1 - then.scores()["average"].f1)

    def result(self) -> HeldOutComparison:
        from scipy.stats import t

        gains, answers = self._gains, len(self._pronouns) + self._mentions
        is_enough = len(gains) >= FEWEST_DOCUMENTS and answers >= FEWEST_ANSWERS
        is_better = is_enough and fmean(gains) > t.ppf(_CERTAINTY, len(gains) - 1) * stdev(gains) / len(gains) ** 0.5
        then, now = map(fmean, zip(*self._pronouns, strict=True)) if self._pronouns else (None, None)
        old_f1, new_f1 = (
            each.scores()["average"].f1 if self._mentions else None for each in (self._old_chains, self._new_chains)
        )
        is_open = not is_better and (not is_enough or fmean(gains) > 0)
        return HeldOutComparison(len(gains), answers, then, now, bool(is_better), old_f1, new_f1, is_open)
