"""What the CoNLL and CorefUD readers share: lines, brackets, and the way from chains to pronoun annotations."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

from ls_mbcoref import limits
from ls_mbcoref.chains.chain import Chain, ChainedDocument, ChainMention
from ls_mbcoref.model.document import Annotation, Answer, Document, Entity, ListedEntity, Provenance, Span
from ls_mbcoref.plumbing.encoding import text_encoding
from ls_mbcoref.plumbing.files import open_text
from ls_mbcoref.plumbing.records import located
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.text import english

T = TypeVar("T")
ANNOTATOR = "corpus"
_BLOCK = 1 << 18
_COMMENT = re.compile(r"\n(#.*)")
_LONGEST_NAME = 60
_CLAUSE = re.compile(r", | (?:that|which|who|whom|whose) ")
_WIKIDATA_ID = re.compile(r"Q\d+")


def document_texts(
    path: Path, begins: re.Pattern[str], encoding: str | None, report: Report
) -> Iterator[tuple[int, str]]:
    """Each document with plain line ends, and the number of its first line. Blocks are far faster than lines."""
    pending, first, limit = "", 1, limits.MAX_RECORD_CHARACTERS
    with open_text(path, text_encoding(path, encoding)) as file:
        while block := file.read(_BLOCK) + file.readline(limit):
            if "\r" in block:
                block = block.replace("\r\n", "\n").replace("\r", "\n")
            start, searched = 0, max(len(pending) - 1, 0)
            pending += block.lstrip("\ufeff").replace("\n\ufeff", "\n")
            for comment in _COMMENT.finditer(pending, searched):
                if begins.match(comment[1]):
                    yield first, pending[start : comment.start(1)]
                    first, start = first + pending.count("\n", start, comment.start(1)), comment.start(1)
            pending = pending[start:]
            if len(pending) > limit:
                message = f"the document is over the limit of {limit:,} characters; split it"
                raise MbcorefError(f"{path}, line {first}: {message}")
    if pending.strip():
        yield first, pending
    else:
        report(Problem("empty-text", str(path), "has no text; skipped"))


class Brackets(Generic[T]):
    """Pairs opening and closing brackets that have the same label, innermost first."""

    def __init__(self, path: Path, report: Report) -> None:
        self._path, self._report = path, report
        self._open: dict[str, list[tuple[int, int, T]]] = {}
        self._closed: list[tuple[str, int, int, T]] = []

    def open(self, label: str, token: int, line: int, details: T) -> None:
        self._open.setdefault(label, []).append((token, line, details))

    def close(self, label: str, token: int, line: int) -> None:
        if stack := self._open.get(label):
            first, _, details = stack.pop()
            self._closed.append((label, first, token, details))
        else:
            self._unpaired(label, line, "opened")

    def finish(self) -> list[tuple[str, int, int, T]]:
        """Label, first token, last token and details of every pair, in text order."""
        for label, stack in self._open.items():
            for _, line, _ in stack:
                self._unpaired(label, line, "closed")
        return sorted(self._closed, key=lambda pair: pair[1:3])

    def _unpaired(self, label: str, line: int, verb: str) -> None:
        message = f"a mention of chain {label[:40]} is never {verb}; skipped"
        self._report(Problem("unpaired-bracket", f"{self._path}, line {line}", message))


def as_document(
    chained: ChainedDocument, path: Path, options: ReadOptions, relatives: Mapping[Span, Span] | None = None
) -> Document:
    """Chains become entities, and their pronouns one annotation.

    `relatives` gives the noun that each relative pronoun depends on, for corpora that keep these out of chains.
    """
    with located(str(path)):
        provenance = Provenance(source=path.name, url=chained.url)
        document = options.mentions.mark(Document(chained.name, chained.text, chained.title, provenance=provenance))
        links = _Links(chained, document, relatives or {})
        targets = {mention: links.of(mention) for mention in document.mentions}
        wanted = {chain.id for chains in targets.values() for chain in chains or ()}
        listed = [chain for chain in chained.chains if chain.id in wanted or links.is_worth_listing(chain)]
        index = {chain.id: ListedEntity(number) for number, chain in enumerate(listed)}
        answers = tuple(
            Answer(mention, tuple(index[chain.id] for chain in chains))
            for mention, chains in targets.items()
            if chains is not None
        )
        entities = _with_distinct_names([_entity(chain, links.nominals(chain), document) for chain in listed])
        annotations = (Annotation(ANNOTATOR, answers),) if chained.chains else ()
        return replace(document, entities=entities, annotations=annotations)


class _Links:
    def __init__(self, chained: ChainedDocument, document: Document, relatives: Mapping[Span, Span]) -> None:
        self._document, self._relatives = document, relatives
        self._markables = set(document.mentions)
        self._by_id = {chain.id: chain for chain in chained.chains}
        self._by_span: dict[Span, dict[str, Chain]] = {}
        self._by_head: dict[Span, Chain] = {}
        members = [(mention, chain) for chain in chained.chains for mention in chain.mentions]
        for mention, chain in sorted(members, key=lambda pair: pair[0].span.end - pair[0].span.start):
            self._by_span.setdefault(mention.span, {})[chain.id] = chain
            if mention.head:
                self._by_head.setdefault(mention.head, chain)
        self._starts = {span.start for span in self._by_span}

    def of(self, mention: Span) -> list[Chain] | None:
        """The antecedents, or None where the corpus does not say."""
        if self._relatives.get(mention) in self._by_head and mention not in self._by_span:
            return [self._by_head[self._relatives[mention]]]
        chains = list(self._by_span.get(mention, {}).values())
        if not chains and mention in self._by_head:
            chains = [self._by_head[mention]]
        if not chains:
            may_be_relative = self._document.words(mention).lower() in english.RELATIVE_PRONOUNS and not self._relatives
            return None if may_be_relative or mention in self._relatives or mention.start in self._starts else []
        return list({target.id: target for chain in chains for target in self._targets(chain)}.values())

    def is_worth_listing(self, chain: Chain) -> bool:
        return bool(chain.identity or (len(chain.mentions) > 1 and self.nominals(chain)))

    def nominals(self, chain: Chain) -> list[ChainMention]:
        return [mention for mention in chain.mentions if not self._is_pronoun(mention.span)]

    def _targets(self, chain: Chain) -> list[Chain]:
        parts = [self._by_id[part] for part in chain.split_antecedents if part in self._by_id]
        if parts and self._is_pronoun(chain.mentions[0].head or chain.mentions[0].span):
            return parts
        return [chain] if len(chain.mentions) > 1 or chain.identity else []

    def _is_pronoun(self, span: Span) -> bool:
        short = span.end - span.start < _LONGEST_NAME
        return span in self._markables or (short and self._document.words(span).lower() in english.PRONOUNS)


def _entity(chain: Chain, nominals: list[ChainMention], document: Document) -> Entity:
    members = nominals or [chain.mentions[0]]
    if chain.identity and not _WIKIDATA_ID.fullmatch(chain.identity):
        name = chain.identity.replace("_", " ").strip()
    else:
        names = [_short_words(mention, document) for mention in members]
        name = next(filter(_is_proper, names), names[0])
    anchors = tuple(dict.fromkeys(mention.span for mention in members))
    return Entity(name or f"Entity {chain.id}", chain.identity, anchors=anchors)


def _short_words(mention: ChainMention, document: Document) -> str:
    """The mention up to the clause after its head, cut at a word if it is still long."""
    start, end = mention.span
    words = document.text[start : min(end, start + 2 * _LONGEST_NAME)]
    clause = _CLAUSE.search(words, mention.head.end - start if mention.head else 1)
    words = " ".join((words[: clause.start()] if clause else words).split())
    return words if len(words) <= _LONGEST_NAME else words[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…"


def _is_proper(name: str) -> bool:
    words = [word for word in name.split() if word.lower() not in english.FUNCTION_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)


def _with_distinct_names(entities: list[Entity]) -> tuple[Entity, ...]:
    """The released format links by name, and annotators choose by it."""
    seen: Counter[str] = Counter()
    renamed = []
    for entity in entities:
        seen[entity.name.lower()] += 1
        copy = seen[entity.name.lower()]
        renamed.append(entity if copy == 1 else replace(entity, name=f"{entity.name} ({copy})"))
    return tuple(renamed)
