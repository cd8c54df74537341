"""Who has the word at each place: a quotation's voice, a speaker of a transcript, or the narrator."""

import numpy as np

from ls_mbcoref.extract.tagging.words import TaggedWords, last_where
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.dense_network import Array

SPEECH_VERBS = (
    "said says say saying asked asks answered replied cried exclaimed continued added observed remarked returned told "
    "tells whispered murmured muttered shouted called demanded inquired enquired repeated began thought rejoined "
    "responded declared explained suggested interrupted protested retorted resumed sighed laughed spoke went stated "
    "wrote recalled commented noted announced agreed admitted insisted urged pursued"
)
_SHORTEST_UNPUNCTUATED_SPEECH = 8
_LONGEST_ATTRIBUTION = 12


class Voicing:
    """The arrays that are named for one thing have an entry for each word, which is -1 where there is none."""

    def __init__(self, document: Document, words: TaggedWords) -> None:
        self.paragraph = np.cumsum(np.bincount(words.paragraph_breaks, minlength=len(words)))
        self.is_speech_verb = words.are(SPEECH_VERBS)

        first, last = np.array(words.quotations, dtype=np.int64).reshape(-1, 2).T
        # The title of a song has quotation marks too, but no voice.
        is_speech = (last - first > _SHORTEST_UNPUNCTUATED_SPEECH) | words.are(", . ! ? - — ; …")[last - 1]
        self.openings, self.closings = first[is_speech], last[is_speech]
        self.quotation = _inside(len(words), self.openings, self.closings)
        self.narration = np.cumsum(self.quotation < 0)
        """It counts the words outside quotations up to each place."""
        self.quotations_begun = np.cumsum(np.bincount(self.openings, minlength=len(words)))
        self.attribution_ends = np.minimum.reduce([
            self.closings + _LONGEST_ATTRIBUTION,
            np.r_[self.openings[1:], len(words) - 1][: len(self.closings)] - 1,
            np.searchsorted(self.paragraph, self.paragraph[self.closings], side="right") - 1,
        ])  # fmt: skip
        """Up to here the words after each quotation may say who spoke it."""
        self.continues = self._continuations(words)
        self.exchanges_begun = np.r_[0, np.cumsum(~self.continues)][self.quotations_begun]
        """It counts like `quotations_begun`, but once for the two halves of: "Come," she said, "and sit."."""

        self.speakers = list(dict.fromkeys(speech.speaker for speech in document.speeches))
        numbers = {speaker: number for number, speaker in enumerate(self.speakers)}
        said_by = np.array([numbers[speech.speaker] for speech in document.speeches], dtype=np.int64)
        spans = np.array([speech.span for speech in document.speeches], dtype=np.int64).reshape(-1, 2)
        self.speech = _inside(len(words), *words.covering(spans))
        self.speaker, self.previous_speaker, self.earlier_speaker, self.next_speaker = (
            np.r_[each, -1][self.speech] for each in (said_by, *_partners(said_by))
        )
        labels = np.array(document.speaker_labels, dtype=np.int64).reshape(-1, 2)
        self.in_label = _inside(len(words), *words.covering(labels)) >= 0

    def _continuations(self, words: TaggedWords) -> Array:
        since, until = self.closings[:-1], self.openings[1:]
        sentences, speech_verbs = np.cumsum(words.are(". ! ?")), np.cumsum(self.is_speech_verb)
        is_attribution = (speech_verbs[until] > speech_verbs[since]) & (until - since < 2 * _LONGEST_ATTRIBUTION)
        is_unfinished = (sentences[until] == sentences[since]) & (until - since > 1)
        is_close = (self.paragraph[since] == self.paragraph[until]) & (is_attribution | is_unfinished)
        return np.append(False, is_close)[: len(self.openings)]


def _inside(length: int, firsts: Array, lasts: Array) -> Array:
    """Give each word the number of the stretch that it lies in."""
    begun = np.cumsum(np.bincount(firsts, minlength=length)) - 1
    return np.where(np.arange(length) <= np.r_[lasts, -1][begun], begun, -1)


def _partners(said_by: Array) -> tuple[Array, Array, Array]:
    """For each turn, find the other speaker who spoke last, the one before that, and the one who speaks next."""

    def previous_other(speakers: Array) -> Array:
        run_start = last_where(np.r_[True, speakers[1:] != speakers[:-1]][: len(speakers)])
        return np.where(run_start > 0, speakers[run_start - 1], -1)

    earlier: list[int] = []
    recent = [-1, -1, -1]
    for speaker in said_by.tolist():
        recent = [speaker, *(each for each in recent if each != speaker)][:3]
        earlier.append(recent[2])
    return previous_other(said_by), np.array(earlier, dtype=np.int64), previous_other(said_by[::-1])[::-1]
