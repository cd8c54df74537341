"""How a full annotation says that a chain goes on from an earlier part of its work.

An added entity's name holds only within one annotation, so "the ferry" in two parts is two entities. "the ferry
(continued)" is the one that an earlier part called "the ferry". A name survives every format and every interface.
"""

from ls_mbcoref.model.document import AddedEntity, Antecedent

_MARK = " (continued)"


def is_continued(entity: Antecedent) -> bool:
    return isinstance(entity, AddedEntity) and entity.name.endswith(_MARK)


def first_name(entity: AddedEntity) -> str:
    """The name under which the chain began."""
    return entity.name.removesuffix(_MARK)


def continued(entity: AddedEntity) -> AddedEntity:
    return AddedEntity(first_name(entity) + _MARK)
