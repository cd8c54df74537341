"""The ranker from which all training starts. It learns from GUM and GAP, never from the paper's corpus."""

from collections.abc import Iterable, Iterator

import numpy as np

from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.network import Array
from ls_mbcoref.suggest.ranking.examples import examples_from
from ls_mbcoref.suggest.ranking.features import SHORTLIST, DocumentAnalysis, MentionBlock
from ls_mbcoref.suggest.ranking.pointer import Pointer
from ls_mbcoref.suggest.ranking.ranker import UNLISTED, Example, Ranker, Schedule
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel, fingerprints

_STYLE = "treebank"
_TEACHER_WEIGHT = 0.5


def build_origin(
    documents: Iterable[Document], pointer: Pointer | None = None, teacher: RankingModel | None = None
) -> RankingModel:
    """The teacher's own origin labels the pronouns that the corpora leave unlabelled, which is most of GAP's."""
    examples: list[Example] = []
    seen: set[str] = set()
    for document in documents:
        analysis = DocumentAnalysis(document, pointer)
        examples += _taught(analysis, teacher) if teacher else examples_from(analysis, analysis.blocks(), _STYLE)
        seen.update(fingerprints(document))
    random, schedule = np.random.default_rng(0), Schedule(epochs=10 if teacher else 6, rate=4e-3, decay=0.3)
    ranker = Ranker.random(examples[0].block, random).trained(examples, schedule, random, stay_close=False)
    return RankingModel((ranker,), ranker, examples[0].block.feature_names, pointer, seen_by_origin=frozenset(seen))


def _taught(analysis: DocumentAnalysis, teacher: RankingModel) -> Iterator[Example]:
    for block, theirs in zip(analysis.blocks(), teacher.analyse(analysis.document).blocks(), strict=True):
        targets = _TEACHER_WEIGHT * _on_shortlist(block, theirs, teacher.origin.probabilities(theirs, _STYLE))
        for labelled in examples_from(analysis, [block], _STYLE):
            targets = np.where(labelled.targets.any(1, keepdims=True), labelled.targets, targets)
        yield Example(block, _STYLE, targets)


def _on_shortlist(block: MentionBlock, theirs: MentionBlock, probabilities: Array) -> Array:
    """Move the teacher's probabilities to our shortlist. The blocks share their candidates but not their shortlists."""
    rows = np.arange(len(probabilities))[:, None]
    by_candidate = np.zeros((len(rows), len(block.candidates) + 1), dtype=np.float32)
    by_candidate[rows, theirs.shortlist] = probabilities[:, :SHORTLIST]
    moved = np.column_stack([by_candidate[rows, block.shortlist], probabilities[:, SHORTLIST:]])
    moved[:, UNLISTED] += np.maximum(1 - moved.sum(1), 0)
    return moved
