"""What the linker's chains say of each mention, and of its candidates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.link_chances import NO_MENTION, OPENS_CHAIN, NodeLinks
from ls_mbcoref.suggest.english.nodes import FIRST_SPEAKER_NODE, NARRATOR_NODE, READER_NODE, NodeKind
from ls_mbcoref.suggest.feature_table import FeatureTable
from ls_mbcoref.suggest.pronoun_families import THIRD_PERSON_FAMILIES, families, is_among
from ls_mbcoref.suggest.ranking.candidate_features import PlaceFeatures
from ls_mbcoref.suggest.ranking.candidates import AntecedentCandidate

_WORDS_BEHIND, _WORDS_AHEAD = 1200, 300
_PERSONS = (*THIRD_PERSON_FAMILIES, "i", "you", "we")


class LinkedBlock(NamedTuple):
    of_mentions: FeatureTable
    of_pairs: dict[str, Array]  # [mention, candidate], with a last column for no candidate
    among_mentions: Array  # [mention, other mention]: the chance that the two corefer


def is_encyclopaedic(document: Document) -> bool:
    """Tell whether the text is of the kind that the paper's crowd workers annotated."""
    lists_its_subject = any(entity.name == document.title for entity in document.entities)
    is_article = lists_its_subject and any(entity.kb_id for entity in document.entities)
    return bool(document.turns) or document.provenance.source == "wikipedia" or is_article


class LinkedFeatures:
    def __init__(
        self, document: Document, links: NodeLinks, candidates: Sequence[AntecedentCandidate], places: PlaceFeatures
    ) -> None:
        self._links, self._at_words, self._is_encyclopaedic = links, links.nodes.at_words(), is_encyclopaedic(document)
        self._roles = np.array([*(each.role for each in candidates), -1])
        nodes, is_role = self._at_words[places.last[:-1]], self._roles >= 0
        is_named = (nodes >= 0) & ~places.is_description[:-1]
        self._owners = np.r_[places.owner[:-1][is_named], np.flatnonzero(is_role)]
        self._namers = np.r_[nodes[is_named], self._roles[is_role]]
        """Each of these nodes stands for the candidate at the same index of `_owners`."""

    def block(self, first: Array, present: Array) -> LinkedBlock:
        """`first` holds the mentions' first words, and `present` the indices of the candidates around them."""
        links, node = self._links, self._at_words[first]
        chosen, together = links.coreference(first[0] - _WORDS_BEHIND, first[-1] + _WORDS_AHEAD)
        has_node, rows = node >= 0, np.searchsorted(chosen, node).clip(0, len(chosen) - 1)
        ours = together[rows] * has_node[:, None]
        ours[np.arange(len(rows)), rows] = 0
        among_mentions, is_pronoun = ours[:, rows] * has_node, links.nodes.kind[chosen] == NodeKind.PRONOUN
        family = families(links.nodes.words, first)
        around, voices = links.nodes.voices_around(first), {}
        for person, name in (("i", "own"), ("you", "own"), ("you", "last"), ("you", "next")):
            applies = is_among(family, person) & np.isin(around[name], chosen)
            voices[f"{person}_is_{name}_voice"] = (
                together[np.searchsorted(chosen, around[name]) * applies] * applies[:, None]
            )
        of_pairs = self._of_pairs(chosen, together, ours, voices, present)
        of_mentions = {
            # LitBank and GUM label these pronouns by other guidelines than the crowd's, and leave most others out.
            "imitates_corpora": is_among(family, *_PERSONS) & (not self._is_encyclopaedic),
            "has_node": has_node,
            "linker_opens_chain": links.chances[node, OPENS_CHAIN] * has_node,
            "linker_sees_no_mention": links.chances[node, NO_MENTION] * has_node,
            "linked_to_best_candidate": of_pairs["linked_best"].max(1),
            "linked_to_pronouns": np.log1p(ours @ is_pronoun) / 3,
        }
        return LinkedBlock(FeatureTable.of(of_mentions), of_pairs, among_mentions)

    def _of_pairs(
        self, chosen: Array, together: Array, ours: Array, voices: dict[str, Array], present: Array
    ) -> dict[str, Array]:
        """`ours` and each of `voices` hold [mention, chosen node]: the chance that the two corefer."""
        is_near = np.isin(self._namers, chosen) & np.isin(self._owners, present)
        columns, owners = (
            np.searchsorted(chosen, self._namers[is_near]),
            np.searchsorted(present, self._owners[is_near]),
        )
        membership = np.zeros((len(columns), len(present) + 1), dtype=np.float32)
        membership[np.arange(len(columns)), owners] = 1
        counts, best = np.maximum(membership.sum(0), 1), np.zeros((len(present) + 1, len(ours)), dtype=np.float32)
        np.maximum.at(best, owners, ours.T[columns])
        sums, family = ours[:, columns] @ membership, self._links.features.family[chosen]
        persons = np.stack([is_among(family, name) for name in _PERSONS]).astype(np.float32)
        called = np.log1p(persons @ together[:, columns] @ membership / counts) / 2
        role = self._roles[np.r_[present, -1]]
        of_candidates = {f"is_called_{name}": each for name, each in zip(_PERSONS, called, strict=True)}
        of_candidates |= {
            "is_narrator": role == NARRATOR_NODE,
            "is_reader": role == READER_NODE,
            "is_speaker_role": role >= FIRST_SPEAKER_NODE,
        }
        return {
            "linked_best": best.T,
            "linked_log_best": np.log1p(best.T * 100) / 3,
            "linked_lead": best.T / (best.max(0)[:, None] + 0.02),
            "linked_mean": sums / counts,
            "linked_log_sum": np.log1p(sums * 4) / 2,
            "linked_share": sums / (sums.sum(1, keepdims=True) + 0.05),
            **{name: each[:, columns] @ membership / counts for name, each in voices.items()},
            **{name: np.broadcast_to(each, sums.shape) for name, each in of_candidates.items()},
        }
