"""A document as the ranker sees it: for each mention, a shortlist of candidates and the features of each pair."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ls_mbcoref.extract.tagging.lexicon import MEANING
from ls_mbcoref.extract.tagging.words import tagged_words
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.encoder import IN_TITLE
from ls_mbcoref.suggest.english.roles import role_entities
from ls_mbcoref.suggest.feature_table import FeatureNames, FeatureTable
from ls_mbcoref.suggest.pronoun_families import THIRD_PERSON_FAMILIES, families, is_among
from ls_mbcoref.suggest.ranking.candidate_features import CandidateFeatures, PlaceFeatures
from ls_mbcoref.suggest.ranking.candidates import AntecedentCandidate, FoundAs, find_candidates
from ls_mbcoref.suggest.ranking.linked_features import LinkedFeatures
from ls_mbcoref.suggest.ranking.mention_features import mention_features, nouns_after
from ls_mbcoref.suggest.ranking.pointer import Pointing
from ls_mbcoref.suggest.ranking.readers import Readers, mentions_to_read

SHORTLIST = 24
# A block of mentions looks only at the text around it and at the main entities, which keeps the cost linear.
_BLOCK_MENTIONS, _BLOCK_WORDS = 160, 3000
_WORDS_BEHIND, _WORDS_AHEAD = 800, 100
_MAIN_ENTITIES = 60
_FAR = 2000
"""This distance in words also stands for a place that does not exist."""


@dataclass(frozen=True)
class MentionBlock:
    """Neighbouring mentions, which a ranker answers together."""

    mentions: Sequence[Span]
    candidates: Sequence[AntecedentCandidate]
    is_one_person: Array  # [candidate]
    shortlist: Array  # [mention, SHORTLIST]: an index into `candidates`, or len(candidates) where there are too few
    feature_names: FeatureNames
    mention_features: Array  # [mention, feature]
    pair_features: Array  # [mention, SHORTLIST, feature]
    links: Array  # [feature, mention, other mention]: how much the other's answer bears on the mention's own
    coreference: Array | None  # [mention, other mention]: the linker's chance that the two corefer

    def mention_feature(self, name: str) -> Array:
        return self.mention_features[:, self.feature_names.mention.index(name)]


class DocumentAnalysis:
    """All that is worked out about one document before any weights of the ranker are used."""

    def __init__(self, document: Document, readers: Readers, names: FeatureNames | None = None) -> None:
        """The blocks hold the features in `names`, or else all that there are."""
        self.document, self._names = document, names
        self.mentions = mentions_to_read(document)
        self.words = words = tagged_words(document)
        self._pointing, links = readers.read(document, words, self.mentions)
        self.candidates = find_candidates(document, words, role_entities(document, links.nodes) if links else ())
        self._places = places = PlaceFeatures(self.candidates, words)
        self._profiles = profiles = CandidateFeatures(self.candidates, places, words)
        self._first, self._last = words.covering(np.array(self.mentions, dtype=np.int64).reshape(-1, 2))
        self._family, self._noun = families(words, self._first), nouns_after(words, self._last)
        self._mention_features = mention_features(words, self._first, self._last)
        self._linked = LinkedFeatures(document, links, self.candidates, places) if links else None
        self._in_text_order = np.argsort(places.first[:-1], kind="stable")
        self._ordered_firsts = places.first[self._in_text_order]
        self._place_keys = places.owner * len(words) + places.first
        bonus = np.where(profiles.found_as == FoundAs.LISTED, 2, 0) + np.where(profiles.is_title, 1000, 0)
        roles = np.flatnonzero([candidate.role >= 0 for candidate in self.candidates])
        self._main = np.r_[np.argsort(-(profiles.count + bonus), kind="stable")[:_MAIN_ENTITIES], roles]
        self._verbs, self._commas = np.cumsum(words.tagged("VX")), np.cumsum(words.are(", ; ("))
        self._content = np.cumsum(~words.tagged(".") & ~words.in_brackets)
        self._stems = np.unique([key.removesuffix("s")[:12] for key in words.keys], return_inverse=True)[1]
        self._answer_lengths = np.bincount(words.turn, words.in_answer)

    def blocks(self) -> Iterator[MentionBlock]:
        stretches = np.flatnonzero(np.diff(self._first // _BLOCK_WORDS)) + 1
        for rows in np.split(np.arange(len(self.mentions)), stretches) if self.mentions else ():
            yield from map(self._block, np.array_split(rows, math.ceil(len(rows) / _BLOCK_MENTIONS)))

    def _block(self, rows: Array) -> MentionBlock:
        """`rows` are indices of mentions, `near` those of the places around them, and `present` those of candidates."""
        first = self._first[rows]
        low, high = np.searchsorted(self._ordered_firsts, [first[0] - _WORDS_BEHIND, first[-1] + _WORDS_AHEAD])
        near = self._in_text_order[low:high]
        present = np.union1d(self._places.owner[near], self._main)
        # Multiplying by `owners` sums the places of each candidate. Its last column stands for no candidate.
        owners = np.zeros((len(near), len(present) + 1), dtype=np.float32)
        owners[np.arange(len(near)), np.searchsorted(present, self._places.owner[near])] = 1
        sums = {name: each.astype(np.float32) @ owners for name, each in self._place_weights(rows, near).items()}
        of_mentions, links = self._mention_features.at(rows), self._links(rows)
        priority = self._priority(sums, present)
        if self._pointing:
            pointing = Pointing(*(each[rows] for each in self._pointing))
            pointed, to_mentions = self._pointed(pointing, rows, near, owners, present)
            probability = pointed[:, :, 0]
            priority += 5 * probability
            sums |= {"pointer_log_weight": np.log1p(pointed * 100) / 3, "pointer_probability": probability}
            links |= {"pointer_to": to_mentions, "pointer_from": to_mentions.T}
            totals = {"pointer_on_mentions": to_mentions.sum(1), "pointer_on_best_candidate": probability.max(1)}
            of_mentions += FeatureTable.of({"pointer_state": pointing.features, **totals})
        linked = self._linked.block(first, present) if self._linked else None
        if linked:
            priority += 8 * np.sqrt(linked.of_pairs["linked_best"])
            sums |= linked.of_pairs
            links["linked"] = linked.among_mentions / (linked.among_mentions.sum(1, keepdims=True) + 0.5)
            of_mentions += linked.of_mentions
        priority = np.pad(priority[:, :-1], ((0, 0), (0, SHORTLIST)), constant_values=-np.inf)
        shortlist = np.minimum(np.argsort(-priority, axis=1, kind="stable")[:, :SHORTLIST], len(present))
        shortlisted = np.arange(len(rows))[:, None], shortlist
        of_pairs = FeatureTable.of({name: each[shortlisted] for name, each in sums.items()}, axis=2)
        of_pairs += self._pair_features(rows, np.r_[present, len(self.candidates)][shortlist])
        names = self._names or FeatureNames(of_mentions.names, of_pairs.names, tuple(links))
        return MentionBlock(
            self.mentions[rows[0] : rows[-1] + 1],
            [self.candidates[index] for index in present.tolist()],
            ((self._profiles.person > 0.6) & ~self._profiles.is_plural)[present],
            shortlist,
            names,
            of_mentions.only(names.mention),
            of_pairs.only(names.pair),
            np.stack([links[name] for name in names.link], dtype=np.float32),
            linked.among_mentions if linked else None,
        )

    def _place_weights(self, rows: Array, near: Array) -> dict[str, Array]:
        """Weigh each place for each mention, as [mention, place]. A candidate's feature is the sum over its places."""
        words, places, at = self.words, self._places, self._first[rows, None]
        first, last, is_subject = places.first[near], places.last[near], places.is_subject[near]
        is_behind, turn = last < at, words.turn[at]
        distance = np.where(is_behind, at - last, np.maximum(first - at, 0)).astype(np.float32)
        recent = np.where(is_behind, np.exp(-np.minimum(distance, 400) / 25), 0)
        lasting = np.where(is_behind, np.exp(-np.minimum(distance, _FAR) / 150), 0)
        in_answer = words.in_answer[first] & (words.turn[first] == turn)
        return {
            "recent": recent / 2,
            "lasting": lasting / 4,
            "just_ahead": np.where(is_behind, 0, np.exp(-np.minimum(distance, 100) / 6)),
            "in_this_answer": in_answer,
            "recent_subject": np.where(is_subject, recent, 0),
            "lasting_subject": np.where(is_subject, lasting / 3, 0),
            "recent_speaker": np.where(places.is_speaker[near], recent, 0),
            "share_of_answer": np.where(in_answer, last - first + 1, 0) / np.maximum(self._answer_lengths[turn], 1),
            "in_this_question": words.in_question[first] & (words.turn[first] == turn),
            "in_last_question": words.in_question[first] & (words.turn[first] == turn - 1),
            "in_last_answer": words.in_answer[first] & (words.turn[first] == turn - 1),
            "subject_of_this_sentence": (words.sentence[first] == words.sentence[at]) & is_behind & is_subject,
            "subject_of_last_sentence": (words.sentence[first] == words.sentence[at] - 1) & is_subject,
            "holds_mention": (first <= at) & (at <= last),
        }

    def _priority(self, sums: dict[str, Array], present: Array) -> Array:
        """Give each candidate a rough score, by which the shortlist is drawn up. The title's is always on it."""
        found_as, is_title = self._profiles.found_as[present], self._profiles.is_title[present]
        naming = np.r_[np.select([found_as == FoundAs.LISTED, found_as < FoundAs.PHRASE], [1, 0.6], 0.1), 0]
        nearness = sums["recent"] + 0.5 * sums["just_ahead"] + 0.5 * sums["in_this_answer"]
        title_bonus = np.r_[np.where(is_title, 10, 0), 0]
        return np.asarray(nearness * (0.6 + naming) + (sums["lasting"] + 0.02) * naming + title_bonus)

    def _pair_features(self, rows: Array, chosen: Array) -> FeatureTable:
        """Compare each mention with the nearest places, behind it and ahead, of the candidates on its shortlist."""
        words, places, profiles = self.words, self._places, self._profiles
        at, end = self._first[rows, None], self._last[rows, None]
        following = np.minimum(np.searchsorted(self._place_keys, chosen * len(words) + at), len(self._place_keys) - 1)
        is_real = chosen < len(self.candidates)
        has_behind = is_real & (places.owner[following - 1] == chosen)
        has_ahead = is_real & (places.owner[following] == chosen)
        behind, ahead = np.where(has_behind, following - 1, -1), np.where(has_ahead, following, -1)
        since, until = np.minimum(places.last[behind], at - 1), np.maximum(places.first[ahead], end + 1)

        def between(counts: Array, one: Array, other: Array, exists: Array) -> Array:
            return np.where(exists, np.minimum(counts[other - 1] - counts[one], _FAR), _FAR)

        def of_chosen(values: Array) -> Array:
            return np.asarray(np.concatenate([values, np.zeros((1, *values.shape[1:]), values.dtype)])[chosen])

        def closer(gaps: Array, weights: Array) -> Array:
            """Add up, for each candidate, the weights of its rivals that stand closer to the mention."""
            return np.asarray(np.where(gaps[:, None, :] < gaps[:, :, None], weights[:, None, :], 0).sum(2))

        gap, gap_ahead = between(self._content, since, at, has_behind), between(self._content, end, until, has_ahead)
        sentences = np.where(has_behind, words.sentence[at] - words.sentence[since], 100)
        person, gender, is_plural = map(of_chosen, (profiles.person, profiles.gender, profiles.is_plural))
        family, noun = self._family[rows, None], self._noun[rows, None]
        he, she, it, they = (is_among(family, name) for name in THIRD_PERSON_FAMILIES)
        male, female = gender[:, :, 0], gender[:, :, 1]
        clash = np.where(he, female, np.where(she, male, 0))
        fit = np.where(they, is_plural, 1 - person)
        fit = np.where(is_among(family, "he", "she", "who", "i"), person * (1 - clash), fit)
        fit = np.where((he | she | it) & is_plural, 0, fit)
        meaning = np.where(noun > 0, words.vectors[noun[:, 0], MEANING], 0)
        meaning /= np.linalg.norm(meaning, axis=1, keepdims=True) + 1e-6
        table = FeatureTable.of({
            "log_gap": np.log1p(gap) / 4, "adjacent": gap == 0, "within_two": gap <= 2, "nearness": np.exp(-gap / 8),
            "has_behind": has_behind, "same_sentence": sentences == 0, "last_sentence": sentences == 1,
            "log_sentences": np.log1p(np.minimum(sentences, 100)) / 3,
            "no_verb_between": between(self._verbs, since, at, has_behind) == 0,
            "no_comma_between": between(self._commas, since, at, has_behind) == 0,
            "log_gap_ahead": np.log1p(gap_ahead) / 4, "adjacent_ahead": gap_ahead == 0,
            "within_two_ahead": gap_ahead <= 2, "nearness_ahead": np.exp(-gap_ahead / 8),
            "same_sentence_ahead": has_ahead & (words.sentence[until] == words.sentence[at]),
            "no_verb_between_ahead": between(self._verbs, end, until, has_ahead) == 0,
            "closest": 1 / (1 + closer(gap, np.ones_like(gap))),
            "closest_that_fits": fit / (1 + closer(gap, fit)),
            "closest_subject_that_fits": fit / (1 + closer(gap, np.where(places.is_subject[behind], fit, 0))),
            "closest_ahead": np.where(has_ahead, 1 / (1 + closer(gap_ahead, np.ones_like(gap))), 0),
            "fit": fit, "gender_clash": clash, "gender_match": np.where(he, male, np.where(she, female, 0)),
            "same_noun": (noun > 0) & (self._stems[of_chosen(profiles.head)] == self._stems[noun]),
            "ends_at_noun": (noun > 0) & (places.last[ahead] == noun),
            "noun_similarity": (of_chosen(profiles.meaning) * meaning[:, None, :]).sum(2),
        }, axis=2)  # fmt: skip
        table += places.role.at(behind, "behind.") + places.surroundings.at(behind, "behind.")
        table += places.role.at(np.where(gap_ahead < 30, ahead, -1), "ahead.")
        return table + FeatureTable(profiles.table.names, of_chosen(profiles.table.values))

    def _links(self, rows: Array) -> dict[str, Array]:
        """Say for each kind of link, as [mention, other mention], whose first answers each mention gets to see."""
        family, at = self._family[rows], self._first[rows]
        distance = np.abs(at[:, None] - at)
        is_before = np.tri(len(rows), k=-1, dtype=bool)
        is_other, is_personal = is_before | is_before.T, is_among(family, *THIRD_PERSON_FAMILIES, "i", "we", "you")
        is_alike = (family[:, None] == family) & is_other

        def nearest(allowed: Array) -> Array:
            return np.asarray(allowed & (distance == np.where(allowed, distance, _FAR).min(1, keepdims=True)))

        def averaged(weights: Array) -> Array:
            return np.asarray(weights / (weights.sum(1, keepdims=True) + 1))

        closeness = np.exp(-np.minimum(distance, 600) / 30)
        return {
            "last_alike": nearest(is_alike & is_before),
            "last_alike_if_close": np.where(nearest(is_alike & is_before), closeness, 0),
            "next_alike": nearest(is_alike & ~is_before),
            "all_alike": averaged(is_alike),
            "other_third_persons": averaged((family[:, None] != family) & is_among(family, *THIRD_PERSON_FAMILIES)),
            "last_personal_if_close": np.where(nearest(is_before & is_personal), closeness, 0),
            "all_close": averaged(np.where(is_other, closeness, 0)),
            "all_he_and_she": averaged(is_other & is_among(family, "he", "she")),
            "all_they": averaged(is_other & is_among(family, "they")),
        }

    def _pointed(
        self, pointing: Pointing, rows: Array, near: Array, owners: Array, present: Array
    ) -> tuple[Array, Array]:
        """Move the weights from tokens to [mention, candidate, channel] and to [mention, other mention].

        The candidates get one more channel, the probability that falls on the last word of a place.
        """
        word = np.where(pointing.offsets < 0, -1, np.searchsorted(self.words.ends, pointing.offsets, side="right"))
        first, last = self._places.first[near, None], self._places.last[near, None]
        is_inside = ((first <= word[:, None, :]) & (word[:, None, :] <= last)).astype(np.float32)
        probability = pointing.weights[:, :, :1]
        at_end = (word[:, None, :] == last) @ probability
        pointed = owners.T @ np.concatenate([is_inside @ pointing.weights, at_end], axis=2)
        on_title = np.where(pointing.offsets[:, :, None] == IN_TITLE, pointing.weights, 0).sum(1)
        pointed[:, np.flatnonzero(self._profiles.is_title[present]), :-1] += on_title[:, None, :]
        return pointed, ((word[:, None, :] == self._first[rows, None]) @ probability)[:, :, 0]
