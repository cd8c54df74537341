"""The flags with which a command takes documents from a wiki, samples them, and recovers QuAC's entities."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ls_mbcoref.cli.options import option_group
from ls_mbcoref.cli.output import note
from ls_mbcoref.model.document import Document
from ls_mbcoref.read_options import ReadOptions

if TYPE_CHECKING:
    from ls_mbcoref.wikipedia.client.live_pages import Wikis

_LIVE = "live"
_PAPERS_MIN_MENTIONS = 5


@dataclass
class WikipediaFlags:
    wikipedia_pages: tuple[str, ...]
    random: int | None
    min_mentions: int | None
    seed: int
    wiki_url: str | None
    language: str | None
    contact: str | None
    cache: Path | None
    refresh: bool
    quac_entities: str | None

    def __post_init__(self) -> None:
        if self.wiki_url and self.language:
            raise click.UsageError("--language picks a Wikipedia and --wiki-url any other wiki; give one of them.")
        if self.language and not re.fullmatch(r"[a-z]{2,3}(-[a-z]+)*|simple", self.language.lower()):
            raise click.UsageError(f"--language {self.language}: give a Wikipedia's code, such as en, de or simple.")
        if self.quac_entities not in (None, _LIVE) and not Path(self.quac_entities or "").is_file():
            raise click.UsageError(f"--quac-entities {self.quac_entities}: give '{_LIVE}' or the path of an XML dump.")

    @property
    def names_documents(self) -> bool:
        return bool(self.wikipedia_pages or self.random)

    def documents(self, from_files: Iterable[Document], options: ReadOptions) -> Iterator[Document]:
        """The documents of the files, or a sample of them, then the live pages."""
        from ls_mbcoref.wikipedia import sampling
        from ls_mbcoref.wikipedia.client.live_pages import Wikis, named_documents, random_documents

        address = self.wiki_url or f"https://{(self.language or 'en').lower()}.wikipedia.org"
        least = self.min_mentions if self.min_mentions is not None else _PAPERS_MIN_MENTIONS if self.random else 0
        with closing(Wikis(address, self.contact, self.cache, self.refresh, options.report, note)) as wikis:
            documents = iter(from_files)
            first = list(islice(documents, 1))
            documents = chain(first, documents)
            has_files = bool(first) or _command_has_sources()
            if self.random and has_files:
                documents = iter(sampling.sample(documents, self.random, least, self.seed, options.report))
            else:
                documents = sampling.with_enough_mentions(documents, least, options.report)
            yield from self._with_quac_entities(documents, wikis, options)
            named = named_documents(wikis, self.wikipedia_pages, options)
            yield from sampling.with_enough_mentions(named, self.min_mentions or 0, options.report)
            if self.random and not has_files:
                yield from random_documents(wikis.wiki(), self.random, least, self.seed, options)

    def _with_quac_entities(
        self, documents: Iterable[Document], wikis: "Wikis", options: ReadOptions
    ) -> Iterator[Document]:
        from ls_mbcoref.wikipedia import recovery

        if self.quac_entities not in (None, _LIVE):
            return recovery.from_dump(documents, Path(self.quac_entities or ""), options.report)
        if self.quac_entities or self.wiki_url:
            return recovery.from_wiki(documents, wikis, options.report)
        return recovery.unrecovered(documents, options.report)


def _command_has_sources() -> bool:
    """Files that hold no document must not turn `--random` into a draw from the network."""
    context = click.get_current_context(silent=True)
    return bool(context and context.params.get("sources"))


wikipedia_options = option_group(
    "wikipedia",
    WikipediaFlags,
    click.option(
        "--wikipedia",
        "wikipedia_pages",
        multiple=True,
        metavar="PAGE",
        help="A page's title or address, or a file with one a line. May be repeated.",
    ),
    click.option(
        "--random",
        type=click.IntRange(min=1),
        metavar="N",
        help="Take N random articles from the wiki or, if there are sources, N of their documents.",
    ),
    click.option(
        "--min-mentions",
        type=click.IntRange(min=0),
        metavar="N",
        help=f"Leave out documents with fewer mentions. [default: {_PAPERS_MIN_MENTIONS} with --random, else 0]",
    ),
    click.option("--seed", type=int, default=0, show_default=True, help="The same seed repeats a --random sample."),
    click.option("--wiki-url", metavar="URL", help="Any MediaWiki, by its address or its api.php."),
    click.option("--language", metavar="CODE", help="Which Wikipedia to use. [default: en]"),
    click.option(
        "--contact",
        envvar="MBCOREF_CONTACT",
        help="Your e-mail address or URL, sent to the wiki as Wikimedia requires. [default: $MBCOREF_CONTACT]",
    ),
    click.option(
        "--cache",
        type=click.Path(path_type=Path, file_okay=False),
        help="The folder for the wiki's replies. [default: $XDG_CACHE_HOME/ls-mbcoref, else ~/.cache/ls-mbcoref]",
    ),
    click.option("--refresh", is_flag=True, help="Fetch pages again even if they are in the cache."),
    click.option(
        "--quac-entities",
        metavar=f"{_LIVE}|DUMP",
        help=f"Recover QuAC's entities from the wiki or an XML dump. [default: {_LIVE} with --wiki-url, else neither]",
    ),
)
