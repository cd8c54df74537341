"""The public corpora, as documents: the paper's, GUM, LitBank and GAP."""

import csv
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from ls_mbcoref.chains.chain import ChainedDocument
from ls_mbcoref.chains.convert.to_annotations import as_document
from ls_mbcoref.formats import read_documents
from ls_mbcoref.formats.conll.corefud_reader import read_treebanks
from ls_mbcoref.formats.conll.word_tags import word_tags
from ls_mbcoref.model.document import Annotation, Answer, Document, Entity, ListedEntity, Span
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest.folds import group_of
from training.plain_texts import QUIET, PlainText, read_plain

FOLDS = 5
"""The files of a folder are dealt to so many folds in order of name. The shipped weights never learn from fold 0."""


@dataclass(frozen=True)
class GumDocument:
    path: Path
    chained: ChainedDocument
    document: Document
    """Its entities keep their anchors, which are the gold chains."""

    @classmethod
    def read(cls, path: Path) -> "GumDocument":
        """Both readings have the same offsets, and so no speakers, whose labels would move the words."""
        chained, treebank, *_ = next(read_treebanks(path, QUIET.report, None))
        bare = replace(chained, speeches=())
        return cls(path, chained, as_document(bare, path, QUIET.mentions, word_tags(treebank.words), QUIET.report))

    @property
    def unanchored(self) -> Document:
        return replace(self.document, entities=tuple(replace(each, anchors=()) for each in self.document.entities))


class Corpora:
    """Whatever is for training shares no title with the paper's corpus, so it may be used in every fold."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def folder(self, name: str) -> Path:
        if not (self._folder / name).is_dir():
            raise MbcorefError(f"{self._folder}: should hold the folder {name}; see docs/architecture.md")
        return self._folder / name

    @cached_property
    def released(self) -> dict[str, list[Document]]:
        return {
            name: list(read_documents(self.folder("released") / f"{name}.json", QUIET, "released"))
            for name in ("wiki-grounded", "quac-grounded", "wiki-span", "quac-span")
        }

    def plain(self, folds: Container[int] = range(FOLDS)) -> list[PlainText]:
        """Read LitBank and GUM as users' texts. Each file is from a work of its own."""
        folders = (("litbank-more/coref", "*.conll"), ("gum", "*.conllu"), ("gum-more", "*.conllu"))
        return [
            read_plain(path, number % FOLDS)
            for folder, pattern in folders
            for number, path in enumerate(sorted(self.folder(folder).glob(pattern)))
            if number % FOLDS in folds
        ]

    def plain_training(self, held_out: int = 0) -> list[PlainText]:
        texts = self.plain(set(range(FOLDS)) - {held_out})
        return [each for each in texts if group_of(Document("", "", each.title)) not in self._taken]

    @cached_property
    def _taken(self) -> set[str]:
        return {group_of(document) for documents in self.released.values() for document in documents}

    @property
    def gum_test(self) -> list[GumDocument]:
        return self._gum[::FOLDS]

    @property
    def gum_training(self) -> list[GumDocument]:
        rest = [each for number, each in enumerate(self._gum) if number % FOLDS]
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
        return [GumDocument.read(path) for path in sorted(self.folder("gum").glob("*.conllu"))]

    def _gap(self, part: str) -> list[tuple[str, Document]]:
        with (self.folder("gap") / f"gap-{part}.tsv").open(encoding="utf-8", newline="") as file:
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
