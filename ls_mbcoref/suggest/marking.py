"""Mentions and entities from the linker, for a language in which word lists and capitals find too few.

The shipped linker finds them, even beside a trained one, so that a later update of a text marks it alike.
"""

from dataclasses import replace

import numpy as np

from ls_mbcoref import limits
from ls_mbcoref.extract.mentions import ShippedPronouns
from ls_mbcoref.model.document import Document, Entity, Span
from ls_mbcoref.model.names import canonical_name, name_from
from ls_mbcoref.suggest.linking.answering import answers_to
from ls_mbcoref.suggest.linking.linker import EVERY_ENTITY, Linker
from ls_mbcoref.suggest.linking.network import Reading
from ls_mbcoref.suggest.linking.reading import read
from ls_mbcoref.suggest.linking.resolution import Resolution
from ls_mbcoref.suggest.linking.word_encoder import ENCODER
from ls_mbcoref.suggest.own_model import shipped_linker


def found_mentions(document: Document) -> tuple[Span, ...]:
    linker, reading = _reading(document)
    found = {each.mention for each in answers_to(linker, reading, "full") if each.antecedents}
    if document.language not in linker.styles:  # Its word list may know more pronouns than the linker does.
        found.update(ShippedPronouns(("personal", "possessive")).find(document))
    return tuple(sorted(found))


def found_pronouns(document: Document) -> tuple[Span, ...]:
    """They are personal, possessive or reflexive."""
    linker, reading = _reading(document)
    words = reading.words
    is_pronoun = (linker.link(reading, EVERY_ENTITY).pronouns > 0) & ~words.in_label
    return tuple(words.span(at, at) for at in np.flatnonzero(is_pronoun).tolist() if words.keys[at].isalpha())


def with_referents(document: Document) -> Document:
    """List what the document's pronouns refer to, where its list lacks that."""
    linker, reading = _reading(document)
    known, anchors = {canonical_name(each.name) for each in document.entities}, dict[str, list[Span]]()
    names: dict[str, str] = {}
    for style in dict.fromkeys((linker.style_for(document.language), EVERY_ENTITY)):
        found = Resolution(linker, reading, style, keeps_proposed=True)
        for chain in dict.fromkeys(found.clustering.chain[row] for row in found.proposed.values()):
            telling = found.most_telling(chain)
            name = name_from(document.words(found.spans[telling]))
            if (
                chain not in found.listed
                and not found.is_pronoun[telling]
                and (key := canonical_name(name)) not in known
            ):
                names.setdefault(key, name)
                anchors.setdefault(key, []).append(found.spans[telling])
    added = (Entity(names[key], anchors=tuple(sorted({*places})), salience=1) for key, places in anchors.items())
    return replace(document, entities=(*document.entities, *added)[: limits.MAX_ENTITIES])


def _reading(document: Document) -> tuple[Linker, Reading]:
    return shipped_linker("neural"), read(document, ENCODER)
