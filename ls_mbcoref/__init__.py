"""Model-based coreference annotation in Label Studio. These names are the whole public API."""

from ls_mbcoref.api import from_tasks, label_config, links, read, read_project, to_tasks, write
from ls_mbcoref.model.document import (
    AddedEntity,
    Annotation,
    Answer,
    Document,
    Entity,
    ListedEntity,
    Provenance,
    Span,
    TextSpan,
    Turn,
)
from ls_mbcoref.problems import MbcorefError, Problem

__all__ = [
    "AddedEntity",
    "Annotation",
    "Answer",
    "Document",
    "Entity",
    "ListedEntity",
    "MbcorefError",
    "Problem",
    "Provenance",
    "Span",
    "TextSpan",
    "Turn",
    "from_tasks",
    "label_config",
    "links",
    "read",
    "read_project",
    "to_tasks",
    "write",
]
