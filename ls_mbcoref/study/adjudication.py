"""Adjudication: which documents annotators disagree on, and bringing a reviewer's decisions back to them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ls_mbcoref.model.document import ADJUDICATED, Annotation, Document
from ls_mbcoref.study.merging import agreed_answers


def disputed(documents: Iterable[Document]) -> Iterator[Document]:
    for document in documents:
        is_open = not any(ADJUDICATED in annotation.flags for annotation in document.annotations)
        if is_open and len(document.annotations) > 1 and len(agreed_answers(document)) < len(document.mentions):
            yield document


def combined(documents: Iterable[Document], reviews: Iterable[Document] = ()) -> list[Document]:
    """Copies of a document as one, with all their distinct annotations and the decisions of `reviews`.

    A review's own copies of the annotations are passed over, since work may have been set aside after it was made.
    """
    found: dict[tuple[object, ...], Document] = {}

    def add(document: Document, annotations: Iterable[Annotation]) -> None:
        earlier = found[_identity(document)]
        added = [each for each in annotations if each not in earlier.annotations]
        found[_identity(document)] = replace(earlier, annotations=(*earlier.annotations, *added))

    for document in documents:
        if found.setdefault(_identity(document), document) is not document:
            add(document, document.annotations)
    for review in reviews:
        if _identity(review) in found:
            add(review, (each for each in review.annotations if ADJUDICATED in each.flags))
    return list(found.values())


def _identity(document: Document) -> tuple[object, ...]:
    return document.id, document.text, document.entities, document.mentions
