"""What Label Studio's tasks need of a model that suggests answers."""

from typing import Protocol

from ls_mbcoref.model.document import Annotation, Condition, Document


class Suggester(Protocol):
    @property
    def version(self) -> str:
        """Changes with the weights, and only then."""

    @property
    def threshold(self) -> float:
        """The confidence from which an answer is worth filling in."""

    def suggest(self, document: Document, condition: Condition = "grounded") -> Annotation:
        """The best answer for every mention, each with its confidence. Threads may share a suggester."""
