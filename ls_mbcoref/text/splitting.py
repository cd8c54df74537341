"""Cutting a long document into parts that an annotator can finish."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from ls_mbcoref.model.document import (
    Annotation,
    Answer,
    Antecedent,
    Document,
    Entity,
    ListedEntity,
    Span,
    TextSpan,
    Turn,
)
from ls_mbcoref.problems import Problem, Report, log_problem
from ls_mbcoref.text.entities.aliases import without_disambiguator
from ls_mbcoref.text.entities.occurrences import occurrences
from ls_mbcoref.text.tokens import tokenise

LONGEST_WHOLE_PASSAGE = 8000
"""The paper's longest passages stay whole."""
DEFAULT_PART_SIZE = 4000
MOST_MENTIONS = 150
"""The span interface has room for this many."""
_LOOK_BACK = 1000
"""A part also lists the entities that are named this many characters before it."""
_MOST_UNPLACED_ENTITIES = 50
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n\s*")


def split(document: Document, size: int | None = None, report: Report = log_problem) -> list[Document]:
    """Cut into parts of at most `size` characters and 150 mentions, whose texts add up to the original.

    With no size, only a document that is too long to finish is cut. Cuts fall at the end of a paragraph if one is near,
    else of a sentence, and never inside a mention or a turn of dialogue.
    """
    is_short = len(document.text) <= size if size else len(document.passage) <= LONGEST_WHOLE_PASSAGE
    if is_short and len(document.mentions) <= MOST_MENTIONS:
        return [document]
    cuts = _cuts(document, size or DEFAULT_PART_SIZE)
    return [document] if len(cuts) < 3 else _PartBuilder(document, cuts, report).documents()


def _cuts(document: Document, size: int) -> list[int]:
    """Return the offsets between which the parts lie, from 0 to the end of the text."""
    text = document.text
    uncuttable = bytearray(len(text) + 1)
    whole_turns = [Span(text.rfind("\n", 0, turn.question.start) + 1, _turn_end(text, turn)) for turn in document.turns]
    for start, end in [*document.mentions, *whole_turns]:
        if start < end:
            uncuttable[start + 1 : end] = b"\1" * (end - start - 1)
    paragraphs, sentences, clauses, words = [
        [place for place in places if not uncuttable[place]]
        for places in (
            [match.end() for match in _PARAGRAPH_END.finditer(text)],
            [_with_opening_marks(text, token.start) for token in tokenise(text) if token.opens_sentence],
            [match.end() for match in re.finditer(r"[.!?;]\s+|\n\s*", text)],
            [match.end() for match in re.finditer(r"\s+", text)],
        )
    ]
    starts = [mention.start for mention in document.mentions]
    cuts = [0]
    while (start := cuts[-1]) < len(text):
        beyond = bisect_left(starts, start) + MOST_MENTIONS
        limit = max(min(start + size, starts[beyond] if beyond < len(starts) else len(text)), start + 1)
        if limit == len(text):
            cuts.append(limit)
            continue
        # Halving what is left, when it makes two parts, avoids a last part of a few words.
        aim = min(limit, start + (len(text) - start) * 2 // 3)
        cut = _last_between((start + aim) // 2, aim, paragraphs, sentences)
        cuts.append(cut or _last_between(start, limit, sentences, clauses, words) or uncuttable.index(0, limit))
    return cuts


def _turn_end(text: str, turn: Turn) -> int:
    if turn.answer:
        return max(turn.answer.end, turn.question.end)
    gap = text.find("\n\n", turn.question.end, turn.question.end + 40)
    return gap if gap >= 0 else min(turn.question.end + 40, len(text))


def _with_opening_marks(text: str, start: int) -> int:
    place = start
    while place and start - place < 3 and text[place - 1] in "\"'“‘«([「":
        place -= 1
    return place


def _last_between(after: int, until: int, *preferences: list[int]) -> int | None:
    """Return the last place in this range from the first list that has one there."""
    for places in preferences:
        if (count := bisect_right(places, until)) and places[count - 1] > after:
            return places[count - 1]
    return None


class _PartBuilder:
    """Deals out what the document holds in one pass, so that the cost does not grow with the number of parts."""

    def __init__(self, document: Document, cuts: list[int], report: Report) -> None:
        self._document, self._cuts, self._report = document, cuts, report
        self._mentions = self._by_part(document.mentions)
        self._turns: dict[int, list[Turn]] = defaultdict(list)
        for turn in document.turns:
            self._turns[self._part_at(turn.question.start)].append(turn)
        self._answered = [self._by_part(annotation.by_mention) for annotation in document.annotations]
        self._anchors = [self._by_part(entity.anchors) for entity in document.entities]
        self._named: dict[int, set[int]] = defaultdict(set)
        unplaced, subject = [], []
        for index, spans in enumerate(occurrences(document)):
            for span in spans:
                self._named[self._part_at(span.start)].add(index)
                self._named[self._part_at(span.start + _LOOK_BACK)].add(index)
            if without_disambiguator(document.entities[index].name) == without_disambiguator(document.title):
                subject.append(index)
            elif not spans:
                unplaced.append(index)
        self._named[0].update(unplaced)
        self._everywhere = {*subject[:1], *unplaced[:_MOST_UNPLACED_ENTITIES]}

    def documents(self) -> list[Document]:
        return [self._part(number, Span(*bounds)) for number, bounds in enumerate(pairwise(self._cuts))]

    def _part_at(self, place: int) -> int:
        return min(bisect_right(self._cuts, place), len(self._cuts) - 1) - 1

    def _by_part(self, spans: Iterable[Span]) -> dict[int, list[Span]]:
        by_part: dict[int, list[Span]] = defaultdict(list)
        for span in spans:
            by_part[self._part_at(span.start)].append(span)
        return by_part

    def _part(self, number: int, bounds: Span) -> Document:
        document, provenance = self._document, self._document.provenance
        answers = [
            [annotation.by_mention[mention] for mention in answered[number]]
            for annotation, answered in zip(document.annotations, self._answered, strict=True)
        ]
        antecedents = (antecedent for each in answers for answer in each for antecedent in answer.antecedents)
        linked = {antecedent.index for antecedent in antecedents if isinstance(antecedent, ListedEntity)}
        indices = {old: new for new, old in enumerate(sorted(self._named[number] | self._everywhere | linked))}
        return Document(
            id=f"{document.id}-part{number + 1}",
            text=document.words(bounds),
            title=document.title,
            entities=tuple(self._entity(index, number, bounds) for index in indices),
            mentions=tuple(_moved(mention, bounds) for mention in self._mentions[number]),
            turns=tuple(
                Turn(_moved(turn.question, bounds), turn.answer and _moved(turn.answer, bounds))
                for turn in self._turns[number]
            ),
            annotations=tuple(
                self._annotation(annotation, its_answers, bounds, indices)
                for annotation, its_answers in zip(document.annotations, answers, strict=True)
            ),
            provenance=replace(
                provenance,
                parent_id=provenance.parent_id or document.id,
                parent_offset=(provenance.parent_offset or 0) + bounds.start,
            ),
            trailer=document.trailer if bounds.start < len(document.passage) <= bounds.end else "",
        )

    def _entity(self, index: int, number: int, bounds: Span) -> Entity:
        anchors = tuple(_moved(anchor, bounds) for anchor in self._anchors[index].get(number, ()))
        return replace(self._document.entities[index], anchors=anchors)

    def _annotation(
        self, whole: Annotation, answers: list[Answer], bounds: Span, indices: dict[int, int]
    ) -> Annotation:
        """The time spent on the whole document is not that of a part, so it is left out."""
        moved = tuple(
            replace(
                answer,
                mention=_moved(answer.mention, bounds),
                antecedents=tuple(self._antecedent(each, bounds, indices) for each in answer.antecedents),
            )
            for answer in answers
        )
        return replace(whole, answers=moved, seconds=None)

    def _antecedent(self, antecedent: Antecedent, bounds: Span, indices: dict[int, int]) -> Antecedent:
        if isinstance(antecedent, ListedEntity):
            return ListedEntity(indices[antecedent.index])
        if not isinstance(antecedent, TextSpan) or not antecedent.span or antecedent.in_title:
            return antecedent
        if bounds.start <= antecedent.span.start and antecedent.span.end <= bounds.end:
            return replace(antecedent, span=_moved(antecedent.span, bounds))
        message = (
            f"{antecedent.text[:40]!r} is in another part than its pronoun; its words are kept without their place"
        )
        self._report(Problem("antecedent-in-other-part", f"document {self._document.id}", message))
        return TextSpan(antecedent.text)


def _moved(span: Span, bounds: Span) -> Span:
    start, end = (min(max(place, bounds.start), bounds.end) - bounds.start for place in span)
    return Span(start, end)
