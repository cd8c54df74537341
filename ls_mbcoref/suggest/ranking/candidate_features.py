"""What the candidates and their places in the text are like, whichever mention is asking."""

from collections.abc import Sequence

import numpy as np

from ls_mbcoref.suggest.ranking.candidates import AntecedentCandidate, FoundAs
from ls_mbcoref.suggest.ranking.lexicon import GENDER, KIND, MEANING
from ls_mbcoref.suggest.ranking.network import Array
from ls_mbcoref.suggest.ranking.words import TaggedWords, last_where, next_where

_SPEAKING = "said says stated wrote recalled told explained commented noted added"


class PlaceFeatures:
    """Every candidate's places, by candidate and then in text order. One more, in the margin, stands for none."""

    def __init__(self, candidates: Sequence[AntecedentCandidate], words: TaggedWords) -> None:
        rows = [
            (owner, place.first, place.last) for owner, candidate in enumerate(candidates) for place in candidate.places
        ]
        self.owner, self.first, self.last = np.array([*rows, (len(candidates), 1, 1)]).T
        likeness = np.array([*(place.likeness for candidate in candidates for place in candidate.places), 1])
        self.is_description = likeness < 1
        first, last = self.first, self.last
        # The word before the whole noun phrase, and the one after its closing quotation mark or bracket.
        before = last_where(~words.tagged("DJNSPMG") & ~words.are("' \" - s"))[first - 1]
        after = next_where(~words.are("' \" ( )") & ~words.in_brackets)[last + 1]
        after = np.where(words.in_brackets[last], last + 1, np.minimum(after, len(words) - 3))
        verb, opening = words.tagged("VX"), last_where(words.opens)[first]
        verbs = np.cumsum(verb)
        is_possessor = words.are("'")[last + 1] & words.are("s")[last + 2]
        is_governed = words.tagged("IT")[before] & (before >= opening)
        is_modifier = words.tagged("NSP")[last + 1] & ~words.opens[last + 1]
        before_verb = verb[after] | words.tagged("R")[after] & verb[after + 1]
        self.is_subject = ~is_governed & ~is_modifier & (before_verb | (verbs[first] == verbs[opening - 1]))
        self.is_coordinated = words.are("and")[before] | words.are("and")[after]
        self.is_speaker = words.are(_SPEAKING)[after] | words.are(_SPEAKING)[before]
        longest = np.zeros(len(words), dtype=np.int64)
        np.maximum.at(longest, first, last)
        reach = np.maximum.accumulate(longest)
        self.is_nested = (reach[first - 1] >= last) | (longest[first] > last)
        is_listed = np.array([each.found_as == FoundAs.LISTED for each in candidates] + [False])[self.owner]
        listed_likeness = np.zeros(len(words))
        np.maximum.at(listed_likeness, last[is_listed], likeness[is_listed] + 0.2)
        self.listed_twin = listed_likeness[last] * ~is_listed
        """How surely a listed entity is meant by the same words."""
        starts_listed = np.cumsum(np.bincount(first[is_listed], minlength=len(words)))
        holds_listed = ~is_listed & (starts_listed[last] > starts_listed[first - 1])
        self.features = np.column_stack([
            self.listed_twin, holds_listed, likeness, self.is_description,
            self.is_subject, self.is_coordinated, self.is_speaker, self.is_nested,
            before_verb, is_possessor, is_governed, is_modifier, before < opening,
            words.are("of")[before], words.are("in at to from")[before], words.are(",")[before],
            words.are("as")[before], words.tagged("VGB")[before], words.tagged("X")[before],
            words.are("a an")[first - 1], words.are("the")[first - 1], words.are("his her its their s")[first - 1],
            words.tagged("NJ")[first - 1], words.are("' \"")[first - 1],
            words.are(",")[after], words.are("of")[after], words.tagged("I")[after],
            words.in_brackets[first], words.in_quotation[first], words.in_question[first], words.in_answer[first],
        ]).astype(np.float32)  # fmt: skip
        self.features[-1] = 0


class CandidateFeatures:
    """One row a candidate."""

    def __init__(self, candidates: Sequence[AntecedentCandidate], places: PlaceFeatures, words: TaggedWords) -> None:
        size = len(candidates)
        self.found_as = np.array([candidate.found_as for candidate in candidates], dtype=np.int64)
        self.is_title = np.array([candidate.is_title for candidate in candidates], dtype=bool)
        self.count = np.array([len(candidate.places) for candidate in candidates], dtype=np.int64)
        self.noun = np.array([candidate.noun for candidate in candidates], dtype=np.int64)
        fullest = [
            max(candidate.places, key=lambda p: (not p.is_description, p.last - p.first), default=(0, 0, 0))
            for candidate in candidates
        ]
        first, last, _ = np.array(fullest, dtype=np.int64).reshape(size, 3).T
        self.head = np.where(self.noun > 0, self.noun, last)
        vectors = words.vectors.copy()
        vectors[0] = 0
        is_name = words.is_capitalised[last] & (self.found_as != FoundAs.PHRASE)
        is_unknown = ~vectors.any(1) & words.is_capitalised
        person = vectors[:, KIND.start] + 0.6 * is_unknown
        by_name = np.where(is_name, (person[first] + person[last]) / 2, person[last])
        self.person = np.where(self.noun > 0, (by_name + 2 * person[self.noun]) / 3, by_name)
        gendered = vectors[:, GENDER] * vectors[:, KIND.start, None]
        self.gender = np.maximum(gendered[first] * is_name[:, None], gendered[self.noun])
        self.is_plural = words.tagged("S")[self.head] | words.tagged("S")[last]
        self.kinds = (vectors[self.head, KIND] + vectors[last, KIND]) / 2
        self.meaning = vectors[self.head, MEANING]
        self.meaning /= np.linalg.norm(self.meaning, axis=1, keepdims=True) + 1e-6

        def mean(flags: Array) -> Array:
            return np.asarray(np.bincount(places.owner, flags, size + 1)[:size] / np.maximum(self.count, 1))

        earliest = np.where(self.count > 0, places.first[np.searchsorted(places.owner, np.arange(size))], 1000)
        lengths = np.array([candidate.name.count(" ") + 1 for candidate in candidates])
        is_spelled_out = [
            bool(each.places) and words.spelled(start, end).lower() == each.name.lower()
            for each, start, end in zip(candidates, first.tolist(), last.tolist(), strict=True)
        ]
        self.features = np.column_stack([
            np.eye(len(FoundAs))[self.found_as], self.is_title, self.count == 0, self.count == 1,
            np.log1p(np.minimum(self.count, 40)) / 2, self.count / max(self.count.max(initial=1), 1),
            np.log1p(np.minimum(earliest, 1000)) / 6, earliest < 12, lengths == 1, lengths == 2, lengths > 3,
            is_spelled_out, is_name, is_unknown[last], self.noun > 0, self.person, self.gender, self.is_plural,
            words.tagged("P")[last] & np.array([words.keys[at].endswith("s") for at in last.tolist()], dtype=bool),
            self.kinds, vectors[first, KIND.start : KIND.start + 3],
            mean(places.is_subject), mean(places.is_nested), mean(places.is_description), mean(places.listed_twin),
            mean(words.are("the")[places.first - 1]), mean(words.are("in at")[places.first - 1]),
        ]).astype(np.float32)  # fmt: skip
