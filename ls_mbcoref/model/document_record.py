"""A document as JSON, with nothing lost: a line of our JSONL, and the heart of a task."""

from dataclasses import fields, replace
from typing import Any, get_args

from ls_mbcoref.model.document import (
    AddedEntity,
    Annotation,
    Answer,
    Antecedent,
    Condition,
    Document,
    Entity,
    ListedEntity,
    Provenance,
    Span,
    SuggestionOutcome,
    TextSpan,
    Turn,
    content_id,
    with_dialogue,
)
from ls_mbcoref.plumbing.records import expect, listed, optional, required
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.text.mentions import MentionFinder

FORMAT_VERSION = 1
Record = dict[str, Any]


def to_record(document: Document) -> Record:
    return {
        "format_version": FORMAT_VERSION,
        "id": document.id,
        "title": document.title,
        "text": document.text,
        "entities": [_entity_record(entity) for entity in document.entities],
        "mentions": [_span_record(mention) for mention in document.mentions],
        **_present(
            turns=[
                {"question": _span_record(turn.question), "answer": turn.answer and _span_record(turn.answer)}
                for turn in document.turns
            ],
            trailer=document.trailer,
            provenance=_present(**vars(document.provenance)),
        ),
        "annotations": [_annotation_record(annotation) for annotation in document.annotations],
    }


def from_record(value: Any, finder: MentionFinder) -> Document:
    record = expect(value, dict, "a document")
    version = optional(record, "format_version", int) or FORMAT_VERSION
    if version > FORMAT_VERSION:
        raise MbcorefError(f"has format version {version} and this release reads {FORMAT_VERSION}; upgrade ls-mbcoref")
    text, title = required(record, "text", str), optional(record, "title", str) or ""
    given_id = str(record["id"]) if type(record.get("id")) is int else optional(record, "id", str)
    document = Document(
        id=given_id or "unnamed",
        text=text,
        title=title,
        provenance=_provenance(optional(record, "provenance", dict) or {}),
        trailer=optional(record, "trailer", str) or "",
    )
    document = _with_turns(document, [expect(turn, dict, "a turn") for turn in listed(record, "turns")])
    annotations = tuple(_annotation(item) for item in listed(record, "annotations"))
    if record.get("mentions") is None:
        mentions = {*finder.find(document), *(answer.mention for each in annotations for answer in each.answers)}
    else:
        mentions = {_span(item) for item in listed(record, "mentions")}
    return replace(
        document,
        id=given_id or content_id(title, document.text),
        entities=tuple(_entity(item) for item in listed(record, "entities")),
        mentions=tuple(sorted(mentions)),
        annotations=annotations,
    )


def _present(**values: Any) -> Record:
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _span_record(span: Span) -> Record:
    return {"start": span.start, "end": span.end}


def _entity_record(entity: Entity) -> Record:
    extras = _present(aliases=list(entity.aliases), anchors=[_span_record(anchor) for anchor in entity.anchors])
    return {"name": entity.name, "kb_id": entity.kb_id, **extras}


def _annotation_record(annotation: Annotation) -> Record:
    return {
        "annotator": annotation.annotator,
        "condition": annotation.condition,
        **_present(seconds=annotation.seconds, flags=list(annotation.flags)),
        "answers": [
            {
                **_span_record(answer.mention),
                "antecedents": [_antecedent_record(antecedent) for antecedent in answer.antecedents],
                **_present(suggestion=answer.suggestion, confidence=answer.confidence),
            }
            for answer in annotation.answers
        ],
    }


def _antecedent_record(antecedent: Antecedent) -> Record:
    if isinstance(antecedent, ListedEntity):
        return {"entity": antecedent.index}
    if isinstance(antecedent, AddedEntity):
        return {"added": antecedent.name}
    place = _span_record(antecedent.span) if antecedent.span else {}
    return {"text": antecedent.text, **place, **_present(in_title=antecedent.in_title or None)}


def _span(value: Any) -> Span:
    if isinstance(value, list) and len(value) == 2:
        value = {"start": value[0], "end": value[1]}
    record = expect(value, dict, "a span")
    return Span(required(record, "start", int), required(record, "end", int))


def _texts(record: Record, key: str) -> tuple[str, ...]:
    return tuple(expect(item, str, f'an item of "{key}"') for item in listed(record, key))


def _one_of(record: Record, key: str, choices: tuple[str, ...]) -> Any:
    value = optional(record, key, str)
    if value is not None and value not in choices:
        raise MbcorefError(f'"{key}" should be {" or ".join(choices)}, but is {value[:40]!r}')
    return value


def _provenance(record: Record) -> Provenance:
    texts = {each.name: optional(record, each.name, str) for each in fields(Provenance) if each.name != "parent_offset"}
    return Provenance(**texts, parent_offset=optional(record, "parent_offset", int))


def _with_turns(document: Document, turns: list[Record]) -> Document:
    """Turns given in words are appended to the text; turns given as spans are in it already."""
    if turns and isinstance(turns[0].get("question"), str):
        return with_dialogue(document, [(required(t, "question", str), optional(t, "answer", str)) for t in turns])
    spans = (Turn(_span(t.get("question")), None if t.get("answer") is None else _span(t["answer"])) for t in turns)
    return replace(document, turns=tuple(spans))


def _entity(value: Any) -> Entity:
    record = {"name": value} if isinstance(value, str) else expect(value, dict, "an entity")
    name = required(record, "name", str)
    anchors = tuple(_span(anchor) for anchor in listed(record, "anchors"))
    return Entity(name, optional(record, "kb_id", str), _texts(record, "aliases"), anchors)


def _annotation(value: Any) -> Annotation:
    record = expect(value, dict, "an annotation")
    return Annotation(
        annotator=required(record, "annotator", str),
        answers=tuple(sorted((_answer(item) for item in listed(record, "answers")), key=lambda each: each.mention)),
        condition=_one_of(record, "condition", get_args(Condition)) or "grounded",
        seconds=optional(record, "seconds", float),
        flags=_texts(record, "flags"),
    )


def _answer(value: Any) -> Answer:
    record = expect(value, dict, "an answer")
    return Answer(
        mention=_span(record),
        antecedents=tuple(_antecedent(item) for item in required(record, "antecedents", list)),
        suggestion=_one_of(record, "suggestion", get_args(SuggestionOutcome)),
        confidence=optional(record, "confidence", float),
    )


def _antecedent(value: Any) -> Antecedent:
    record = expect(value, dict, "an antecedent")
    if "entity" in record:
        return ListedEntity(required(record, "entity", int))
    if "added" in record:
        return AddedEntity(required(record, "added", str))
    span = _span(record) if "start" in record else None
    return TextSpan(required(record, "text", str), span, bool(optional(record, "in_title", bool)))
