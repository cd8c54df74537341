"""Adding the names and noun phrases that a document's list lacks. Listed entities keep their indices."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ls_mbcoref import limits
from ls_mbcoref.extract.entities.aliases import personal_name
from ls_mbcoref.extract.entities.foreign_names import foreign_places, without_labels
from ls_mbcoref.extract.entities.occurrences import occurrences
from ls_mbcoref.extract.entities.proposals import EntityProposal, NamingPlace, grouped, squashed
from ls_mbcoref.extract.entities.voices import SPEAKER, speaker_name, with_narrator, with_speakers
from ls_mbcoref.model.document import Document, Entity, Span
from ls_mbcoref.text import english
from ls_mbcoref.text.tokens import name_key

NameFinder = Callable[[str], list[Span]]
"""It gives the places of a text's proper names."""

_FEWEST_ADDED = 10
_STRETCH = 2000
_FEWEST_PHRASES = 3
_MOST_AMONG_PEOPLE, _MOST_AMONG_THINGS = 5, 14
_FOR_PEOPLE = re.compile(r"\b(?:he|him|his|she|her)\b", re.IGNORECASE)
_FOR_THINGS = re.compile(r"\b(?:it|its|they|them|their)\b", re.IGNORECASE)
_LEAST_PRONOUNS = 0.06
"""Beyond the fewest, a noun phrase is listed if it can expect so many pronouns in each stretch that has it."""
_LEAST_FOR_A_DOUBTFUL_NAME = 0.5
_WORTH_OF_A_NAME = 0.15
"""People look for names in a list, so each place of one counts as so many pronouns more."""


def enrich(document: Document, names: NameFinder | None = None) -> Document:
    """Append the unlisted names and phrases that a pronoun is likeliest to refer to, best first.

    The list at most doubles, except that a short one may gain ten.
    """
    room = max(len(document.entities), _FEWEST_ADDED)
    proposals = _unlisted(document, _places(document, names), occurrences(document))
    best = sorted(proposals, key=lambda each: -_salience(each.places))[:room]
    return _extended(document, [Entity(each.name, aliases=tuple(each.aliases)) for each in best])


def fill_entities(document: Document, names: NameFinder | None = None) -> Document:
    """Append all the names of a text that brings no full list, and the phrases that its pronouns may refer to."""
    document = with_speakers(document)
    places, listed = _places(document, names), occurrences(document)
    chosen = _worth_listing(_unlisted(document, places, listed), _most_phrases(document.text))
    chosen.sort(key=lambda each: min(place.span for place in each.places))
    document, chosen = _with_full_names(_with_salience(document, places, listed), chosen)
    found = [Entity(each.name, aliases=tuple(each.aliases), salience=_salience(each.places)) for each in chosen]
    return with_narrator(_with_subject(_extended(document, found)))


def _places(document: Document, names: NameFinder | None) -> list[NamingPlace]:
    if document.language:
        places = foreign_places(document)
    else:
        from ls_mbcoref.extract.entities.english_places import english_places

        places = english_places(document)
    if not names:
        return places
    by_end = {place.span.end: place.pronouns for place in places}
    named = [NamingPlace(span, True, by_end.get(span.end, 0)) for span in names(without_labels(document))]
    return named + [place for place in places if not place.is_proper]


def _unlisted(document: Document, places: list[NamingPlace], listed: list[list[Span]]) -> list[EntityProposal]:
    known = {_bare(name) for entity in document.entities for name in (entity.name, *entity.aliases)}
    covered = bytearray(len(document.text))
    for start, end in (span for spans in listed for span in spans):
        covered[start:end] = b"\1" * (end - start)

    def is_new(span: Span) -> bool:
        # "President Obama" is no second entity beside "Obama".
        untitled = document.words(span)
        while (words := untitled.split(maxsplit=1))[1:] and words[0].lower().rstrip(".") in english.TITLES:
            untitled = words[1]
        return not all(covered[span.end - len(untitled) : span.end]) and _bare(document.words(span)) not in known

    named = grouped(document.text, (place for place in places if place.is_proper and is_new(place.span)))
    known |= {_bare(name) for proposal in named for name in (proposal.name, *proposal.aliases)}
    return named + grouped(document.text, (place for place in places if not place.is_proper and is_new(place.span)))


def _bare(name: str) -> tuple[str, ...]:
    key = name_key(name)
    return key[1:] if key[:1] == ("the",) else key


def _salience(places: list[NamingPlace]) -> float:
    return round(sum(place.pronouns + _WORTH_OF_A_NAME * place.is_proper for place in places), 2)


def _most_phrases(text: str) -> int:
    """The more a text says "it" and "they", the more it needs: "he" and "she" mostly stand for a name."""
    people, things = (len(pattern.findall(text)) + 1 for pattern in (_FOR_PEOPLE, _FOR_THINGS))
    return round((people * _MOST_AMONG_PEOPLE + things * _MOST_AMONG_THINGS) / (people + things))


def _worth_listing(proposals: list[EntityProposal], most_phrases: int) -> list[EntityProposal]:
    """A phrase lengthens the list of every part that has it, so it must earn its place in each stretch."""
    chosen = [proposal for proposal in proposals if proposal.is_proper and _is_a_name(proposal)]
    phrases = [
        (each, {place.span.start // _STRETCH for place in each.places}) for each in proposals if not each.is_proper
    ]
    rated = [(_salience(each.places) / len(stretches), each, stretches) for each, stretches in phrases]
    taken: Counter[int] = Counter()
    for rate, proposal, stretches in sorted(rated, key=lambda each: -each[0]):
        room = most_phrases if rate >= _LEAST_PRONOUNS else _FEWEST_PHRASES
        if any(taken[stretch] < room for stretch in stretches):
            taken.update(stretches)
            chosen.append(proposal)
    return chosen


def _is_a_name(proposal: EntityProposal) -> bool:
    is_sure = any(place.is_sure for place in proposal.places)
    return is_sure or _salience(proposal.places) >= _LEAST_FOR_A_DOUBTFUL_NAME


def _with_salience(document: Document, places: list[NamingPlace], listed: list[list[Span]]) -> Document:
    """Rate the entities that were listed before. A speaker can expect an "I" or a "you" in each turn."""
    by_end = {place.span.end: place for place in places}
    turns = Counter(speaker_name(speech.speaker, document.language) for speech in document.speeches)
    rated = []
    for entity, spans in zip(document.entities, listed, strict=True):
        named = _salience([by_end[span.end] for span in spans if span.end in by_end])
        spoken = sum(turns[name] for name in (entity.name, *entity.aliases))
        rated.append(replace(entity, salience=entity.salience or round(named + spoken, 2)))
    return replace(document, entities=tuple(rated))


def _with_full_names(document: Document, proposals: list[EntityProposal]) -> tuple[Document, list[EntityProposal]]:
    """The one "Mara Quill" that a transcript names is its speaker "Mara" or "MaraQuill". Return the others too."""
    bearers: dict[str, list[EntityProposal]] = {}
    for proposal in (each for each in proposals if len(each.person) > 1 and each.places[0].is_personal):
        for form in {proposal.person[0], proposal.person[-1], " ".join(proposal.person)}:
            bearers.setdefault(squashed(form), []).append(proposal)
    entities, taken = list(document.entities), set()
    for index, entity in enumerate(entities):
        fuller = bearers.get(squashed(entity.name), []) if entity.type == SPEAKER else []
        if len(fuller) == 1 and fuller[0] not in taken:
            taken.add(full := fuller[0])
            aliases, salience = (*entity.aliases, full.name, *full.aliases), entity.salience + _salience(full.places)
            entities[index] = replace(entity, aliases=aliases, salience=round(salience, 2))
    return replace(document, entities=tuple(entities)), [each for each in proposals if each not in taken]


def _extended(document: Document, entities: list[Entity]) -> Document:
    return replace(document, entities=(*document.entities, *entities)[: limits.MAX_ENTITIES])


def _with_subject(document: Document) -> Document:
    """A text headed with a person's name may call them nothing but "she"."""
    known = {name_key(name) for entity in document.entities for name in (entity.name, *entity.aliases)}
    title = name_key(document.title)
    if not personal_name(document.title) or title in known or any(key[-1:] == title[-1:] for key in known):
        return document
    return _extended(document, [Entity(document.title)])
