"""Adjudication: a project of the documents on which annotators disagree."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ls_mbcoref.document import ADJUDICATED, Document
from ls_mbcoref.labelstudio.projects import TITLE_LENGTHS
from ls_mbcoref.labelstudio.tasks import task_key
from ls_mbcoref.measures.merge import agreed_answers

_SUFFIX = " review"


def review_title(title: str) -> str:
    return title[: max(TITLE_LENGTHS) - len(_SUFFIX)] + _SUFFIX


def disputed(documents: Iterable[Document]) -> Iterator[Document]:
    for document in documents:
        is_open = not any(ADJUDICATED in annotation.flags for annotation in document.annotations)
        if is_open and len(document.annotations) > 1 and len(agreed_answers(document)) < len(document.mentions):
            yield document


def combined(documents: Iterable[Document]) -> list[Document]:
    """Copies of a document, such as a project's and its review's, as one with all their distinct annotations."""
    found: dict[tuple[object, ...], Document] = {}
    for document in documents:
        key = (task_key(document), document.entities, document.mentions)
        if earlier := found.get(key):
            added = [each for each in document.annotations if each not in earlier.annotations]
            document = replace(earlier, annotations=(*earlier.annotations, *added))
        found[key] = document
    return list(found.values())
