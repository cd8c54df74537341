"""How often a model's suggestions are an annotator's answers, on documents that it did not learn from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ls_mbcoref.labelstudio.tasks.predictions import FULL_THRESHOLD
from ls_mbcoref.measures.bootstrap import interval, ratio, resample
from ls_mbcoref.measures.corpus import grouped
from ls_mbcoref.model.document import AddedEntity, Annotation, Answer, Condition, Document
from ls_mbcoref.model.suggester import Suggester, unless_failed
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.suggest.adaptation import chain_lessons
from ls_mbcoref.suggest.folds import deal, group_of
from ls_mbcoref.suggest.linking.lessons import ChainLesson, adapted
from ls_mbcoref.suggest.outcomes import Outcome, human_annotations, match_in, outcomes, paired_answers
from ls_mbcoref.suggest.own_model import OwnModel, is_for_rankers
from ls_mbcoref.suggest.pronoun_families import THIRD_PERSON
from ls_mbcoref.suggest.ranking.training import TrainingDocument, fit
from ls_mbcoref.suggest.result_types import (
    BaselineScores,
    Evaluation,
    PronounClassScores,
    SettingScores,
    ThresholdScores,
)

DEFAULT_FOLDS = 5
_THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9)


class _ScoredDocument(NamedTuple):
    setting: tuple[str, Condition]
    document: Document
    outcomes: list[Outcome]
    kept_suggestions: int
    threshold: float
    """In folds, each document is answered by a model with a threshold of its own."""


def evaluate_model(
    documents: Sequence[tuple[str, Document]],
    model: Suggester,
    folds: int | None,
    report: Report,
    note: Callable[[str], None] = lambda message: None,
) -> Evaluation:
    """Score the model as it is or, with `folds`, models trained on the other folds. Each document follows its source.

    What the model learnt from is never scored with it. If that is all there is, the folds are trained from scratch.
    """
    documents = [(source, each) for source, whole in documents for each in _by_task(whole) if human_annotations(each)]
    if not documents:
        raise MbcorefError("no document has an annotator's answers to compare with; name annotated documents")
    if not isinstance(model, OwnModel):
        if folds:
            raise MbcorefError(f"{model.version} cannot be trained here, so it has no folds; leave --folds out")
        return _of_another_model(documents, model, report)
    seen = [model.has_seen(document) for _, document in documents]
    folds = folds or (DEFAULT_FOLDS if all(seen) else None)
    from_scratch = bool(folds) and any(seen)
    base = model.from_scratch() if from_scratch else model
    unseen = []
    for source, document in documents:
        if base.has_seen(document):
            message = "the model was trained on it or on a document with its title; left out"
            report(Problem("training-document", f"document {document.id}", message))
        else:
            unseen.append((source, document))
    if not unseen:
        raise MbcorefError("the model was trained on all of these documents; name others")
    result = _evaluation(model.version, _held_out(unseen, base, folds, note))
    return replace(result, folds=folds, from_scratch=from_scratch, left_out=len(documents) - len(unseen))


def _of_another_model(documents: Sequence[tuple[str, Document]], model: Suggester, report: Report) -> Evaluation:
    """A failure is not a wrong answer, so a document on which the model fails is not scored."""
    scored = []
    for source, document in documents:
        with unless_failed(document, "is not scored", report):
            scored.append(list(_as_it_is([(source, document)], model)))
    answered = [each for settings in scored for each in settings]
    found = [outcome for each in answered for outcome in each.outcomes]
    if not scored or (found and not any(outcome.is_answered for outcome in found)):
        raise MbcorefError(f"{model.version} answered no mention of these documents, so there is nothing to score")
    return replace(_evaluation(model.version, answered), left_out=len(documents) - len(scored))


def _by_task(document: Document) -> Iterator[Document]:
    """Full annotations are scored apart from any others, since a ranker would take them for grounded ones."""
    for annotations in grouped(document.annotations, lambda each: each.condition == "full").values():
        yield replace(document, annotations=tuple(annotations))


class _AnnotatedText:
    """It is read once for all the folds."""

    def __init__(self, source: str, document: Document, base: OwnModel) -> None:
        self.source, self.document, self._base = source, document, base
        is_pronoun_work = is_for_rankers(document, document.annotations[0].condition)
        self.pronouns = TrainingDocument(base.ranking, document) if is_pronoun_work else None

    @cached_property
    def lessons(self) -> list[ChainLesson]:
        return list(chain_lessons(self._base, self.document))

    def scored(self, model: OwnModel) -> Iterator[_ScoredDocument]:
        if not self.pronouns:
            yield from _as_it_is([(self.source, self.document)], model)
            return
        for condition in self.pronouns.conditions:
            found = self.pronouns.outcomes(model.ranking, condition)
            yield _scored(self.source, condition, self.document, found, model.threshold)


def _as_it_is(documents: Sequence[tuple[str, Document]], model: Suggester) -> Iterator[_ScoredDocument]:
    for source, document in documents:
        for condition in sorted({annotation.condition for annotation in human_annotations(document)}):
            found = list(outcomes(document, model.suggest(document, condition)))
            yield _scored(source, condition, document, found, model.threshold)


def _scored(
    source: str, condition: Condition, document: Document, found: Sequence[Outcome], threshold: float
) -> _ScoredDocument:
    own = [outcome for outcome in found if not outcome.was_kept]
    shown_from = FULL_THRESHOLD if condition == "full" else threshold
    return _ScoredDocument((source, condition), document, own, len(found) - len(own), shown_from)


def _evaluation(version: str, scored: Iterable[_ScoredDocument]) -> Evaluation:
    settings = defaultdict(list)
    for each in scored:
        settings[each.setting].append(each)
    by_setting = [_setting_scores(*setting, settings[setting]) for setting in sorted(settings)]
    found = [outcome for documents in settings.values() for each in documents for outcome in each.outcomes]
    return Evaluation(version, None, False, 0, by_setting, *_means(found)[:3])


def _held_out(
    documents: Sequence[tuple[str, Document]], base: OwnModel, folds: int | None, note: Callable[[str], None]
) -> Iterator[_ScoredDocument]:
    """Score each document with a model that did not learn from it."""
    texts = (_AnnotatedText(source, document, base) for source, document in documents)
    if not folds:
        yield from (scored for each in texts for scored in each.scored(base))
        return
    groups = [group_of(document) for _, document in documents]
    if len(set(groups)) <= folds:
        raise MbcorefError(f"{folds} folds need more than the {len(set(groups))} titles here; lower --folds")
    note(f"Reading {len(documents):,} documents")
    dealt = list(zip(texts, deal(groups, folds), strict=True))
    for fold in range(folds):
        note(f"Fold {fold + 1} of {folds}")
        model, others = base, [each for each, at in dealt if at != fold]
        if pronouns := [each.pronouns for each in others if each.pronouns]:
            model = replace(model, ranking=fit(pronouns, base.ranking).model)
        if lessons := [lesson for each in others for lesson in each.lessons]:
            model = replace(model, trained_linker=adapted(base.linker, lessons))
        yield from (scored for each, at in dealt if at == fold for scored in each.scored(model))


def _setting_scores(source: str, condition: Condition, scored: Sequence[_ScoredDocument]) -> SettingScores:
    documents, found = [each.document for each in scored], [outcome for each in scored for outcome in each.outcomes]
    hits = np.array([np.count_nonzero([outcome.exact_match for outcome in each.outcomes]) for each in scored], float)
    totals = np.array([len(each.outcomes) for each in scored], float)
    draws = resample(lambda drawn: ratio(drawn @ hits, drawn @ totals), len(scored), seed=0)
    return SettingScores(
        source,
        condition,
        len(scored),
        *_means(found),
        exact_match_interval=interval(draws),
        kept_suggestions=sum(each.kept_suggestions for each in scored),
        default_threshold=_at_threshold(scored),
        by_threshold=[_at_threshold([each._replace(threshold=limit) for each in scored]) for limit in _THRESHOLDS],
        by_class=[
            PronounClassScores(name, *_means([outcome for outcome in found if outcome.pronoun_class == name]))
            for name in sorted({outcome.pronoun_class for outcome in found})
        ],
        baselines={
            "no_reference": _rule_scores(documents, condition, use_title=False),
            "title": _rule_scores(documents, condition, use_title=True),
            "second_annotator": _second_annotator(documents, condition),
        },
        unanswered=sum(1 for outcome in found if not outcome.is_answered),
    )


def _mean(values: Sequence[float]) -> float | None:
    return round(sum(values) / len(values), 4) if values else None


def _means(found: Sequence[Outcome]) -> tuple[int, float | None, float | None, float | None, float | None]:
    """Return the number of answers, and their mean exact match, F1, set match and confidence."""
    exact, overlap = _mean([each.exact_match for each in found]), _mean([each.f1 for each in found])
    sets, confidence = _mean([each.set_match for each in found]), _mean([each.confidence for each in found])
    return len(found), exact, overlap, sets, confidence


def _at_threshold(scored: Sequence[_ScoredDocument]) -> ThresholdScores:
    found = [
        (outcome, outcome.is_answered and outcome.confidence >= each.threshold)
        for each in scored
        for outcome in each.outcomes
    ]
    return ThresholdScores(
        threshold=_mean([each.threshold for each in scored]),
        coverage=_mean([is_filled for _, is_filled in found]),
        precision=_mean([outcome.exact_match for outcome, is_filled in found if is_filled]),
    )


def _rule_scores(documents: Sequence[Document], condition: Condition, *, use_title: bool) -> BaselineScores:
    """Score the rule that answers No reference, except that `use_title` links he, she, it and they to the title.

    In the full task, a mention without a reference is alone in its entity.
    """

    def answers(document: Document) -> Iterator[Answer]:
        for number, mention in enumerate(document.mentions):
            is_linked = use_title and document.title and document.words(mention).lower() in THIRD_PERSON
            unlinked = (AddedEntity(f"mention {number}"),) if condition == "full" else ()
            yield Answer(mention, (AddedEntity(document.title),) if is_linked else unlinked)

    found = [
        outcome
        for document in documents
        for outcome in outcomes(document, Annotation("", tuple(answers(document)), condition))
        if not outcome.was_kept
    ]
    return BaselineScores(*_means(found)[:3])


def _second_annotator(documents: Sequence[Document], condition: Condition) -> BaselineScores:
    pairs = [
        match_in(condition, document, answer, theirs)
        for document in documents
        for one, other in combinations([a for a in human_annotations(document) if a.condition == condition], 2)
        if not (one.saw_suggestions or other.saw_suggestions)
        for answer, theirs in paired_answers(document, one, other)
        if theirs
    ]
    return BaselineScores(len(pairs), _mean([pair.exact_match for pair in pairs]), _mean([pair.f1 for pair in pairs]))
