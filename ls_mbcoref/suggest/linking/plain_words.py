"""A text's words as the linker reads them in any language: their spelling, their place and who says them."""

import zlib
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.text.quotations import quotations
from ls_mbcoref.text.tokens import tokenise

_PAIRED = ('"«»„', "([", ")]")
_MARKS = (",", ".", "!?", ":;", "'", *_PAIRED, "-", "—", "&")
_STEM = 5
_SHORTEST_CONTENT_WORD = 4


class PlainWords:
    """Each array has an entry for each word."""

    def __init__(self, document: Document) -> None:
        self.document, text = document, document.text
        self._tokens = tokens = tokenise(text)
        self.starts, self.ends = np.array([token[:2] for token in tokens], dtype=np.int64).reshape(-1, 2).T
        self.keys = [token.key for token in tokens]
        self.stems = np.array([zlib.crc32(key[:_STEM].encode("utf-8", "replace")) for key in self.keys], np.int64)
        self.opens = np.array([token.opens_sentence for token in tokens], dtype=bool)
        self.is_capitalised = np.array([token.is_capitalised for token in tokens], dtype=bool)
        self._is_upper = np.array([len(token.text) > 2 and token.text.isupper() for token in tokens], dtype=bool)
        self._gaps = [text[end:start] for end, start in zip([0, *self.ends], self.starts, strict=False)]
        self._opens_line = np.array(["\n" in gap for gap in self._gaps], dtype=bool)
        self.sentence, self.line = np.cumsum(self.opens), np.cumsum(self._opens_line)
        self.marks = np.array([[key in marks for marks in _MARKS] for key in self.keys], dtype=bool)

        self.is_name = self.is_capitalised & np.isin(self.stems, self.stems[self.is_capitalised & ~self.opens])
        is_long = np.array([len(key) >= _SHORTEST_CONTENT_WORD or key.isdigit() for key in self.keys], dtype=bool)
        self.is_content = is_long | self.is_name

        quoted = list(quotations(text))
        self.quotation = self.inside(quoted)
        self.quotations_begun = np.searchsorted([span.start for span in quoted], self.starts, side="right")
        self.in_label = self.inside(document.speaker_labels) >= 0
        self.turn, self.speaker = self._turns()

    def __len__(self) -> int:
        return len(self.keys)

    def covering(self, spans: Iterable[Span]) -> Array:
        """Return [span, 2]: the first and the last word of each."""
        starts, ends = np.array(list(spans), dtype=np.int64).reshape(-1, 2).T
        first = np.searchsorted(self.ends, starts, side="right").clip(max=len(self) - 1)
        return np.column_stack([first, np.maximum(np.searchsorted(self.starts, ends) - 1, first)])

    def span(self, first: int, last: int) -> Span:
        return Span(int(self.starts[first]), int(self.ends[last]))

    def inside(self, stretches: Iterable[Span]) -> Array:
        """Give each word the number of the stretch that it lies in, or -1."""
        starts, ends = np.array([*stretches, (0, 0)], dtype=np.int64).T
        begun = np.searchsorted(starts[:-1], self.starts, side="right") - 1
        return np.where(self.starts < ends[begun], begun, -1)

    def are_balanced(self, spans: Array) -> Array:
        """Tell whether each span closes the quotations and the brackets that it opens."""
        counts = np.pad(self.marks[:, [_MARKS.index(each) for each in _PAIRED]].cumsum(0), ((1, 0), (0, 0)))
        quotes, opening, closing = (counts[spans[:, 1] + 1] - counts[spans[:, 0]]).T
        return np.asarray((quotes % 2 == 0) & (opening == closing))

    def forms(self) -> list[tuple[str, str, str]]:
        """The linker may have a vector for each word, for its ending, and for its beginning."""
        code = self.document.language or "en"
        lowered = (token.text.lower().replace("’", "'") for token in self._tokens)
        return [(f"{code} {word}", f"{code} -{word[-3:]}", f"{code} {word[:4]}-") for word in lowered]

    @cached_property
    def features(self) -> Array:
        _, numbers, counts = np.unique(self.stems, return_inverse=True, return_counts=True)
        lengths = self.ends - self.starts
        columns = (
            self.marks, self.opens, self._opens_line, self.is_capitalised, self._is_upper, self.is_name,
            np.isin(self.stems, self.stems[~self.is_capitalised]), [key.isdigit() for key in self.keys],
            [not gap for gap in self._gaps], np.log(lengths.clip(1, 20)) / 2, lengths <= 3,
            np.log(counts[numbers].clip(max=30)) / 2, self.quotation >= 0, self.in_label, self.turn > 0,
        )  # fmt: skip
        return np.column_stack(columns).astype(np.float32)

    def _turns(self) -> tuple[Array, Array]:
        """Return each word's turn of talk, and the stem of its speaker's name. Before the first turn both are 0.

        Where no speakers are known, a sentence that begins in capitals begins a turn, as in a play.
        """
        if speeches := self.document.speeches:
            begins = np.searchsorted(self.starts, [speech.span.start for speech in speeches])
            labels = np.flatnonzero(self.in_label & ~np.r_[False, self.in_label[:-1]])
            begins = labels if len(labels) == len(begins) else begins
            names = (each.speaker.casefold().split() or [""] for each in speeches)
            speakers = [zlib.crc32(name[-1][:_STEM].encode("utf-8", "replace")) for name in names]
        else:
            begins = np.flatnonzero(self._is_upper & self.opens)
            run_ends = np.flatnonzero(self._is_upper & ~np.r_[self._is_upper[1:], False])
            speakers = self.stems[run_ends[np.searchsorted(run_ends, begins)]].tolist()
        turn = np.searchsorted(begins, np.arange(len(self)), side="right")
        return turn, np.array([0, *speakers], dtype=np.int64)[turn]
