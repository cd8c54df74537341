"""What a frozen text encoder sees from each mention: its attention to and from other tokens, window by window."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ls_mbcoref.model.document import Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.pretrained import Pretrained, word_pieces

if TYPE_CHECKING:
    from torch import Tensor

ENGLISH = Pretrained("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", "MBCOREF_ENCODER")
STATE_SIZE = 768
CHANNELS = 2 * 12 * 12
"""Each attention head of each layer gives two: from one token to another, and back."""
TOKENS_PER_MENTION = 96
"""The antecedent is sought among so many of the most attended tokens."""
IN_TITLE, NOWHERE = -1, -2
"""These are the offsets of the title's tokens and of the encoder's own."""
_WINDOW = 510
_LEFT_CONTEXT = 160
_RIGHT_CONTEXT = 40
_TITLE_TOKENS = 24
_STATE_LAYER = 9


class Window(NamedTuple):
    """One pass of the encoder, and the mentions and the head words that are read from it."""

    mentions: Array  # [mention]: its index among the document's
    positions: Array  # [mention]: the token at which it starts
    offsets: Array  # [token, 2]: its start and end in the text
    states: Array  # [token, dimension]
    attended: Array  # [mention, TOKENS_PER_MENTION]: first the opening token, which stands for no antecedent
    attention: Array  # [mention, TOKENS_PER_MENTION, 2 * attention heads]: from the mention to the token, and back
    heads: Array  # [head]: its index among the document's
    head_positions: Array  # [head, 2]: its first and its last token
    visible: Array  # [other head]: the index of each head in the window, wherever it is read from
    head_attention: Array  # [head, other head, 2 * attention heads]: there and back, as bytes on a log scale


class Encoder:
    """It is fetched when it is first needed."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # Tokenizers are not thread-safe, and one pass already uses every core.

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return ENGLISH.load(attn_implementation="eager")

    @property
    def tokenizer(self) -> Any:
        with self._lock:
            return self._loaded[0]

    @property
    def embeddings(self) -> Array:
        """Return [id, dimension]."""
        return np.asarray(self._loaded[1].get_input_embeddings().weight.detach().float().cpu())

    def read(self, text: str, title: str, mentions: Sequence[Span], heads: Sequence[Span] = ()) -> Iterator[Window]:
        """Each mention and head is read from one window. One that may not name the subject begins with the title."""
        ids, offsets = self._tokens(text)
        if not ids:
            return
        heading = [*self._tokens(title)[0][:_TITLE_TOKENS], *self._tokens(":")[0]] if title else []
        opening = text[: offsets[:_WINDOW][-1, 1]]
        opens_with_subject = any(word in opening for word in re.findall(r"\w{3,}", title))

        def tokens_at(places: Sequence[int]) -> Array:
            return np.minimum(np.searchsorted(offsets[:, 1], places, side="right"), len(ids) - 1)

        places = tokens_at([mention.start for mention in mentions])
        pieces = np.column_stack([tokens_at([head.start for head in heads]), tokens_at([end - 1 for _, end in heads])])
        pending, room = np.union1d(places, pieces[:, 0]), _WINDOW - len(heading)
        while len(pending):
            start = max(min(pending[0] - _LEFT_CONTEXT, len(ids) - room), 0)
            end = min(start + room, len(ids))
            stretch = [pending[0], end if end == len(ids) else end - _RIGHT_CONTEXT]
            prefix = heading if start or not opens_with_subject else []
            window_ids = [self.tokenizer.cls_token_id, *prefix, *ids[start:end], self.tokenizer.sep_token_id]
            own, in_title = np.full((1, 2), NOWHERE), np.full((len(prefix), 2), IN_TITLE)
            rows, shift = np.arange(*np.searchsorted(places, stretch)), 1 + len(prefix) - start
            read, seen = (np.arange(*np.searchsorted(pieces[:, 0], each)) for each in (stretch, [start, end]))
            inside = np.minimum(pieces, end - 1) + shift
            states, attention = self._encode(window_ids)
            yield Window(
                rows,
                places[rows] + shift,
                np.concatenate([own, in_title, offsets[start:end], own]),
                states,
                *_most_attended(attention, places[rows] + shift),
                read,
                inside[read],
                seen,
                _between(attention, inside[read], inside[seen]),
            )
            pending = pending[pending >= stretch[1]]

    def _tokens(self, text: str) -> tuple[list[int], Array]:
        with self._lock:
            return word_pieces(self.tokenizer, text)

    def _encode(self, ids: list[int]) -> tuple[Array, list["Tensor"]]:
        """Return the tokens' states, and each layer's attention as [attention head, from, to]."""
        import torch

        with self._lock, torch.inference_mode():
            model = self._loaded[1]
            output = model(torch.tensor([ids], device=model.device), output_attentions=True, output_hidden_states=True)
        return output.hidden_states[_STATE_LAYER][0].float().cpu().numpy(), [layer[0] for layer in output.attentions]


def _most_attended(layers: list["Tensor"], positions: Array) -> tuple[Array, Array]:
    import torch

    at = torch.as_tensor(positions, device=layers[0].device)
    outward, inward = [layer[:, at] for layer in layers], [layer[:, :, at].transpose(1, 2) for layer in layers]
    attention = torch.cat(outward + inward).permute(1, 2, 0).float()
    interest = attention.sqrt().sum(2) + 10 * attention.amax(2)
    interest[:, 0] = torch.inf
    attended = interest.topk(min(TOKENS_PER_MENTION, interest.shape[1])).indices
    kept = attention[torch.arange(len(at), device=at.device)[:, None], attended]
    return attended.cpu().numpy(), kept.cpu().numpy()


def _between(layers: list["Tensor"], read: Array, seen: Array) -> Array:
    """A word attends from its first piece, and is attended to at its first and its last."""
    import torch

    def attention(origins: Array, targets: Array) -> "Tensor":
        start, first, last = (torch.tensor(each, device=layers[0].device) for each in (origins[:, 0], *targets.T))
        rows = (layer.index_select(1, start) for layer in layers)
        return torch.cat([each[:, :, first] + each[:, :, last] * (first != last) for each in rows]).float()

    both = torch.cat([attention(read, seen), attention(seen, read).transpose(1, 2)])
    return np.asarray((torch.log1p(both * 200) * 48).round().to(torch.uint8).permute(1, 2, 0).contiguous().cpu())
