"""How a full annotation says that a chain goes on from an earlier part of its work.

An added entity's name holds only within one annotation, so "the ferry" in two parts is two entities. "the ferry
(continued)" is the one that an earlier part called "the ferry". A name survives every format and every interface.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Generic, TypeVar

from ls_mbcoref.model.document import AddedEntity, Annotation, Antecedent, Document, ListedEntity, Span

T = TypeVar("T")
_MARK = " (continued)"


def is_continued(entity: Antecedent) -> bool:
    return isinstance(entity, AddedEntity) and entity.name.endswith(_MARK)


def first_name(entity: AddedEntity) -> str:
    """The name under which the chain began."""
    return entity.name.removesuffix(_MARK)


def continued(entity: AddedEntity) -> AddedEntity:
    return AddedEntity(first_name(entity) + _MARK)


def beginnings(annotation: Annotation) -> dict[AddedEntity, Span]:
    """The first mention of each added entity that would have to be `continued` after a cut."""
    first: dict[AddedEntity, Span] = {}
    for answer in reversed(annotation.answers) if annotation.condition == "full" else ():
        first |= {each: answer.mention for each in answer.antecedents if isinstance(each, AddedEntity)}
    return {entity: mention for entity, mention in first.items() if continued(entity) not in first}


def lone_entities(annotation: Annotation) -> set[AddedEntity]:
    """The added entities of a full annotation that have one mention, here and in the parts before."""
    if annotation.condition != "full":
        return set()
    sizes = Counter(entity for answer in annotation.answers for entity in answer.antecedents)
    return {each for each in sizes if isinstance(each, AddedEntity) and sizes[each] == 1 and not is_continued(each)}


class EarlierChains(Generic[T]):
    """What each continued name stands for, after one annotator's parts so far.

    It is the latest chain of that name. Failing that, it is a lone mention, or a listed entity with that alias.
    """

    def __init__(self) -> None:
        self._chains: dict[str, T] = {}
        self._others: dict[str, T] = {}

    def continued_by(self, entity: Antecedent) -> T | None:
        if not (isinstance(entity, AddedEntity) and is_continued(entity)):
            return None
        return self._chains.get(first_name(entity), self._others.get(first_name(entity)))

    def add(self, document: Document, piece: Annotation, meanings: Mapping[Antecedent, T]) -> None:
        """`meanings` says what the entities of the next piece stand for."""
        lone = lone_entities(piece)
        for entity in sorted(meanings, key=is_continued, reverse=True):  # A new chain takes the name from an old one.
            name = first_name(entity) if isinstance(entity, AddedEntity) else document.name_of(entity)
            (self._others if entity in lone else self._chains)[name] = meanings[entity]
            if isinstance(entity, ListedEntity):  # An entity table may have renamed it.
                self._others |= dict.fromkeys(document.entities[entity.index].aliases, meanings[entity])
