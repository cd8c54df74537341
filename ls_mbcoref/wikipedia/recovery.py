"""The entities that QuAC scrubbed from its passages, recovered from the pages that they came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from ls_mbcoref.document import Document
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.wikipedia.api import WikiUnavailable
from ls_mbcoref.wikipedia.article import Article, Resolve, entities_of
from ls_mbcoref.wikipedia.dump import Dump
from ls_mbcoref.wikipedia.dump_index import dump_index
from ls_mbcoref.wikipedia.live import PAGES_PER_LOOKUP, Wikis, batches
from ls_mbcoref.wikipedia.relinking import relink
from ls_mbcoref.wikipedia.titles import clean_title

Pages = dict[str, Article | MbcorefError]
"""By title: the whole page, or why there is none."""

_DIALOGUES_PER_PASS = 20_000
"""More than QuAC has, so that a dump is not read again for every few."""


def unrecovered(documents: Iterable[Document], report: Report) -> Iterator[Document]:
    """The documents as they are, with one warning if any of them lacks its entities."""
    warned = False
    for document in documents:
        if not warned and _lacks_entities(document):
            warned = True
            message = "has no links, so only a page's title is listed; recover the rest with --quac-entities live|DUMP"
            report(Problem("unrecovered-entities", "QuAC", message))
        yield document


def from_wiki(documents: Iterable[Document], wikis: Wikis, report: Report) -> Iterator[Document]:
    reachable = True

    def recover(batch: list[Document]) -> list[Document]:
        nonlocal reachable
        if not reachable:
            return batch
        try:
            wiki = wikis.wiki()
            pages: Pages = {}
            for title, info in wiki.look_up(map(_title, batch), recheck_missing=True).items():
                pages[title] = _attempt(partial(wiki.article, info, whole=True))
            return _recovered(batch, pages, wiki.resolver, report)
        except WikiUnavailable as error:
            reachable = False
            message = f"{error}; from here on only a page's title is listed (--quac-entities DUMP works offline)"
            report(Problem("unrecovered-entities", "QuAC", message))
            return batch

    return _in_batches(documents, PAGES_PER_LOOKUP, recover)


def from_dump(documents: Iterable[Document], path: Path, report: Report) -> Iterator[Document]:
    def recover(batch: list[Document]) -> list[Document]:
        dump = Dump(path)
        pages: Pages = dict.fromkeys(map(_title, batch), MbcorefError(f"{path} has no such article"))
        with dump_index(dump) as index:
            for title, page in index.find(list(pages)):
                # Only the links are used, so what the page's prose loses is of no concern.
                pages[title] = _attempt(partial(dump.article, page, lambda problem: None, whole=True))
            return _recovered(batch, pages, lambda targets: index.resolve, report)

    return _in_batches(documents, _DIALOGUES_PER_PASS, recover)


def _lacks_entities(document: Document) -> bool:
    has_title_alone = [entity.name for entity in document.entities] in ([], [document.title])
    is_fresh = not document.annotations and not document.provenance.revision
    return document.provenance.source == "quac" and bool(document.title) and has_title_alone and is_fresh


def _title(document: Document) -> str:
    return clean_title(document.title)


def _in_batches(
    documents: Iterable[Document], size: int, recover: Callable[[list[Document]], list[Document]]
) -> Iterator[Document]:
    for lacking, run in groupby(documents, key=_lacks_entities):
        if lacking:
            for batch in batches(run, size):
                yield from recover(batch)
        else:
            yield from run


def _attempt(fetch: Callable[[], Article]) -> Article | MbcorefError:
    try:
        article = fetch()
    except WikiUnavailable:
        raise
    except MbcorefError as error:
        return error
    return MbcorefError("is a disambiguation page") if article.is_disambiguation else article


def _recovered(
    batch: list[Document], pages: Pages, resolver: Callable[[list[str]], Resolve], report: Report
) -> list[Document]:
    for title, page in pages.items():
        if isinstance(page, MbcorefError):
            report(Problem("unrecovered-entities", f"QuAC page {title}", f"only its title is listed: {page}"))
    articles = [pages[_title(document)] for document in batch]
    links = [
        relink(article, document.text) if isinstance(article, Article) else []
        for document, article in zip(batch, articles, strict=True)
    ]
    resolve = resolver([link.target for each in links for link in each])
    return [
        replace(
            document,
            entities=entities_of(article, document.text, found, resolve),
            provenance=replace(document.provenance, url=article.url, revision=article.revision),
        )
        if isinstance(article, Article)
        else document
        for document, article, found in zip(batch, articles, links, strict=True)
    ]
