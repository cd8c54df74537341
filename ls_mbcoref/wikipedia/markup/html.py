"""Prose from a page's HTML, whether Parsoid or the legacy parser made it."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qs, unquote

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

from ls_mbcoref import limits
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.wikipedia.article import Article
from ls_mbcoref.wikipedia.markup import linked_prose
from ls_mbcoref.wikipedia.markup.linked_prose import GAP, SELF, LinkedProse
from ls_mbcoref.wikipedia.titles import (
    NAMESPACES,
    clean_title,
    is_article,
    is_pronunciation_help,
    name_set,
    wikidata_item,
)

_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
_HIDDEN_TAGS = name_set(
    "style, script, table, figure, figcaption, ul, ol, dl, pre, aside, nav, audio, video, rt, rp, noscript, template"
)
_HIDDEN_CLASSES = name_set(
    "reference, mw-ref, references, reflist, mw-references-wrap, noprint, noexcerpt, hatnote, dablink, rellink, "
    "infobox, sidebar, navbox, thumb, gallery, metadata, ambox, shortdescription, toc, error, mw-editsection, "
    "sortkey, geo-nondefault, quotebox, geo-multi-punct, Inline-Template, mw-empty-elt, side-box, floatright, "
    "floatleft, sr-only, mw-indicators, redirectMsg"
)
_PRONUNCIATION_CLASSES = frozenset(["IPA", "API", "IPA-label", "ext-phonos", "haudio", "respell"])
_HIDING_STYLE = re.compile(r"display: ?none|float: ?(?:left|right)")
_DISAMBIGUATION = (
    "//*[@property='mw:PageProp/disambiguation' or @id='disambigbox' or @id='_disambigbox' or "
    "contains(@class, 'dmbox-disambig')]"
)


def parse(html: str) -> HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return lxml.html.document_fromstring(linked_prose.printable(html).encode(), parser)
    except lxml.etree.ParserError:
        return lxml.html.Element("html")


def html_prose(root: HtmlElement, namespaces: frozenset[str] = NAMESPACES, *, whole: bool = False) -> LinkedProse:
    """Return the paragraphs before the first heading, or those of the `whole` page."""
    content = root.xpath("//*[@id='mw-content-text']") or root.find_class("mw-parser-output") or [root]
    paragraphs = []
    for block in _blocks(content[0], 0):
        if block.tag == "p":
            paragraphs.append(_content(block, namespaces, 0))
        elif not whole:
            break
    return linked_prose.from_marked(paragraphs)


def saved_article(html: str) -> Article:
    """Read a saved page with whatever it says about itself. The title is empty if the page gives none."""
    root = parse(html)

    def first(path: str) -> str | None:
        return str(root.xpath(f"string({path})")).strip() or None

    parsoid_url = first("//link[@rel='dc:isVersionOf']/@href")
    url = parsoid_url or first("//link[@rel='canonical']/@href")
    title = first("//*[@id='firstHeading']") or (parsoid_url and first("//head/title"))
    return Article(
        title=clean_title(title or ""),
        prose=html_prose(root),
        url=url and re.sub("^//", "https://", url),
        revision=revision_of(html),
        license=first("//link[@rel='license']/@href"),
        kb_id=_setting(html, r'"wgWikibaseItemId": ?"(Q\d+)"'),
        is_disambiguation=bool(root.xpath(_DISAMBIGUATION)),
    )


def revision_of(html: str) -> str | None:
    return _setting(html, r'"wgRevisionId": ?(\d+)') or _setting(html, r'about="[^"]{0,200}/revision/(\d+)"')


def _setting(html: str, pattern: str) -> str | None:
    match = re.search(pattern, html)
    return match[1] if match else None


def _blocks(element: HtmlElement, depth: int) -> Iterator[HtmlElement]:
    """Yield the paragraphs and headings outside boxes, tables and lists."""
    _check_depth(depth)
    for child in element:
        if _is_hidden(child):
            continue
        if child.tag == "p" or child.tag in _HEADINGS:
            yield child
        else:
            yield from _blocks(child, depth + 1)


def _is_hidden(element: HtmlElement) -> bool:
    return (
        element.tag in _HIDDEN_TAGS
        or not _HIDDEN_CLASSES.isdisjoint(element.get("class", "").split())
        or element.get("role") in ("note", "navigation")
        or element.get("id") == "coordinates"
        or bool(_HIDING_STYLE.search(element.get("style", "")))
    )


def _content(element: HtmlElement, namespaces: frozenset[str], depth: int) -> str:
    _check_depth(depth)
    pieces = [linked_prose.printable(element.text or "")]
    for child in element:
        pieces += [_inline(child, namespaces, depth + 1), linked_prose.printable(child.tail or "")]
    return "".join(pieces)


def _inline(element: HtmlElement, namespaces: frozenset[str], depth: int) -> str:
    classes = element.get("class", "").split()
    if not _PRONUNCIATION_CLASSES.isdisjoint(classes) or is_pronunciation_help(element.get("title", "")):
        return GAP
    if "mwe-math-element" in classes or element.tag == "math":
        return linked_prose.formula(linked_prose.printable(element.xpath("string(.//@alttext | .//@alt)")))
    if _is_hidden(element) or "autonumber" in classes:
        return ""
    if element.tag == "br":
        return " "
    content = _content(element, namespaces, depth)
    if element.tag in ("b", "strong"):
        return linked_prose.bold(content)
    if element.tag in ("sup", "sub"):
        return linked_prose.shifted(content, element.tag)
    target = _link_target(element, classes, namespaces) if element.tag == "a" else None
    return content if target is None else linked_prose.linked(target, content)


def _link_target(anchor: HtmlElement, classes: list[str], namespaces: frozenset[str]) -> str | None:
    href, relations = anchor.get("href", ""), anchor.get("rel", "").split()
    if item := wikidata_item(href):
        return f"d:{item}"
    if "mw-selflink" in classes:
        return SELF
    if {"external", "extiw", "mw:ExtLink", "mw:WikiLink/Interwiki"}.intersection(classes + relations):
        return None
    path, _, query = href.partition("#")[0].partition("?")
    # A link to a missing page has a remark after its title, so there the title is taken from the address.
    title = parse_qs(query).get("title", [""])[0] or ("" if "new" in classes else anchor.get("title", ""))
    if not title and path.startswith(("./", "/wiki/")):
        title = unquote(path.removeprefix("./").removeprefix("/wiki/"))
    title = clean_title(title)
    return title if is_article(title, namespaces) else None


def _check_depth(depth: int) -> None:
    if depth > limits.MAX_NESTING:
        raise MbcorefError(f"the HTML is nested deeper than the limit of {limits.MAX_NESTING}")
