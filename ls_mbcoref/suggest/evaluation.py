"""How often a model's suggestions are an annotator's answers, on documents that it did not learn from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ls_mbcoref.measures.bootstrap import interval, ratio, resample
from ls_mbcoref.model.answers import exact_match, f1
from ls_mbcoref.model.document import AddedEntity, Annotation, Answer, Condition, Document
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.suggest.folds import deal, group_of
from ls_mbcoref.suggest.outcomes import Outcome, outcomes
from ls_mbcoref.suggest.ranking.examples import human_annotations
from ls_mbcoref.suggest.ranking.mention_features import THIRD_PERSON
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel
from ls_mbcoref.suggest.ranking.training import TrainingDocument, fit

DEFAULT_FOLDS = 5
_THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9)
Row = dict[str, Any]


class SourcedDocument(NamedTuple):
    source: str
    """Figures are given for each source apart."""
    document: Document


@dataclass
class _Setting:
    documents: list[tuple[Document, list[Outcome]]] = field(default_factory=list)
    thresholds: list[float] = field(default_factory=list)
    """Of the model that answered each document."""


def evaluate(
    items: Sequence[SourcedDocument],
    model: RankingModel,
    folds: int | None,
    report: Report,
    progress: Callable[[str], None] = lambda message: None,
) -> Row:
    """Scores the model as it is or, with `folds`, models trained on the other folds.

    What the model learnt from is never scored with it. If that is all there is, the folds are trained from scratch.
    """
    items = [item for item in items if human_annotations(item.document)]
    if not items:
        raise MbcorefError("no document has an annotator's answers to compare with; name annotated documents")
    seen = [model.has_seen(item.document) for item in items]
    folds = folds or (DEFAULT_FOLDS if all(seen) else None)
    from_scratch = bool(folds) and any(seen)
    base = model.from_scratch() if from_scratch else model
    unseen = []
    for item in items:
        if base.has_seen(item.document):
            message = "the model was trained on it or on a document with its title; left out"
            report(Problem("training-document", f"document {item.document.id}", message))
        else:
            unseen.append(item)
    if not unseen:
        raise MbcorefError("the model was trained on all of these documents; name others")
    settings: dict[tuple[str, Condition], _Setting] = defaultdict(_Setting)
    for item, lesson, answering in _held_out(unseen, base, folds, progress):
        for condition in lesson.conditions:
            setting = settings[item.source, condition]
            setting.documents.append((item.document, lesson.outcomes(answering, condition)))
            setting.thresholds.append(answering.threshold)
    return {
        "model": model.version,
        "folds": folds,
        "from_scratch": from_scratch,
        "left_out": len(items) - len(unseen),
        "by_setting": [
            {"source": source, "condition": condition, **_summary(setting, condition)}
            for (source, condition), setting in sorted(settings.items())
        ],
    }


def _held_out(
    items: Sequence[SourcedDocument], base: RankingModel, folds: int | None, progress: Callable[[str], None]
) -> Iterator[tuple[SourcedDocument, TrainingDocument, RankingModel]]:
    if not folds:
        yield from ((item, TrainingDocument(base, item.document), base) for item in items)
        return
    groups = [group_of(item.document) for item in items]
    if len(set(groups)) <= folds:
        raise MbcorefError(f"{folds} folds need more than the {len(set(groups))} titles here; lower --folds")
    progress(f"Reading {len(items):,} documents")
    dealt = list(
        zip(items, (TrainingDocument(base, item.document) for item in items), deal(groups, folds), strict=True)
    )
    for fold in range(folds):
        progress(f"Fold {fold + 1} of {folds}")
        trained = fit([lesson for _, lesson, at in dealt if at != fold], base).model
        yield from ((item, lesson, trained) for item, lesson, at in dealt if at == fold)


def _summary(setting: _Setting, condition: Condition) -> Row:
    scored = [(document, [each for each in found if not each.was_kept]) for document, found in setting.documents]
    found = [outcome for _, each in scored for outcome in each]
    thresholds = [limit for (_, each), limit in zip(scored, setting.thresholds, strict=True) for _ in each]
    hits, totals = np.array([(sum(o.exact_match for o in each), len(each)) for _, each in scored], dtype=float).T
    draws = resample(lambda drawn: ratio(drawn @ hits, drawn @ totals), len(scored), seed=0)
    classes = sorted({outcome.pronoun_class for outcome in found})
    documents = [document for document, _ in scored]
    return {
        "documents": len(scored),
        **_scores(found),
        "exact_match_interval": interval(draws),
        "kept_suggestions": sum(len(each) for _, each in setting.documents) - len(found),
        "default_threshold": {"threshold": _mean(setting.thresholds), **_filled(found, thresholds)},
        "by_threshold": [{"threshold": each, **_filled(found, [each] * len(found))} for each in _THRESHOLDS],
        "by_class": [
            {"pronoun_class": name, **_scores([each for each in found if each.pronoun_class == name])}
            for name in classes
        ],
        "baselines": {
            "no_reference": _rule_scores(documents, condition, use_title=False),
            "title": _rule_scores(documents, condition, use_title=True),
            "second_annotator": _second_annotator(documents, condition),
        },
    }


def _mean(values: Sequence[float]) -> float | None:
    return round(sum(values) / len(values), 4) if values else None


def _scores(found: Sequence[Outcome]) -> Row:
    measures = ("exact_match", "f1", "set_match", "confidence")
    return {"answers": len(found), **{name: _mean([getattr(each, name) for each in found]) for name in measures}}


def _filled(found: Sequence[Outcome], thresholds: Sequence[float]) -> Row:
    filled = [each.confidence >= threshold for each, threshold in zip(found, thresholds, strict=True)]
    right = [each.exact_match for each, is_filled in zip(found, filled, strict=True) if is_filled]
    return {"coverage": _mean(filled), "precision": _mean(right)}


def _rule_scores(documents: Sequence[Document], condition: Condition, *, use_title: bool) -> Row:
    """No reference for everything, or the title for the forms of he, she, it and they."""

    def answers(document: Document) -> Iterator[Answer]:
        for mention in document.mentions:
            is_linked = use_title and document.title and document.words(mention).lower() in THIRD_PERSON
            yield Answer(mention, (AddedEntity(document.title),) if is_linked else ())

    found = [
        outcome
        for document in documents
        for outcome in outcomes(document, Annotation("", tuple(answers(document)), condition))
        if not outcome.was_kept
    ]
    return {name: value for name, value in _scores(found).items() if name in ("answers", "exact_match", "f1")}


def _second_annotator(documents: Sequence[Document], condition: Condition) -> Row:
    pairs = [
        (document, answer, other.by_mention[answer.mention])
        for document in documents
        for one, other in combinations([a for a in human_annotations(document) if a.condition == condition], 2)
        for answer in one.answers
        if answer.mention in other.by_mention and not (one.saw_suggestions or other.saw_suggestions)
    ]
    scores = {measure.__name__: _mean([measure(*pair) for pair in pairs]) for measure in (exact_match, f1)}
    return {"answers": len(pairs), **scores}
