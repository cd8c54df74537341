"""How much work the suggestions left to annotators."""

from collections.abc import Iterable
from typing import NamedTuple

from ls_mbcoref.model.document import ADJUDICATED, Document


class Corrections(NamedTuple):
    made: int = 0
    mentions: int = 0

    @classmethod
    def total(cls, parts: Iterable["Corrections"]) -> "Corrections":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def per_hundred(self) -> float | None:
        return 100 * self.made / self.mentions if self.mentions else None


def corrections_in(document: Document) -> Corrections:
    """Whatever is not a kept suggestion counts: a changed answer, an answer where none was filled in, a new mention."""
    annotations = (each for each in document.annotations if each.saw_suggestions and ADJUDICATED not in each.flags)
    answers = [answer for each in annotations for answer in each.answers]
    return Corrections(sum(each.suggestion != "kept" for each in answers), len(answers))
