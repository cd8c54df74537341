"""MediaWiki's XML dumps and exports, plain or compressed: the summary of each article."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError, Problem
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.wikipedia.article import usable_documents
from ls_mbcoref.wikipedia.dump import Dump
from ls_mbcoref.wikipedia.dump_index import dump_index


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    dump = Dump(path)
    with dump_index(dump) as index:
        for page in index.articles():
            # Held back, so that a report that raises is not taken for a fault of the page.
            problems: list[Problem] = []
            documents = []
            try:
                article = dump.article(page, problems.append)
                documents = usable_documents(
                    article, dump.place(page), replace(options, report=problems.append), index.resolve
                )
            except MbcorefError as error:
                problems.append(Problem("skipped-page", dump.place(page), str(error)))
            for problem in problems:
                options.report(problem)
            yield from documents
        if index.passed_over:
            counts = ", ".join(f"{kind}: {count:,}" for kind, count in index.passed_over.items())
            options.report(Problem("non-articles", str(path), f"passed over {counts}"))
