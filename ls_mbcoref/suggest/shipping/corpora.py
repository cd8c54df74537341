"""The public corpora, as documents: the paper's, GUM and GAP."""

import csv
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from ls_mbcoref.chains.chain import ChainedDocument
from ls_mbcoref.formats import read_documents
from ls_mbcoref.formats.conll.corefud_reader import read_aligned
from ls_mbcoref.model.document import Annotation, Answer, Document, Entity, ListedEntity, Span
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.suggest.folds import group_of

_QUIET = ReadOptions(report=lambda problem: None)
_GUM_HELD_OUT = 5
"""Every fifth document, in order of name, is kept for testing."""


@dataclass(frozen=True)
class GumDocument:
    path: Path
    chained: ChainedDocument
    document: Document
    """Its entities keep their anchors, which are the gold chains."""

    @property
    def unanchored(self) -> Document:
        return replace(self.document, entities=tuple(replace(each, anchors=()) for each in self.document.entities))


class Corpora:
    """Whatever is for training shares no title with the paper's corpus, so it may be used in every fold."""

    def __init__(self, folder: Path) -> None:
        if not all((folder / name).is_dir() for name in ("released", "gum", "gap")):
            raise MbcorefError(f"{folder}: should hold the folders released, gum and gap; see docs/suggester.md")
        self._folder = folder
        self.released = {
            name: list(read_documents(folder / "released" / f"{name}.json", _QUIET, "released"))
            for name in ("wiki-grounded", "quac-grounded", "wiki-span", "quac-span")
        }
        self._taken = {group_of(document) for documents in self.released.values() for document in documents}

    @property
    def gum_test(self) -> list[GumDocument]:
        return self._gum[::_GUM_HELD_OUT]

    @property
    def gum_training(self) -> list[GumDocument]:
        rest = [each for number, each in enumerate(self._gum) if number % _GUM_HELD_OUT]
        return [each for each in rest if group_of(each.document) not in self._taken]

    @cached_property
    def gap_test(self) -> list[Document]:
        return [document for _, document in self._gap("validation")]

    @cached_property
    def gap_training(self) -> list[Document]:
        taken = self._taken | {page for page, _ in self._gap("validation")}
        return [document for page, document in self._gap("development") if page not in taken]

    @cached_property
    def _gum(self) -> list[GumDocument]:
        return [
            GumDocument(path, *next(read_aligned(path, _QUIET)))
            for path in sorted((self._folder / "gum").glob("*.conllu"))
        ]

    def _gap(self, part: str) -> list[tuple[str, Document]]:
        with (self._folder / "gap" / f"gap-{part}.tsv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        pages = (unquote(row["URL"].rpartition("/wiki/")[2]).replace("_", " ") for row in rows)
        return [(group_of(Document("", "", page)), _gap_document(row)) for page, row in zip(pages, rows, strict=True)]


def _gap_document(row: dict[str, str]) -> Document:
    """A snippet gets no title, as in GAP's snippet-context task. Where neither name is right it has no answer."""

    def span(column: str) -> Span:
        return Span(int(row[f"{column}-offset"]), int(row[f"{column}-offset"]) + len(row[column]))

    right = [ListedEntity(index) for index, column in enumerate("AB") if row[f"{column}-coref"] == "TRUE"]
    return Document(
        row["ID"],
        row["Text"],
        entities=tuple(Entity(row[column], anchors=(span(column),)) for column in "AB"),
        mentions=(span("Pronoun"),),
        annotations=(Annotation("gap", tuple(Answer(span("Pronoun"), (each,)) for each in right[:1])),),
    )
