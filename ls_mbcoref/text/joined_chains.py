"""One full annotation's entities from those of its pieces, in which a name holds only for its own part."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ls_mbcoref.model.continuing import first_name, is_continued, lone_entities
from ls_mbcoref.model.document import AddedEntity, Annotation, Answer, Antecedent, Document, ListedEntity
from ls_mbcoref.model.grouping import EntityNamer


def joined_chains(
    work: Document, pieces: Iterable[Annotation], on_loose_end: Callable[[str], None]
) -> Iterator[Answer]:
    """The pieces are in text order, and already have the offsets and the entity list of `work`.

    A continued entity is the latest one of its name, and a lone mention's only if no chain had that name.
    """
    namer = EntityNamer(work)
    chains: dict[str, Antecedent] = {}
    others: dict[str, Antecedent] = {}
    for piece in pieces:
        own = dict.fromkeys(entity for answer in piece.answers for entity in answer.antecedents)
        joined: dict[Antecedent, Antecedent] = {}
        for entity in (each for each in own if isinstance(each, AddedEntity)):
            name = first_name(entity)
            earlier = (chains.get(name) or others.get(name)) if is_continued(entity) else None
            joined[entity] = earlier or namer.kept(entity)
            if is_continued(entity) and not earlier:
                on_loose_end(name)
        alone = lone_entities(piece)
        for entity in sorted(own, key=is_continued, reverse=True):  # A new chain takes the name from an old one.
            name = first_name(entity) if isinstance(entity, AddedEntity) else work.name_of(entity)
            (others if entity in alone else chains)[name] = joined.get(entity, entity)
            if isinstance(entity, ListedEntity):  # An entity table may have renamed it.
                others |= dict.fromkeys(work.entities[entity.index].aliases, entity)
        for answer in piece.answers:
            yield replace(answer, antecedents=tuple(dict.fromkeys(joined.get(e, e) for e in answer.antecedents)))
