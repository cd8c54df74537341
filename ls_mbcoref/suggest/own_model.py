"""Our own suggester. Rankers answer English pronouns, and the linker answers everything else."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from ls_mbcoref.extract.mentions import english_pronouns
from ls_mbcoref.measures.corpus import MODEL_PREFIX
from ls_mbcoref.model.document import Annotation, Answer, Condition, Document, Entity, Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.plumbing.weights import damaged, load_weights, save_weights
from ls_mbcoref.problems import Problem, log_problem
from ls_mbcoref.suggest import SHIPPED
from ls_mbcoref.suggest.folds import fingerprints
from ls_mbcoref.suggest.linking import answering
from ls_mbcoref.suggest.linking.linker import Linker
from ls_mbcoref.suggest.linking.network import Reading
from ls_mbcoref.suggest.linking.reading import after_context, read
from ls_mbcoref.suggest.linking.word_encoder import ENCODER
from ls_mbcoref.suggest.pretrained import neural_libraries
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel
from ls_mbcoref.text.languages import language_name

TRIAL = english_pronouns().mark(Document("trial", "Ada said that she won.", entities=(Entity("Ada"),)))


@dataclass(frozen=True, eq=False)
class OwnModel:
    ranking: RankingModel
    trained_linker: Linker | None = None
    """Without one, it has the shipped linker of its kind."""

    @classmethod
    def load(cls, path: Path) -> "OwnModel":
        header, arrays = load_weights(path)
        try:
            linker = Linker.from_arrays(header["spans"], arrays) if "spans" in header else None
            model = cls(RankingModel.from_arrays(header, arrays), linker)
            if not all(np.isfinite(each).all() for each in arrays.values()):
                raise damaged(path)
            # Weights of the wrong shape should fail here and not in the middle of a job. An encoder is fetched only
            # for the task that needs it.
            if model.kind == "light":
                model.suggest(TRIAL)
                if linker:
                    model.suggest(TRIAL, "full")
            else:
                neural_libraries()
        except (LookupError, TypeError, ValueError, ZeroDivisionError) as error:
            raise damaged(path) from error
        return model

    def save(self, path: Path) -> None:
        own = {"spans": self.trained_linker.header()} if self.trained_linker else {}
        save_weights(path, self.ranking.header() | own, self._arrays())

    def _arrays(self) -> dict[str, Array]:
        return self.ranking.to_arrays() | (self.trained_linker.to_arrays() if self.trained_linker else {})

    @property
    def kind(self) -> Literal["light", "neural"]:
        return self.ranking.kind

    @property
    def linker(self) -> Linker:
        return self.trained_linker or shipped_linker(self.kind)

    @cached_property
    def version(self) -> str:
        digest = hashlib.sha256(np.array([*self.ranking.calibration.weights, self.threshold], dtype="<f8").tobytes())
        for array in self._arrays().values():
            digest.update(array.astype("<f2").tobytes())
        return f"{self.kind}-{digest.hexdigest()[:10]}"

    @property
    def threshold(self) -> float:
        return self.ranking.calibration.threshold

    def has_seen(self, document: Document) -> bool:
        """Tell whether the model was trained on this text or on another with the same title."""
        return self.ranking.has_seen(document) or not self.linker.seen.isdisjoint(fingerprints(document))

    def from_scratch(self) -> "OwnModel":
        """Return this model as it was before it learnt from the paper's corpus or from a user's."""
        return replace(self, ranking=self.ranking.from_scratch(), trained_linker=None)

    def knows(self, language: str | None) -> bool:
        return self.linker.is_neural or (language or "en") in self.linker.styles

    def reading(self, document: Document) -> Reading:
        return read(document, ENCODER if self.linker.is_neural else None)

    def suggest(self, document: Document, condition: Condition = "grounded") -> Annotation:
        if not (document.text.strip() if condition == "full" else document.mentions):
            given: Iterable[Answer] = ()
        elif is_for_rankers(document, condition):
            given = self.ranking.answers(document, condition)
        elif self.knows(document.language) and document.text.strip():
            given = self._linked(document, condition)
        else:
            self._warn_of_language(document)
            given = answering.by_names_alone(document, condition)
        return Annotation(MODEL_PREFIX + self.version, tuple(given), condition)

    def coreference(self, document: Document) -> dict[Span, dict[Span, float]]:
        is_legible = document.mentions and document.text.strip() and self.knows(document.language)
        return answering.coreference(self.linker, self.reading(document)) if is_legible else {}

    def _linked(self, document: Document, condition: Condition) -> Iterator[Answer]:
        longer = document if condition == "span" else after_context(document)
        shift = len(longer.text) - len(document.text)
        for answer in answering.answers_to(self.linker, self.reading(longer), condition):
            if answer.mention.start >= shift:
                yield answer.moved(
                    lambda span: span.shifted(-shift) if span.start >= shift else None, answer.antecedents
                )

    def _warn_of_language(self, document: Document) -> None:
        if not self.knows(document.language) and document.language not in self._languages_met:
            self._languages_met.add(document.language)
            message = f"is in {language_name(document.language)}, which {self.kind} has not learnt; use --model neural"
            log_problem(Problem("english-only-suggester", f"document {document.id}", message))

    @cached_property
    def _languages_met(self) -> set[str | None]:
        return set()


def is_for_rankers(document: Document, condition: Condition) -> bool:
    return condition != "full" and document.language in (None, "en")


@cache
def shipped_linker(kind: str) -> Linker:
    return Linker.from_arrays(*load_weights(SHIPPED / f"{kind}-linker.npz"))
