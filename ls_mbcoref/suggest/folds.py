"""Splitting documents so that nothing about one subject is on both sides."""

from collections import Counter
from collections.abc import Sequence

from ls_mbcoref.model.document import Document, content_id


def group_of(document: Document) -> str:
    """Documents on one subject have one title. An untitled one goes with its parent, or with its own copies."""
    title = " ".join(document.title.casefold().split())
    return content_id(title or document.provenance.parent_id or document.text)


def unit_of(document: Document) -> str:
    """What training holds out together. A part stands alone, since the rest of its work is what is left to annotate."""
    return content_id(document.text) if document.provenance.parent_id else group_of(document)


def fingerprints(document: Document) -> tuple[str, str]:
    """Hash a document's title and its text, so that a model knows it again without storing any of it."""
    return group_of(document), content_id(document.text)


def deal(groups: Sequence[str], folds: int) -> list[int]:
    """Give each item the fold of its group. The folds come out about equal, whatever the order of the items."""
    sizes, fold_of = [0] * folds, {}
    for group, size in sorted(Counter(groups).items(), key=lambda item: (-item[1], item[0])):
        fold_of[group] = sizes.index(min(sizes))
        sizes[fold_of[group]] += size
    return [fold_of[group] for group in groups]
