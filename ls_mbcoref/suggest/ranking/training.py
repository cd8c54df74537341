"""Adapting a model to annotated documents, and finding out whether that helped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ls_mbcoref.model.document import Condition, Document
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest.folds import deal, group_of
from ls_mbcoref.suggest.outcomes import Outcome, outcomes
from ls_mbcoref.suggest.ranking.calibration import Calibration, signals
from ls_mbcoref.suggest.ranking.examples import examples_from, human_annotations
from ls_mbcoref.suggest.ranking.ranker import Schedule
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel, fingerprints

RANKERS = 5
FEWEST_TO_COMPARE = 20
"""Answers. Fewer cannot show that one model is better than another."""
_FROM_SCRATCH = Schedule(epochs=12, rate=3e-3, decay=0.4)
_ADAPTING = Schedule(epochs=6, rate=1.5e-3, decay=1.0)


class TrainingDocument:
    """An annotated document, read once for any number of models that share an origin."""

    def __init__(self, model: RankingModel, document: Document) -> None:
        self.document = document
        self.conditions = sorted({annotation.condition for annotation in human_annotations(document)})
        self._analysis = model.read(document)
        self._blocks = list(self._analysis.blocks())
        self.examples = list(examples_from(self._analysis, self._blocks))

    def outcomes(self, model: RankingModel, condition: Condition | None = None) -> list[Outcome]:
        suggestions = (model.answer(self._analysis, self._blocks, each) for each in self.conditions)
        return [
            outcome
            for suggested in suggestions
            if condition in (None, suggested.condition)
            for outcome in outcomes(self.document, suggested)
        ]


@dataclass(frozen=True)
class HeldOutComparison:
    """Of a new model with an old one, on answers that neither was trained on. Kept suggestions are not among them."""

    documents: int
    answers: int
    old_exact_match: float | None
    new_exact_match: float | None
    is_better: bool

    def __str__(self) -> str:
        if self.answers < FEWEST_TO_COMPARE:
            return f"Too few answers are new to both models to compare them: {self.answers} of {FEWEST_TO_COMPARE}."
        return (
            f"Exact match on {self.answers:,} held-out answers: {self.new_exact_match:.3f} for the new model, "
            f"{self.old_exact_match:.3f} for the old."
        )


@dataclass(frozen=True)
class Training:
    model: RankingModel
    held_out: Sequence[tuple[TrainingDocument, RankingModel]]
    """Each lesson, with the part of the model that did not learn from it."""

    def compared_with(self, old: RankingModel) -> HeldOutComparison:
        """One ranker stands for the new model's five, so its figure is slightly low."""
        unseen = [(lesson, part) for lesson, part in self.held_out if not old.has_seen(lesson.document)]
        rows = [
            (before.exact_match, after.exact_match, after.was_kept)
            for lesson, part in unseen
            for before, after in zip(lesson.outcomes(old), lesson.outcomes(part), strict=True)
        ]
        before, after, kept = np.array(rows, dtype=bool).reshape(-1, 3).T
        count, gains = int((~kept).sum()), after.astype(int) - before
        # The lead must exceed its standard error. Kept suggestions cannot give a lead, but they can take it away:
        # otherwise a model could win on the old one's corrected mistakes while losing all that it had right.
        lead = gains[~kept].sum() + min(gains[kept].sum(), 0)
        is_better = count >= FEWEST_TO_COMPARE and lead > np.count_nonzero(gains) ** 0.5
        scores = [float(each[~kept].mean()) if count else None for each in (before, after)]
        return HeldOutComparison(len(unseen), count, scores[0], scores[1], bool(is_better))


def train(documents: Iterable[Document], base: RankingModel, *, from_scratch: bool = False) -> Training:
    """Go on from `base`; or, from scratch, from what it knew before it met the paper's corpus or a user's."""
    lessons = [TrainingDocument(base, document) for document in documents if human_annotations(document)]
    return fit(lessons, base.from_scratch() if from_scratch else base)


def fit(lessons: Sequence[TrainingDocument], base: RankingModel) -> Training:
    """Each ranker leaves out some of the titles, and its answers on those calibrate the whole."""
    folds = deal([group_of(lesson.document) for lesson in lessons], RANKERS)
    count = len(set(folds))
    if count < 2:
        raise MbcorefError(f"training needs annotated documents with at least 2 titles or texts, and found {count}")
    parts = []
    for fold in range(count):
        examples = [each for lesson, at in zip(lessons, folds, strict=True) if at != fold for each in lesson.examples]
        start, schedule = base.rankers[fold % len(base.rankers)], _ADAPTING if base.seen else _FROM_SCRATCH
        ranker = start.trained(examples, schedule, np.random.default_rng(fold), stay_close=True)
        parts.append(replace(base, rankers=(ranker,), calibration=Calibration()))
    held_out = [(lesson, parts[fold]) for lesson, fold in zip(lessons, folds, strict=True)]
    model = replace(
        base,
        rankers=tuple(part.rankers[0] for part in parts),
        calibration=_calibrated(base, held_out),
        seen=base.seen | {mark for lesson in lessons for mark in fingerprints(lesson.document)},
    )
    return Training(model, held_out)


def _calibrated(base: RankingModel, held_out: Sequence[tuple[TrainingDocument, RankingModel]]) -> Calibration:
    """On grounded answers, which are right or wrong whatever their wording."""
    found = [
        (outcome.confidence, outcome.is_link, bool(lesson.document.turns), outcome.exact_match)
        for lesson, part in held_out
        if not base.has_seen(lesson.document)
        for outcome in lesson.outcomes(part, "grounded")
    ]
    probabilities, is_link, in_dialogue, is_right = np.array(found).reshape(-1, 4).T
    return base.calibration.refitted(signals(probabilities, is_link, in_dialogue), is_right)
