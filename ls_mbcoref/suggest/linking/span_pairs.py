"""What two mentions are like together, in any language. The order of the features is part of a stored linker."""

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.linking.plain_words import PlainWords
from ls_mbcoref.suggest.linking.word_encoder import REACH

_WORDS_COMPARED = 8


class Pairs:
    """The arguments `own` and `other` hold numbers of mentions, in shapes that broadcast."""

    def __init__(self, words: PlainWords, spans: Array, heads: Array) -> None:
        self._words, self._head = words, heads
        self._first, self._last = first, last = spans.T
        numbers: dict[tuple[str, ...], int] = {}
        wordings = (tuple(words.keys[start : end + 1]) for start, end in spans.tolist())
        self._wording = np.array([numbers.setdefault(each, len(numbers)) for each in wordings], dtype=np.int64)
        inside = np.minimum(first[:, None] + np.arange(_WORDS_COMPARED), last[:, None])
        bits = 1 << words.stems[inside] % 63  # So comparing the words of two mentions is one operation.
        self._content = np.bitwise_or.reduce(bits * words.is_content[inside], axis=1)
        self._names = np.bitwise_or.reduce(bits * words.is_name[inside], axis=1)
        speakers = np.zeros(words.turn[-1] + 2, dtype=np.int64)
        speakers[words.turn] = words.speaker
        self._speaker, self._last_speaker, self._next_speaker = (speakers[words.turn[first] + at] for at in (0, -1, 1))

    def coarse(self, own: Array, other: Array) -> list[Array]:
        """These are worked out for all pairs."""
        stem, same_wording = self._words.stems[self._head], self._wording[own] == self._wording[other]
        same_speaker = (self._speaker[own] == self._speaker[other]) & (self._speaker[own] != 0)
        return [
            np.log((own - other).clip(1).astype(np.float32)) / 3,
            same_wording,
            stem[own] == stem[other],
            (self._content[own] & self._content[other]) != 0,
            same_speaker,
            self._speaker[own] == self._words.stems[self._last[other]],
        ]

    def fine(self, own: Array, other: Array) -> list[Array]:
        return [*self._distance(own, other), *self._spelling(own, other), *self._voices(own, other)]

    def attention(self, attention: Array, own: Array, other: Array) -> Array:
        """Return the most that the encoder saw between a mention's head and the other's head or edges."""
        head = self._head[own]

        def towards(word: Array) -> Array:
            back = head - word - 1
            return np.asarray(attention[head, back.clip(0, REACH - 1)] * ((back >= 0) & (back < REACH))[..., None])

        return np.asarray(np.maximum.reduce([towards(each[other]) for each in (self._head, self._first, self._last)]))

    def _distance(self, own: Array, other: Array) -> list[Array]:
        words, first, last = self._words, self._first, self._last
        gap = first[own] - last[other] - 1
        sentences, lines = (each[first[own]] - each[first[other]] for each in (words.sentence, words.line))
        return [
            np.log1p(gap.clip(0, 2000)) / 4, gap == 0, gap == 1, gap == 2, gap < 0, first[own] == first[other],
            last[own] == last[other], self._head[own] == self._head[other], own - other == 1,
            *(sentences == count for count in range(3)), np.log1p(sentences.clip(0, 50)) / 2,
            *(lines == count for count in range(3)),
        ]  # fmt: skip

    def _spelling(self, own: Array, other: Array) -> list[Array]:
        stems, first, last = self._words.stems, self._first, self._last
        ours, theirs = self._content[own], self._content[other]
        shared, names = ours & theirs, self._names[own] & self._names[other]
        same_wording = self._wording[own] == self._wording[other]
        return [
            *(stems.take(at[own], mode="clip") == stems.take(at[other], mode="clip") for at in (first, last, last + 1)),
            (shared != 0) & (shared == ours), (shared != 0) & (shared == theirs), names != 0,
            (names != self._names[own]) & (names != self._names[other]),
            same_wording / np.cumsum(same_wording, axis=1).clip(1),
        ]  # fmt: skip

    def _voices(self, own: Array, other: Array) -> list[Array]:
        words, first = self._words, self._first
        is_quoted, name = words.quotation[first] >= 0, words.stems[self._last]
        quotations, turns = (each[first[own]] - each[first[other]] for each in (words.quotations_begun, words.turn))
        are_quoted, in_talk = is_quoted[own] & is_quoted[other], self._speaker[other] != 0
        return [
            *(are_quoted & (quotations == count) for count in range(5)),
            *(is_quoted[own] & ~is_quoted[other] & (quotations == count) for count in (1, 2, 3)),
            *(~is_quoted[own] & is_quoted[other] & (quotations == count) for count in (0, 1)),
            *(in_talk & (turns == count) for count in range(3)),
            in_talk & (self._last_speaker[own] == self._speaker[other]),
            in_talk & (self._next_speaker[own] == self._speaker[other]),
            self._last_speaker[own] == name[other], self._next_speaker[own] == name[other],
            self._speaker[other] == name[own], self._last_speaker[other] == name[own],
        ]  # fmt: skip
