"""Suggestions are stored before anyone has begun a work, so they know nothing of what its annotator made since."""

from collections import defaultdict
from collections.abc import Sequence

from ls_mbcoref.extract.mentions import pronoun_class
from ls_mbcoref.labelstudio.tasks.interfaces.base import ResultItem, labels_of, meta_of, regions
from ls_mbcoref.labelstudio.tasks.interfaces.entity_labels import entity_label, labelled_entity
from ls_mbcoref.labelstudio.tasks.interfaces.full_labels import ALONE
from ls_mbcoref.model.document import AddedEntity, Document
from ls_mbcoref.text.tokens import name_key
from ls_mbcoref.works.memory import Remembered

_INDEFINITE = frozenset(
    {"a", "an", "un", "une", "una", "uno", "um", "uma", "een", "ein", "eine", "einen", "einem", "einer"}
)
_OF_ITS_ENTITY = ("name", "id", "shared")


def with_earlier_entities(
    document: Document, opening: list[ResultItem], memory: Sequence[Remembered]
) -> list[ResultItem]:
    """Where the full task's model begins "the miller", suggest the earlier "a miller", if there is just one."""
    earlier = defaultdict(set)
    for each in memory:
        if not each.heir and pronoun_class(each.name, document.language) == "other":
            key = name_key(each.name)
            earlier[key[1:] if _INDEFINITE.intersection(key[:1]) else key].add(each.entity_in(document))

    def label_for(name: str) -> str | None:
        key = name_key(name)
        found = () if _INDEFINITE.intersection(key[:1]) else earlier.get(key) or earlier[key[1:]]
        return entity_label(*found) if len(found) == 1 else None

    names = {item["id"]: meta_of(item).get("name") for item in regions(opening) if "suggested" in meta_of(item)}
    heirs = {id: heir for id, name in names.items() if name and (heir := label_for(name))}
    doubted = {id: id for id in heirs}
    for item in regions(opening, "hint"):
        for label in labels_of(item):
            entity = labelled_entity(document, label)
            if isinstance(entity, AddedEntity) and not entity.earlier and (heir := label_for(entity.name)):
                heirs[label] = heir
                doubted.setdefault(label, item["id"])

    def changed(item: ResultItem) -> ResultItem:
        if item.get("from_name") == "hint":
            labels = [heirs.get(item["id"] if label == ALONE else label, label) for label in labels_of(item)]
            return {**item, "value": {**item["value"], "labels": labels}}
        if item.get("id") not in doubted.values():
            return item
        meta = {name: value for name, value in meta_of(item).items() if name not in _OF_ITS_ENTITY}
        return {**item, "meta": {**meta, "doubtful": True}}

    return list(map(changed, opening)) if heirs else opening
