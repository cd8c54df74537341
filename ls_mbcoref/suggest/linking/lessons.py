"""Adapting a linker to a user's annotated documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ls_mbcoref.chains.score.metrics import Scorer
from ls_mbcoref.extract.entities.occurrences import occurrences
from ls_mbcoref.model.antecedents import in_condition
from ls_mbcoref.model.chains import mentions_by_entity
from ls_mbcoref.model.document import Annotation, Antecedent, Document, Entity, ListedEntity, Span
from ls_mbcoref.problems import require_extra
from ls_mbcoref.suggest.folds import fingerprints
from ls_mbcoref.suggest.linking.answering import answers_to
from ls_mbcoref.suggest.linking.labelled_text import NO_CHAIN, LabelledText
from ls_mbcoref.suggest.linking.linker import EVERY_ENTITY, Linker
from ls_mbcoref.suggest.linking.network import Reading

_EPOCHS, _FEWEST_STEPS, _MOST_STEPS = 8, 40, 1200
_RATE = 4e-4
_TRIED_FOR_A_STYLE = 4


class ChainLesson:
    """One document's annotations, read once for any number of linkers of a kind."""

    def __init__(self, reading: Reading, annotations: Sequence[Annotation]) -> None:
        self.reading, self.document, self.annotations = reading, reading.words.document, annotations
        self.examples = [self._example(each) for each in annotations]

    def suggested(self, linker: Linker) -> Iterator[Annotation]:
        for condition in sorted({each.condition for each in self.annotations}):
            yield Annotation("", tuple(answers_to(linker, self.reading, condition)), condition)

    def add_chains(self, suggested: Annotation, *scorers: Scorer) -> None:
        """Singletons count, since annotators have to mark them too."""
        response = list(mentions_by_entity(self.document, suggested.answers).values())
        for annotation in (each for each in self.annotations if each.condition == "full"):
            for scorer in scorers:
                scorer.add(list(mentions_by_entity(self.document, annotation.answers).values()), response)

    def _example(self, annotation: Annotation) -> LabelledText:
        document, style = self.document, self.document.language or "en"
        if annotation.condition == "full":
            by_entity = mentions_by_entity(document, annotation.answers).values()
            chains = {span: number for number, spans in enumerate(by_entity) for span in spans}
            groups = [each.mention for each in annotation.answers if each.antecedents and each.mention not in chains]
            chains |= {span: len(by_entity) + number for number, span in enumerate(groups)}
            return LabelledText.of(self.reading, style, chains, None, document.mention_heads)
        answers = in_condition(document, annotation, "grounded").answers
        places = _places(document, {entity for each in answers for entity in each.antecedents})
        chains = {span: number for number, spans in enumerate(places.values()) for span in spans}
        numbers = {entity: number for number, entity in enumerate(places)}
        chains |= {each.mention: numbers[each.antecedents[0]] if each.antecedents else NO_CHAIN for each in answers}
        return replace(
            LabelledText.of(self.reading, style, chains, [each.mention for each in answers]), is_complete=False
        )


def _places(document: Document, entities: set[Antecedent]) -> dict[Antecedent, list[Span]]:
    """Find where the text names each entity, listed or typed."""
    typed = sorted((each for each in entities if not isinstance(each, ListedEntity)), key=document.name_of)
    listed = (*document.entities, *(Entity(document.name_of(each)) for each in typed))
    keys = [*map(ListedEntity, range(len(document.entities))), *typed]
    return dict(zip(keys, occurrences(replace(document, entities=listed, annotations=())), strict=True))


def adapted(linker: Linker, lessons: Sequence[ChainLesson]) -> Linker:
    require_extra("neural", "torch")
    from ls_mbcoref.suggest.linking.learning import LearningRates, trained, with_forms

    by_style = defaultdict(list)
    for lesson in lessons:
        by_style[lesson.document.language or "en"].append(lesson)
    for style, its_lessons in by_style.items():
        linker = _with_style(linker, style, its_lessons)
    examples, random = [each for lesson in lessons for each in lesson.examples], np.random.default_rng(0)
    count = min(max(_EPOCHS * len(examples), _FEWEST_STEPS), _MOST_STEPS)
    order = np.concatenate([random.permutation(len(examples)) for _ in range(count // len(examples) + 1)])[:count]
    linker = with_forms(linker, (each.examples for each in lessons), fewest=min(3, len(lessons)))
    linker = trained(linker, [examples[at] for at in order], LearningRates(_RATE, decay=0))
    return replace(linker, seen=linker.seen.union(*(fingerprints(each.document) for each in lessons)))


def _with_style(linker: Linker, style: str, lessons: Sequence[ChainLesson]) -> Linker:
    """Begin from the guidelines that are nearest to the annotators'. Full work then says which things are marked."""
    full = [each for each in lessons if any(annotation.condition == "full" for annotation in each.annotations)]
    styles = tuple(dict.fromkeys((*linker.styles, style)))

    def imitating(other: str) -> Linker:
        rows = [linker.styles.index(other if each == style else each) for each in styles]
        weights = {**linker.weights, "styles": linker.weights["styles"][rows]}
        return replace(
            linker, weights=weights, styles=styles, incomplete=linker.incomplete - ({style} if full else set())
        )

    def fit(candidate: Linker) -> float:
        scorer = Scorer()
        for lesson in full[:_TRIED_FOR_A_STYLE]:
            lesson.add_chains(next(lesson.suggested(candidate)), scorer)
        return scorer.scores()["average"].f1

    candidates = [imitating(each) for each in dict.fromkeys((linker.style_for(style), EVERY_ENTITY))]
    return max(candidates, key=fit) if full and len(candidates) > 1 else candidates[0]
