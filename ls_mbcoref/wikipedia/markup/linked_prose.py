"""Plain paragraphs with the places of their links: what both wikitext and HTML are reduced to.

A renderer builds one string with the marks below, so that pieces nest and join as text does. `from_marked` then turns
the marks into offsets and clears away the punctuation that removed material leaves behind.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from ls_mbcoref.model.document import Span

# Unicode reserves U+FDD0 to U+FDEF for a program's own use.
_OPEN, _LABEL, _CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
GAP = "\ufdd3"
"""This mark stands where a pronunciation was, so that the words which introduced it can go too."""
SELF = ""
"""This is the target of a link to the page itself, and of the bold names in its first paragraph."""

_UNPRINTED = re.compile("[\ufdd0-\ufdef\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_LINK = re.compile(f"{_OPEN}([^{_OPEN}{_LABEL}]*){_LABEL}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_LINK_MARKS = re.compile(f"{_OPEN}[^{_OPEN}{_LABEL}]*{_LABEL}|[{_OPEN}{_LABEL}{_CLOSE}]")
_LEAD_IN = r"(?:or|and|also|often|sometimes|[a-z]{2,12}ly|in|English|British|American|UK|US|IPA|[Pp]ronounced|named)"
_CLAUSE_START, _WORD = rf"(?<=[(;,{GAP}]) ?", r"[\w-]{1,20}"
# Deleted in this order.
_DEBRIS = [
    re.compile(pattern)
    for pattern in (
        # Coordinates that belong beside the title.
        r"^(?:-?[\d.]{1,12}°[\d.′″]{0,16}[NSEW]? ?){2}(?![a-z])",
        # What introduced a pronunciation: "French:", "or locally", "Dutch pronunciation".
        rf", [Pp]ronounced {GAP},",
        rf"{_CLAUSE_START}(?:{_WORD} ){{0,3}}{_WORD}: ?(?={GAP} ?[);,{GAP}])",
        rf"{_CLAUSE_START}(?:{_LEAD_IN}:?,? ){{1,4}}(?={GAP})",
        rf"{_CLAUSE_START}(?:{_WORD} ){{0,2}}[Pp]ronunciation:? ?(?={GAP})",
        GAP,
        # Brackets that open or close on a separator, and empty ones.
        r"(?<= ) +",
        r"(?<=[(\[])[ ,;:]+",
        r"(?<![ ,;])[ ,;]+(?=[)\]])",
        r" ?(?:\(\)|\[\]|（）)",
        r" ?\(\)",
        # Punctuation that now follows a space or other punctuation.
        r"(?<![ ,;])[ ,;]+(?=\))| (?=[,;]|\.(?: |$))",
        r"[,;](?=[,;]|\.(?: |$))|(?<=\w\.)\.(?= |$)",
        r"(?<= ) +|^[ ,;:]+| $",
    )
]
_FORMULA = "[formula]"
_PLAIN_FORMULA = re.compile(r"[^\\{}^_]{1,60}")


class WikiLink(NamedTuple):
    span: Span
    target: str
    """The target is a title, `SELF`, or `d:` and a Wikidata item."""


@dataclass(frozen=True)
class LinkedProse:
    text: str
    links: tuple[WikiLink, ...] = ()
    gaps: tuple[str, ...] = ()
    """These are unknown templates without which a sentence is broken."""

    def label(self, link: WikiLink) -> str:
        return self.text[link.span.start : link.span.end]


def printable(text: str) -> str:
    """Remove invisible characters, our marks among them."""
    return _UNPRINTED.sub("", text)


def linked(target: str, label: str) -> str:
    return f"{_OPEN}{printable(target)}{_LABEL}{unlinked(label)}{_CLOSE}"


def unlinked(marked: str) -> str:
    return _LINK_MARKS.sub("", marked)


def bold(marked: str) -> str:
    return marked if _OPEN in marked or _CLOSE in marked else linked(SELF, marked)


def shifted(marked: str, tag: str) -> str:
    """Raise or lower the digits in a `sup` or `sub`, because 10² would otherwise read as 102."""
    if not re.fullmatch(r"[-−+0-9]+", marked):
        return marked
    return marked.translate(str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻" if tag == "sup" else "₀₁₂₃₄₅₆₇₈₉₊₋₋"))


def formula(tex: str) -> str:
    """Keep a formula that reads as text, such as "x + 1", and put a word in the place of any other."""
    tex = tex.strip()
    if tex.startswith((r"{\displaystyle", r"{\textstyle")):
        tex = tex.partition(" ")[2].removesuffix("}").strip()
    return tex if _PLAIN_FORMULA.fullmatch(tex) else _FORMULA


def from_marked(paragraphs: Iterable[str]) -> LinkedProse:
    texts: list[str] = []
    links: list[WikiLink] = []
    offset = 0
    for marked in paragraphs:
        paragraph = _unmarked(re.sub(r"\s+", " ", marked))
        for pattern in _DEBRIS:
            paragraph = _without(paragraph, pattern)
        if not any(map(str.isalpha, paragraph.text.replace(_FORMULA, ""))):
            continue
        for link in paragraph.links:
            span = _trimmed(paragraph.text, link.span)
            if span and (link.target != SELF or (not texts and _is_whole_name(paragraph.text, span))):
                links.append(WikiLink(Span(span.start + offset, span.end + offset), link.target.strip()))
        texts.append(paragraph.text)
        offset += len(paragraph.text) + 2
    return LinkedProse("\n\n".join(texts), tuple(links))


def _unmarked(marked: str) -> LinkedProse:
    before, *rest = _LINK.split(marked)
    pieces, links = [unlinked(before)], []
    length = len(pieces[0])
    for target, label, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        label, after = unlinked(label), unlinked(after)
        links.append(WikiLink(Span(length, length + len(label)), target))
        pieces += [label, after]
        length += len(label) + len(after)
    return LinkedProse("".join(pieces), tuple(links))


def _without(prose: LinkedProse, pattern: re.Pattern[str]) -> LinkedProse:
    cuts = [match.span() for match in pattern.finditer(prose.text)]
    if not cuts:
        return prose
    removed = [0, *accumulate(end - start for start, end in cuts)]

    def moved(position: int) -> int:
        passed = bisect_right(cuts, position, key=lambda cut: cut[1])
        return (min(position, cuts[passed][0]) if passed < len(cuts) else position) - removed[passed]

    links = (WikiLink(Span(moved(start), moved(end)), target) for (start, end), target in prose.links)
    return LinkedProse(pattern.sub("", prose.text), tuple(links))


def _trimmed(text: str, span: Span) -> Span | None:
    """Editors often let a link take in the punctuation beside it."""
    label = text[span.start : span.end]
    kept = label.strip(" ,;:" + ("" if "(" in label and ")" in label else "()"))
    start = span.start + label.find(kept)
    return Span(start, start + len(kept)) if kept else None


def _is_whole_name(text: str, span: Span) -> bool:
    """Bold also picks out the letters of an acronym."""
    neighbours = text[span.start - 1 : span.start] + text[span.end : span.end + 1]
    return span.end - span.start > 3 or not any(each.isascii() and each.isalpha() for each in neighbours)
