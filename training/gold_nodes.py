"""Which of a corpus's chains each of the linker's nodes belongs to."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.nodes import FIRST_SPEAKER_NODE, NARRATOR_NODE, READER_NODE, NodeKind, Nodes
from ls_mbcoref.suggest.pronoun_families import families, is_among
from training.plain_texts import PlainText

NO_CHAIN = -1


def gold_chains(text: PlainText, nodes: Nodes) -> Array:
    """Return the index of each node's chain, or NO_CHAIN."""
    chains = _of_mentions(text, nodes)
    words, voicing = nodes.words, nodes.voicing
    family, quotation = families(words, nodes.head), voicing.quotation[nodes.head]
    says_i, says_you = (is_among(family, name) & (nodes.kind == NodeKind.PRONOUN) for name in ("i", "you"))
    is_unquoted, speaker = quotation < 0, voicing.speaker[nodes.head]
    for number in range(len(voicing.speakers)):
        chains[FIRST_SPEAKER_NODE + number] = _commonest(chains[says_i & is_unquoted & (speaker == number)])
        if chains[FIRST_SPEAKER_NODE + number] == NO_CHAIN:
            chains[FIRST_SPEAKER_NODE + number] = _said_by(text, words.starts[voicing.speaker == number][:1])
    chains[NARRATOR_NODE] = _commonest(chains[says_i & is_unquoted & (speaker < 0)])
    chains[READER_NODE] = _commonest(chains[says_you & is_unquoted & ~np.isin(chains, chains[: nodes.roles])])
    for node in np.flatnonzero(nodes.kind == NodeKind.QUOTATION):
        labelled = _said_by(text, [words.starts[nodes.first[node] + 1]]) if text.kind == "fiction" else NO_CHAIN
        chains[node] = labelled if labelled != NO_CHAIN else _commonest(chains[says_i & (quotation == quotation[node])])
    return chains


def _of_mentions(text: PlainText, nodes: Nodes) -> Array:
    """A node is the shortest mention that holds its head and has its own head within the node's words."""
    mentions = [
        (*each.span, *(each.head or each.span), index)
        for index, chain in enumerate(text.chains)
        for each in chain.mentions
    ]
    start, end, head, _, chain = np.array(sorted(mentions, key=lambda each: each[1] - each[0])).T
    starts, ends = nodes.words.starts, nodes.words.ends
    holds_head = (start <= starts[nodes.head, None]) & (starts[nodes.head, None] < end)
    fits = holds_head & (starts[nodes.first, None] <= head) & (head < ends[nodes.last, None])
    return np.where(fits.any(1) & nodes.is_mention, chain[fits.argmax(1)], NO_CHAIN)


def _said_by(text: PlainText, places: Iterable[int]) -> int:
    return next((chain for at in places for span, chain in text.speakers if span.start <= at < span.end), NO_CHAIN)


def _commonest(chains: Array) -> int:
    counts = Counter(chains[chains != NO_CHAIN].tolist())
    return int(max(counts, key=counts.__getitem__, default=NO_CHAIN))
