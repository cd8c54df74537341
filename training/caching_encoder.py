"""Encoders that read each text once, because building and measuring the weights read it many times."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ls_mbcoref.model.document import Span, content_id
from ls_mbcoref.plumbing.files import atomic_write
from ls_mbcoref.suggest.encoder import ENGLISH, Encoder, Window
from ls_mbcoref.suggest.linking.word_encoder import MULTILINGUAL, Encoding, WordEncoder


class CachingEncoder(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder / ENGLISH.revision
        self._folder.mkdir(parents=True, exist_ok=True)

    def read(self, text: str, title: str, mentions: Sequence[Span], heads: Sequence[Span] = ()) -> Iterator[Window]:
        path = self._folder / f"{content_id(text, title, str([tuple(each) for each in (*mentions, *heads)]))}.npz"
        if not path.exists():
            windows = super().read(text, title, mentions, heads)
            arrays = [each.astype(np.float16) if each.dtype.kind == "f" else each for w in windows for each in w]
            with atomic_write(path) as file:
                np.savez(file.buffer, *arrays)
        with np.load(path) as stored:
            arrays = list(stored.values())
        size = len(Window._fields)
        return (Window(*arrays[start : start + size]) for start in range(0, len(arrays), size))


class CachingWordEncoder(WordEncoder):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder / MULTILINGUAL.revision
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(self, text: str) -> Encoding:
        paths = [self._folder / f"{content_id(text)}.{name}.npy" for name in Encoding._fields]
        if not all(path.exists() for path in paths):
            for path, array in zip(paths, super().encode(text), strict=True):
                with atomic_write(path) as file:
                    np.save(file.buffer, array)
        return Encoding(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))
