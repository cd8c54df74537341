"""Whom "I" and "you" stand for: the speakers of a transcript, and the narrator of a first-person text."""

import re
from dataclasses import replace
from functools import cache
from itertools import chain

from ls_mbcoref.extract.entities.aliases import personal_name
from ls_mbcoref.model.document import Document, Entity
from ls_mbcoref.text import english
from ls_mbcoref.text.languages import language
from ls_mbcoref.text.quotations import quotations
from ls_mbcoref.text.tokens import name_key
from ls_mbcoref.text.whole_words import whole_words

SPEAKER, NARRATOR = "speaker", "narrator"
"""These are the types of the entities that this module lists."""

# "I" is a numeral in "World War I" and "CHAPTER I.", and an initial in "I. M. Pei".
_ENGLISH_FIRST_PERSON = re.compile(r"\b(?:[Mm]y|me|myself)\b(?! [A-Z])|\b(?:(\w+) )?I(?=['’]|\s+[a-z])")
_CHARACTERS_PER_USE = 3000


def with_speakers(document: Document) -> Document:
    """List each speaker whom the list lacks."""
    if not document.speeches:
        return document
    known = {name_key(name) for entity in document.entities for name in (entity.name, *entity.aliases)}
    names = dict.fromkeys(speaker_name(speech.speaker, document.language) for speech in document.speeches)
    entities = list(document.entities)
    for name in (name for name in names if name_key(name) not in known):
        known.add(name_key(name))
        # The speaker "Mara" is the listed "Mara Quill", if there is only one Mara.
        fuller = [index for index, each in enumerate(document.entities) if name.title() in personal_name(each.name)]
        if len(fuller) == 1:
            entities[fuller[0]] = replace(entities[fuller[0]], aliases=(*entities[fuller[0]].aliases, name))
        else:
            entities.append(Entity(name, type=SPEAKER))
    return replace(document, entities=tuple(entities))


def speaker_name(speaker: str, code: str | None = None) -> str:
    """Return the name of a speaker's entity. A label such as "I", "Me" or "A" is no name by itself."""
    pronouns = {form for forms in language(code).pronouns.values() for form in forms} if code else english.PRONOUNS
    is_a_name = speaker.lower() not in pronouns and (len(speaker) > 1 or not speaker.isascii())
    return speaker if is_a_name and not speaker.isdecimal() else f"Speaker {speaker}"


def with_narrator(document: Document) -> Document:
    """List a narrator if the text says "I" outside quotations and turns of talk, and not just once in a long while."""
    if document.speeches or any(entity.name.lower().endswith(NARRATOR) for entity in document.entities):
        return document
    passage, code = document.passage, document.language
    if not _first_person_uses(passage, code):
        return document
    edges = [0, *chain.from_iterable(quotations(passage)), len(passage)]
    narration = " ".join(passage[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    if _first_person_uses(narration, code) * _CHARACTERS_PER_USE <= len(passage):
        return document
    return replace(document, entities=(*document.entities, Entity("Narrator", type=NARRATOR, pinned=True)))


def _first_person_uses(text: str, code: str | None) -> int:
    if code:
        return len(first_person(code).findall(text))
    before = (word for word in _ENGLISH_FIRST_PERSON.findall(text) if word not in english.NUMBERED_KINDS)
    return sum(not word[:1].isupper() or word.lower() in english.FUNCTION_WORDS for word in before)


@cache
def first_person(code: str | None) -> re.Pattern[str]:
    return whole_words(language(code).first_person if code else ("i", "me", "my", "mine", "myself"))
