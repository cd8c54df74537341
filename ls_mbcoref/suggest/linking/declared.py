"""What the user has said about a text, which binds the linker: its cast, and who speaks."""

from collections.abc import Iterator

from ls_mbcoref.extract.entities.occurrences import cast_places
from ls_mbcoref.extract.entities.voices import NARRATOR, first_person, speaker_name
from ls_mbcoref.model.document import Entity, Span
from ls_mbcoref.suggest.linking.plain_words import PlainWords
from ls_mbcoref.text.tokens import name_key


def declared_mentions(words: PlainWords) -> dict[Span, int]:
    """Give the index of its entity to each name of a cast member, and to each "I" of a speaker."""
    document, listed = words.document, dict[tuple[str, ...], int]()
    for index, entity in enumerate(document.entities):
        for name in (entity.name, *entity.aliases):
            listed.setdefault(name_key(name), index)
    speakers = [listed.get(name_key(speaker_name(each.speaker, document.language))) for each in document.speeches]
    speech = words.inside(each.span for each in document.speeches)
    said = {span: speakers[speech[at]] for span, at in _unquoted_first_persons(words) if speech[at] >= 0}
    declared = {**said, **cast_places(document)}
    in_label = words.in_label[words.covering(declared)[:, 0]]
    return {
        span: index
        for (span, index), hidden in zip(declared.items(), in_label, strict=True)
        if index is not None and not hidden
    }


def narrators_places(words: PlainWords) -> list[tuple[int, Span]]:
    """These do not bind, since many texts quote without marks."""
    document = words.document
    narrators = (index for index, each in enumerate(document.entities) if _is_narrator(each))
    index = None if document.speeches else next(narrators, None)
    return [] if index is None else [(index, span) for span, _ in _unquoted_first_persons(words)]


def _is_narrator(entity: Entity) -> bool:
    return entity.type == NARRATOR or entity.name.lower().endswith(NARRATOR)


def _unquoted_first_persons(words: PlainWords) -> Iterator[tuple[Span, int]]:
    document = words.document
    pattern = first_person(document.language)
    spans = [each for each in document.mentions if pattern.fullmatch(document.words(each))]
    return (
        (span, at)
        for span, at in zip(spans, words.covering(spans)[:, 0].tolist(), strict=True)
        if words.quotation[at] < 0
    )
