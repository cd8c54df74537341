"""The `score` command."""

import gc
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

import click

from ls_mbcoref.chains.chain import ChainedDocument
from ls_mbcoref.chains.scoring import Rules, score
from ls_mbcoref.cli.options import json_option
from ls_mbcoref.cli.output import counted
from ls_mbcoref.cli.results import figure, print_json, print_table
from ls_mbcoref.cli.sources import PROJECT_PREFIX, Reader, reader_options
from ls_mbcoref.formats import READERS, read_documents
from ls_mbcoref.formats.folders import files_with_formats
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import Problem, Report

_CHAIN_FORMATS = ("conll", "corefud")
_METRIC_NAMES = {
    "mentions": "Mentions found",
    "muc": "MUC",
    "bcubed": "B-cubed",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-phi4",
    "blanc": "BLANC",
    "lea": "LEA",
    "average": "Average",
}


@click.command("score")
@click.argument("key")
@click.argument("response")
@click.option(
    "--singletons",
    type=click.Choice(["keep", "drop"]),
    default="keep",
    show_default=True,
    help="What to do with chains of one mention, on both sides.",
)
@click.option("--pronouns-only", is_flag=True, help="Score only the mentions that --mentions would mark.")
@click.option(
    "--names",
    type=click.Choice(["every", "first"]),
    default="every",
    show_default=True,
    help="Which of an entity's names in the text join its chain, in an annotated file or project. "
    "With first, scores are comparable to the paper's Table 2.",
)
@json_option
@reader_options
def score_command(
    key: str, response: str, singletons: str, pronouns_only: bool, names: str, as_json: bool, reader: Reader
) -> None:
    """Score the chains of RESPONSE against those of KEY.

    Each is a CoNLL, CorefUD or annotated file, a folder of them, or project:NAME_OR_ID.
    """
    # Chains are millions of small tuples in no cycle, and looking for cycles among them is a tenth of the time.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    rules = Rules(singletons == "keep", reader.options.mentions if pronouns_only else None)
    result = score(_chains(key, names, reader), _chains(response, names, reader), rules, reader.report)
    result["settings"]["names"] = names
    if as_json:
        print_json(result)
        return
    rows = [
        [name, *(figure(100 * value) for value in result[metric].values())] for metric, name in _METRIC_NAMES.items()
    ]
    print_table(["", "Precision", "Recall", "F1"], rows)
    click.echo(f"\n{counted(result['documents'], 'document')}. The average is of MUC, B-cubed and CEAF-phi4.")
    scope = "pronouns only" if pronouns_only else "all mentions"
    lone = "kept" if rules.singletons else "dropped"
    click.echo(f"Settings: exact spans, {scope}, singletons {lone}, annotated entities anchored at {names} name.")
    for side, fate in (("key", "counted as missed"), ("response", "not scored")):
        if unmatched := result["unmatched"][side]:
            click.echo(f"UNMATCHED: {counted(len(unmatched), 'document')} of the {side}, {fate}.")


def _chains(source: str, names: str, reader: Reader) -> Iterator[ChainedDocument]:
    if source.startswith(PROJECT_PREFIX):
        yield from _converted(reader.read(source), source, names, reader.report)
        return
    for file, format in files_with_formats(Path(source), reader.options, reader.from_format):
        if format in _CHAIN_FORMATS:
            yield from import_module(READERS[format]).read_chains(file, reader.report)
        else:
            yield from _converted(read_documents(file, reader.options, format), str(file), names, reader.report)


def _converted(documents: Iterable[Document], source: str, names: str, report: Report) -> Iterator[ChainedDocument]:
    from ls_mbcoref.chains.from_annotations import as_chains

    for document in documents:
        if document.annotations:
            yield as_chains(document, report, first_name_only=names == "first")
        else:
            report(Problem("unannotated-document", f"{source}, document {document.id}", "has no annotation; left out"))
