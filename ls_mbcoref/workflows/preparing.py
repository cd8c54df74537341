"""Giving texts their entities, and cutting the long ones into parts."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import Report, WrongUsage
from ls_mbcoref.text.entities.enrich import enrich, fill_entities
from ls_mbcoref.text.entities.ner import ModelNames
from ls_mbcoref.text.splitting import split
from ls_mbcoref.workflows.keywords import TextKeywords


class Preparer:
    def __init__(self, keywords: TextKeywords, encoding: str | None = None) -> None:
        if keywords.get("no_split") and keywords.get("part_size"):
            raise WrongUsage("Give --part-size or --no-split, not both.")
        if keywords.get("no_extract") and (keywords.get("enrich") or keywords.get("ner")):
            raise WrongUsage("--no-extract leaves --enrich and --ner nothing to do; drop one of them.")
        self._keywords = keywords
        self._gazetteer = None
        if gazetteer := keywords.get("gazetteer"):
            from ls_mbcoref.formats.tables.gazetteer_reader import read_gazetteer

            self._gazetteer = read_gazetteer(Path(gazetteer), encoding)
        self._names = ModelNames(model) if (model := keywords.get("ner")) else None

    def find_entities(self, document: Document) -> Document:
        document = self._gazetteer.apply(document) if self._gazetteer else document
        return document if self._keywords.get("no_extract") else fill_entities(document, self._names)

    def prepare(self, documents: Iterable[Document], report: Report, *, for_tasks: bool) -> Iterator[Document]:
        """Tasks get entities and are split unless an option says no. Other documents change only where one asks."""
        part_size = self._keywords.get("part_size")
        splits = part_size or (for_tasks and not self._keywords.get("no_split"))
        for document in documents:
            if _lacks_entities(document) and not document.annotations and (for_tasks or self._names):
                document = self.find_entities(document)
            elif self._gazetteer:
                document = self._gazetteer.apply(document)
            for part in split(document, part_size) if splits else [document]:
                yield enrich(part, self._names) if self._keywords.get("enrich") else part


def _lacks_entities(document: Document) -> bool:
    """QuAC scrubbed its links, so unless they were recovered a dialogue lists only its title."""
    return not document.entities or (document.provenance.source == "quac" and len(document.entities) == 1)
