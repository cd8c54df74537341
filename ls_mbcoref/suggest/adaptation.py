"""Adapting our model to annotated documents, and finding out whether that helped."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ls_mbcoref.model.document import Document, content_id
from ls_mbcoref.problems import MbcorefError, require_extra
from ls_mbcoref.suggest.folds import deal, unit_of
from ls_mbcoref.suggest.linking.lessons import ChainLesson, adapted
from ls_mbcoref.suggest.outcomes import human_annotations, outcomes
from ls_mbcoref.suggest.own_model import OwnModel, is_for_rankers
from ls_mbcoref.suggest.ranking.training import RankerAdaptation, TrainingDocument, fit
from ls_mbcoref.suggest.result_types import HeldOutComparison
from ls_mbcoref.suggest.verdict import Contest
from ls_mbcoref.works.cuts import FULL_PARTS
from ls_mbcoref.works.split import split

_FOLDS = 3
_ENOUGH_HELD_OUT = 15


@dataclass(frozen=True)
class Adaptation:
    model: OwnModel
    documents: int
    held_out: HeldOutComparison


def adapt(documents: Iterable[Document], base: OwnModel, rival: OwnModel | None = None) -> Adaptation:
    """Go on from `base`, and compare the result with the `rival`, or else with `base`, in each document's own task."""
    rival, contest, model = rival or base, Contest(), base
    pronouns, lessons, count = list[TrainingDocument](), list[ChainLesson](), 0
    for document in filter(human_annotations, documents):
        count += 1
        if any(is_for_rankers(document, each.condition) for each in human_annotations(document)):
            pronouns.append(TrainingDocument(base.ranking, document))
        lessons += chain_lessons(base, document)
    if pronouns or not lessons:
        rankers = fit(pronouns, base.ranking)
        model = replace(model, ranking=rankers.model)
        _compare_rankers(rankers, rival, contest)
    if lessons:
        model = replace(model, trained_linker=adapted(base.linker, lessons))
        _compare_linkers(lessons, base, rival, contest)
    return Adaptation(model, count, contest.result())


def chain_lessons(model: OwnModel, document: Document) -> Iterator[ChainLesson]:
    """Yield what the linker can learn from a document, in parts if it is long."""
    annotations = [each for each in human_annotations(document) if not is_for_rankers(document, each.condition)]
    if not annotations:
        return
    require_extra("neural", "torch")
    for part in split(replace(document, annotations=tuple(annotations)), sizes=FULL_PARTS):
        if part.text.strip() and (answered := [each for each in part.annotations if each.answers]):
            yield ChainLesson(model.reading(part), answered)


def _compare_rankers(rankers: RankerAdaptation, rival: OwnModel, contest: Contest) -> None:
    """One ranker stands for the new model's five, so its figure is slightly low."""
    old, new = rival.ranking, rankers.model
    # A model that was adopted before an upgrade reads other features, so it needs an analysis of its own.
    is_related = old.feature_names == new.feature_names and old.readers is new.readers
    for each, part in rankers.held_out:
        if _is_new(each.document, old.seen | old.seen_by_origin):
            as_old_reads = each if is_related else TrainingDocument(old, each.document)
            contest.add_pronouns(as_old_reads.outcomes(old), each.outcomes(part))


def _compare_linkers(lessons: Sequence[ChainLesson], base: OwnModel, rival: OwnModel, contest: Contest) -> None:
    seen, folds = rival.linker.seen | base.linker.seen, deal([unit_of(each.document) for each in lessons], _FOLDS)
    dealt = list(zip(lessons, folds, strict=True))
    compared = 0
    for fold in range(_FOLDS):
        held_out = [each for each, at in dealt if at == fold and _is_new(each.document, seen)]
        others = [each for each, at in dealt if at != fold]
        if not (held_out and others) or compared >= _ENOUGH_HELD_OUT:
            continue
        linker, compared = adapted(base.linker, others), compared + len(held_out)
        for lesson in held_out:
            as_old_reads = (
                lesson if rival.kind == base.kind else ChainLesson(rival.reading(lesson.document), lesson.annotations)
            )
            for old, new in zip(as_old_reads.suggested(rival.linker), lesson.suggested(linker), strict=True):
                if new.condition == "full":
                    contest.add_chains(lesson, old, new)
                else:
                    contest.add_pronouns(outcomes(lesson.document, old), outcomes(lesson.document, new))


def _is_new(document: Document, seen: frozenset[str]) -> bool:
    return seen.isdisjoint((unit_of(document), content_id(document.text)))


def trainable(model: object) -> OwnModel:
    if not isinstance(model, OwnModel):
        name = getattr(model, "version", model)
        raise MbcorefError(f"{name} cannot be trained here; give light, neural or a file that `train` wrote")
    return model
