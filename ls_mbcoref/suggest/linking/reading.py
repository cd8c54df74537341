"""Getting a document ready for the linker."""

from dataclasses import replace
from functools import lru_cache

from ls_mbcoref.extract.tagging.words import tagged_words
from ls_mbcoref.model.document import Document
from ls_mbcoref.suggest.english.graph import NodeGraph
from ls_mbcoref.suggest.english.node_linker import shipped_node_linker
from ls_mbcoref.suggest.linking.english_hints import EnglishHints
from ls_mbcoref.suggest.linking.network import Reading
from ls_mbcoref.suggest.linking.plain_words import PlainWords
from ls_mbcoref.suggest.linking.word_encoder import Encoding, WordEncoder


def read(document: Document, encoder: WordEncoder | None) -> Reading:
    """With an encoder, the English tagger's hints add nothing."""
    if encoder:
        return Reading(PlainWords(document), _encoded(encoder, document.text), None)
    links = None if document.language else shipped_node_linker().link(NodeGraph(document, tagged_words(document)))
    return Reading(PlainWords(document), None, EnglishHints(links) if links else None)


@lru_cache(maxsize=1)  # An import asks twice for each text: for its mentions or entities, and for their answers.
def _encoded(encoder: WordEncoder, text: str) -> Encoding:
    return encoder.encode(text)


def after_context(document: Document) -> Document:
    """Put the end of the part before in front of the text, so that its first pronouns find their entities."""
    if not document.context or document.turns:
        return document
    shift = len(context := f"{document.context}\n\n")
    return Document(
        document.id,
        context + document.text,
        document.title,
        tuple(replace(each, anchors=tuple(at.shifted(shift) for at in each.anchors)) for each in document.entities),
        tuple(each.shifted(shift) for each in document.mentions),
        speeches=tuple(replace(each, span=each.span.shifted(shift)) for each in document.speeches),
        language=document.language,
    )
