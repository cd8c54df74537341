"""Giving texts their entities, and cutting the long ones into parts."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ls_mbcoref.extract.entities.enrich import enrich
from ls_mbcoref.extract.entities.entity_finder import EntityFinder
from ls_mbcoref.extract.entities.gazetteer import Gazetteer
from ls_mbcoref.extract.entities.ner import ModelNames
from ls_mbcoref.extract.mentions import MentionFinder, ShippedPronouns
from ls_mbcoref.labelstudio.tasks.interfaces.full import Full, has_only_pronouns
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import WrongUsage
from ls_mbcoref.text.languages import SHIPPED
from ls_mbcoref.workflows.keywords import ReadKeywords, TextKeywords
from ls_mbcoref.works.cuts import FULL_PARTS, PRONOUN_PARTS
from ls_mbcoref.works.split import Kept, split


def entity_finder(keywords: TextKeywords, encoding: str | None) -> EntityFinder:
    if keywords.get("no_extract") and (keywords.get("enrich") or keywords.get("ner")):
        raise WrongUsage("--no-extract leaves --enrich and --ner nothing to do; drop one of them.")
    lists = [_read_list(cast, encoding).as_cast()] if (cast := keywords.get("cast")) else []
    lists += [_read_list(gazetteer, encoding)] if (gazetteer := keywords.get("gazetteer")) else []
    names = ModelNames(model) if (model := keywords.get("ner")) else None
    return EntityFinder(tuple(lists), names, extracts=not keywords.get("no_extract"))


class Preparer:
    def __init__(
        self, keywords: ReadKeywords, entities: EntityFinder, mentions: MentionFinder, *, is_full: bool
    ) -> None:
        if keywords.get("no_split") and keywords.get("part_size"):
            raise WrongUsage("Give --part-size or --no-split, not both.")
        self._keywords, self._entities, self._mentions, self._is_full = keywords, entities, mentions, is_full
        self._uses_linker = False
        self.sizes = FULL_PARTS if is_full else PRONOUN_PARTS

    def with_linker(self) -> "Preparer":
        changed = copy(self)
        changed._uses_linker = True
        return changed

    def prepare(self, documents: Iterable[Document], *, for_tasks: bool) -> Iterator[Document]:
        """Tasks get entities and are split unless an option says no. Other documents change only where one asks."""
        for document in documents:
            yield from self.parts(self.with_entities(document, for_tasks=for_tasks), for_tasks=for_tasks)

    def with_entities(self, document: Document, *, for_tasks: bool = True) -> Document:
        if _lacks_entities(document) and not document.annotations and (for_tasks or self._entities.names):
            document = self._entities.with_entities(document)
        else:
            document = self._entities.with_listed(document)
        return self.marked(document) if for_tasks else document

    def marked(self, document: Document) -> Document:
        document = self._with_all_mentions(document)
        return self._marked_by_linker(document) if self._uses_linker and document.language else document

    def _with_all_mentions(self, document: Document) -> Document:
        """For the full task, mark anew a document that has only pronouns. Those that were chosen or answered stay."""
        if not self._is_full or not has_only_pronouns(document):
            return document
        chosen = () if document.mentions == ShippedPronouns().find(document) else document.mentions
        answered = (mention for annotation in document.annotations for mention in annotation.by_mention)
        return replace(document, mentions=tuple(sorted({*chosen, *answered, *self._mentions.find(document)})))

    def _marked_by_linker(self, document: Document) -> Document:
        """What the source or the user gave stays."""
        from ls_mbcoref.suggest import marking

        if document.annotations or not document.text.strip():
            return document
        if self._keywords.get("mentions") is None and document.mentions == self._mentions.find(document):
            if self._is_full:
                document = replace(document, mentions=marking.found_mentions(document))
            elif document.language not in SHIPPED:
                document = replace(document, mentions=marking.found_pronouns(document))
        # Only extraction gives an entity its salience.
        was_extracted = any(each.salience for each in document.entities) or all(
            each.pinned for each in document.entities
        )
        if self._is_full or not (was_extracted and self._entities.extracts):
            return document
        return marking.with_referents(document)

    def parts(self, document: Document, kept: Kept | None = None, *, for_tasks: bool = True) -> list[Document]:
        part_size = self._keywords.get("part_size")
        stays_whole = self._keywords.get("no_split") or (self._is_full and _is_corpus_that_fits(document))
        splits = part_size or kept or (for_tasks and not stays_whole)
        parts = split(document, part_size, kept, self.sizes) if splits else [document]
        return [self._enriched(part) for part in parts] if self._keywords.get("enrich") else parts

    def _enriched(self, part: Document) -> Document:
        """What is added to several parts under one name is one entity."""
        enriched, work = enrich(part, self._entities.names), part.provenance.parent_id
        added = (replace(each, id=f"{work}#+{each.name.lower()}") for each in enriched.entities[len(part.entities) :])
        return replace(part, entities=(*part.entities, *added)) if work else enriched


def _read_list(path: str | PathLike[str], encoding: str | None) -> Gazetteer:
    from ls_mbcoref.formats.tables.gazetteer_reader import read_gazetteer

    return read_gazetteer(Path(path), encoding)


def _is_corpus_that_fits(document: Document) -> bool:
    """Its chains are there to be corrected, which is done best with all of each in view."""
    return any(each.condition == "full" for each in document.annotations) and not Full.excess(document)


def _lacks_entities(document: Document) -> bool:
    """QuAC scrubbed its links, so unless they were recovered a dialogue lists only its title."""
    return not document.entities or (document.provenance.source == "quac" and len(document.entities) == 1)
