"""Single values of decoded JSON, with errors that name the record. `validation` checks whole records.

These stay plain, since importing pydantic takes longer than reading one of the paper's files with them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from ls_mbcoref.problems import MbcorefError

T = TypeVar("T")
HALF_A_PAIR = "holds half of a surrogate pair; mend the \\u escape"
_JSON_NAMES = {str: "text", int: "a whole number", float: "a number", list: "a list", dict: "an object", bool: "a flag"}


def expect(value: Any, kind: type[T], what: str) -> T:
    if kind is float and type(value) is int and abs(value) < 1e300:
        value = float(value)
    if type(value) is not kind:
        raise MbcorefError(f"{what} {wrong_type(value, kind)}")
    if isinstance(value, str) and not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:
            raise MbcorefError(f"{what} {HALF_A_PAIR}") from None
    return cast(T, value)


def wrong_type(value: Any, kind: type) -> str:
    found = "missing" if value is None else _JSON_NAMES.get(type(value), "something else")
    return f"should be {_JSON_NAMES[kind]}, but is {found}"


def required(record: dict[str, Any], key: str, kind: type[T]) -> T:
    return expect(record.get(key), kind, f'"{key}"')


def optional(record: dict[str, Any], key: str, kind: type[T]) -> T | None:
    return None if record.get(key) is None else required(record, key, kind)


def listed(record: dict[str, Any], key: str) -> list[Any]:
    return optional(record, key, list) or []


@contextmanager
def located(where: str) -> Iterator[None]:
    """Prefix an error with the place that it comes from."""
    try:
        yield
    except MbcorefError as error:
        raise MbcorefError(f"{where}: {error}") from None
