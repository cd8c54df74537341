"""How a full annotation says that a chain goes on from an earlier part of its work.

An added entity's name holds only within one annotation, so "the ferry" in two parts is two entities. "the ferry
(continued)" is the one that an earlier part called "the ferry". A name survives every format and every interface.
"""

from collections import Counter

from ls_mbcoref.model.document import AddedEntity, Annotation, Antecedent, Span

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
