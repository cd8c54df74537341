"""What the English tagger and its linker make of a text, as features that our linker may heed."""

import numpy as np

from ls_mbcoref.extract.tagging.lexicon import MEANING, TAGS
from ls_mbcoref.extract.tagging.words import MARGIN
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.link_chances import NodeLinks
from ls_mbcoref.suggest.linking.clustering import NO_MENTION, OPENS_CHAIN, Clustering

WORD_HINTS, SPAN_HINTS, PAIR_HINTS = MEANING.stop + len(TAGS) + 4, 5, 4


class EnglishHints:
    """Spans are [span, 2]: the first and the last word."""

    def __init__(self, links: NodeLinks) -> None:
        nodes, tagged = links.nodes, links.nodes.words
        self._candidates, self._chances = links.candidates, links.chances
        found = np.flatnonzero(nodes.is_mention)
        self.spans = np.column_stack([nodes.first[found], nodes.last[found]]) - MARGIN
        self._by_span = dict(zip(map(tuple, self.spans.tolist()), found.tolist(), strict=True))
        self._at_words, self._kinds = nodes.at_words()[MARGIN:-MARGIN], nodes.kind
        clustering = Clustering(links.candidates, links.chances, np.ones(len(nodes), dtype=bool))
        self._chain, self._confidence = np.array(clustering.chain), np.array(clustering.confidence, dtype=np.float32)
        places = np.zeros((len(tagged), 4), dtype=np.float32)
        for column, at in enumerate((nodes.first, nodes.last, nodes.head)):
            places[at[found], column] = 1
        places[nodes.head[found], 3] = links.chances[found, NO_MENTION]
        columns = [tagged.vectors[:, : MEANING.stop], np.eye(len(TAGS))[tagged.tags], places]
        self.of_words = np.concatenate(columns, axis=1, dtype=np.float32)[MARGIN:-MARGIN]

    def of_spans(self, spans: Array) -> Array:
        node = self._exactly(spans)
        columns = [self._kinds[node, None] == np.arange(3), self._chances[node, OPENS_CHAIN:]]
        return np.asarray(np.concatenate(columns, axis=1) * (node >= 0)[:, None])

    def nodes_of(self, spans: Array, heads: Array) -> Array:
        """Give each mention the tagger's that stands for it, or -1."""
        exact = self._exactly(spans)
        return np.where(exact >= 0, exact, self._at_words[heads])

    def share_a_chain(self, own: Array, other: Array) -> Array:
        return np.asarray((self._chain[own] == self._chain[other]) & (own >= 0) & (other >= 0) & (own != other))

    def of_pairs(self, own: Array, other: Array) -> list[Array]:
        """`own` is [row, 1] and `other` [row, candidate]. Both hold nodes."""
        is_it = (self._candidates[own] == other[..., None]) & ((own >= 0) & (other >= 0))[..., None]
        chance, together = (self._chances[own, :OPENS_CHAIN] * is_it).sum(2), self.share_a_chain(own, other)
        return [together * self._confidence[own], chance, np.log1p(chance * 100) / 3, (own >= 0) & (other >= 0)]

    def _exactly(self, spans: Array) -> Array:
        return np.array([self._by_span.get((first, last), -1) for first, last in spans.tolist()], dtype=np.int64)
