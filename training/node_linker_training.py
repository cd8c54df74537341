"""Training the linker on LitBank's and GUM's chains, and on LitBank's speakers."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from ls_mbcoref.extract.tagging.words import tagged_words
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.encoder import Encoder
from ls_mbcoref.suggest.english.encoded_nodes import EncodedNodes
from ls_mbcoref.suggest.english.graph import NodeGraph
from ls_mbcoref.suggest.english.node_linker import HIDDEN, PRODUCTS, WORD_SLOTS, LinkerSchema, NodeLinker
from ls_mbcoref.suggest.english.nodes import NodeKind
from ls_mbcoref.suggest.english.pairs import pair_features
from ls_mbcoref.suggest.ranking.readers import mentions_to_read
from training.gold_nodes import NO_CHAIN, gold_chains
from training.plain_texts import PlainText

_EPOCHS = 8
_RATE, _DECAY = 3e-3, 0.1
_ROWS_PER_STEP = 192
_FEWEST_TEXTS_OF_A_WORD = 12
_WORD_SIZE, _NODE_HIDDEN = 16, 128
_DROPOUT, _STATE_DROPOUT = 0.15, 0.4
_QUOTATION_WEIGHT = 2
"""Quotations are few, and every "I" and "you" of a novel depends on them."""


class LinkedText:
    """A text with all that the linker reads of it, and the right choices of each node that the corpus labels."""

    def __init__(self, text: PlainText, encoder: Encoder | None) -> None:
        document = text.document
        graph = NodeGraph(document, tagged_words(document))
        self.nodes = nodes = graph.nodes
        features, chains = graph.features, gold_chains(text, nodes)
        # What LitBank leaves unlabelled may well be a mention, and a quotation may have a speaker that nobody gave.
        is_labelled = (chains != NO_CHAIN) | nodes.is_mention & text.labels_every_entity
        self.rows = np.flatnonzero(is_labelled & (np.arange(len(nodes)) >= nodes.roles))
        self.candidates = candidates = graph.candidates[self.rows]
        own = chains[self.rows]
        corefers = (chains[candidates] == own[:, None]) & (candidates >= 0) & (own != NO_CHAIN)[:, None]
        self.right = np.column_stack([corefers, ~corefers.any(1) & (own != NO_CHAIN), own == NO_CHAIN])
        self.weights = np.where(nodes.kind[self.rows] == NodeKind.QUOTATION, _QUOTATION_WEIGHT, 1)
        pairs = pair_features(nodes, features, self.rows, candidates)
        self.features, self.pair_names, self.pairs = features.table, pairs.names, pairs.values.astype(np.float16)
        self.states = self.attention = None
        if encoder:
            encoded = EncodedNodes(graph, encoder)
            deque(encoded.read(document, mentions_to_read(document)), maxlen=0)
            self.states, self.attention = encoded.states, encoded.attention[self.rows]


def build_linker(texts: Sequence[LinkedText], seed: int = 0) -> NodeLinker:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    uses = Counter(key for text in texts for key in set(text.nodes.words.keys))
    words = sorted(key for key, count in uses.items() if count >= _FEWEST_TEXTS_OF_A_WORD)
    schema = LinkerSchema(texts[0].features.names, texts[0].pair_names, tuple(words))
    linker = NodeLinker(schema, _initial_weights(schema, texts[0]))
    word_rows = {text: linker.word_rows(text.nodes) for text in texts}
    steps = [step for _ in range(_EPOCHS) for step in _shuffled_steps(texts, random)]
    optimiser = torch.optim.AdamW(linker.weights.values(), _RATE, betas=(0.9, 0.99), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / len(steps)))
    for text, batch in steps:
        optimiser.zero_grad()
        _loss(linker, text, batch, word_rows[text]).backward()
        torch.nn.utils.clip_grad_norm_(linker.weights.values(), 1)
        optimiser.step()
        schedule.step()
    # Round the weights as saving does, so that a linker answers alike before it is saved and after it is loaded.
    return NodeLinker(schema, {name: each.detach().half().float().numpy() for name, each in linker.weights.items()})


def _initial_weights(schema: LinkerSchema, like: LinkedText) -> dict[str, torch.Tensor]:
    description = 2 + 2 * (HIDDEN + PRODUCTS)
    shapes = {
        "vectors": (len(schema.words) + 1, _WORD_SIZE), "words": (WORD_SLOTS * _WORD_SIZE, _NODE_HIDDEN),
        "node": (len(schema.node), _NODE_HIDDEN), "description": (_NODE_HIDDEN, description),
        "pair": (len(schema.pair), HIDDEN), "products": (PRODUCTS, HIDDEN),
        "inner": (HIDDEN, HIDDEN // 2), "score": (HIDDEN // 2, 1),
    }  # fmt: skip
    if like.states is not None and like.attention is not None:
        shapes |= {"states": (like.states.shape[1], _NODE_HIDDEN), "attention": (like.attention.shape[2], HIDDEN)}
    weights = {name: torch.randn(shape) * shape[0] ** -0.5 for name, shape in shapes.items()}
    sizes = {"node_bias": _NODE_HIDDEN, "description_bias": description, "inner_bias": HIDDEN // 2}
    weights |= {name: torch.zeros(size) for name, size in sizes.items()}
    return {name: each.requires_grad_() for name, each in weights.items()}


def _shuffled_steps(texts: Sequence[LinkedText], random: np.random.Generator) -> list[tuple[LinkedText, Array]]:
    """A step takes neighbouring rows, which share most of their candidates."""
    steps = [
        (text, batch)
        for text in texts
        for batch in np.array_split(np.arange(len(text.rows)), max(round(len(text.rows) / _ROWS_PER_STEP), 1))
    ]
    return [steps[index] for index in random.permutation(len(steps))]


def _loss(linker: NodeLinker, text: LinkedText, batch: Array, word_rows: Array) -> torch.Tensor:
    """Any earlier node of the chain is a right antecedent."""
    used, places = np.unique(np.column_stack([text.rows[batch], text.candidates[batch]]), return_inverse=True)
    local = torch.from_numpy(places.reshape(len(batch), -1))
    rows, others = local[:, 0], local[:, 1:]
    known_words = torch.from_numpy(word_rows[used]) * (torch.rand(len(used), WORD_SLOTS) > 2 * _DROPOUT)
    states = attention = None
    if text.states is not None and text.attention is not None:
        states, attention = _dropped(text.states[used], _STATE_DROPOUT), torch.from_numpy(text.attention[batch]).float()
        kept = _dropped(np.ones((attention.shape[2], 1), dtype=np.float32), _DROPOUT)
        linker = replace(linker, weights={**linker.weights, "attention": linker.weights["attention"] * kept})
    described = linker.describe(_dropped(text.features.values[used], _DROPOUT), known_words, states)
    scores = linker.score(described, rows, others, torch.from_numpy(text.pairs[batch]).float(), attention)
    scores = torch.cat([scores.masked_fill(torch.from_numpy(text.candidates[batch] < 0), -1e4), described[rows, :2]], 1)
    losses = scores.logsumexp(1) - scores.masked_fill(torch.from_numpy(~text.right[batch]), -1e4).logsumexp(1)
    return (losses * torch.from_numpy(text.weights[batch])).sum() / _ROWS_PER_STEP


def _dropped(values: Array, share: float) -> torch.Tensor:
    return torch.from_numpy(values) * (torch.rand(values.shape) > share) / (1 - share)
