"""Merges, names and types that were decided one at a time, and the rows of the entity table that they come to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from ls_mbcoref.model.document import Document
from ls_mbcoref.quality.curation import EntityRow, renamed_key


@dataclass(frozen=True)
class KeyedEntity:
    """The cells by which the table knows an entity."""

    document: str
    key: str
    kind: str
    name: str
    kb_id: str = ""


@dataclass(frozen=True)
class EntityDecision:
    id: str
    entity: tuple[KeyedEntity, ...]
    """It has several rows where annotators began its chain differently."""
    into: tuple[KeyedEntity, ...] = ()
    name: str = ""
    type: str = ""

    @property
    def works(self) -> set[str]:
        return {each.document for each in (*self.entity, *self.into)}

    def renamed(self, names: Mapping[str, str], documents: Sequence[Document]) -> "EntityDecision":
        """The same decision, for when added entities of the `documents` get other names."""

        def row(old: KeyedEntity) -> KeyedEntity:
            if old.kind != "added" or old.name not in names:
                return old
            key = renamed_key(old.key, old.name, names[old.name], old.document, documents)
            return replace(old, name=names[old.name], key=key or old.key)

        entity, into = tuple(map(row, self.entity)), tuple(map(row, self.into))
        return replace(self, entity=entity, into=into, name=names.get(self.name, self.name))


def decided_rows(decisions: Iterable[EntityDecision]) -> dict[str, EntityRow]:
    """By key. A later decision wins, and any of them can be left out without making the rest contradict each other."""
    rows: dict[str, EntityRow] = {}

    def remaining(entity: KeyedEntity) -> EntityRow:
        row = rows.setdefault(entity.key, EntityRow(**asdict(entity)))
        while row.merge_into:
            row = rows[row.merge_into]
        return row

    for decision in decisions:
        first, *others = (*decision.into, *decision.entity)
        kept = remaining(first)
        for merged in (row for row in map(remaining, others) if row is not kept):
            kept.new_type = kept.new_type or merged.new_type
            merged.merge_into, merged.new_name, merged.new_type = kept.key, "", ""
        kept.new_name, kept.new_type = decision.name or kept.new_name, decision.type or kept.new_type
    return rows
