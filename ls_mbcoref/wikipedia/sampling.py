"""Which documents are worth annotating, and a repeatable sample of them."""

import heapq
from collections.abc import Iterable, Iterator

from ls_mbcoref.model.document import Document, content_id
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.wikipedia.article import SOURCE
from ls_mbcoref.wikipedia.titles import is_list


def qualifies(document: Document, min_mentions: int) -> bool:
    is_wiki_list = document.provenance.source == SOURCE and is_list(document.title)
    return len(document.mentions) >= min_mentions and not is_wiki_list


def sample(documents: Iterable[Document], size: int, min_mentions: int, seed: int, report: Report) -> list[Document]:
    """Take those whose ids hash lowest, so that the input's order is irrelevant and a larger sample extends this."""
    candidates = (document for document in documents if qualifies(document, min_mentions))
    chosen = heapq.nsmallest(size, candidates, key=lambda document: content_id(str(seed), document.id))
    check_size(len(chosen), size, min_mentions, report)
    return chosen


def check_size(found: int, wanted: int, min_mentions: int, report: Report) -> None:
    condition = f"with at least {min_mentions} mentions; lower --min-mentions, or check --mentions"
    if not found:
        raise MbcorefError(f"--random {wanted}: found no document {condition}")
    if found < wanted:
        report(Problem("short-sample", f"--random {wanted}", f"found only {found} {condition}"))


def with_enough_mentions(documents: Iterable[Document], min_mentions: int, report: Report) -> Iterator[Document]:
    for document in documents:
        if len(document.mentions) >= min_mentions:
            yield document
        else:
            message = f"has {len(document.mentions)} mentions and --min-mentions is {min_mentions}; left out"
            report(Problem("few-mentions", f"document {document.id}", message))
