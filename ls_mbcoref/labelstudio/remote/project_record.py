"""What a project remembers of its settings. A new setting is a new field with a default."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, JsonValue

from ls_mbcoref.model.document import Document
from ls_mbcoref.quality.entity_decisions import EntityDecision

_REMOVED_LINE = re.compile(r"^Removed documents:(.*)$", re.MULTILINE)
_QUOTED = re.compile(r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*"')
_REVIEW_SENTENCE = re.compile(r"Review of ((?:project #\d+|other sources|, )+)\.")


@dataclass(frozen=True)
class Link:
    """The sources of a review, by id, since titles can change. A review of the first release has none."""

    projects: frozenset[int] = frozenset()
    has_others: bool = False
    """It also draws on files, or on another server."""

    def __or__(self, other: "Link") -> "Link":
        return Link(self.projects | other.projects, self.has_others or other.has_others)

    def is_within(self, read: "Link") -> bool:
        """Whether whoever reads these sources sees all the work that the review was made from."""
        return bool(self.projects) and self | read == read


class RememberedImport(BaseModel, frozen=True):
    sources: frozenset[str]
    flags: dict[str, JsonValue]
    """A flag that named a file has that file's `name`, and the `digest` under which its content is stored."""


class AdoptedModel(BaseModel, frozen=True):
    digest: str
    kind: Literal["light", "neural"]
    documents: int
    """It learnt from so many."""


class ProjectRecord(BaseModel, frozen=True, extra="allow"):
    """Fields that a later release wrote are kept."""

    removed: frozenset[str] = frozenset()
    """The ids of the documents, works and parts that imports leave out."""
    review_of: Link = Link()
    entity_decisions: tuple[EntityDecision, ...] = ()
    """Oldest first. Every export applies them."""
    protocol: dict[str, JsonValue] = {}
    """The fields of `Protocol` that were set on a stock server. `protocol_of` serves both kinds."""
    gold: tuple[str, ...] = ()
    """The digests of the stored files that hold a stock server's gold tests, oldest first."""
    imports: tuple[RememberedImport, ...] = ()
    model: AdoptedModel | None = None
    credits: dict[str, dict[str, float]] = {}
    """On a stock server: for each task that was removed, the seconds that each annotator had spent on it."""
    erasing: frozenset[str] = frozenset()
    """A few digits of a digest for each name whose erasure has begun and not ended."""
    last_erasure: str = ""
    """It changes with every erasure, which tells a review that it has read work which is now gone."""

    def with_removed(self, *ids: str) -> "ProjectRecord":
        return self.model_copy(update={"removed": self.removed | {*ids}})

    def without_removed(self, id: str) -> "ProjectRecord":
        return self.model_copy(update={"removed": self.removed - {id}})

    def with_protocol(self, changes: Mapping[str, JsonValue]) -> "ProjectRecord":
        return self.model_copy(update={"protocol": {**self.protocol, **changes}})

    def with_gold(self, digest: str) -> "ProjectRecord":
        return self.model_copy(update={"gold": (*(each for each in self.gold if each != digest), digest)})

    def flags_by_source(self) -> dict[str, dict[str, JsonValue]]:
        return {source: each.flags for each in self.imports for source in sorted(each.sources)}

    def with_imports(self, flags_by_source: Mapping[str, dict[str, JsonValue]]) -> "ProjectRecord":
        alike = {json.dumps(each.flags, sort_keys=True): set[str]() for each in self.imports}
        for source, flags in {**self.flags_by_source(), **flags_by_source}.items():
            alike.setdefault(json.dumps(flags, sort_keys=True), set()).add(source)
        imports = (RememberedImport(sources=frozenset(each), flags=json.loads(flags)) for flags, each in alike.items())
        return self.model_copy(update={"imports": tuple(each for each in imports if each.sources)})

    def with_credits(self, credits: Mapping[str, dict[str, float]]) -> "ProjectRecord":
        return self.model_copy(update={"credits": {**self.credits, **credits}})

    def without_credits_of(self, annotator: str) -> "ProjectRecord":
        credits = {task: {k: v for k, v in each.items() if k != annotator} for task, each in self.credits.items()}
        return self.model_copy(update={"credits": credits})

    def with_erasing(self, marks: set[str], *, ended: bool = False) -> "ProjectRecord":
        return self.model_copy(update={"erasing": self.erasing - marks if ended else self.erasing | marks})

    def with_erasure(self, token: str) -> "ProjectRecord":
        return self.model_copy(update={"last_erasure": token})

    def with_decision(self, decision: EntityDecision) -> "ProjectRecord":
        decisions = tuple(dict.fromkeys((*self.entity_decisions, decision)))
        return self.model_copy(update={"entity_decisions": decisions})

    def without_decision(self, id: str) -> "ProjectRecord":
        decisions = tuple(each for each in self.entity_decisions if each.id != id)
        return self.model_copy(update={"entity_decisions": decisions})

    def with_renamed(self, names: Mapping[str, str], documents: Sequence[Document]) -> "ProjectRecord":
        decisions = tuple(each.renamed(names, documents) for each in self.entity_decisions)
        return self.model_copy(update={"entity_decisions": decisions})

    def with_link(self, link: Link) -> "ProjectRecord":
        return self.model_copy(update={"review_of": self.review_of | link})


def with_described_settings(record: ProjectRecord, description: str) -> ProjectRecord:
    """Release 02d6856 kept them as prose in the project's description."""
    quoted = (each for line in _REMOVED_LINE.findall(description) for each in _QUOTED.findall(line))
    sources = found[1] if (found := _REVIEW_SENTENCE.search(_REMOVED_LINE.sub("", description))) else ""
    link = Link(frozenset(map(int, re.findall(r"\d+", sources))), "other sources" in sources)
    return record.with_removed(*(json.loads(each, strict=False) for each in quoted)).with_link(link)


def without_described_settings(description: str) -> str:
    """What the admin wrote."""
    return _REVIEW_SENTENCE.sub("", _REMOVED_LINE.sub("", description)).strip()
