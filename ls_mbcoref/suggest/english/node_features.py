"""What each node is like, whatever it links to."""

import zlib
from functools import lru_cache

import numpy as np

from ls_mbcoref.extract.tagging.lexicon import GENDER, KIND, MEANING, PERSON, TAGS
from ls_mbcoref.extract.tagging.words import last_where, next_where
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.nodes import FIRST_SPEAKER_NODE, NodeKind, Nodes
from ls_mbcoref.suggest.feature_table import FeatureTable
from ls_mbcoref.suggest.pronoun_families import FAMILIES, families, is_among
from ls_mbcoref.text import english

_MALE = (
    "mr sir lord master uncle king prince father brother monsieur man boy gentleman son husband papa fellow lad dad guy"
)
_FEMALE = "mrs miss ms lady madame mme aunt queen princess mother sister woman girl daughter wife mamma maid mom widow"
_OPENING_WORDS = ("the", "a an another", "this these", "that those", "no any every each some", "his her my your their")
_WORDS_AFTER = ("of", ",", "and or", "that which who", "is was are were", ". ! ?", "(", ":")
_WORDS_BEFORE = ("of", ",", "and or", "is was are were be been s", "as", "to", "(")
_VOTING_WORDS = 25
_NO_CONTENT = english.FUNCTION_WORDS | {"s"}


class NodeFeatures:
    """Each array has an entry for each node."""

    def __init__(self, nodes: Nodes) -> None:
        words, first, last, head, kind = nodes.words, nodes.first, nodes.last, nodes.head, nodes.kind
        self._nodes = nodes
        self.is_name, self.is_pronoun = kind == NodeKind.NAME, kind == NodeKind.PRONOUN
        self.is_phrase = kind <= NodeKind.NOUN
        self.family = np.where(self.is_pronoun, families(words, head), len(FAMILIES) - 1)
        self.wordings = [words.keys[start : end + 1] for start, end in zip(first.tolist(), last.tolist(), strict=True)]
        self.key = self._keys()
        """Nodes with the same head word, or with pronouns of one family, have the same key."""
        self._describe_wordings()

        vectors = np.where(self.is_phrase[:, None], words.vectors[head], 0)
        self.meaning = vectors[:, MEANING] / (np.linalg.norm(vectors[:, MEANING], axis=1, keepdims=True) + 1e-6)
        self.is_plural = words.tagged("S")[head] & self.is_phrase | is_among(self.family, "they", "we", "these")
        self.stated_gender = np.column_stack([self._stated(_MALE, "he"), self._stated(_FEMALE, "she")])
        given_name = words.vectors[
            np.where(self.is_name & (first < head) & words.is_capitalised[head - 1], head - 1, head)
        ]
        guessed = given_name[:, GENDER] * given_name[:, PERSON, None] * self.is_phrase[:, None]
        self.gender = np.where(self.stated_gender.any(1, keepdims=True), self.stated_gender, guessed)
        is_unknown = self.is_name & ~vectors.any(1)
        is_human = self.stated_gender.any(1) | is_among(self.family, "i", "you", "we") | ~nodes.is_mention
        self.person = np.maximum(
            np.where(is_unknown, 0.6, np.maximum(vectors, given_name * self.is_phrase[:, None])[:, PERSON]), is_human
        )

        verb, opening = words.tagged("VX"), last_where(words.opens)[first]
        verbs, after = np.cumsum(verb), next_where(~words.tagged("R"))[last + 1]
        is_possessor = (
            words.are("'")[last + 1] & words.are("s")[last + 2] | words.are("his my your its our their")[head]
        )
        is_governed = words.tagged("IT")[first - 1] & (first > opening)
        self.is_subject = ~is_governed & ~is_possessor & verb[after] & nodes.is_mention
        self.is_set_off = self.is_phrase & words.tagged(".")[first - 1] & words.tagged(".")[last + 1]
        self.is_set_off &= ~words.are("' -")[last + 1]
        is_called = self.is_set_off & (self.person > 0.5) & (nodes.voicing.quotation[head] >= 0)
        speaks = is_among(self.family, "i") | ~nodes.is_mention & (kind != NodeKind.READER)
        self.side = speaks.astype(np.float32) - (is_among(self.family, "you") | is_called)
        """It is 1 for a node that stands for the one who speaks, and -1 for the one who is spoken to."""
        count = np.bincount(self.key)[self.key]
        tags = np.eye(len(TAGS), dtype=np.float32)
        self.table = FeatureTable.of({
            "kind": np.eye(len(NodeKind))[kind], "family": np.eye(len(FAMILIES))[self.family],
            "entity_kind": vectors[:, KIND], "meaning": self.meaning, "person": self.person, "gender": self.gender,
            "stated_gender": self.stated_gender, "gender_of_namesakes": self._mean_by_key(self.stated_gender),
            "next_pronouns": self._mean_by_key(self._next_pronoun()), "is_plural": self.is_plural,
            "is_unknown": is_unknown, "is_number": words.tagged("M")[head],
            "log_length": np.log(last - first + 1) / 2, "one_word": first == last,
            "is_reflexive": np.array([each[-1].endswith(("self", "selves")) for each in self.wordings]),
            **words.features("opens_with", _OPENING_WORDS, first),
            **words.features("precedes", _WORDS_AFTER, last + 1),
            **words.features("follows", _WORDS_BEFORE, first - 1),
            "previous_tag": tags[words.tags[first - 1]], "next_tag": tags[words.tags[last + 1]],
            "next_tag_but_one": tags[words.tags[last + 2]],
            "is_subject": self.is_subject, "is_possessor": is_possessor, "is_governed": is_governed,
            "verb_came_before": verbs[first] > verbs[opening - 1], "opens_sentence": first == opening,
            "that_or_to_follows": words.are("that to")[last[:, None] + np.arange(1, 6)].any(1),
            "in_brackets": words.in_brackets[head], "log_count": np.log(np.minimum(count, 50)) / 2,
            "share_as_subject": self._mean_by_key(self.is_subject[:, None])[:, 0],
            "is_first_of_key": np.isin(np.arange(len(nodes)), np.unique(self.key, return_index=True)[1]),
            "log_position": np.log1p(np.minimum(first, 500)) / 6,
            **self._voice_features(),
        })  # fmt: skip

    def _keys(self) -> Array:
        numbers: dict[str, int] = {}
        nodes, keys = self._nodes, self._nodes.words.keys
        stems = (numbers.setdefault(keys[at].removesuffix("s"), len(numbers)) for at in nodes.head.tolist())
        by_word = np.fromiter(stems, np.int64) + len(FAMILIES) + len(NodeKind)
        by_kind = np.where(nodes.is_mention, self.family, len(FAMILIES) + nodes.kind)
        return np.where(nodes.is_mention & (self.family == len(FAMILIES) - 1), by_word, by_kind)

    def _describe_wordings(self) -> None:
        """Each content word sets one of 63 bits, so that comparing two wordings is one operation."""
        speakers = self._nodes.voicing.speakers
        self.content = np.zeros(len(self._nodes), dtype=np.int64)
        self.initials, self.acronym = np.zeros((2, len(self._nodes)), dtype=np.int64)
        for node in np.flatnonzero(self.is_phrase).tolist():
            self.content[node], self.initials[node], self.acronym[node] = _described(tuple(self.wordings[node]))
        self.acronym *= self.is_name
        self.named_speaker = np.full(len(self._nodes), -1)
        """This is the node of the speaker whose label holds a name's head word."""
        for node in np.flatnonzero(self.is_name).tolist() if speakers else ():
            name = self.wordings[node][-1]
            labels = (number for number, label in enumerate(speakers) if len(name) > 2 and name in label.lower())
            self.named_speaker[node] = next((FIRST_SPEAKER_NODE + number for number in labels), -1)

    def _stated(self, nouns: str, family: str) -> Array:
        nodes = self._nodes
        is_gendered = nodes.words.are(nouns)
        counts = np.cumsum(is_gendered)
        has_title = self.is_name & (counts[nodes.head] > counts[nodes.first - 1])
        return np.asarray(is_among(self.family, family) | has_title | is_gendered[nodes.head] & self.is_phrase)

    def _next_pronoun(self) -> Array:
        """Tell for each node which of he, she, it and they comes next and soon, which hints at its gender."""
        words, last = self._nodes.words, self._nodes.last
        at_words = np.full(len(words), len(FAMILIES) - 1)
        at_words[self._nodes.head] = self.family
        following = next_where(is_among(at_words, "he", "she", "it", "they"))[last + 1]
        is_soon = (following - last < _VOTING_WORDS) & self.is_phrase
        return np.column_stack([is_among(at_words[following], each) & is_soon for each in ("he", "she", "it", "they")])

    def _mean_by_key(self, values: Array) -> Array:
        sums = np.column_stack([np.bincount(self.key, column) for column in values.T])
        return np.asarray((sums / (np.bincount(self.key)[:, None] + 1))[self.key])

    def _voice_features(self) -> dict[str, Array]:
        nodes, words, voicing = self._nodes, self._nodes.words, self._nodes.voicing
        first, last, quotation = nodes.first, nodes.last, voicing.quotation[nodes.head]
        speaks, is_mark = voicing.is_speech_verb, words.tagged(".")
        is_voice, in_speech = nodes.kind == NodeKind.QUOTATION, voicing.speech[nodes.head] >= 0
        says_i = is_among(self.family, "i") & (quotation < 0) & ~in_speech
        return {
            "in_quotation": quotation >= 0, "in_speech": in_speech,
            "before_speech_verb": speaks[last + 1] | speaks[last + 2] & ~is_mark[last + 1],
            "after_speech_verb": speaks[first - 1],
            "is_spoken_to": words.are("to at")[first - 1] & speaks[first[:, None] - np.arange(2, 6)].any(1),
            "is_set_off": self.is_set_off,
            "continues": np.r_[voicing.continues, False][quotation],
            "is_continued": np.r_[voicing.continues[1:], False, False][quotation],
            "ends_in_comma": is_voice & words.are(",")[last - 1], "asks": is_voice & words.are("?")[last - 1],
            "follows_quotation": is_voice & (voicing.quotation[first - 1] >= 0),
            "precedes_quotation": is_voice & (voicing.quotation[last + 1] >= 0),
            "sentence_follows": is_voice & words.opens[last + 1],
            "text_has_narrator": np.full(len(nodes), min(says_i.mean() * 30, 1)),
            "log_speakers": np.full(len(nodes), np.log1p(min(len(voicing.speakers), 8)) / 2),
        }  # fmt: skip


@lru_cache(maxsize=1 << 14)
def _described(wording: tuple[str, ...]) -> tuple[int, int, int]:
    """Return the bits of the content words, a hash of their initials if there are several, and one of the last word."""
    content = [key for key in wording if key.isalnum() and key not in _NO_CONTENT]
    bits = sum({1 << (_hashed(key.removesuffix("s")) % 63) for key in content})
    return bits, _hashed("".join(key[0] for key in content)) if len(content) > 1 else -1, _hashed(wording[-1])


def _hashed(word: str) -> int:
    return zlib.crc32(word.encode("utf-8", "replace"))
