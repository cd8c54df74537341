"""A shipped model from start to end: the linker, the origin and the rankers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ls_mbcoref.suggest.english.node_linker import NodeLinker
from ls_mbcoref.suggest.folds import fingerprints
from ls_mbcoref.suggest.own_model import TRIAL
from ls_mbcoref.suggest.ranking.features import DocumentAnalysis
from ls_mbcoref.suggest.ranking.pointer import Pointer
from ls_mbcoref.suggest.ranking.ranker import Example, Ranker, Schedule
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel
from ls_mbcoref.suggest.ranking.readers import Readers
from ls_mbcoref.suggest.ranking.training import TrainingDocument, fit
from training.corpora import Corpora
from training.judged_documents import JudgedDocument
from training.plain_texts import PlainText
from training.snippets import snippet_examples

_ORIGIN_SCHEDULE = Schedule(epochs=5, rate=4e-3, decay=0.3)
_REHEARSED = 2
"""Every second plain text is learnt again beside the paper's corpus, so that the rankers forget neither."""


def build_model(
    corpora: Corpora, held_out: int, pointer: Pointer | None = None, teacher: RankingModel | None = None
) -> RankingModel:
    texts = corpora.plain_training(held_out)
    linker, *of_halves = _linkers(texts, pointer)
    model = _untrained_model(Readers(pointer, linker))
    # The rankers must learn how far to trust the linker on new texts, so each half is read by the other's linker.
    strangers = [replace(model, readers=Readers(pointer, each)) for each in reversed(of_halves)]
    judged = [JudgedDocument(strangers[number % 2], text) for number, text in enumerate(texts)]
    examples = [example for each in judged for example in each.examples]
    model = _with_origin(model, [*examples, *snippet_examples(corpora.gap_training, model, teacher)])
    released = [TrainingDocument(model, each) for documents in corpora.released.values() for each in documents]
    model = fit([*released, *judged[::_REHEARSED]], model).model
    public = [*(text.document for text in texts), *(each.document for each in corpora.gum_training)]
    seen = frozenset(mark for document in (*public, *corpora.gap_training) for mark in fingerprints(document))
    return replace(model, seen=model.seen - seen, seen_by_origin=seen)


def _linkers(texts: Sequence[PlainText], pointer: Pointer | None) -> list[NodeLinker]:
    """Train a linker on all of the texts, and one on each half."""
    from training.node_linker_training import LinkedText, build_linker  # It needs torch.

    linked = [LinkedText(text, pointer.encoder if pointer else None) for text in texts]
    return [build_linker(part) for part in (linked, linked[0::2], linked[1::2])]


def _untrained_model(readers: Readers) -> RankingModel:
    """Make a model that reads every feature there is."""
    block = next(DocumentAnalysis(TRIAL, readers).blocks())
    ranker = Ranker.random(block, np.random.default_rng(0))
    return RankingModel((ranker,), ranker, block.feature_names, readers)


def _with_origin(model: RankingModel, examples: Sequence[Example]) -> RankingModel:
    """The origin is the ranker from which all training starts. It never learns from the paper's corpus."""
    ranker = model.origin.trained(examples, _ORIGIN_SCHEDULE, np.random.default_rng(0), stay_close=False)
    return replace(model, rankers=(ranker,), origin=ranker)
