"""Suggested answers from a trained model. Importing this package loads nothing heavy."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ls_mbcoref.document import Annotation, Condition, Document
from ls_mbcoref.problems import MbcorefError

if TYPE_CHECKING:
    from ls_mbcoref.suggest.model import Model

SHIPPED_MODELS = ("light", "neural")


class Suggester(Protocol):
    @property
    def version(self) -> str:
        """Changes with the weights, and only then."""

    @property
    def threshold(self) -> float:
        """The confidence from which an answer is worth filling in."""

    def suggest(self, document: Document, condition: Condition = "grounded") -> Annotation:
        """The best answer for every mention, each with its confidence. Threads may share a suggester."""


def load_suggester(name_or_path: str = "light") -> "Model":
    """`light`, `neural`, or a file that `ls-mbcoref train` wrote."""
    from ls_mbcoref.suggest.model import Model
    from ls_mbcoref.suggest.storage import SHIPPED

    if name_or_path in SHIPPED_MODELS:
        return Model.load(SHIPPED / f"{name_or_path}.npz")
    if not Path(name_or_path).is_file():
        raise MbcorefError(f"model {name_or_path}: give light, neural, or a file that `ls-mbcoref train` wrote")
    return Model.load(Path(name_or_path))
