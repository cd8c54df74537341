"""Adding the names and noun phrases that a document's list lacks. Listed entities keep their indices."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from ls_mbcoref import limits
from ls_mbcoref.model.document import Document, Entity, Span
from ls_mbcoref.text import english
from ls_mbcoref.text.entities.aliases import personal_name
from ls_mbcoref.text.entities.foreign_names import names_and_nouns
from ls_mbcoref.text.entities.names import find_names
from ls_mbcoref.text.entities.occurrences import occurrences
from ls_mbcoref.text.entities.phrases import find_phrases
from ls_mbcoref.text.entities.proposals import EntityProposal, grouped
from ls_mbcoref.text.entities.voices import with_narrator, with_speakers
from ls_mbcoref.text.languages import language
from ls_mbcoref.text.tokens import Token, name_key, tokenise

NameFinder = Callable[[str], list[Span]]
"""It gives the places of a text's proper names."""

_FEWEST_ADDED = 10
_STRETCH = 2000
_PHRASES_PER_STRETCH = 10
_PRONOUN_REACH = 20
_PERSONAL = frozenset(("he", "him", "his", "she", "her"))
_IMPERSONAL = frozenset(("it", "its", "they", "them", "their", "this", "these"))


def enrich(document: Document, names: NameFinder | None = None) -> Document:
    """Append the unlisted names and phrases that a pronoun is likeliest to refer to, best first.

    The list at most doubles, except that a short one may gain ten.
    """
    room = max(len(document.entities), _FEWEST_ADDED)
    return _extended(document, [proposal.entity() for proposal in _ranked(document, names)[:room]])


def fill_entities(document: Document, names: NameFinder | None = None) -> Document:
    """Append all the names of a text that brings no full list, and the most salient phrases of each stretch of it."""
    document = with_speakers(document)
    chosen, taken = [], [0] * (len(document.text) // _STRETCH + 1)
    for proposal in _ranked(document, names):
        stretches = {span.start // _STRETCH for span in proposal.spans}
        if not proposal.is_proper:
            if all(taken[stretch] >= _PHRASES_PER_STRETCH for stretch in stretches):
                continue
            for stretch in stretches:
                taken[stretch] += 1
        chosen.append(proposal)
    chosen.sort(key=lambda proposal: min(proposal.spans))
    return with_narrator(_with_subject(_extended(document, [proposal.entity() for proposal in chosen])))


def _extended(document: Document, entities: list[Entity]) -> Document:
    return replace(document, entities=(*document.entities, *entities)[: limits.MAX_ENTITIES])


def _with_subject(document: Document) -> Document:
    """A text headed with a person's name may call them nothing but "she"."""
    known = {name_key(name) for entity in document.entities for name in (entity.name, *entity.aliases)}
    title = name_key(document.title)
    if not personal_name(document.title) or title in known or any(key[-1:] == title[-1:] for key in known):
        return document
    return _extended(document, [Entity(document.title)])


def _ranked(document: Document, names: NameFinder | None) -> list[EntityProposal]:
    text = _without_labels(document)
    tokens = tokenise(text)
    listed = {span for spans in occurrences(document) for span in spans}
    # "President Obama" is no second entity beside "Obama", so a title and the space after it count as listed.
    listed |= {Span(t.start, t.end + 1) for t in tokens if t.key in english.TITLES and t.is_capitalised}
    known = {_bare(name) for entity in document.entities for name in (entity.name, *entity.aliases)}
    covered = bytearray(len(text) + 1)
    for start, end in listed:
        covered[start:end] = b"\1" * (end - start)

    def unlisted(spans: list[Span]) -> list[Span]:
        return [span for span in spans if not all(covered[slice(*span)]) and _bare(document.words(span)) not in known]

    if document.language:
        proper, common = names_and_nouns(text, tokens, language(document.language))
    else:
        proper, common = [] if names else find_names(text, tokens), find_phrases(tokens)
    proposals = grouped(text, unlisted(names(text) if names else proper), is_proper=True)
    known |= {_bare(name) for proposal in proposals for name in (proposal.name, *proposal.aliases)}
    proposals += grouped(text, unlisted(common), is_proper=False)
    starts = [token.start for token in tokens]
    return sorted(proposals, key=lambda each: (-_salience(each, tokens, starts), min(each.spans)))


def _without_labels(document: Document) -> str:
    """Each speaker's label becomes the end of a sentence, at the same length, so that no name runs into it."""
    pieces, end = [], 0
    for label in document.speaker_labels:
        pieces += [document.text[end : label.start], "!".ljust(label.end - label.start)]
        end = label.end
    return "".join(pieces) + document.text[end:]


def _bare(name: str) -> tuple[str, ...]:
    key = name_key(name)
    return key[1:] if key[:1] == ("the",) else key


def _salience(proposal: EntityProposal, tokens: list[Token], starts: list[int]) -> float:
    is_person = proposal.is_proper and bool(personal_name(proposal.name))
    best = max(
        _place_salience(tokens, bisect_left(starts, span.start), bisect_left(starts, span.end), is_person)
        for span in proposal.spans
    )
    kind = 2 if is_person else 1.5 if proposal.is_proper else 0
    several_words = 0.5 if " " in proposal.name else 0
    return kind + several_words + best + 0.7 * math.log(len(proposal.spans))


def _place_salience(tokens: list[Token], first: int, after: int, is_person: bool) -> float:
    """Pronouns tend to follow their antecedents closely, and to refer to subjects."""
    before = [token.key for token in tokens[max(first - 2, 0) : first]]
    following = [token.key for token in tokens[after : after + _PRONOUN_REACH]]
    next_word = next((key for key in following if key not in (",", "'", '"', ")")), "")
    score = 0.0
    if next_word in english.RELATIVE_PRONOUNS:
        score += 2
    if any(key in _IMPERSONAL or (is_person and key in _PERSONAL) for key in following):
        score += 0.5
    if any(token.opens_sentence for token in tokens[max(first - 1, 0) : first + 1]):
        score += 0.5
    if before and before[-1] in ("this", "these", "those", "other", "many", "several", "some", "both"):
        score += 1
    if before and before[0] in ("is", "was") and before[-1] in english.ARTICLES:
        score -= 1  # It describes the subject, and is no second entity.
    return score
