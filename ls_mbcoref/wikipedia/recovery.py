"""The entities that QuAC scrubbed from its passages, recovered from the pages that they came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.wikipedia.article import DISAMBIGUATION, Article, Resolve, entities_of
from ls_mbcoref.wikipedia.client.action_api import WikiUnavailable
from ls_mbcoref.wikipedia.client.live_pages import PAGES_PER_LOOKUP, Wikis, batches
from ls_mbcoref.wikipedia.dump import Dump
from ls_mbcoref.wikipedia.dump_index import dump_index
from ls_mbcoref.wikipedia.relinking import relink
from ls_mbcoref.wikipedia.titles import clean_title

Pages = dict[str, Article | MbcorefError]
"""By title: the whole page, or why there is none."""
Outcomes = list[tuple[Document, MbcorefError | None]]

_UNRECOVERED = "unrecovered-entities"
_DIALOGUES_PER_PASS = 20_000
"""More than QuAC has, so that a dump is not read again for every few."""


def unrecovered(documents: Iterable[Document], report: Report) -> Iterator[Document]:
    """The documents as they are, with one warning if any of them lacks its entities."""
    warned = False
    for document in documents:
        if not warned and _lacks_entities(document):
            warned = True
            message = "has no links, so it brings only a page's title; recover the rest with --quac-entities live|DUMP"
            report(Problem(_UNRECOVERED, "QuAC", message))
        yield document


def from_wiki(documents: Iterable[Document], wikis: Wikis, report: Report) -> Iterator[Document]:
    reachable = True

    def recover(batch: list[Document]) -> Outcomes:
        nonlocal reachable
        if not reachable:
            return [(document, None) for document in batch]
        try:
            wiki = wikis.wiki()
            pages: Pages = {}
            for title, info in wiki.look_up(map(_title, batch), recheck_missing=True).items():
                pages[title] = _attempt(partial(wiki.article, info, whole=True))
            return _recovered(batch, pages, wiki.resolver)
        except WikiUnavailable as error:
            reachable = False
            message = f"{error}; from here on it brings only a page's title (--quac-entities DUMP works offline)"
            report(Problem(_UNRECOVERED, "QuAC", message))
            return [(document, None) for document in batch]

    return _in_batches(documents, PAGES_PER_LOOKUP, recover, report)


def from_dump(documents: Iterable[Document], path: Path, report: Report) -> Iterator[Document]:
    def recover(batch: list[Document]) -> Outcomes:
        dump = Dump(path)
        pages: Pages = dict.fromkeys(map(_title, batch), MbcorefError(f"{path} has no such article"))
        with dump_index(dump) as index:
            for title, page in index.find(list(pages)):
                # Only the links are used, so what the page's prose loses is of no concern.
                pages[title] = _attempt(partial(dump.article, page, lambda problem: None, whole=True))
            return _recovered(batch, pages, lambda targets: index.resolve)

    return _in_batches(documents, _DIALOGUES_PER_PASS, recover, report)


def _lacks_entities(document: Document) -> bool:
    has_title_alone = [entity.name for entity in document.entities] in ([], [document.title])
    is_fresh = not document.annotations and not document.provenance.revision
    return document.provenance.source == "quac" and bool(document.title) and has_title_alone and is_fresh


def _title(document: Document) -> str:
    return clean_title(document.title)


def _in_batches(
    documents: Iterable[Document], size: int, recover: Callable[[list[Document]], Outcomes], report: Report
) -> Iterator[Document]:
    reported = set()
    for lacking, run in groupby(documents, key=_lacks_entities):
        if not lacking:
            yield from run
            continue
        for batch in batches(run, size):
            for document, fault in recover(batch):
                if fault and document.title not in reported:
                    reported.add(document.title)
                    report(Problem(_UNRECOVERED, f"QuAC page {document.title}", f"only its title is listed: {fault}"))
                yield document


def _attempt(fetch: Callable[[], Article]) -> Article | MbcorefError:
    try:
        article = fetch()
    except WikiUnavailable:
        raise
    except MbcorefError as error:
        return error
    return MbcorefError(DISAMBIGUATION) if article.is_disambiguation else article


def _recovered(batch: list[Document], pages: Pages, resolver: Callable[[list[str]], Resolve]) -> Outcomes:
    found = [pages[_title(document)] for document in batch]
    links = [
        relink(page, document.text) if isinstance(page, Article) else []
        for document, page in zip(batch, found, strict=True)
    ]
    resolve = resolver([link.target for each in links for link in each])
    outcomes: Outcomes = []
    for document, page, own_links in zip(batch, found, links, strict=True):
        if isinstance(page, MbcorefError):
            outcomes.append((document, page))
            continue
        entities = entities_of(page, document.text, own_links, resolve)
        provenance = replace(document.provenance, url=page.url, revision=page.revision)
        outcomes.append((replace(document, entities=entities, provenance=provenance), None))
    return outcomes
