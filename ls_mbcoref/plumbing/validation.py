"""Checking decoded JSON against a declared shape with pydantic, and saying in one line what does not fit.

Importing pydantic takes a fifth of a second, so import this module only where a record is about to be read.
"""

from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, Strict, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from ls_mbcoref.plumbing.records import HALF_A_PAIR, wrong_type
from ls_mbcoref.problems import MbcorefError

T = TypeVar("T")
# A missing value is checked as if it were null, so that the error can say what it should have been.
Needed = Annotated[T, Field(default=None, validate_default=True)]
Items = Annotated[tuple[T, ...], Strict(False)]
_EXPECTED = {"string": str, "int": int, "float": float, "bool": bool, "dict": dict, "list": list, "tuple": list}


class Shape(TypedDict, total=False):
    """A JSON object. A key may be left out unless it is `Needed`, and keys that are not declared are ignored."""

    # The length constraint makes pydantic look inside each string, where it notices half a surrogate pair.
    __pydantic_config__ = ConfigDict(strict=True, str_min_length=0)  # type: ignore[misc]


def validated(shape: type[T], value: Any, what: str) -> T:
    """Return the value in the declared shape. `what` names it in an error, as in "a document"."""
    try:
        checked: T = _adapter(shape).validate_python(value)  # type: ignore[arg-type]
    except ValidationError as errors:
        error = errors.errors()[0]
        subject, place = _named(error["loc"], what)
        if error["type"] == "literal_error":
            choices = error["ctx"]["expected"].replace("'", "")
            fault = f"should be {choices}, but is {str(error['input'])[:40]!r}"
        elif error["type"] == "string_unicode":
            fault = HALF_A_PAIR
        else:
            fault = wrong_type(error["input"], _EXPECTED.get(error["type"].partition("_")[0], dict))
        raise MbcorefError(f"{subject} {fault}{place}") from None
    return checked


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _named(path: tuple[int | str, ...], what: str) -> tuple[str, str]:
    """For ("entities", 1, "name"), return '"name"' and ' (in item 2 of "entities")'."""
    steps: list[str] = []
    for step in path:
        steps.append(f"item {step + 1} of {steps.pop()}" if isinstance(step, int) else f'"{step}"')
    *outer, subject = steps or [what]
    return subject, f" (in {', '.join(outer)})" if outer else ""
