"""The flags that say how texts get their entities and how long a task may be."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ls_mbcoref.cli.options import Command, option_group
from ls_mbcoref.cli.sources import FIND_ENTITIES
from ls_mbcoref.model.document import Document
from ls_mbcoref.read_options import ReadOptions

if TYPE_CHECKING:
    from ls_mbcoref.text.entities.enrich import NameFinder
    from ls_mbcoref.text.entities.gazetteer import Gazetteer


@dataclass
class TextFlags:
    gazetteer: Path | None
    enrich: bool
    ner: str | None
    no_extract: bool
    part_size: int | None
    no_split: bool

    def __post_init__(self) -> None:
        if self.no_split and self.part_size:
            raise click.UsageError("Give --part-size or --no-split, not both.")
        if self.no_extract and (self.enrich or self.ner):
            raise click.UsageError("--no-extract leaves --enrich and --ner nothing to do; drop one of them.")

    def prepare(
        self, documents: Iterable[Document], options: ReadOptions, *, for_tasks: bool = True
    ) -> Iterator[Document]:
        """Tasks get entities and are split unless a flag says no. Other documents change only where a flag asks."""
        from ls_mbcoref.text.entities.enrich import enrich
        from ls_mbcoref.text.splitting import split

        # Loaded first, so that a fault in either is not laid at the door of the first text.
        gazetteer, names = self._gazetteer, self._names
        for document in documents:
            # QuAC scrubbed its links, so unless they were recovered a dialogue lists only its title.
            lacks_list = len(document.entities) <= (document.provenance.source == "quac")
            if lacks_list and not document.annotations and (for_tasks or self.ner):
                document = self._find_entities(document)
            elif gazetteer:
                document = gazetteer.apply(document)
            splits = self.part_size or (for_tasks and not self.no_split)
            for part in split(document, self.part_size, options.report) if splits else [document]:
                yield enrich(part, names) if self.enrich else part

    def _find_entities(self, document: Document) -> Document:
        from ls_mbcoref.text.entities.enrich import fill_entities

        document = self._gazetteer.apply(document) if self._gazetteer else document
        return document if self.no_extract else fill_entities(document, self._names)

    @cached_property
    def _gazetteer(self) -> "Gazetteer | None":
        if not self.gazetteer:
            return None
        from ls_mbcoref.formats.tables.gazetteer_reader import read_gazetteer

        return read_gazetteer(self.gazetteer)

    @cached_property
    def _names(self) -> "NameFinder | None":
        from ls_mbcoref.text.entities.ner import ModelNames

        return ModelNames(self.ner) if self.ner else None


def text_options(command: Command) -> Command:
    """Gives the command `texts: TextFlags`, and has its `reader` find entities as these flags say."""

    @wraps(command)
    def shared_with_reader(texts: TextFlags, **arguments: Any) -> Any:
        click.get_current_context().meta[FIND_ENTITIES] = texts._find_entities
        return command(texts=texts, **arguments)

    return option_group(
        "texts",
        TextFlags,
        click.option(
            "--gazetteer",
            type=click.Path(path_type=Path, exists=True, dir_okay=False),
            help="A list of entities (name, id, aliases) to look for in every text.",
        ),
        click.option("--enrich", is_flag=True, help="Add unlisted names and noun phrases to every entity list."),
        click.option("--ner", metavar="MODEL", help="Find names with this model, such as dslim/bert-base-NER."),
        click.option("--no-extract", is_flag=True, help="List only the entities of the source and the gazetteer."),
        click.option(
            "--part-size",
            type=click.IntRange(min=100),
            metavar="CHARACTERS",
            help="Split longer texts. [default: import cuts passages over 8,000 into parts of 4,000]",
        ),
        click.option("--no-split", is_flag=True, help="Keep long texts whole."),
    )(shared_with_reader)
