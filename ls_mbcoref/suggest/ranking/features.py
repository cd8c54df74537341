"""A document as the ranker sees it: for each mention, a shortlist of candidates and the features of each pair."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.suggest.ranking.candidate_features import CandidateFeatures, PlaceFeatures
from ls_mbcoref.suggest.ranking.candidates import AntecedentCandidate, FoundAs, find_candidates
from ls_mbcoref.suggest.ranking.lexicon import MEANING, Lexicon
from ls_mbcoref.suggest.ranking.mention_features import FAMILIES, families, mention_features, nouns_after
from ls_mbcoref.suggest.ranking.network import Array
from ls_mbcoref.suggest.ranking.words import TaggedWords
from ls_mbcoref.text.mentions import english_pronouns

SHORTLIST = 24
# A block of mentions looks only at the text around it and at the main entities, which keeps the cost linear.
_BLOCK_MENTIONS, _BLOCK_WORDS = 160, 3000
_WORDS_BEHIND, _WORDS_AHEAD = 800, 100
_MAIN_ENTITIES = 60
_FAR = 2000
_PERSONAL_FAMILIES = FAMILIES.index("who")


class Evidence(NamedTuple):
    """What an encoder says about each mention."""

    offsets: Array
    """[mention, token]: a character of each token that it may point to; -1 in the title, -2 nowhere."""
    weights: Array
    """[mention, token, channel]: how strongly it points there. Channel 0 is the probability of coreference."""
    features: Array
    """[mention, feature]"""


Witness = Callable[[Document, Sequence[Span]], Evidence]


@dataclass(frozen=True)
class MentionBlock:
    mentions: Sequence[Span]
    candidates: Sequence[AntecedentCandidate]
    is_one_person: Array
    """[candidate]"""
    shortlist: Array
    """[mention, SHORTLIST] indices into `candidates`; len(candidates) where there are too few."""
    mention_features: Array
    pair_features: Array
    """[mention, SHORTLIST, feature]"""
    links: Array
    """[kind, mention, mention]: whose answers bear on each mention's own."""


def mentions_to_read(document: Document) -> list[Span]:
    """Every English pronoun too, whichever the document asks about, since their answers depend on each other."""
    return sorted({*document.mentions, *english_pronouns().find(document)})


class DocumentAnalysis:
    """All that is worked out about one document before any weights of the ranker are used."""

    def __init__(self, document: Document, lexicon: Lexicon, witness: Witness | None = None) -> None:
        self.document = document
        self.mentions = mentions_to_read(document)
        self.words = words = TaggedWords(document, lexicon)
        self.candidates = find_candidates(document, words)
        self.places = PlaceFeatures(self.candidates, words)
        self.profiles = CandidateFeatures(self.candidates, self.places, words)
        self._first, self._last = words.covering(np.array(self.mentions, dtype=np.int64).reshape(-1, 2))
        self._family, self._noun = families(words, self._first), nouns_after(words, self._last)
        self._features = mention_features(words, self._first, self._last)
        self._evidence = witness(document, self.mentions) if witness and self.mentions else None
        self._in_text_order = np.argsort(self.places.first[:-1], kind="stable")
        self._ordered_firsts = self.places.first[self._in_text_order]
        self._keys = self.places.owner * len(words) + self.places.first
        prominence = (
            self.profiles.count + 2 * (self.profiles.found_as == FoundAs.LISTED) + 1000 * self.profiles.is_title
        )
        self._main = np.argsort(-prominence, kind="stable")[:_MAIN_ENTITIES]
        self._verbs, self._commas = np.cumsum(words.tagged("VX")), np.cumsum(words.are(", ; ("))
        self._content = np.cumsum(~words.tagged(".") & ~words.in_brackets)
        self._stems = np.unique([key.removesuffix("s")[:12] for key in words.keys], return_inverse=True)[1]
        self._answer_lengths = np.bincount(words.turn, words.in_answer)

    def blocks(self) -> Iterator[MentionBlock]:
        stretches = np.flatnonzero(np.diff(self._first // _BLOCK_WORDS)) + 1
        for rows in np.split(np.arange(len(self.mentions)), stretches) if self.mentions else ():
            yield from map(self._block, np.array_split(rows, -(-len(rows) // _BLOCK_MENTIONS)))

    def _block(self, rows: Array) -> MentionBlock:
        first = self._first[rows]
        low, high = np.searchsorted(self._ordered_firsts, [first[0] - _WORDS_BEHIND, first[-1] + _WORDS_AHEAD])
        near = self._in_text_order[low:high]
        present = np.union1d(self.places.owner[near], self._main)
        # Sums over the places nearby, by candidate. The last column stands for no candidate.
        owners = np.zeros((len(near), len(present) + 1), dtype=np.float32)
        owners[np.arange(len(near)), np.searchsorted(present, self.places.owner[near])] = 1
        sums = np.stack([each.astype(np.float32) @ owners for each in self._place_weights(rows, near)], axis=2)
        features, links = self._features[rows], self._links(rows)
        priority = self._priority(sums, present)
        if self._evidence:
            evidence = Evidence(*(each[rows] for each in self._evidence))
            pointed, to_mentions = self._pointed(evidence, rows, near, owners, present)
            priority += 5 * pointed[:, :, 0]
            sums = np.concatenate([sums, np.log1p(pointed * 100) / 3, pointed[:, :, :1]], axis=2)
            links = np.concatenate([links, [to_mentions, to_mentions.T]])
            totals = [to_mentions.sum(1), pointed[:, :, 0].max(1)]
            features = np.column_stack([features, evidence.features, *totals]).astype(np.float32)
        priority = np.pad(priority[:, :-1], ((0, 0), (0, SHORTLIST)), constant_values=-np.inf)
        shortlist = np.minimum(np.argsort(-priority, axis=1, kind="stable")[:, :SHORTLIST], len(present))
        summed = sums[np.arange(len(rows))[:, None], shortlist]
        chosen = np.r_[present, len(self.candidates)][shortlist]
        return MentionBlock(
            self.mentions[rows[0] : rows[-1] + 1],
            [self.candidates[index] for index in present.tolist()],
            ((self.profiles.person > 0.6) & ~self.profiles.is_plural)[present],
            shortlist,
            features,
            np.concatenate([summed, *self._pair_features(rows, chosen)], axis=2, dtype=np.float32),
            links.astype(np.float32),
        )

    def _place_weights(self, rows: Array, near: Array) -> list[Array]:
        """Each is [mention, place]."""
        words, places, at = self.words, self.places, self._first[rows, None]
        first, last = places.first[near], places.last[near]
        distance = np.where(last < at, at - last, np.maximum(first - at, 0)).astype(np.float32)
        is_behind, turn = last < at, words.turn[at]
        recent = np.exp(-np.minimum(distance, 400) / 25) * is_behind
        lasting = np.exp(-np.minimum(distance, _FAR) / 150) * is_behind
        in_answer = words.in_answer[first] & (words.turn[first] == turn)
        return [
            recent / 2,
            lasting / 4,
            np.exp(-np.minimum(distance, 100) / 6) * ~is_behind,
            in_answer,
            recent * places.is_subject[near],
            lasting * places.is_subject[near] / 3,
            recent * places.is_speaker[near],
            in_answer * (last - first + 1) / np.maximum(self._answer_lengths[turn], 1),
            words.in_question[first] & (words.turn[first] == turn),
            words.in_question[first] & (words.turn[first] == turn - 1),
            words.in_answer[first] & (words.turn[first] == turn - 1),
            (words.sentence[first] == words.sentence[at]) & is_behind & places.is_subject[near],
            (words.sentence[first] == words.sentence[at] - 1) & places.is_subject[near],
            (first <= at) & (at <= last),
        ]

    def _priority(self, sums: Array, present: Array) -> Array:
        """A rough score by which the shortlist is drawn up."""
        found_as, is_title = self.profiles.found_as[present], self.profiles.is_title[present]
        is_named = np.r_[np.where(found_as == FoundAs.LISTED, 1, np.where(found_as < FoundAs.PHRASE, 0.6, 0.1)), 0]
        nearness = sums[:, :, 0] + 0.5 * sums[:, :, 2] + 0.5 * sums[:, :, 3]
        return np.asarray(nearness * (0.6 + is_named) + (sums[:, :, 1] + 0.02) * is_named + 10 * np.r_[is_title, 0])

    def _pair_features(self, rows: Array, chosen: Array) -> list[Array]:
        words, places, profiles = self.words, self.places, self.profiles
        at, end = self._first[rows, None], self._last[rows, None]
        following = np.minimum(np.searchsorted(self._keys, chosen * len(words) + at), len(self._keys) - 1)
        is_real = chosen < len(self.candidates)
        has_behind = is_real & (places.owner[following - 1] == chosen)
        has_ahead = is_real & (places.owner[following] == chosen)
        behind, ahead = np.where(has_behind, following - 1, -1), np.where(has_ahead, following, -1)
        since, until = np.minimum(places.last[behind], at - 1), np.maximum(places.first[ahead], end + 1)

        def between(counts: Array, one: Array, other: Array, exists: Array) -> Array:
            return np.where(exists, np.minimum(counts[other - 1] - counts[one], _FAR), _FAR)

        def of_chosen(values: Array) -> Array:
            return np.asarray(np.concatenate([values, np.zeros((1, *values.shape[1:]), values.dtype)])[chosen])

        gap, gap_ahead = between(self._content, since, at, has_behind), between(self._content, end, until, has_ahead)
        sentences = np.where(has_behind, words.sentence[at] - words.sentence[since], 100)
        is_closer = gap[:, None, :] < gap[:, :, None]
        person, gender, is_plural = map(of_chosen, (profiles.person, profiles.gender, profiles.is_plural))
        family, noun = self._family[rows, None], self._noun[rows, None]
        he, she, it, they = (family == number for number in range(4))
        is_human = he | she | (family == FAMILIES.index("who")) | (family == FAMILIES.index("i"))
        clash = he * gender[:, :, 1] + she * gender[:, :, 0]
        fit = np.where(is_human, person * (1 - clash), np.where(they, is_plural, 1 - person))
        fit = fit * np.where(he | she | it, ~is_plural, 1)
        meaning = words.vectors[noun[:, 0], MEANING] * (noun > 0)
        meaning /= np.linalg.norm(meaning, axis=1, keepdims=True) + 1e-6
        columns = [
            np.log1p(gap) / 4, gap == 0, gap <= 2, np.exp(-gap / 8), has_behind,
            sentences == 0, sentences == 1, np.log1p(np.minimum(sentences, 100)) / 3,
            between(self._verbs, since, at, has_behind) == 0, between(self._commas, since, at, has_behind) == 0,
            np.log1p(gap_ahead) / 4, gap_ahead == 0, gap_ahead <= 2, np.exp(-gap_ahead / 8),
            has_ahead & (words.sentence[until] == words.sentence[at]),
            between(self._verbs, end, until, has_ahead) == 0,
            1 / (1 + is_closer.sum(2)),
            fit / (1 + (is_closer * fit[:, None, :]).sum(2)),
            fit / (1 + (is_closer * (fit * places.is_subject[behind])[:, None, :]).sum(2)),
            has_ahead / (1 + (gap_ahead[:, None, :] < gap_ahead[:, :, None]).sum(2)),
            fit, clash, he * gender[:, :, 0] + she * gender[:, :, 1],
            (noun > 0) & (self._stems[of_chosen(profiles.head)] == self._stems[noun]),
            (noun > 0) & (places.last[ahead] == noun),
            (of_chosen(profiles.meaning) * meaning[:, None, :]).sum(2),
        ]  # fmt: skip
        return [
            np.stack(columns, axis=2, dtype=np.float32),
            places.features[behind],
            places.features[ahead][:, :, :12] * (gap_ahead < 30)[:, :, None],
            of_chosen(profiles.features),
        ]

    def _links(self, rows: Array) -> Array:
        family, at = self._family[rows], self._first[rows]
        distance = np.abs(at[:, None] - at)
        is_before = np.tri(len(rows), k=-1, dtype=bool)
        is_other, is_personal = is_before | is_before.T, family < _PERSONAL_FAMILIES
        is_alike = (family[:, None] == family) & is_other
        is_unlike = (family[:, None] != family) & (family < 4)

        def nearest(allowed: Array) -> Array:
            return np.asarray(allowed & (distance == np.where(allowed, distance, _FAR).min(1, keepdims=True)))

        def averaged(weights: Array) -> Array:
            return np.asarray(weights / (weights.sum(1, keepdims=True) + 1))

        close = np.exp(-np.minimum(distance, 600) / 30)
        return np.stack([
            nearest(is_alike & is_before), nearest(is_alike & is_before) * close, nearest(is_alike & ~is_before),
            averaged(is_alike), averaged(is_unlike), nearest(is_before & is_personal) * close,
            averaged(is_other * close), averaged(is_other & (family < 2)), averaged(is_other & (family == 3)),
        ])  # fmt: skip

    def _pointed(
        self, evidence: Evidence, rows: Array, near: Array, owners: Array, present: Array
    ) -> tuple[Array, Array]:
        """The weight on each candidate, as [mention, candidate, channel], and the probability of each other mention."""
        word = np.where(evidence.offsets < 0, -1, np.searchsorted(self.words.ends, evidence.offsets, side="right"))
        first, last = self.places.first[near, None], self.places.last[near, None]
        is_inside = ((first <= word[:, None, :]) & (word[:, None, :] <= last)).astype(np.float32)
        at_end = (word[:, None, :] == last) @ evidence.weights[:, :, :1]
        pointed = owners.T @ np.concatenate([is_inside @ evidence.weights, at_end], axis=2)
        on_title = (evidence.weights * (evidence.offsets == -1)[:, :, None]).sum(1)
        pointed[:, np.flatnonzero(self.profiles.is_title[present]), :-1] += on_title[:, None, :]
        return pointed, ((word[:, None, :] == self._first[rows, None]) @ evidence.weights[:, :, :1])[:, :, 0]
