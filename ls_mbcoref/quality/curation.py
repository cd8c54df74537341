"""An admin's decisions on entities, applied to documents as they are read. What annotators stored never changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ls_mbcoref.measures.answer_match import normalise
from ls_mbcoref.model.answers import entity_list
from ls_mbcoref.model.chains import entities_in, first_mentions, relinked, singletons
from ls_mbcoref.model.document import (
    AddedEntity,
    Annotation,
    Antecedent,
    Document,
    Entity,
    ListedEntity,
    Span,
    TextSpan,
    content_id,
)
from ls_mbcoref.model.names import canonical_name
from ls_mbcoref.model.upgrade import unnumbered
from ls_mbcoref.problems import MbcorefError, Problem, Report


@dataclass
class EntityRow:
    """One entity of one work, as a row of the entity table. The admin fills in `merge_into` and the `new_` fields."""

    document: str
    key: str
    """It depends only on the work and the entity, so it is the same each time that the table is made."""
    kind: str = "listed"
    name: str = ""
    kb_id: str = ""
    uses: int = 0
    merge_into: str = ""
    new_name: str = ""
    new_kb_id: str = ""
    new_type: str = ""
    proposed_merge: str = ""
    proposal_reason: str = ""
    proposed_kb_id: str = ""
    wikidata_candidates: str = ""
    annotators: str = ""
    example: str = ""

    @property
    def is_decided(self) -> bool:
        return bool(self.merge_into or self.new_name or self.new_kb_id or self.new_type)


class ListedKeys(NamedTuple):
    by_name: str
    by_id: str
    """A table uses this one only for namesakes, since it changes with the order of the list."""


def work_id(document: Document) -> str:
    return document.provenance.parent_id or document.id


def listed_keys(document: Document, index: int) -> ListedKeys:
    entity = document.entities[index]
    named = work_id(document), "listed", entity.name, entity.kb_id or ""
    return ListedKeys(_key(*named), _key(*named, document.entity_id(index)))


def table_entries(
    document: Document, annotation: Annotation, rows: Mapping[str, list[EntityRow]] | None = None
) -> dict[Antecedent, ListedEntity | str]:
    """For each entity that an annotation uses, its entry in the list, or else the key of its row.

    A name that was typed though the list has it stands for that entry. An entity that has an id is known by the place
    where its chain begins, so that annotators who begin it alike share a row, and a singleton has none. `rows` are
    the decided ones of a table, by their names without numbers.
    """
    entries: dict[Antecedent, ListedEntity | str] = {}
    lone, firsts = singletons(annotation), first_mentions(annotation)
    for each in entities_in(annotation):
        if isinstance(each, ListedEntity):
            entries[each] = each
        elif each in lone:
            continue
        elif annotation.condition == "full" or not each.is_typed:
            if not each.earlier:
                decided, first = (rows or {}).get(each.name, ()), firsts[each]
                keys = (row.key for row in decided if row.key == _chain_key(document, row.name, first))
                entries[each] = next(keys, _chain_key(document, each.name, first))
        elif (index := entity_list(document).named(each.name)) is not None:
            entries[each] = ListedEntity(index)
        else:
            old, new = _typed_keys(work_id(document), each.name)
            entries[each] = old if any(row.key == old for row in (rows or {}).get(each.name, ())) else new
    return entries


def renamed_key(key: str, old: str, new: str, work: str, documents: Iterable[Document]) -> str | None:
    """The key that an added entity's row has once the entity is renamed, if `documents` hold the entity."""
    if key in _typed_keys(work, old):
        return _typed_keys(work, new)[-1]
    annotations = ((part, each) for part in documents if work_id(part) == work for each in part.annotations)
    places = ((part, answer.mention) for part, each in annotations for answer in each.answers)
    return next((_chain_key(part, new, first) for part, first in places if _chain_key(part, old, first) == key), None)


def _typed_keys(work: str, name: str) -> list[str]:
    """The first is that of release 02d6856's tables, which went by the paper's lenient names."""
    return [_key(work, "added", form(name)) for form in (normalise, canonical_name)]


def _chain_key(document: Document, name: str, first: Span) -> str:
    return _key(document.id, "chain", name, str(first.start))


class Curator:
    """Merged entities become one entry of the list, as does an added entity on which anything was decided."""

    def __init__(self, rows: Mapping[str, EntityRow], where: Mapping[str, str], report: Report) -> None:
        """Both mappings are by key, and `where` gives a row's place in its file. Every `merge_into` is a key."""
        self._rows, self._where, self._report = rows, where, report
        self._met: set[str] = set()
        self._roots = {key: self._root(key) for key, row in rows.items() if row.is_decided}
        self._merged = {key for each in self._roots.items() if each[0] != each[1] for key in each}
        self._roots |= {root: root for root in self._roots.values()}
        self._decided: dict[str, list[EntityRow]] = defaultdict(list)
        for key in self._roots:
            for name in {rows[key].name, unnumbered(rows[key].name)}:
                self._decided[name].append(rows[key])
        self._new: dict[tuple[str, str], str] = {}
        for key, root in self._roots.items():
            for column in ("new_name", "new_kb_id", "new_type"):
                value = getattr(rows[key], column)
                if value and self._new.setdefault((root, column), value) != value:
                    other = self._new[root, column]
                    raise MbcorefError(f"{where[key]}: is merged with a row whose {column} is {other!r}; keep only one")

    def __call__(self, document: Document) -> Document:
        groups: dict[str | int, list[tuple[str, Entity, ListedEntity | str]]] = {}
        for index, entity in enumerate(document.entities):
            by_name, by_id = listed_keys(document, index)
            key = self._meet(by_id if by_id in self._rows else by_name, entity)
            groups.setdefault(self._roots.get(key, index), []).append((key, entity, ListedEntity(index)))
        entries = [table_entries(document, annotation, self._decided) for annotation in document.annotations]
        for added, entry in dict.fromkeys(item for each in entries for item in each.items()):
            if isinstance(entry, str):
                key = self._meet(entry, entity := Entity(document.name_of(added)))
                if key in self._roots:
                    groups.setdefault(self._roots[key], []).append((key, entity, key))
        if all(isinstance(root, int) for root in groups):
            return document
        moved = {old: ListedEntity(index) for index, group in enumerate(groups.values()) for _, _, old in group}

        listed = tuple(
            group[0][1] if isinstance(root, int) else self._entity(root, [each[:2] for each in group])
            for root, group in groups.items()
        )
        curated = replace(document, entities=listed, annotations=())

        def on_the_list(annotation: Annotation, own: Mapping[Antecedent, ListedEntity | str]) -> Annotation:
            """Other parts may go on with an entity under the id that it had, so what it became is noted."""
            heirs = {old: moved[entry] for old, entry in own.items() if entry in moved}
            successors = [
                (document.id_of(old), AddedEntity(curated.name_of(heir), curated.id_of(heir)))
                for old, heir in heirs.items()
                if document.provenance.parent_id and not isinstance(old, TextSpan)
            ]
            changed = (each for each in successors if each[0] != each[1].id)
            return replace(relinked(annotation, heirs), successors=(*annotation.successors, *changed))

        ids = {document.id_of(old): curated.id_of(heir) for old, heir in moved.items() if isinstance(old, ListedEntity)}
        return replace(
            curated,
            annotations=tuple(map(on_the_list, document.annotations, entries)),
            established=tuple(dict.fromkeys(ids.get(id, id) for id in document.established)),
        )

    def applied(self, documents: Iterable[Document]) -> Iterator[Document]:
        yield from map(self, documents)
        self.report_unused()

    def remaining_rows(self) -> list[EntityRow]:
        """Those that were decided on or merged into, and are not merged away."""
        return [self._rows[key] for key, root in self._roots.items() if key == root]

    def report_unused(self) -> None:
        for key, row in self._rows.items():
            if row.is_decided and key not in self._met:
                message = f"no document that was read has the entity {row.name[:80]!r}; not applied"
                self._report(Problem("unused-row", self._where[key], message))

    def _root(self, key: str) -> str:
        passed = {key}
        while (target := self._rows[key].merge_into) and target != key:
            if target in passed:
                message = "its merges go round in a circle; empty merge_into in the row that should remain"
                raise MbcorefError(f"{self._where[key]}: {message}")
            passed.add(key := target)
        return key

    def _meet(self, key: str, entity: Entity) -> str:
        """A spreadsheet may turn a name into a date or a number, so a changed `name` cannot be taken for a decision."""
        if key in self._rows and key not in self._met:
            self._met.add(key)
            for column, own in (("name", entity.name), ("kb_id", entity.kb_id or "")):
                cell = getattr(self._rows[key], column)
                if (
                    cell
                    and canonical_name(unnumbered(cell)) != canonical_name(unnumbered(own))
                    and (not own or any(map(str.isalpha, own)))
                ):
                    message = (
                        f"{column} was {own[:80]!r} and is not read; to change it, write {cell[:80]!r} in new_{column}"
                    )
                    self._report(Problem("edited-cell", self._where[key], message))
        return key

    def _entity(self, root: str, members: list[tuple[str, Entity]]) -> Entity:
        """The entity that remains may be of another part or document, and is then known only from its row."""
        row, entities = self._rows[root], [entity for _, entity in members]
        absent = replace(entities[0], name=row.name or entities[0].name, kb_id=row.kb_id or None)
        kept = next((entity for key, entity in members if key == root), absent)
        name = self._new.get((root, "new_name"), kept.name)
        ids = (self._new.get((root, "new_kb_id")), kept.kb_id, *(entity.kb_id for entity in entities))
        types = (self._new.get((root, "new_type")), kept.type, *(entity.type for entity in entities))
        names = dict.fromkeys(each for entity in entities for each in (entity.name, *entity.aliases))
        return replace(
            kept,
            name=name,
            kb_id=next(filter(None, ids), None),
            type=next(filter(None, types), None),
            aliases=tuple(each for each in names if each != name),
            anchors=tuple(sorted({anchor for entity in entities for anchor in entity.anchors})),
            id=root if root in self._merged or row.kind == "added" else kept.id,  # The parts of a work join by it.
        )


def _key(*parts: str) -> str:
    """The prefix keeps a spreadsheet from reading it as a number."""
    return f"e-{content_id(*parts)[:12]}"
