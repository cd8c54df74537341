"""The linker's answer for one text, and what follows from it."""

from dataclasses import dataclass

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.node_features import NodeFeatures
from ls_mbcoref.suggest.english.nodes import Nodes
from ls_mbcoref.suggest.english.pairs import CANDIDATES

OPENS_CHAIN, NO_MENTION = CANDIDATES, CANDIDATES + 1
"""Two choices follow a node's candidates."""
_LIKELY = 0.02
_LINKS_FOLLOWED = 12


@dataclass(frozen=True)
class NodeLinks:
    nodes: Nodes
    features: NodeFeatures
    candidates: Array  # [node, CANDIDATES]
    chances: Array  # [node, choice]

    def coreference(self, low: int, high: int) -> tuple[Array, Array]:
        """Choose the nodes between two words, the roles and their likely antecedents, and return them with the chance
        that each two corefer.

        Each node picks its antecedent by itself, so it corefers with an earlier node as often as its pick does.
        """
        is_chosen = (low <= self.nodes.last) & (self.nodes.first <= high)
        is_chosen[self.candidates[is_chosen][self.chances[is_chosen, :CANDIDATES] > _LIKELY]] = True
        is_chosen[: self.nodes.roles] = True
        chosen = np.flatnonzero(is_chosen)
        best = np.argsort(-self.chances[chosen, :CANDIDATES], axis=1)[:, :_LINKS_FOLLOWED]
        antecedents = self.candidates[chosen[:, None], best]
        chances = np.where(is_chosen[antecedents], self.chances[chosen[:, None], best], 0).astype(np.float32)
        rows = np.searchsorted(chosen, antecedents).clip(0, len(chosen) - 1)
        together = np.eye(len(chosen), dtype=np.float32)
        for at in range(self.nodes.roles, len(chosen)):
            together[at, :at] = together[:at, at] = chances[at] @ together[rows[at], :at]
        return chosen, together
