"""A corpus's entities across its works, and finding mentions in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ls_mbcoref.chains.convert.speakers import speaker_at
from ls_mbcoref.model.document import Answer, Span
from ls_mbcoref.quality.doubts import Doubt
from ls_mbcoref.reading.work_index import IndexedEntity, IndexedPart, LinkedEntity, WorkIndex, context, is_disputed
from ls_mbcoref.text.whole_words import whole_words


@dataclass(frozen=True)
class CorpusEntity:
    in_works: list[IndexedEntity]
    """It is in several only after a merge. The one with the most mentions comes first."""
    mentions: int

    @property
    def main(self) -> IndexedEntity:
        return self.in_works[0]

    @property
    def type(self) -> str:
        return next((each.type for each in self.in_works if each.type), "")

    @property
    def forms(self) -> list[tuple[str, int]]:
        """The commonest words for it, with their counts."""
        words = (part.document.words(answer.mention) for each in self.in_works for part, answer in each.occurrences)
        return Counter(" ".join(each.split()) for each in words).most_common(12)


@dataclass(frozen=True)
class MentionQuery:
    words: str = ""
    entity: str = ""
    """Some of its name."""
    annotator: str = ""
    """Whose answers are searched, instead of the merged ones."""
    speaker: str = ""


class Hit(NamedTuple):
    part: IndexedPart
    span: Span
    answer: Answer | None
    """None for words that are in no mention."""
    doubt: Doubt | None = None

    @property
    def context(self) -> tuple[str, str, str]:
        return context(self.part.document, self.span)

    @property
    def links(self) -> list[LinkedEntity]:
        return self.part.links(self.answer) if self.answer else []

    @property
    def speaker(self) -> str | None:
        return speaker_at(self.part.document.speeches, self.span.start)

    @property
    def is_disputed(self) -> bool:
        return bool(self.answer and is_disputed(self.answer))


class Concordance:
    def __init__(self, works: Iterable[WorkIndex]) -> None:
        self.works = list(works)
        self.parts = [part for work in self.works for part in work.parts]

    @cached_property
    def _by_key(self) -> dict[str, list[IndexedEntity]]:
        found = defaultdict(list)
        for work in self.works:
            for key, entity in work.entities.items():
                found[key].append(entity)
        return dict(found)

    @cached_property
    def entities(self) -> list[CorpusEntity]:
        """The most mentioned comes first. Mentions that stand alone are left out."""
        chains = (_in_corpus(each) for each in self._by_key.values() if each[0].colour is not None)
        return sorted(chains, key=lambda each: -each.mentions)

    @cached_property
    def annotators(self) -> list[str]:
        return sorted({each.annotator for part in self.parts for each in part.document.annotations})

    @cached_property
    def has_speakers(self) -> bool:
        return any(part.document.speeches for part in self.parts)

    def entity(self, key: str) -> CorpusEntity | None:
        return _in_corpus(self._by_key[key]) if key in self._by_key else None

    def search(self, query: MentionQuery) -> Iterator[Hit]:
        """In text order, and lazily."""
        pattern = whole_words([query.words]) if query.words else None
        for part in self.parts:
            annotation = part.annotation(query.annotator)
            answers = annotation.answers if annotation else ()
            if pattern:
                places = (Span(*each.span()) for each in pattern.finditer(part.document.text))
                hits: Iterable[Hit] = _hits_at(places, part, answers)
            else:
                hits = (Hit(part, each.mention, each) for each in answers)
            yield from (each for each in hits if _fits(each, query))

    def doubtful(self, query: MentionQuery, doubts: Mapping[IndexedPart, Sequence[Doubt]]) -> Iterator[Hit]:
        """The most doubtful comes first, with the answer that is doubted."""
        pattern = whole_words([query.words]) if query.words else None
        listed = ((part, doubt) for part in self.parts for doubt in doubts.get(part, ()))
        for part, doubt in sorted(listed, key=lambda each: -each[1].doubt):
            span, annotation = Span(doubt.start, doubt.end), part.annotation(doubt.annotator)
            hit = Hit(part, span, annotation.by_mention.get(span) if annotation else None, doubt)
            has_words = not pattern or pattern.search(part.document.words(span))
            if has_words and query.annotator in ("", doubt.annotator) and _fits(hit, query):
                yield hit


def _in_corpus(in_works: list[IndexedEntity]) -> CorpusEntity:
    ranked = sorted(in_works, key=lambda each: -len(each.occurrences))
    return CorpusEntity(ranked, sum(len(each.occurrences) for each in ranked))


def _hits_at(places: Iterable[Span], part: IndexedPart, answers: Sequence[Answer]) -> Iterator[Hit]:
    """The shortest mention around each place, or else the words themselves."""
    for place in places:
        around = (each for each in answers if each.mention.start <= place.start and place.end <= each.mention.end)
        answer = min(around, key=lambda each: each.mention.end - each.mention.start, default=None)
        yield Hit(part, answer.mention if answer else place, answer)


def _fits(hit: Hit, query: MentionQuery) -> bool:
    return (
        (not query.annotator or hit.answer is not None)
        and (not query.speaker or query.speaker.casefold() in (hit.speaker or "").casefold())
        and (not query.entity or any(query.entity.casefold() in each.name.casefold() for each in hit.links))
    )
