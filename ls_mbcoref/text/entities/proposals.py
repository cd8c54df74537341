"""From names and phrases in a text to the entities that they stand for."""

from dataclasses import dataclass, field

from ls_mbcoref.model.document import Entity, Span
from ls_mbcoref.text import english
from ls_mbcoref.text.entities.aliases import personal_name, short_forms
from ls_mbcoref.text.tokens import name_key

Key = tuple[str, ...]


@dataclass
class EntityProposal:
    name: str
    is_proper: bool
    spans: list[Span] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)

    def entity(self) -> Entity:
        return Entity(self.name, aliases=tuple(self.aliases))

    def absorb(self, other: "EntityProposal") -> None:
        self.spans += other.spans
        self.aliases += [other.name, *other.aliases]


def grouped(text: str, spans: list[Span], *, is_proper: bool) -> list[EntityProposal]:
    """Make one proposal for each spelling, and merge short forms into the names that they shorten."""
    by_key: dict[Key, EntityProposal] = {}
    for span in spans:
        name = " ".join(text[span.start : span.end].split())
        by_key.setdefault(name_key(name), EntityProposal(name, is_proper)).spans.append(span)
    fuller: dict[Key, list[EntityProposal]] = {}
    kept = []
    for key, proposal in sorted(by_key.items(), key=lambda pair: (-len(pair[0]), -len(pair[1].name))):
        if owner := _owner(proposal, fuller.get(key, [])):
            owner.absorb(proposal)
            continue
        kept.append(proposal)
        for form in _shorter_names(proposal.name) if is_proper else {key[-1:]}:
            fuller.setdefault(form, []).append(proposal)
    return _titles_merged(kept)


def _shorter_names(name: str) -> set[Key]:
    forms = list(short_forms(name))
    if words := personal_name(name):
        forms += [" ".join(words), words[-1], " ".join(words[-2:]), f"{words[0]} {words[-1]}", words[0]]
    return set(map(name_key, forms))


def _owner(proposal: EntityProposal, owners: list[EntityProposal]) -> EntityProposal | None:
    """Of several people with one surname, the text means the one that it introduced first."""
    if not proposal.is_proper:
        return owners[0] if len(owners) == 1 else None
    return min(owners, key=lambda owner: owner.spans[0], default=None)


def _titles_merged(proposals: list[EntityProposal]) -> list[EntityProposal]:
    """Merge "President Taya" into the one full name that ends in Taya. Mr and Mrs Weston stay apart."""
    by_surname: dict[str, list[EntityProposal]] = {}
    titled: dict[str, list[EntityProposal]] = {}
    for proposal in proposals:
        if proposal.is_proper and (words := personal_name(proposal.name)):
            (by_surname if len(words) > 1 else titled).setdefault(words[-1], []).append(proposal)
    merged = set()
    for surname, (short, *others) in titled.items():
        owners = by_surname.get(surname, [])
        is_marital = name_key(short.name)[0] in english.MARITAL_TITLES
        if len(owners) == 1 and not others and not (is_marital and _has_own_first_name(owners[0])):
            owners[0].absorb(short)
            merged.add(id(short))
    return [proposal for proposal in proposals if id(proposal) not in merged]


def _has_own_first_name(owner: EntityProposal) -> bool:
    """Whoever a story calls "Emma" is not the one that it calls "Mr. Woodhouse"."""
    return personal_name(owner.name)[0] in owner.aliases
