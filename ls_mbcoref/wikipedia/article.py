"""An article, whatever it was read from, and the document that it becomes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ls_mbcoref.model.document import Document, Entity, Provenance, Span, content_id
from ls_mbcoref.problems import Problem
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.wikipedia.markup.linked_prose import SELF, LinkedProse, WikiLink
from ls_mbcoref.wikipedia.titles import capitalised, clean_title, host_of, is_wikipedia, wikidata_item

SOURCE = "wikipedia"
WIKIPEDIA_LICENSE = "CC BY-SA"
DISAMBIGUATION = "is a disambiguation page, not an article"
# For wikis and saved pages that do not mark their disambiguation pages.
_MAY_REFER_TO = re.compile(r".{1,150} (?:may|can) (?:also )?(?:refer to|mean|stand for):")


class LinkTarget(NamedTuple):
    """Where a link leads once redirects are followed."""

    title: str
    kb_id: str | None = None


Resolve = Callable[[str], LinkTarget]


@dataclass(frozen=True)
class Article:
    title: str
    prose: LinkedProse
    url: str | None = None
    revision: str | None = None
    license: str | None = None
    kb_id: str | None = None
    is_disambiguation: bool = False
    language: str | None = None

    @property
    def fault(self) -> str | None:
        """Say why the article makes no document, if it makes none."""
        if self.is_disambiguation or _MAY_REFER_TO.fullmatch(self.prose.text):
            return DISAMBIGUATION
        if self.prose.gaps:
            names = ", ".join(f"{{{{{name}}}}}" for name in self.prose.gaps[:5])
            return f"its sentences need the words of {names}, which only the wiki knows; take the page live or as HTML"
        return None if self.prose.text else "has no prose before its first heading"


def as_written(title: str) -> LinkTarget:
    return LinkTarget(capitalised(title))


def to_document(article: Article, options: ReadOptions, resolve: Resolve = as_written) -> Document:
    host, text = host_of(article.url), article.prose.text
    license = article.license or (WIKIPEDIA_LICENSE if is_wikipedia(article.url) else None)
    document = Document(
        # The revision is no part of the id, so that a page which has been edited is not imported a second time.
        id=f"{host}:{article.title.replace(' ', '_')}" if host else content_id(article.title, text),
        text=text,
        title=article.title,
        entities=entities_of(article, text, article.prose.links, resolve),
        provenance=Provenance(SOURCE, article.url, article.revision, license),
        language=article.language,
    )
    return options.mentions.mark(options.in_language(document))


def usable_documents(
    article: Article, where: str, options: ReadOptions, resolve: Resolve = as_written
) -> list[Document]:
    """Return the article's document, or report why there is none."""
    if article.fault:
        options.report(Problem("skipped-page", where, article.fault))
        return []
    return [to_document(article, options, resolve)]


def entities_of(article: Article, text: str, links: Iterable[WikiLink], resolve: Resolve) -> tuple[Entity, ...]:
    """List the page itself, then what `links` lead to, in the order of `text`."""
    page = LinkTarget(article.title, article.kb_id)
    resolved = [
        (span, _target(target, text[span.start : span.end], page, resolve))
        for span, target in links
        if target != page.title  # Such a link leads to a section, and its words name that.
    ]
    # Reversed, so that the first name of an item stands and the page's own comes before all.
    by_item = {target.kb_id: target for _, target in reversed(resolved)} | {page.kb_id: page}
    anchors: dict[LinkTarget, list[Span]] = {page: []}
    for span, target in resolved:
        same_item = by_item[target.kb_id] if target.kb_id else target
        anchors.setdefault(page if target.title == page.title else same_item, []).append(span)
    return tuple(
        Entity(title, kb_id, _aliases(title, text, spans), tuple(spans)) for (title, kb_id), spans in anchors.items()
    )


def titled_after_file(article: Article, path: Path) -> Article:
    """Title an article after its file. File names lose case and punctuation, which a bold name in it restores."""
    stem = clean_title(unquote(path.stem))
    short = re.sub(r"(?:\.[a-z]+)+$| [-–] Wikipedia$", "", stem) or stem
    names = [article.prose.label(link) for link in article.prose.links if link.target == SELF]
    title = next((name for each in (stem, short) for name in names if _letters(name) == _letters(each)), None)
    if title is None:
        title = short if " " in short or short in article.prose.text else short.replace("-", " ")
    return replace(article, title=capitalised(title))


def _target(target: str, label: str, page: LinkTarget, resolve: Resolve) -> LinkTarget:
    if target == SELF:
        return page
    item = wikidata_item(target)
    return LinkTarget(label, item) if item else resolve(target)


def _aliases(title: str, text: str, spans: list[Span]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text[start:end] for start, end in spans if text[start:end] != title))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
