"""Gold tests. A gold document's annotations are the answers that it accepts; a mention with none is not scored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from ls_mbcoref.model.answers import comparable, referent, word_overlap
from ls_mbcoref.model.document import (
    ADJUDICATED,
    Annotation,
    Answer,
    Document,
    ListedEntity,
    Span,
    content_id,
)
from ls_mbcoref.problems import Problem, Report
from ls_mbcoref.study.merging import unanimous_answers
from ls_mbcoref.study.protocol import Protocol

# Typed names and drawn spans differ at their edges: "the band" and "band", "Taya" and "President Taya".
_CLOSE_ENOUGH = 0.5
# Between two annotators in the paper's grounded data; stands in where the gold source cannot tell.
_PAPER_AGREEMENT = 0.66


@dataclass(frozen=True)
class Marking:
    scored: int
    missed: tuple[Span, ...]

    @property
    def match(self) -> float:
        return (self.scored - len(self.missed)) / self.scored


def text_key(document: Document) -> str:
    """The same for one text under any id, so that nobody meets it twice."""
    return key_of_text(document.text)


def key_of_text(text: str) -> str:
    return content_id(text)


def build_gold(documents: Iterable[Document], report: Report, *, agreed_only: bool = True) -> list[Document]:
    """Accepts a reviewer's answers where there are any; else the agreed ones, or each annotator's.

    With `agreed_only`, a lone annotator's documents are used only if the source has no others.
    """
    gold: dict[str, Document] = {}
    sources = list(documents)
    has_better = agreed_only and any(document.annotations and not _is_lone(document) for document in sources)
    for document in sources:
        if has_better and _is_lone(document):
            report(Problem("lone-gold", f"document {document.id}", "has one annotator, so nothing is agreed; left out"))
            continue
        accepted = tuple(each for each in document.annotations if ADJUDICATED in each.flags)[-1:]
        accepted = accepted or (
            (Annotation("gold", unanimous_answers(document)),) if agreed_only else document.annotations
        )
        if any(annotation.answers for annotation in accepted):
            gold[text_key(document)] = replace(document, annotations=accepted)
        else:
            report(Problem("no-gold-answers", f"document {document.id}", "has no answers to test against; left out"))
    return list(gold.values())


def accepted_answers(gold: Document) -> dict[Span, list[Answer]]:
    accepted = defaultdict(list)
    for annotation in gold.annotations:
        for answer in annotation.answers:
            accepted[answer.mention].append(answer)
    return dict(sorted(accepted.items()))


def mark(gold: Document, answered: Document, annotation: Annotation) -> Marking:
    """`answered` is the copy of the document whose entities `annotation` refers to."""
    accepted = accepted_answers(gold)
    missed = tuple(
        mention
        for mention, answers in accepted.items()
        if not (given := annotation.by_mention.get(mention))
        or not any(_matches(gold, answer, answered, given) for answer in answers)
    )
    return Marking(len(accepted), missed)


def expected_pass_rate(sources: Sequence[Document], gold: Sequence[Document], protocol: Protocol) -> float:
    """An estimate of how often an annotator as good as those of `sources` passes one test.

    If two people match on a word with probability a and their mistakes differ, each is right with probability √a.
    Agreed, reviewed or alternative answers are taken to be right; a lone annotator's are matched with probability a.
    """
    matches: dict[str, list[bool]] = defaultdict(list)
    for document in sources:
        for one, other in combinations([each for each in document.annotations if ADJUDICATED not in each.flags], 2):
            for answer in one.answers:
                if theirs := other.by_mention.get(answer.mention):
                    matches[document.words(answer.mention).lower()].append(_matches(document, answer, document, theirs))
    every = [match for word_matches in matches.values() for match in word_matches]
    overall = sum(every) / len(every) if every else _PAPER_AGREEMENT
    lone = {text_key(document) for document in sources if _is_lone(document)}

    def pass_chance(document: Document) -> float:
        chances = [1.0]  # Of each number of matches so far.
        for mention in accepted_answers(document):
            seen = matches.get(document.words(mention).lower(), [])
            agreement = (sum(seen) + overall) / (len(seen) + 1)
            right = agreement if text_key(document) in lone else agreement**0.5
            chances = [miss * (1 - right) + hit * right for miss, hit in zip([*chances, 0], [0, *chances], strict=True)]
        return sum(chance for hits, chance in enumerate(chances) if protocol.passes(hits / (len(chances) - 1)))

    return sum(map(pass_chance, gold)) / len(gold)


def _is_lone(document: Document) -> bool:
    return len(document.annotations) == 1 and ADJUDICATED not in document.annotations[0].flags


def _matches(gold: Document, accepted: Answer, answered: Document, given: Answer) -> bool:
    """The given first antecedent is any accepted one, since a stock Label Studio does not keep the order of clicks."""
    if not accepted.antecedents or not given.antecedents:
        return accepted.antecedents == given.antecedents
    right, (first, *_) = comparable([(gold, accepted), (answered, given)])
    if first in right:
        return True
    from_the_list = isinstance(given.antecedents[0], ListedEntity)
    inexact = [each for each in accepted.antecedents if not (from_the_list and isinstance(each, ListedEntity))]
    return any(word_overlap(referent(gold, each), first) >= _CLOSE_ENOUGH for each in inexact)
