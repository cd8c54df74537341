"""Writing speakers into a text whose turns came as bare offsets, so that annotators see who speaks."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate

from ls_mbcoref.model.document import Annotation, Antecedent, Document, Span, TextSpan, Turn


def with_labels(document: Document) -> Document:
    """Begin a line with "Name: " at each turn, and move every offset to stay on its words."""
    if not document.speeches:
        return document
    text, places = document.text, [speech.span.start for speech in document.speeches]
    labels = [
        ("\n" if place and text[place - 1] != "\n" else "") + f"{speech.speaker}: "
        for place, speech in zip(places, document.speeches, strict=True)
    ]
    stretches = [text[start:end] for start, end in zip([0, *places], [*places, len(text)], strict=True)]
    labelled = "".join(label + stretch for label, stretch in zip(["", *labels], stretches, strict=True))
    added = [0, *accumulate(map(len, labels))]

    def moved(span: Span) -> Span:
        start = span.start + added[bisect_right(places, span.start)]
        return Span(start, max(start, span.end + added[bisect_left(places, span.end)]))

    def moved_antecedent(antecedent: Antecedent) -> Antecedent:
        if not isinstance(antecedent, TextSpan) or not antecedent.span or antecedent.in_title:
            return antecedent
        return TextSpan(labelled[slice(*moved(antecedent.span))], moved(antecedent.span))

    def moved_annotation(annotation: Annotation) -> Annotation:
        answers = (each.moved(moved, map(moved_antecedent, each.antecedents)) for each in annotation.answers)
        return replace(annotation, answers=tuple(answers))

    return replace(
        document,
        text=labelled,
        entities=tuple(replace(entity, anchors=tuple(map(moved, entity.anchors))) for entity in document.entities),
        mentions=tuple(map(moved, document.mentions)),
        turns=tuple(Turn(moved(turn.question), turn.answer and moved(turn.answer)) for turn in document.turns),
        speeches=tuple(replace(speech, span=moved(speech.span)) for speech in document.speeches),
        annotations=tuple(map(moved_annotation, document.annotations)),
    )
