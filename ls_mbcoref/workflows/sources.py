"""Where a workflow's documents come from: files, folders, projects, a wiki, or a script's own list."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from ls_mbcoref.chains.chain import ChainedDocument
from ls_mbcoref.chains.standoff.marked_text import MarkedText
from ls_mbcoref.chains.standoff.relation_kinds import RelationKinds
from ls_mbcoref.extract.mentions import FULL_CLASSES, mention_finder
from ls_mbcoref.extract.speaker_layouts import stated_layout
from ls_mbcoref.formats import read_documents
from ls_mbcoref.model.document import Document
from ls_mbcoref.model.metadata import KeptColumns
from ls_mbcoref.model.suggester import Suggester
from ls_mbcoref.plumbing.encoding import report_guess
from ls_mbcoref.problems import Report, WrongUsage, log_note, log_problem
from ls_mbcoref.read_options import Columns, ReadOptions
from ls_mbcoref.workflows.keywords import ConnectionKeywords, ReadKeywords, WikiKeywords, refuse_unknown
from ls_mbcoref.workflows.preparation import Preparer, entity_finder

if TYPE_CHECKING:
    from ls_mbcoref.labelstudio.remote.client import Client

PROJECT_PREFIX = "project:"

Source = str | PathLike[str] | Document | ChainedDocument | Iterable["Source"]
"""A file, a folder, `project:NAME`, a `Project`, documents, chained documents, or a list of any of these."""


@dataclass
class Connection:
    """A Label Studio that is contacted, and whose SDK is loaded, only if it is needed."""

    keywords: ConnectionKeywords

    @cached_property
    def client(self) -> "Client":
        from ls_mbcoref.labelstudio.remote.client import connect

        data_dir = Path(self.keywords.get("data_dir", "mbcoref-data"))
        return connect(self.keywords.get("url"), self.keywords.get("api_key"), data_dir)


@dataclass
class Reader:
    """How sources are read, and where problems, notes and progress go."""

    keywords: ReadKeywords
    report: Report = log_problem
    note: Callable[[str], None] = log_note
    progress: Callable[[Iterable[Any], str], Iterable[Any]] = lambda items, description: items

    def __post_init__(self) -> None:
        keywords = self.keywords
        refuse_unknown(keywords, ReadKeywords)
        if (language := keywords.get("language")) and not re.fullmatch(r"[^\W\d_]{2,12}([-_]\w+)*", language):
            raise WrongUsage(f"--language {language}: give a language's code, such as en, de or pt-BR.")
        self.connection = Connection(keywords)
        is_full = keywords.get("condition") == "full"
        chosen = FULL_CLASSES if is_full and keywords.get("mentions") is None else keywords.get("mentions")
        mentions = mention_finder(chosen, keywords.get("encoding"), keywords.get("language"))
        entities = entity_finder(keywords, keywords.get("encoding"))
        self.preparer = Preparer(keywords, entities, mentions, is_full=is_full)
        self.from_format = keywords.get("from_format")
        self.options = ReadOptions(
            report=self.report,
            mentions=mentions,
            condition=keywords.get("condition"),
            include_flagged=keywords.get("include_flagged", False),
            encoding=keywords.get("encoding"),
            columns=Columns(
                text=keywords.get("text_column"),
                title=keywords.get("title_column"),
                id=keywords.get("id_column"),
                entities=keywords.get("entities_column"),
                speaker=keywords.get("speaker_column"),
            ),
            kept_columns=KeptColumns(keywords.get("keep_columns"), self.note),
            sheet=keywords.get("sheet"),
            entities=entities,
            language=keywords.get("language"),
            relations=RelationKinds(keywords.get("relations")),
            for_pronouns=not is_full and bool(keywords.get("condition") or keywords.get("mentions")),
            as_plain_text=self.from_format == "text",
            speaker_layout=stated_layout(label) if (label := keywords.get("speaker_label")) else None,
        )

    def changed(self, **keywords: Unpack[ReadKeywords]) -> "Reader":
        return replace(self, keywords={**self.keywords, **keywords}) if keywords else self

    def read(self, source: Source) -> Iterator[Document]:
        """The documents as the source has them, with no sampling or splitting."""
        return iter(Sources(source, self))


class ProjectSource:
    """The documents of a project, fetched anew each time that it is iterated."""

    def __init__(self, name: str | int, connection: Connection, options: ReadOptions) -> None:
        self.name, self._connection, self._options = str(name), connection, options

    def __iter__(self) -> Iterator[Document]:
        from ls_mbcoref.labelstudio.remote.download import export_project

        return export_project(self._connection.client, self.name, self._options)


@dataclass(frozen=True)
class GivenChains:
    """A script's own chains, which are read as a file of them would be."""

    documents: list[ChainedDocument]


_Origin = Path | GivenChains | Iterable[Document]


class Sources:
    """The sources that one call names. Nothing is read until they are iterated."""

    def __init__(self, source: Source | None, reader: Reader) -> None:
        if source is None and not (reader.keywords.get("wikipedia") or reader.keywords.get("random")):
            raise WrongUsage("Name a file, a folder or a project to read.")
        self.reader = reader
        for word_list in (
            reader.keywords.get("mentions"),
            reader.keywords.get("cast"),
            reader.keywords.get("gazetteer"),
        ):
            if word_list and Path(word_list).is_file():
                report_guess(Path(word_list), reader.options.encoding, reader.report)
        origins = [] if source is None else list(self._origins(source, "documents"))
        # `corpus/*` names both of brat's files.
        texts = {each.with_suffix(".txt") for _, each in origins if isinstance(each, Path) and each.suffix == ".ann"}
        self.origins = [(name, each) for name, each in origins if not (isinstance(each, Path) and each in texts)]
        """Each with its name. A path is a file or folder."""

    @classmethod
    def of(cls, source: Source | None, on_problem: Report, **keywords: Unpack[ReadKeywords]) -> "Sources":
        """A command passes sources that already have its flags and its terminal."""
        return source if isinstance(source, Sources) else cls(source, Reader(keywords, on_problem))

    def __iter__(self) -> Iterator[Document]:
        return chain.from_iterable(documents for _, documents in self._each_read())

    def meant_for(self, task: str | None) -> "Sources":
        """The full task marks names and nouns too, keeps every mention of a corpus, and has larger parts."""
        if task != "full":
            return self._with_options(for_pronouns=self.reader.options.condition != "full")
        changed = copy(self)
        changed.reader = self.reader.changed(condition="full")
        return changed

    def marked_by(self, suggester: Suggester | None) -> "Sources":
        """With a neural model, texts that are not in English get their mentions and entities from its linker."""
        if getattr(suggester, "kind", None) != "neural":
            return self
        changed = self._with_options(finds_any_pronouns=True)
        changed.reader.preparer = self.reader.preparer.with_linker()
        return changed

    def keeping_chains(self) -> "Sources":
        """Corpora keep every mention, unless an option says which are wanted."""
        if self.reader.keywords.get("condition") or self.reader.keywords.get("mentions"):
            return self
        return self._with_options(keeps_chains=True)

    def _with_options(self, **changes: Any) -> "Sources":
        changed = copy(self)
        changed.reader = copy(self.reader)
        changed.reader.options = replace(self.reader.options, **changes)
        return changed

    def with_tests(self) -> "Sources":
        """The projects keep their gold tests and everybody's work, for a caller that does the judging."""
        changed, options = copy(self), replace(self.reader.options, with_tests=True)
        changed.origins = [
            (name, ProjectSource(each.name, each._connection, options) if isinstance(each, ProjectSource) else each)
            for name, each in self.origins
        ]
        return changed

    def by_origin(self) -> dict[str, Iterable[Document]]:
        return dict(self._each_read())

    def projects(self) -> list[tuple["Client", str]]:
        return [(each._connection.client, each.name) for _, each in self.origins if isinstance(each, ProjectSource)]

    def for_tasks(self) -> Iterator[Document]:
        return self.reader.preparer.prepare(self._collected(), for_tasks=True)

    def whole_for_tasks(self) -> Iterator[Document]:
        """With their entities but not yet split, for a project that may have cut them already."""
        return map(self.reader.preparer.with_entities, self._collected())

    def for_export(self) -> Iterator[Document]:
        has_wiki_options = self.reader.keywords.keys() & WikiKeywords.__annotations__
        documents = self._collected() if has_wiki_options else islice(self, self.reader.keywords.get("limit"))
        return self.reader.preparer.prepare(documents, for_tasks=False)

    def _collected(self) -> Iterator[Document]:
        from ls_mbcoref.workflows.wiki_pages import collect

        reader, keywords = self.reader, self.reader.keywords
        documents = collect(self if self.origins else None, keywords, reader.options, reader.note)
        return islice(documents, keywords.get("limit"))

    def _each_read(self) -> Iterator[tuple[str, Iterable[Document]]]:
        """Each annotator's file may be named by itself, so other tools' texts come after all the paths."""
        held: list[MarkedText] = []
        has_one_path = sum(isinstance(origin, Path) for _, origin in self.origins) < 2
        for name, origin in self.origins:
            yield name, self._read(origin, None if has_one_path else held)
        if not has_one_path:
            yield "annotators' files", self.reader.options.marked_documents(held)

    def _read(self, origin: _Origin, held: list[MarkedText] | None) -> Iterable[Document]:
        if isinstance(origin, GivenChains):
            from ls_mbcoref.formats.jsonlines.jsonlines_reader import untagged_document

            options = self.reader.options.for_chains()
            return (options.in_language(untagged_document(each, Path("chains"), options)) for each in origin.documents)
        if isinstance(origin, Path):
            return read_documents(origin, self.reader.options, self.reader.from_format, held)
        return origin

    def _origins(self, source: Source, name: str) -> Iterator[tuple[str, _Origin]]:
        if isinstance(source, str) and source.startswith(PROJECT_PREFIX):
            yield (
                source,
                ProjectSource(source.removeprefix(PROJECT_PREFIX), self.reader.connection, self.reader.options),
            )
        elif isinstance(source, ProjectSource):
            yield PROJECT_PREFIX + source.name, ProjectSource(source.name, source._connection, self.reader.options)
        elif isinstance(source, str | PathLike):
            yield fspath(source), Path(source)
        elif isinstance(source, Document):
            yield name, [source]
        elif isinstance(source, ChainedDocument):
            yield name, GivenChains([source])
        else:
            items: list[Any] = list(source)
            if all(isinstance(item, Document) for item in items):
                yield name, items
            elif all(isinstance(item, ChainedDocument) for item in items):
                yield name, GivenChains(items)
            else:
                for number, item in enumerate(items, 1):
                    yield from self._origins(item, f"{name} {number}")
