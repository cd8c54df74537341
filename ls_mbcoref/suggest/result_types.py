"""What evaluating and training find out. A figure is None where there is no answer to compute it from."""

from dataclasses import dataclass
from pathlib import Path

from ls_mbcoref.model.document import Condition

FEWEST_DOCUMENTS, FEWEST_ANSWERS = 5, 20
"""Fewer cannot show that one model is better than another."""


@dataclass(frozen=True)
class BaselineScores:
    answers: int
    exact_match: float | None
    f1: float | None


@dataclass(frozen=True)
class PronounClassScores:
    pronoun_class: str
    answers: int
    exact_match: float | None
    f1: float | None
    set_match: float | None
    confidence: float | None


@dataclass(frozen=True)
class ThresholdScores:
    """`coverage` is the share of the suggestions that reach the threshold, and `precision` their exact match."""

    threshold: float | None
    coverage: float | None
    precision: float | None


@dataclass(frozen=True)
class SettingScores:
    """The figures for one kind of text in one condition. Answers that kept a suggestion are counted and left out."""

    source: str
    condition: Condition
    documents: int
    answers: int
    exact_match: float | None
    f1: float | None
    set_match: float | None
    confidence: float | None
    exact_match_interval: tuple[float, float] | None
    kept_suggestions: int
    default_threshold: ThresholdScores
    by_threshold: list[ThresholdScores]
    by_class: list[PronounClassScores]
    baselines: dict[str, BaselineScores]
    unanswered: int
    """The model gave no answer beside so many of the annotators', and each counts as wrong."""


@dataclass(frozen=True)
class Evaluation:
    model: str
    folds: int | None
    from_scratch: bool
    left_out: int
    """So many documents were not scored, because the model had learnt from them or failed on them."""
    by_setting: list[SettingScores]
    answers: int
    exact_match: float | None
    f1: float | None
    """These three are over all the settings."""


@dataclass(frozen=True)
class HeldOutComparison:
    """A new model against an old one, on documents that neither learnt from.

    Exact match is over pronouns that were not kept suggestions, and chain F1 is the full task's, with singletons.
    """

    documents: int
    answers: int
    old_exact_match: float | None
    new_exact_match: float | None
    is_better: bool
    old_chain_f1: float | None = None
    new_chain_f1: float | None = None
    is_too_little: bool = False
    """There is too little to tell: too few documents, or a lead that may be chance."""

    def __str__(self) -> str:
        held_out = f"{self.answers:,} answers in {self.documents:,} held-out document{'s' * (self.documents != 1)}"
        if self.documents < FEWEST_DOCUMENTS or self.answers < FEWEST_ANSWERS:
            return f"Too little to tell: {held_out}, where it takes {FEWEST_ANSWERS} in {FEWEST_DOCUMENTS}."
        measures = (
            ("chain F1", self.new_chain_f1, self.old_chain_f1),
            ("exact match", self.new_exact_match, self.old_exact_match),
        )
        figures = (
            f"{name} is {new:.3f} for the new model, {old:.3f} for the old"
            for name, new, old in measures
            if new is not None
        )
        doubt = " Too little to tell: the lead may be chance." if self.is_too_little else ""
        return f"On {held_out}, {' and '.join(figures)}.{doubt}"


@dataclass(frozen=True)
class Training:
    """`model` and `old_model` are the versions of the model that was written and of the one that it started from."""

    model: str
    old_model: str
    threshold: float
    held_out: HeldOutComparison
    documents: int
    from_scratch: bool
    output: Path
