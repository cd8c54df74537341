"""CorefUD: CoNLL-U with `Entity` and `SplitAnte` attributes in the last column."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from ls_mbcoref.chains.chain import Chain, ChainedDocument, ChainMention
from ls_mbcoref.chains.to_annotations import as_document
from ls_mbcoref.formats.conll.brackets import BracketPair, BracketPairer
from ls_mbcoref.formats.conll.corpus_file import document_texts
from ls_mbcoref.formats.conll.treebank import Treebank, TreebankWord
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.problems import Problem, Report
from ls_mbcoref.read_options import ReadOptions

_NEWDOC = re.compile(r"#[^\S\n]*newdoc\b")
_DEFAULT_FIELDS = "eid-etype-head-other"
_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_PIECE = re.compile(r"(.*)\[(\d{1,4})/\d{1,4}\]")
_FARTHEST_HEAD = 100


def read_chains(path: Path, report: Report, encoding: str | None = None) -> Iterator[ChainedDocument]:
    """Empty nodes are not text, so a mention of nothing else is left out. A discontinuous one spans its gaps."""
    return (chained for chained, _ in _documents(path, report, encoding))


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    for chained, treebank in _documents(path, options.report, options.encoding):
        yield as_document(chained, path, options.mentions, treebank.relative_pronouns())


def _documents(path: Path, report: Report, encoding: str | None) -> Iterator[tuple[ChainedDocument, Treebank]]:
    field_names, count = _DEFAULT_FIELDS, 0
    for first_number, text in document_texts(path, _NEWDOC, encoding, report):
        treebank = Treebank(text, path, first_number)
        comments = treebank.comments
        field_names = comments.get("global.Entity", field_names)
        if not treebank.words and not _NEWDOC.match(text):
            continue
        count += 1
        chained = ChainedDocument(
            name=comments.get("newdoc id") or (path.stem if count == 1 else f"{path.stem}_{count}"),
            text=treebank.text,
            tokens=tuple(word.span for word in treebank.words if word.span),
            sentences=tuple(treebank.sentences),
            chains=_chains(treebank.words, field_names.split("-"), path, report),
            title=comments.get("meta::title") or comments.get("title", ""),
            url=comments.get("meta::sourceURL"),
        )
        yield chained, treebank


def _chains(words: list[TreebankWord], field_names: list[str], path: Path, report: Report) -> tuple[Chain, ...]:
    brackets = BracketPairer(path, report)
    parts: dict[str, list[str]] = {}
    for index, word in enumerate(words):
        for opening, content, closing in _BRACKET.findall(word.attribute("Entity")):
            label = content.split("-", len(field_names) - 1)[0]
            if opening:
                brackets.open(label, index, word.line, content)
            if closing:
                brackets.close(label, index, word.line)
        for link in (word.attribute("SplitAnte") or word.attribute("Split")).split(","):
            part, sign, whole = link.partition("<")
            if sign:
                parts.setdefault(whole, []).append(part)
    mentions: dict[str, list[ChainMention]] = {}
    identities: dict[str, str] = {}
    for label, pieces, content in _joined(brackets.finish()):
        fields = dict(zip(field_names, content.split("-", len(field_names) - 1), strict=False))
        where = f"{path}, line {words[pieces[0].start].line}"
        mention = _mention(words, pieces, fields.get("head", ""))
        if mention is None:
            report(Problem("zero-mention", where, "a mention of empty nodes alone has no place in the text; skipped"))
            continue
        if len(pieces) > 1:
            report(Problem("discontinuous-mention", where, "a mention has a gap; it is read with the words in the gap"))
        mentions.setdefault(label, []).append(mention)
        if identity := _identity(fields):
            identities.setdefault(label, identity)
    return tuple(
        Chain(label, tuple(members), identities.get(label), tuple(dict.fromkeys(parts.get(label, ()))))
        for label, members in mentions.items()
    )


def _joined(pairs: list[BracketPair]) -> list[tuple[str, list[range], str]]:
    """Gather the pieces of discontinuous mentions, which are labelled `e1[1/2]` and `e1[2/2]`."""
    mentions: list[tuple[str, list[range], str]] = []
    unfinished: dict[str, list[range]] = {}
    for label, first, last, content in pairs:
        piece, stretch = _PIECE.fullmatch(label), range(first, last + 1)
        if piece and int(piece[2]) > 1 and piece[1] in unfinished:
            unfinished[piece[1]].append(stretch)
            continue
        mentions.append((piece[1] if piece else label, [stretch], content))
        if piece:
            unfinished[piece[1]] = mentions[-1][1]
    return mentions


def _mention(words: list[TreebankWord], pieces: list[range], head: str) -> ChainMention | None:
    stretch = range(pieces[0].start, max(piece.stop for piece in pieces))
    first = next((span for index in stretch if (span := words[index].span)), None)
    last = next((span for index in reversed(stretch) if (span := words[index].span)), None)
    if first is None or last is None:
        return None
    return ChainMention(Span(first.start, last.end), _head(words, pieces, stretch, head))


def _head(words: list[TreebankWord], pieces: list[range], stretch: range, given: str) -> Span | None:
    """The head is `given` as a position in the mention, from 1. Else it is the first word that hangs from outside."""
    if given.isdecimal() and len(given) < 9:
        position = int(given) - 1
        for piece in pieces:
            if 0 <= position < len(piece):
                return words[piece[position]].span
            position -= len(piece)
    for index in stretch[:_FARTHEST_HEAD]:
        word = words[index]
        if word.parent is not None and word.parent not in stretch and word.relation != "punct":
            return word.span
    return None


def _identity(fields: dict[str, str]) -> str:
    """The identity is a field of its own in GUM, and an item of the field `other` elsewhere in CorefUD."""
    other = re.search(r"(?:^|,)(?:identity|wikidata):([^,]+)", fields.get("other", ""))
    identity = fields.get("identity") or fields.get("wikidata") or (other[1] if other else "")
    return "" if identity == "_" else unquote(identity)
