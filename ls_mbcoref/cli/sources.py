"""The flags with which a command reads documents from files, folders and projects."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click

from ls_mbcoref.cli.connection import Connection, connection_options
from ls_mbcoref.cli.options import Command, option_group
from ls_mbcoref.cli.output import ProblemPrinter
from ls_mbcoref.formats import READERS, read_documents
from ls_mbcoref.model.document import Condition, Document
from ls_mbcoref.read_options import Columns, ReadOptions
from ls_mbcoref.text.mentions import mention_finder

PROJECT_PREFIX = "project:"
FIND_ENTITIES = "ls_mbcoref.find_entities"
"""The key in the click context under which `text_options` leaves its way of finding entities."""


@dataclass
class Reader:
    connection: Connection
    from_format: str | None
    mentions: str | None
    condition: Condition | None
    include_flagged: bool
    strict: bool
    verbose: bool
    encoding: str | None = None
    text_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    entities_column: str | None = None
    sheet: str | None = None

    @cached_property
    def report(self) -> ProblemPrinter:
        return ProblemPrinter(strict=self.strict, verbose=self.verbose)

    @cached_property
    def options(self) -> ReadOptions:
        return ReadOptions(
            report=self.report,
            mentions=mention_finder(self.mentions),
            condition=self.condition,
            include_flagged=self.include_flagged,
            encoding=self.encoding,
            columns=Columns(self.text_column, self.title_column, self.id_column, self.entities_column),
            sheet=self.sheet,
            find_entities=click.get_current_context().meta.get(FIND_ENTITIES, ReadOptions.find_entities),
        )

    def read(self, source: str) -> Iterator[Document]:
        """The documents of a file, a folder or `project:NAME_OR_ID`."""
        if not source.startswith(PROJECT_PREFIX):
            return read_documents(Path(source), self.options, self.from_format)
        from ls_mbcoref.labelstudio.remote.exporting import export_project

        return export_project(self.connection.client, source.removeprefix(PROJECT_PREFIX), self.options)

    def read_all(self, sources: Iterable[str]) -> Iterator[Document]:
        for source in sources:
            yield from self.read(source)


def _known_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name!r} is not an encoding; try utf-8, cp1252, cp1251 or mac-roman") from None
    return name


def reader_options(command: Command) -> Command:
    """Gives the command `reader: Reader`."""
    reading = option_group(
        "reader",
        Reader,
        click.option(
            "--from",
            "from_format",
            type=click.Choice(list(READERS)),
            metavar="FORMAT",
            help=f"The format of the sources: {', '.join(READERS)}. [default: detected]",
        ),
        click.option(
            "--mentions", help="Pronoun classes (personal,possessive,...) or a word list file. [default: all]"
        ),
        click.option(
            "--condition",
            type=click.Choice(["grounded", "span"]),
            help="The task that a released file comes from. [default: inferred]",
        ),
        click.option("--include-flagged", is_flag=True, help="Keep the work of annotators who failed a gold test."),
        click.option("--encoding", callback=_known_encoding, help="Of texts, tables and corpora. [default: detected]"),
        *(
            click.option(f"--{role}-column", metavar="NAME", help=f"The column of a table with {what}.")
            for role, what in (("text", "the texts"), ("title", "titles"), ("id", "ids"), ("entities", "entity names"))
        ),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook. [default: all that hold texts]"),
        click.option("--strict", is_flag=True, help="Fail on anything that would be skipped or repaired."),
        click.option("-v", "--verbose", is_flag=True, help="Print every warning."),
    )
    return connection_options(reading(command))


def source_arguments(command: Command) -> Command:
    """Gives the command `sources` and `projects`; `named_sources` joins them."""
    project = click.option("--project", "projects", multiple=True, help="A project to read, by name or id.")
    return click.argument("sources", nargs=-1, metavar="[SOURCE]...")(project(command))


def named_sources(sources: Sequence[str], projects: Sequence[str]) -> list[str]:
    if not sources and not projects:
        raise click.UsageError("Name a file or folder to read, or a project with --project.")
    return [*sources, *(PROJECT_PREFIX + project for project in projects)]
