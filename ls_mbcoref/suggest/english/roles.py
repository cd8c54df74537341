"""The entities of those who speak and listen, whom the text may never name."""

from ls_mbcoref.extract.entities.voices import NARRATOR, speaker_name
from ls_mbcoref.model.document import AddedEntity, Document, ListedEntity
from ls_mbcoref.suggest.english.nodes import Nodes
from ls_mbcoref.text.tokens import name_key

READER = "reader"


def role_entities(document: Document, nodes: Nodes) -> list[ListedEntity | AddedEntity]:
    """Return the entity of each of the first nodes: the narrator, the reader and the speakers."""
    listed: dict[tuple[str, ...], ListedEntity] = {}
    for index, entity in enumerate(document.entities):
        roles = (role for role in (NARRATOR, READER) if entity.type == role or entity.name.lower() == f"the {role}")
        for name in (entity.name, *entity.aliases, *roles):
            listed.setdefault(name_key(name), ListedEntity(index))
    names = [NARRATOR.title(), READER.title(), *map(speaker_name, nodes.voicing.speakers)]
    return [listed.get(name_key(name), AddedEntity(name)) for name in names]
