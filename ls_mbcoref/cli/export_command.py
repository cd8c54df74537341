"""The `export` command."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

from ls_mbcoref.cli.gold_options import GoldFlags, gold_options
from ls_mbcoref.cli.options import output_option
from ls_mbcoref.cli.output import note, with_progress
from ls_mbcoref.cli.sources import PROJECT_PREFIX, Reader, named_sources, reader_options, source_arguments
from ls_mbcoref.cli.text_options import TextFlags, text_options
from ls_mbcoref.cli.wikipedia_options import WikipediaFlags, wikipedia_options
from ls_mbcoref.formats import WRITERS, write_documents
from ls_mbcoref.model.document import Document


@click.command("export")
@source_arguments
@click.option("--format", type=click.Choice(list(WRITERS)), default="released", show_default=True)
@output_option
@click.option("--merge", is_flag=True, help="One annotation a document: the reviewer's, else the majority's.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Take only the first N documents.")
@gold_options
@wikipedia_options
@text_options
@reader_options
def export_command(
    sources: tuple[str, ...],
    projects: tuple[str, ...],
    format: str,
    output: Path,
    merge: bool,
    limit: int | None,
    gold: GoldFlags,
    wikipedia: WikipediaFlags,
    texts: TextFlags,
    reader: Reader,
) -> None:
    """Write a project, Label Studio's JSON export or any other readable file in a corpus format."""
    names = named_sources(sources, projects) if projects or not wikipedia.names_documents else list(sources)
    documents: Iterable[Document] = islice(wikipedia.documents(reader.read_all(names), reader.options), limit)
    documents = gold.screened(texts.prepare(documents, reader.options, for_tasks=False), reader)
    if merge:
        documents = _merged(documents, reader.read_all(_reviews_of(names, reader)), reader)
    write_documents(with_progress(documents, "Exporting"), output, format, reader.report)


def _reviews_of(sources: list[str], reader: Reader) -> Iterable[str]:
    for name in (each.removeprefix(PROJECT_PREFIX) for each in sources if each.startswith(PROJECT_PREFIX)):
        from ls_mbcoref.labelstudio.remote.projects import find_project, require_project
        from ls_mbcoref.study.adjudication import review_title

        client = reader.connection.client
        if review := find_project(client, review_title(require_project(client, name).title)):
            note(f"Taking the decisions of {review.title!r}")
            yield f"{PROJECT_PREFIX}{review.id}"


def _merged(documents: Iterable[Document], reviews: Iterable[Document], reader: Reader) -> Iterable[Document]:
    from ls_mbcoref.study.adjudication import combined
    from ls_mbcoref.study.merging import merge

    return (merge(document, reader.report) for document in combined(documents, reviews))
