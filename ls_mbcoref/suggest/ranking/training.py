"""Adapting the rankers to annotated documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ls_mbcoref.model.document import Annotation, Condition, Document, Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest.folds import deal, fingerprints, unit_of
from ls_mbcoref.suggest.outcomes import Outcome, human_annotations, outcomes
from ls_mbcoref.suggest.pronoun_work import as_pronoun_work
from ls_mbcoref.suggest.ranking.calibration import Calibration
from ls_mbcoref.suggest.ranking.decoding import answer_signals
from ls_mbcoref.suggest.ranking.examples import examples_from
from ls_mbcoref.suggest.ranking.ranker import Schedule
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel

RANKERS = 5
_FROM_SCRATCH = Schedule(epochs=12, rate=3e-3, decay=0.4)
_ADAPTING = Schedule(epochs=6, rate=1.5e-3, decay=1.0)


class TrainingDocument:
    """An annotated document, analysed once for any number of models that share an origin."""

    def __init__(self, model: RankingModel, document: Document) -> None:
        self.document = document = as_pronoun_work(document)
        self.conditions = sorted({annotation.condition for annotation in human_annotations(document)})
        self._analysis = model.analyse(document)
        self._blocks = list(self._analysis.blocks())
        self.examples = list(examples_from(self._analysis, self._blocks))

    def outcomes(self, model: RankingModel, only: Condition | None = None) -> list[Outcome]:
        """Compare the model's suggestions with the annotators' answers, in one condition or in all."""
        conditions = (each for each in self.conditions if only in (None, each))
        suggestions = (Annotation("", tuple(model.answers_in(self._analysis, self._blocks, c)), c) for c in conditions)
        return [outcome for suggested in suggestions for outcome in outcomes(self.document, suggested)]

    def trials(self, model: RankingModel) -> list[tuple[Array, bool]]:
        """Give the signals from which each answer's confidence is worked out, and whether the answer is right."""
        signals: dict[Span, Array] = {}
        for block in self._blocks:
            rows = answer_signals(self._analysis, block, model.probabilities(block, "grounded"))
            signals.update(zip(block.mentions, rows, strict=True))
        return [(signals[mention], is_right) for mention, is_right in self._verdicts(model) if mention in signals]

    def _verdicts(self, model: RankingModel) -> Iterable[tuple[Span, bool]]:
        """Only grounded answers are used, because they are right or wrong whatever their wording."""
        return ((outcome.mention, outcome.exact_match) for outcome in self.outcomes(model, "grounded"))


@dataclass(frozen=True)
class RankerAdaptation:
    model: RankingModel
    held_out: Sequence[tuple[TrainingDocument, RankingModel]]
    """Each document comes with the part of the model that did not learn from it."""


def fit(documents: Sequence[TrainingDocument], base: RankingModel) -> RankerAdaptation:
    """Each ranker leaves out some of the titles, and its answers on those calibrate the whole."""
    folds = deal([unit_of(each.document) for each in documents], RANKERS)
    count, dealt = len(set(folds)), list(zip(documents, folds, strict=True))
    if count < 2:
        raise MbcorefError(f"training needs annotated documents with at least 2 titles or texts, and found {count}")
    parts = []
    for fold in range(count):
        examples = [example for each, at in dealt if at != fold for example in each.examples]
        start, schedule = base.rankers[fold % len(base.rankers)], _ADAPTING if base.seen else _FROM_SCRATCH
        ranker = start.trained(examples, schedule, np.random.default_rng(fold), stay_close=True)
        parts.append(replace(base, rankers=(ranker,), calibration=Calibration()))
    held_out = [(each, parts[fold]) for each, fold in dealt]
    model = replace(
        base,
        rankers=tuple(part.rankers[0] for part in parts),
        calibration=_calibrated(base, held_out),
        seen=base.seen.union(*(fingerprints(each.document) for each in documents)),
    )
    return RankerAdaptation(model, held_out)


def _calibrated(base: RankingModel, held_out: Sequence[tuple[TrainingDocument, RankingModel]]) -> Calibration:
    trials = [trial for each, part in held_out if not base.has_seen(each.document) for trial in each.trials(part)]
    if not trials:
        return base.calibration
    signals, is_right = map(np.array, zip(*trials, strict=True))
    return base.calibration.refitted(signals, is_right)
