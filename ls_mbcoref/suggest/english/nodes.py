"""What the linker links: the mentions of a text, and the voices that "I" and "you" may stand for."""

from enum import IntEnum

import numpy as np

from ls_mbcoref.extract.tagging.letters import spell
from ls_mbcoref.extract.tagging.phrases import find_phrases
from ls_mbcoref.extract.tagging.words import MARGIN, TaggedWords
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.speaker_turns import Voicing
from ls_mbcoref.text.english import PRONOUN_CLASSES

PERSONAL = " ".join(word for name in ("personal", "possessive", "reflexive") for word in PRONOUN_CLASSES[name])
_STANDING_ALONE = "this that these those one both others everyone everybody someone somebody something anyone"


class NodeKind(IntEnum):
    """The values are columns of a feature, so they must not change."""

    NAME = 0
    NOUN = 1
    PRONOUN = 2
    QUOTATION = 3
    """Whoever says a quotation."""
    SPEAKER = 4
    NARRATOR = 5
    READER = 6


NARRATOR_NODE, READER_NODE, FIRST_SPEAKER_NODE = 0, 1, 2


class Nodes:
    """Each array has an entry for each node. A node links to an earlier one, so their order is that of understanding.

    The narrator, the reader and the speakers come first. A quotation comes after the words that say who spoke it: in
    `"I row," said Ada` the order is Ada, the quotation's voice, I.
    """

    def __init__(self, document: Document, words: TaggedWords) -> None:
        self.words, self.voicing = words, (voicing := Voicing(document, words))
        roles = [NodeKind.NARRATOR, NodeKind.READER, *[NodeKind.SPEAKER] * len(voicing.speakers)]
        mentions = [each for each in _found(words) if not voicing.in_label[each[2]]]
        voices = [(*ends, ends[1], NodeKind.QUOTATION) for ends in zip(voicing.openings, voicing.closings, strict=True)]
        rows = np.array([*((0, 0, 0, role) for role in roles), *voices, *mentions], dtype=np.int64)
        first, last, head, kind = rows.T
        quotation = voicing.quotation[head]
        understood_at = np.where(quotation < 0, first, np.r_[voicing.attribution_ends, 0][quotation] + 0.5)
        order = np.lexsort((-last, kind != NodeKind.QUOTATION, first, understood_at))
        self.first, self.last, self.head, self.kind = rows[order].T
        self.is_mention = self.kind <= NodeKind.PRONOUN
        self.roles = len(roles)

    def __len__(self) -> int:
        return len(self.kind)

    def voices_around(self, places: Array) -> dict[str, Array]:
        """Find the nodes of who has the word at each place, who had it before and who gets it next, or else -1."""
        voicing, quotation = self.voicing, self.voicing.quotation[places]
        voices, exchanges = np.r_[np.flatnonzero(self.kind == NodeKind.QUOTATION), -1], np.cumsum(~voicing.continues)
        exchange = np.r_[exchanges, 0][quotation]

        def either(quoted: Array, speaker: Array, otherwise: int) -> Array:
            unquoted = np.where(speaker[places] < 0, otherwise, speaker[places] + FIRST_SPEAKER_NODE)
            return np.where(quotation < 0, unquoted, voices[quoted])

        return {
            "own": either(quotation, voicing.speaker, NARRATOR_NODE),
            "last": either(np.searchsorted(exchanges, exchange) - 1, voicing.previous_speaker, -1),
            "next": either(np.searchsorted(exchanges, exchange, side="right"), voicing.next_speaker, -1),
        }

    def at_words(self) -> Array:
        """Give each word the node that it heads, or else the name that it is part of, or else -1."""
        found = np.full(len(self.words), -1)
        names = np.flatnonzero(self.kind == NodeKind.NAME)
        for back in (3, 2, 1):
            long_enough = names[self.head[names] - back >= self.first[names]]
            found[self.head[long_enough] - back] = long_enough
        found[self.head[self.is_mention]] = np.flatnonzero(self.is_mention)
        return found


_Row = tuple[int, int, int, NodeKind]


def _found(words: TaggedWords) -> list[_Row]:
    phrases = find_phrases(words, spell(words))
    rows = [(first, last, head, NodeKind.NAME if is_name else NodeKind.NOUN) for first, last, head, is_name in phrases]
    is_in_phrase, heads_phrase = np.zeros((2, len(words)), dtype=bool)
    is_in_phrase[[phrase.first for phrase in phrases]] = heads_phrase[[phrase.head for phrase in phrases]] = True
    stands_alone = words.are(_STANDING_ALONE) & ~is_in_phrase & ~words.tagged("CI")
    is_pronoun = (words.are(PERSONAL) | stands_alone) & words.is_prose & ~heads_phrase
    return rows + [(at, at, at, NodeKind.PRONOUN) for at in np.flatnonzero(is_pronoun).tolist() if at >= MARGIN]
