"""The part of our model that answers English pronouns."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ls_mbcoref.model.document import Answer, Condition, Document
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest import SHIPPED
from ls_mbcoref.suggest.encoder import Encoder
from ls_mbcoref.suggest.english.node_linker import NodeLinker
from ls_mbcoref.suggest.feature_table import FeatureNames
from ls_mbcoref.suggest.folds import fingerprints
from ls_mbcoref.suggest.ranking.calibration import Calibration
from ls_mbcoref.suggest.ranking.decoding import decode
from ls_mbcoref.suggest.ranking.features import DocumentAnalysis, MentionBlock
from ls_mbcoref.suggest.ranking.pointer import Pointer
from ls_mbcoref.suggest.ranking.ranker import Ranker
from ls_mbcoref.suggest.ranking.readers import Readers

_ENCODER = Encoder()


@dataclass(frozen=True, eq=False)
class RankingModel:
    """It averages the probabilities of its rankers."""

    rankers: tuple[Ranker, ...]
    origin: Ranker
    """This ranker learnt from public corpora other than the paper's. Training from scratch starts here."""
    feature_names: FeatureNames
    readers: Readers
    calibration: Calibration = Calibration()  # noqa: RUF009 (a tuple)
    seen: frozenset[str] = frozenset()
    """These are the fingerprints of the documents that `rankers` learnt from after `origin`."""
    seen_by_origin: frozenset[str] = frozenset()

    @classmethod
    def from_arrays(
        cls, header: Mapping[str, Any], arrays: Mapping[str, Array], encoder: Encoder = _ENCODER
    ) -> "RankingModel":
        names = header.get("features") or _first_features()[header["kind"]]
        pointer = Pointer.from_arrays(encoder, arrays) if header["kind"] == "neural" else None
        return cls(
            tuple(Ranker.from_arrays(arrays, f"ranker{number}") for number in range(header["rankers"])),
            Ranker.from_arrays(arrays, "origin"),
            FeatureNames(*(tuple(names[part]) for part in FeatureNames._fields)),
            Readers(pointer, NodeLinker.from_arrays(header["linker"], arrays) if "linker" in header else None),
            Calibration(tuple(map(float, header["calibration"])), float(header["threshold"])),
            frozenset(header["seen"]),
            frozenset(header["seen_by_origin"]),
        )

    def header(self) -> dict[str, Any]:
        header: dict[str, Any] = {
            "kind": self.kind,
            "rankers": len(self.rankers),
            "calibration": self.calibration.weights,
        }
        header |= {"threshold": self.calibration.threshold, "features": self.feature_names._asdict()}
        header |= {"linker": self.readers.linker.schema._asdict()} if self.readers.linker else {}
        return header | {"seen": sorted(self.seen), "seen_by_origin": sorted(self.seen_by_origin)}

    def to_arrays(self) -> dict[str, Array]:
        arrays = self.origin.to_arrays("origin") | self.readers.to_arrays()
        for number, ranker in enumerate(self.rankers):
            arrays |= ranker.to_arrays(f"ranker{number}")
        return arrays

    @property
    def kind(self) -> Literal["light", "neural"]:
        return "neural" if self.readers.pointer else "light"

    def has_seen(self, document: Document) -> bool:
        """Tell whether the model was trained on this text or on another with the same title."""
        return any(mark in self.seen or mark in self.seen_by_origin for mark in fingerprints(document))

    def from_scratch(self) -> "RankingModel":
        """Return this model as it was before it learnt from the paper's corpus or from a user's."""
        return replace(self, rankers=(self.origin,), calibration=Calibration(), seen=frozenset())

    def answers(self, document: Document, condition: Condition) -> Iterator[Answer]:
        analysis = self.analyse(document)
        return self.answers_in(analysis, analysis.blocks(), condition)

    def analyse(self, document: Document) -> DocumentAnalysis:
        """This is the costly step, and every model that is trained from this one can share its result."""
        return DocumentAnalysis(document, self.readers, self.feature_names)

    def answers_in(
        self, analysis: DocumentAnalysis, blocks: Iterable[MentionBlock], condition: Condition
    ) -> Iterator[Answer]:
        asked = set(analysis.document.mentions)
        for block in blocks:
            decoded = decode(analysis, block, self.probabilities(block, condition), condition, self.calibration)
            yield from (answer for answer in decoded if answer.mention in asked)

    def probabilities(self, block: MentionBlock, condition: Condition) -> Array:
        return np.asarray(sum(ranker.probabilities(block, condition) for ranker in self.rankers) / len(self.rankers))


def _first_features() -> Any:
    """Model files used to name no features. Those files read the ones listed here, so the list never changes."""
    return json.loads((SHIPPED / "first-features.json").read_bytes())
