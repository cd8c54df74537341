"""What the CoNLL and CorefUD writers share: document names, and the brackets that fall on each token."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ls_mbcoref.chains.chain import Chain, ChainedDocument
from ls_mbcoref.chains.from_annotations import as_chains
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.problems import Problem, Report

Member = tuple[Span, Chain]
_LONGEST_NAME = 100


class Token(NamedTuple):
    span: Span
    opening: list[Member]
    """Longer mentions that start here, the outermost first."""
    whole: list[Member]
    closing: list[Member]
    """Longer mentions that end here, the innermost first."""


def chained_documents(documents: Iterable[Document], report: Report) -> Iterator[ChainedDocument]:
    """Scorers match documents by name and some make file names of them, so names are plain and distinct."""
    names: set[str] = set()
    copies: defaultdict[str, int] = defaultdict(lambda: 1)
    for document in documents:
        where = f"document {document.id}"
        if not document.text.strip():
            report(Problem("empty-document", where, "has no words; left out"))
            continue
        if not document.annotations:
            report(Problem("unannotated-document", where, "has no annotation, so it is written without chains"))
        name = plain = re.sub(r"[^\w./:-]+", "_", document.id)[:_LONGEST_NAME] or "_"
        while name in names:
            copies[plain] += 1
            name = f"{plain}~{copies[plain]}"
        if name != plain:
            report(Problem("repeated-id", where, f"another has the same name; written as {name}"))
        names.add(name)
        yield replace(as_chains(document, report), name=name)


def bracketed_sentences(chained: ChainedDocument) -> Iterator[list[Token]]:
    tokens = [Token(span, [], [], []) for span in chained.tokens]
    starting, ending = {each.span.start: each for each in tokens}, {each.span.end: each for each in tokens}
    members = [(mention.span, chain) for chain in chained.chains for mention in chain.mentions]
    for span, chain in sorted(members, key=lambda member: (member[0].start, -member[0].end)):
        first, last = starting[span.start], ending[span.end]
        if first is last:
            first.whole.append((span, chain))
        else:
            first.opening.append((span, chain))
            last.closing.insert(0, (span, chain))
    sentence_ends, sentence = {span.end for span in chained.sentences}, []
    for token in tokens:
        sentence.append(token)
        if token.span.end in sentence_ends:
            yield sentence
            sentence = []
