"""The pages of a MediaWiki XML dump or export, one at a time."""

import bz2
import gzip
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, NoReturn
from xml.parsers import expat

from ls_mbcoref import limits
from ls_mbcoref.problems import MbcorefError, Report
from ls_mbcoref.wikipedia import titles
from ls_mbcoref.wikipedia.article import Article
from ls_mbcoref.wikipedia.markup.wikitext import Namespaces, is_disambiguation, redirect_target, wikitext_prose

_BLOCK = 1 << 16
_FILE_AND_CATEGORY = ("6", "14")
_MOST_NAMESPACES = 1000
# The elements whose text is kept, by their parent.
_KEPT = {
    "siteinfo": ("base", "case"),
    "namespaces": ("namespace",),
    "page": ("title", "ns"),
    "revision": ("id", "timestamp", "text"),
}


class DumpPage(NamedTuple):
    """The latest revision of a page."""

    title: str
    revision: str | None
    wikitext: str
    is_article: bool = True
    redirect: str | None = None


@dataclass
class Dump:
    """What the dump says about its wiki is filled in before its first page is given out."""

    path: Path
    url_pattern: str | None = None
    namespaces: Namespaces = field(default_factory=Namespaces)
    case_sensitive: bool = False

    def pages(self) -> Iterator[DumpPage]:
        parser = _DumpParser(self)
        with self.path.open("rb") as raw:
            magic = raw.peek(3)[:3]
            file: Any = bz2.open(raw) if magic == b"BZh" else gzip.open(raw) if magic[:2] == b"\x1f\x8b" else raw  # noqa: SIM115
            try:
                while block := file.read(_BLOCK):
                    yield from parser.feed(block)
                yield from parser.feed(b"")
            except (EOFError, OSError, zlib.error) as error:
                raise MbcorefError(f"{self.path}: is damaged or cut short ({error}); download it again") from None

    def article(self, page: DumpPage, report: Report, *, whole: bool = False) -> Article:
        return Article(
            title=page.title,
            prose=wikitext_prose(page.wikitext, self.namespaces, self.place(page), report, whole=whole),
            url=self.url_pattern and titles.page_url(self.url_pattern, page.title),
            revision=page.revision,
            is_disambiguation=is_disambiguation(page.wikitext),
        )

    def place(self, page: DumpPage) -> str:
        return f"{self.path}, page {page.title}"

    def normalised(self, title: str) -> str:
        return title if self.case_sensitive else titles.capitalised(title)


class _DumpParser:
    """It follows Expat's events and builds no tree, so memory holds two revisions however long a history is."""

    def __init__(self, dump: Dump) -> None:
        self._dump = dump
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.StartDoctypeDeclHandler = lambda *_: self._refuse("has a DOCTYPE, which no MediaWiki dump has")
        self._open: list[str] = []
        self._text: list[str] = []
        self._fields: dict[str, str] = {}
        self._latest: dict[str, str] = {}
        self._finished: list[DumpPage] = []
        self._bytes_in_record = 0

    def feed(self, block: bytes) -> list[DumpPage]:
        """Return the pages that this block completes. An empty block ends the file."""
        self._bytes_in_record += len(block)
        if self._bytes_in_record > limits.MAX_RECORD_CHARACTERS:
            self._refuse(f"a page is over the limit of {limits.MAX_RECORD_CHARACTERS:,} bytes")
        try:
            self._expat.Parse(block, not block)
        except expat.ExpatError as error:
            fault = f"is not well-formed XML ({expat.ErrorString(error.code)})" if block else "is cut short"
            self._refuse(f"{fault}; download or export it again")
        except (LookupError, ValueError):
            self._refuse("declares an encoding that cannot be read; save it as UTF-8")
        finished, self._finished = self._finished, []
        return finished

    def _refuse(self, fault: str) -> NoReturn:
        raise MbcorefError(f"{self._dump.path}, line {self._expat.CurrentLineNumber}: {fault}")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open and tag != "mediawiki":
            self._refuse(f"starts with <{tag[:40]}>, so it is not a MediaWiki dump")
        if len(self._open) > limits.MAX_NESTING:
            self._refuse(f"is nested deeper than the limit of {limits.MAX_NESTING}")
        if self._open and tag in _KEPT.get(self._open[-1], ()):
            self._text = []
            self._expat.CharacterDataHandler = self._text.append
        if tag == "namespace":
            self._fields["key"] = attributes.get("key", "")
        self._open.append(tag)

    def _end(self, tag: str) -> None:
        self._open.pop()
        if self._open and tag in _KEPT.get(self._open[-1], ()):
            self._expat.CharacterDataHandler = None
            self._fields[tag] = "".join(self._text)
        if tag == "namespace":
            self._add_namespace(self._fields.pop("namespace", "").lower(), self._fields.pop("key", ""))
        elif tag == "siteinfo":
            self._describe_site()
        elif tag == "revision":
            revision = {key: self._fields.pop(key, "") for key in _KEPT["revision"]}
            if revision["timestamp"] >= self._latest.get("timestamp", ""):
                self._latest = revision
            self._bytes_in_record = 0
        elif tag == "page":
            self._finished.append(self._page())
            self._fields, self._latest, self._bytes_in_record = {}, {}, 0

    def _add_namespace(self, name: str, key: str) -> None:
        known = self._dump.namespaces
        if name and len(known.all) < _MOST_NAMESPACES:
            media = known.media | {name} if key in _FILE_AND_CATEGORY else known.media
            self._dump.namespaces = replace(known, all=known.all | {name}, media=media)

    def _describe_site(self) -> None:
        main_page = self._fields.get("base", "").strip()
        cut = max(main_page.rfind("/"), main_page.rfind("="))
        self._dump.url_pattern = f"{main_page[: cut + 1]}$1" if titles.host_of(main_page) else None
        self._dump.case_sensitive = self._fields.get("case") == "case-sensitive"

    def _page(self) -> DumpPage:
        title, text = titles.clean_title(self._fields.get("title", "")), self._latest.get("text", "")
        if not title:
            self._refuse("a page has no title")
        # Old dumps give the namespace only in the title.
        namespace = self._fields.get("ns")
        is_article = namespace.strip() == "0" if namespace else titles.is_article(title, self._dump.namespaces.all)
        return DumpPage(title, self._latest.get("id") or None, text, is_article, redirect_target(text))
