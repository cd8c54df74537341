"""CorefUD: CoNLL-U with `Entity` and `SplitAnte`. There is no parser, so each sentence hangs from its first word."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import TextIO
from urllib.parse import quote

from ls_mbcoref.chains.chain import Chain, ChainedDocument
from ls_mbcoref.formats.conll.bracketing import Token, bracketed_sentences, chained_documents
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.problems import Report
from ls_mbcoref.text.english import PREPOSITIONS

_AFTER_THE_HEAD = PREPOSITIONS | {",", "(", "that", "which", "who", "whose"}
_BLANK_LINE = re.compile(r"\n\s*\n")


def write(documents: Iterable[Document], file: TextIO, report: Report) -> None:
    chains_before = 0
    for chained in chained_documents(documents, report):
        # An entity's id is unique in the whole file.
        ids = {chain.id: f"e{number}" for number, chain in enumerate(chained.chains, chains_before + 1)}
        chains_before += len(ids)
        file.writelines(f"{line}\n" for line in _lines(chained, ids))


def _lines(chained: ChainedDocument, ids: dict[str, str]) -> Iterator[str]:
    text, previous_end = chained.text, 0
    yield f"# newdoc id = {chained.name}"
    yield "# global.Entity = eid-etype-head-identity"
    for key, value in (("title", chained.title), ("sourceURL", chained.url)):
        if value and value.strip():
            yield f"# meta::{key} = {' '.join(value.split())}"
    for count, sentence in enumerate(bracketed_sentences(chained), 1):
        start, end = sentence[0].span.start, sentence[-1].span.end
        if count == 1 or _BLANK_LINE.search(text, previous_end, start):
            yield "# newpar"
        previous_end = end
        yield f"# sent_id = {chained.name.replace('/', '_')}-{count}"
        yield f"# text = {' '.join(text[start:end].split())}"
        for number, token in enumerate(sentence, 1):
            tree = "0\troot" if number == 1 else "1\tdep"
            yield f"{number}\t{text[slice(*token.span)]}\t_\tX\t_\t_\t{tree}\t_\t{_misc(token, chained, ids)}"
        yield ""


def _misc(token: Token, chained: ChainedDocument, ids: dict[str, str]) -> str:
    def opened(span: Span, chain: Chain) -> str:
        identity = f"-{quote(chain.identity, safe='').replace('-', '%2D')}" if chain.identity else ""
        return f"({ids[chain.id]}--{_head(span, chained)}{identity}"

    opening = "".join(opened(*member) for member in token.opening)
    whole = "".join(f"{opened(*member)})" for member in token.whole)
    closing = "".join(f"{ids[chain.id]})" for _, chain in token.closing)
    split = ",".join(
        f"{ids[part]}<{ids[chain.id]}"
        for span, chain in (*token.opening, *token.whole)
        if span == chain.mentions[0].span
        for part in chain.split_antecedents
    )
    attributes = {
        "Entity": closing + opening + whole if opening else whole + closing,
        "SpaceAfter": "No" if chained.text[token.span.end : token.span.end + 1].strip() else "",
        "SplitAnte": split,
    }
    return "|".join(f"{name}={value}" for name, value in attributes.items() if value) or "_"


def _head(mention: Span, chained: ChainedDocument) -> int:
    """Counted from 1: the last word before a preposition, a comma or a relative clause."""
    first, stop = (bisect_left(chained.tokens, (place,)) for place in mention)
    head = 0
    for position, (start, end) in enumerate(chained.tokens[first:stop], 1):
        word = chained.text[start:end]
        if head and word in _AFTER_THE_HEAD:
            break
        if word[0].isalnum():
            head = position
    return head or 1
