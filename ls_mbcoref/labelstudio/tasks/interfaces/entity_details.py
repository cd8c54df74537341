"""What a task says about an entity beside its name, so that an annotator can tell namesakes apart."""

import re
from typing import Any

from ls_mbcoref.model.document import Entity
from ls_mbcoref.text.entities.aliases import personal_name, short_forms


def entity_details(entity: Entity) -> dict[str, Any]:
    """Return the keys for the entity's label. Label Studio shows `hint` on hover, and the page script reads `about`."""
    person = personal_name(entity.name)
    about = {
        "name": entity.name,
        "type": entity.type,
        "description": entity.description,
        "id": entity.kb_id,
        "url": _address(entity.kb_id or ""),
        "aliases": list(entity.aliases),
        "short": sorted({*short_forms(entity.name), *person[:1], *person[-1:]} - {entity.name}),
        "anchors": [list(anchor) for anchor in entity.anchors],
    }
    hint = " · ".join(filter(None, (entity.type, entity.description, entity.kb_id)))
    return {"about": {key: value for key, value in about.items() if value}, **({"hint": hint} if hint else {})}


def _address(kb_id: str) -> str | None:
    if re.fullmatch(r"Q\d+", kb_id):
        return f"https://www.wikidata.org/wiki/{kb_id}"
    return kb_id if re.match(r"https?://", kb_id) else None
