"""JSON read one record at a time, with a cap on each record's size and depth."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from ls_mbcoref import limits
from ls_mbcoref.plumbing.encoding import open_text
from ls_mbcoref.problems import MbcorefError

_BLOCK = 1 << 18
_BLANK = re.compile(r"[\s\ufeff]*")
_DECODER = json.JSONDecoder(strict=False)
# A record cut off by the end of the buffer fails within a literal's length of it, or at the start of a string.
_LONGEST_LITERAL = len("-Infinity")


@contextmanager
def open_json(path: Path, encoding: str | None) -> Iterator["JsonStream"]:
    with open_text(path, encoding) as file:
        yield JsonStream(file, str(path))


# ijson 3.6 is no faster, refuses NaN and raw tabs, reads "\ud83d" as "?", and takes 250 MB for 10 kB of "[[[".
class JsonStream:
    """The standard decoder, run over a sliding buffer. Records come with their place in the file, for errors."""

    def __init__(self, file: TextIO, name: str) -> None:
        self._file, self._name = file, name
        self._buffer, self._at = "", 0
        self._line, self._counted = 1, 0

    def peek(self) -> str:
        """Return the next character that is not blank, or "" at the end."""
        while True:
            self._at = _BLANK.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def records(self) -> Iterator[tuple[str, Any]]:
        """Yield the items of a file that is one list, or else the values that follow one another (JSON Lines)."""
        if self.peek() == "[":
            yield from ((f"{self._name}, record {number}", item) for number, item in enumerate(self.items(), 1))
            self.expect_end()
        while self.peek():
            yield f"{self._name}, line {self._line_at(self._at)}", self.value()

    def items(self) -> Iterator[Any]:
        """Yield the items of the list that comes next."""
        return (self.value() for _ in self._members("[", "]"))

    def member_names(self) -> Iterator[str]:
        """Yield the keys of the object that comes next. After each, the caller reads its `value` or its `items`."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._error("expected a quoted key", self._at)
            key = self.value()
            self._take(":")
            yield key

    def expect_end(self) -> None:
        if self.peek():
            raise self._error("more follows the end of the data", self._at)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._take(",")
        self._take(closing)

    def _take(self, character: str) -> None:
        found = self.peek()
        if found != character:
            raise self._error(f"expected {character}" if found else "the file is cut short", self._at)
        self._at += 1

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut_off = error.pos >= len(self._buffer) - _LONGEST_LITERAL or error.msg.startswith("Unterminated")
                if cut_off and self._read_more():
                    continue
                raise self._error(error.msg.removesuffix(" at").lower(), error.pos) from None
            except RecursionError:
                raise self._error("nested deeper than Python can decode", self._at) from None
            except ValueError:
                raise self._error("a number is too long", self._at) from None
            if isinstance(value, int | float) and end > len(self._buffer) - _LONGEST_LITERAL and self._read_more():
                continue
            self._at = end
            return value

    def _read_more(self) -> bool:
        pending = len(self._buffer) - self._at
        if pending > limits.MAX_RECORD_CHARACTERS:
            raise self._error(f"a record is over the limit of {limits.MAX_RECORD_CHARACTERS:,} characters", self._at)
        # Doubling keeps the cost of decoding a long record again and again linear.
        block = self._file.read(min(max(_BLOCK, pending), limits.MAX_RECORD_CHARACTERS + 1 - pending))
        if block:
            self._line_at(self._at)
            self._buffer, self._at, self._counted = self._buffer[self._at :] + block, 0, 0
        return bool(block)

    def _line_at(self, position: int) -> int:
        self._line += self._buffer.count("\n", self._counted, position)
        self._counted = position
        return self._line

    def _error(self, fault: str, position: int) -> MbcorefError:
        return MbcorefError(f"{self._name}, line {self._line_at(position)}: not usable as JSON: {fault}")
