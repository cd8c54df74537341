"""Training a linker, from nothing or from another one. Only this needs torch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.linking.labelled_text import NO_CHAIN, LabelledText
from ls_mbcoref.suggest.linking.linker import Linker, is_among
from ls_mbcoref.suggest.linking.network import IMPOSSIBLE, Arithmetic, PairLayer, Values, WordLayer

_FIXED = ("usual_state", "state_deviation")
_UNKNOWN_FORMS = 0.15
_MOST_ROWS = 400
_NOISE = 1 << 22


class LearningRates(NamedTuple):
    rate: float
    decay: float
    """It pulls the weights towards zero."""


class _Learning(Arithmetic):
    """A layer that has no weights yet gets random ones."""

    def __init__(self, weights: dict[str, Values], random: np.random.Generator) -> None:
        self.weights: dict[str, Values] = weights
        self._random, self._masks = random, dict[float, torch.Tensor]()

    def linear(self, name: str, inputs: Values, size: int) -> Values:
        if name not in self.weights:
            initial = self._random.normal(0, (3 * inputs.shape[-1]) ** -0.5, (inputs.shape[-1], size))
            self.weights[name] = self.values(initial).requires_grad_()
            self.weights[f"{name}.bias"] = torch.zeros(size, requires_grad=True)
        return functional.linear(inputs, self.weights[name].T, self.weights[f"{name}.bias"])

    def values(self, array: Array) -> Values:
        return torch.from_numpy(array if array.flags.writeable else array.copy()).to(torch.float32, copy=True)

    def array(self, values: Values) -> Array:
        return np.asarray(values.detach().numpy())

    def rows(self, values: Values, rows: Array) -> Values:
        return values.index_select(0, torch.from_numpy(rows.ravel())).unflatten(0, rows.shape)

    def joined(self, parts: Sequence[Values]) -> Values:
        return torch.cat(list(parts), -1)

    def softmax(self, scores: Values) -> Values:
        return scores.softmax(-1)

    def active(self, values: Values) -> Values:
        return values.relu()

    def dropout(self, values: Values, share: float) -> Values:
        """Drawing so many random numbers would take longer than the layer, so a mask is cut from a long one."""
        if len(self._masks.get(share, ())) < 2 * values.numel():
            self._masks[share] = self.values(self._random.random(_NOISE + 2 * values.numel()) > share) / (1 - share)
        start = int(self._random.integers(values.numel()))
        return values * self._masks[share][start : start + values.numel()].view(values.shape)


def trained(linker: Linker, steps: Sequence[LabelledText], schedule: LearningRates, seed: int = 0) -> Linker:
    """Learn from each of the `steps` in turn."""
    random = np.random.default_rng(seed)
    weights = {name: torch.tensor(each, requires_grad=name not in _FIXED) for name, each in linker.weights.items()}
    math, form_rows = _Learning(weights, random), cache(linker.form_rows)

    def loss(example: LabelledText) -> torch.Tensor:
        rows = form_rows(example.reading.words)
        known = rows * (random.random(rows.shape) > _UNKNOWN_FORMS) * example.knows_forms
        return _loss(
            WordLayer(math, example.reading, known, weights["styles"][linker.styles.index(example.style)]), example
        )

    loss(max(steps, key=lambda each: bool(each.reading.hints)))  # This makes the weights that are missing.
    learnt = [each for each in weights.values() if each.requires_grad]
    optimiser = torch.optim.AdamW(learnt, schedule.rate, betas=(0.9, 0.99), weight_decay=schedule.decay, fused=True)
    warming = min(len(steps) / 10, 100)
    rates = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / warming, 1 - step / len(steps)))
    for example in steps:
        optimiser.zero_grad()
        loss(example).backward()
        torch.nn.utils.clip_grad_norm_(learnt, 1, foreach=True)
        optimiser.step()
        rates.step()
    # Round the weights as saving does, so that a linker answers alike before it is saved and after it is loaded.
    return replace(linker, weights={name: each.detach().half().float().numpy() for name, each in weights.items()})


def with_forms(linker: Linker, works: Iterable[Iterable[LabelledText]], fewest: int) -> Linker:
    """Give a vector to each further form that occurs in so many works. It begins as that of unknown ones."""
    uses = Counter(
        form for work in works for form in {form for each in work for row in each.reading.words.forms() for form in row}
    )
    new = sorted({form for form, count in uses.items() if count >= fewest}.difference(linker.forms))
    vectors = linker.weights["vectors"]
    vectors = np.concatenate([vectors, np.tile(vectors[0], (len(new), 1))])
    return replace(linker, weights={**linker.weights, "vectors": vectors}, forms=(*linker.forms, *new))


def _loss(layer: WordLayer, example: LabelledText) -> torch.Tensor:
    math, places = layer.math, np.arange(len(example.reading.words))

    def error(log_odds: Values, is_true: Array) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(log_odds, math.values(is_true), reduction="sum")

    spans = layer.likely_spans(example.spans)
    odds, is_labelled = layer.mention_scores(spans), is_among(spans, example.spans)
    total = torch.zeros(())
    if example.pronouns is not None:
        total += error(layer.pronouns, example.pronouns) / 2
    if example.is_complete:
        total += error(odds, is_labelled)
        total += (
            sum(
                error(each, np.isin(places, at))
                for each, at in zip((layer.starts, layer.ends), example.spans.T, strict=True)
            )
            / 2
        )
    kept = layer.worth_linking(math.array(odds)) | is_labelled
    if kept.any():
        total += _linking_loss(PairLayer(layer, spans[kept], math.array(odds)[kept]), math, spans[kept], example)
    return total / 200


def _linking_loss(linking: PairLayer, math: Arithmetic, spans: Array, example: LabelledText) -> torch.Tensor:
    """Any earlier mention of the chain is a right antecedent."""

    def missed(scores: Values, is_right: Array, counts: Array) -> torch.Tensor:
        right = (scores + math.values(~is_right * np.float32(IMPOSSIBLE))).logsumexp(1)
        return torch.dot(scores.logsumexp(1) - right, math.values(counts & is_right.any(1)))

    chains, heads, is_asked = example.labels(spans, linking.heads)
    total = missed(linking.head_scores, linking.inside == heads[:, None], is_asked) / 4
    for rows in np.array_split(np.arange(len(spans)), len(spans) // _MOST_ROWS + 1):
        in_reach, coarse, candidates, scores = linking.choices(rows)
        own = chains[rows, None]
        corefers, could = (
            (chains[at] == own) & (own != NO_CHAIN) & (at < rows[:, None]) for at in (candidates, in_reach)
        )
        is_right = np.column_stack([corefers, ~could.any(1) & (own[:, 0] != NO_CHAIN), own == NO_CHAIN])
        total = total + missed(scores, is_right, is_asked[rows]) + missed(coarse, could, is_asked[rows]) / 2
    return total
