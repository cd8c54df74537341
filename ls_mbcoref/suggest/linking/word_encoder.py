"""What a frozen multilingual encoder sees in each word, and between nearby words."""

import math
import threading
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.pretrained import Pretrained, word_pieces
from ls_mbcoref.text.tokens import tokenise

MULTILINGUAL = Pretrained(
    "FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", "MBCOREF_MULTILINGUAL_ENCODER"
)
STATE_SIZE = 768
REACH = 96
"""The attention between two words is kept if they are at most so many words apart."""
_LAYERS = (6, 9)
_HEADS = {1: [3], 2: [9], 3: [1, 5, 11], 4: [3, 8], 5: [4, 10], 6: [2, 8, 9, 10], 7: [0, 5], 8: [7]}
"""By layer: on the training texts, these most often attend to another wording of the same entity."""
CHANNELS = 2 * sum(map(len, _HEADS.values()))
_WINDOW, _LEFT_CONTEXT, _RIGHT_CONTEXT = 510, 80, 16


class Encoding(NamedTuple):
    states: Array  # [word, STATE_SIZE]
    attention: Array  # [word, REACH, CHANNELS]: to each word before it and back, as bytes on a log scale; 0 is unseen


class WordEncoder:
    def __init__(self) -> None:
        self._lock = threading.Lock()  # Tokenizers are not thread-safe, and one pass already uses every core.

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return MULTILINGUAL.load(num_hidden_layers=max(_LAYERS), add_pooling_layer=False)

    def encode(self, text: str) -> Encoding:
        spans = np.array([token[:2] for token in tokenise(text)], dtype=np.int64).reshape(-1, 2)
        states = np.zeros((len(spans), STATE_SIZE), dtype=np.float16)
        attention = np.zeros((len(spans), REACH, CHANNELS), dtype=np.uint8)
        with self._lock:
            ids, offsets = word_pieces(self._loaded[0], text)
            first = np.searchsorted(offsets[:, 1], spans[:, 0], side="right").clip(max=len(ids) - 1)
            ends = np.maximum(np.searchsorted(offsets[:, 0], spans[:, 1]), first + 1)
            count = math.ceil(max(len(ids) - _WINDOW, 0) / (_WINDOW - _LEFT_CONTEXT - _RIGHT_CONTEXT)) + 1
            size = math.ceil((len(ids) + (count - 1) * (_LEFT_CONTEXT + _RIGHT_CONTEXT)) / count)
            done = 0
            for start in np.linspace(0, len(ids) - size, count).round().astype(int).tolist() if ids else ():
                end = start + size
                seen, until = np.searchsorted(first, [start, end if end == len(ids) else end - _RIGHT_CONTEXT])
                pieces = np.column_stack([first[seen:until], ends[seen:until].clip(max=end)]) - start + 1
                if until > done:
                    states[done:until], attention[done:until] = self._read(ids[start:end], pieces, done - seen)
                    done = until
        return Encoding(states, attention)

    def _read(self, ids: list[int], pieces: Array, known: int) -> tuple[Array, Array]:
        """`pieces` holds where each word begins and ends in the window. The first `known` words are only context."""
        import torch

        tokenizer, model = self._loaded
        with torch.inference_mode():
            window = torch.tensor([[tokenizer.cls_token_id, *ids, tokenizer.sep_token_id]], device=model.device)
            hidden = [each[0] for each in model(window, output_hidden_states=True).hidden_states]
            first, ends = torch.tensor(pieces.T, device=model.device)
            places = torch.arange(window.shape[1], device=model.device)
            membership = ((first[:, None] <= places) & (places < ends[:, None])).float()
            states = membership[known:] @ sum(hidden[layer].float() for layer in _LAYERS)
            states /= len(_LAYERS) * (ends - first)[known:, None]
            layers = (_attention(model.encoder.layer[at], hidden[at], first, heads) for at, heads in _HEADS.items())
            between = torch.cat(list(layers)) @ membership.T
            between = (torch.log1p(between * 200) * 47 + 1).to(torch.uint8).permute(1, 2, 0).cpu().numpy()
        own = np.arange(known, len(pieces))[:, None]
        other = own - 1 - np.arange(REACH)
        both = np.concatenate([between[own, other.clip(0)], between[other.clip(0), own]], axis=2)
        return states.cpu().numpy(), both * (other >= 0)[:, :, None]


def _attention(layer: Any, inputs: Any, origins: Any, heads: list[int]) -> Any:
    """Working out a few heads again is cheaper than having the encoder return them all."""
    import torch

    attending = layer.attention.self
    size = attending.attention_head_size

    def projected(linear: Any, rows: Any) -> Any:
        weight, bias = (each.unflatten(0, (-1, size))[heads] for each in (linear.weight, linear.bias))
        return (torch.einsum("pd,hsd->hps", rows, weight) + bias[:, None]).float()

    scores = projected(attending.query, inputs[origins]) @ projected(attending.key, inputs).transpose(1, 2)
    return (scores / size**0.5).softmax(2)


ENCODER = WordEncoder()
"""It is fetched when it is first needed."""
