"""A LitBank or GUM text as the rankers learn from it: its chains become choices among the candidates."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ls_mbcoref.extract.mentions import pronoun_class
from ls_mbcoref.model.document import Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.nodes import READER_NODE, Nodes
from ls_mbcoref.suggest.ranking.candidates import AntecedentCandidate, FoundAs
from ls_mbcoref.suggest.ranking.features import MentionBlock
from ls_mbcoref.suggest.ranking.ranker import CHOICES, NO_REFERENCE, UNLISTED, Example
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel
from ls_mbcoref.suggest.ranking.training import TrainingDocument
from training.gold_nodes import gold_chains
from training.judging import PERSONAL_CLASSES, Judge
from training.plain_texts import PlainText

_WEIGHT = 0.5
"""These corpora have several times as many answers as the paper's."""
_LISTED_BONUS = 4
_LAST_RESORT = 1e-3


class JudgedDocument(TrainingDocument):
    def __init__(self, model: RankingModel, text: PlainText) -> None:
        super().__init__(model, text.document)
        self._judge = Judge(text)
        self._role_chains = gold_chains(text, Nodes(self.document, self._analysis.words))
        personal = (each for each in self.document.mentions if self._is_personal(each))
        self._without_reference = set(personal) - self._judge.chain_of.keys() if text.labels_every_entity else set()
        examples = (Example(block, "grounded", _WEIGHT * self._targets(block)) for block in self._blocks)
        self.examples = [example for example in examples if example.targets.any()]

    def _is_personal(self, mention: Span) -> bool:
        return pronoun_class(self.document.words(mention)) in PERSONAL_CLASSES

    def _verdicts(self, model: RankingModel) -> Iterable[tuple[Span, bool]]:
        answers = model.answers_in(self._analysis, self._blocks, "grounded")
        yield from self._judge.verdicts(answers).items()
        yield from ((each.mention, not each.antecedents) for each in answers if each.mention in self._without_reference)

    def _targets(self, block: MentionBlock) -> Array:
        """Several candidates may name a chain. Teaching the best one alone keeps a chain's answers together."""
        targets = np.zeros((len(block.mentions), CHOICES), dtype=np.float32)
        claims = [*map(self._claims, block.candidates), {}]
        for row, mention in enumerate(block.mentions):
            if mention in self._without_reference:
                targets[row, NO_REFERENCE] = 1
            elif (chain := self._judge.chain_of.get(mention)) is not None:
                merits = [claims[index].get(chain, 0) for index in block.shortlist[row]]
                targets[row, np.argmax(merits) if max(merits) else UNLISTED] = 1
        return targets

    def _claims(self, candidate: AntecedentCandidate) -> dict[int | None, float]:
        """Weigh how well the candidate stands for each chain. Those who speak come first, and the reader last."""
        places = [self._analysis.words.span(*each[:2]) for each in candidate.places if not each.is_description]
        counts = Counter(map(self._judge.chain_named_at, places))
        bonus = _LISTED_BONUS if candidate.found_as == FoundAs.LISTED else 1
        claims = {chain: bonus * count**2 / len(places) for chain, count in counts.items()}
        if candidate.role >= 0:
            claims[int(self._role_chains[candidate.role])] = _LAST_RESORT if candidate.role == READER_NODE else np.inf
        return claims
