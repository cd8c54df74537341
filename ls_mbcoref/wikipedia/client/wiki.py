"""One live wiki: its titles, pages and random draws, through the cache."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote, urlencode, urljoin

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.wikipedia import titles
from ls_mbcoref.wikipedia.article import DISAMBIGUATION, Article, LinkTarget, Resolve
from ls_mbcoref.wikipedia.client import pacing
from ls_mbcoref.wikipedia.client.action_api import ActionApi, Reply, WikiUnavailable, expected_shape
from ls_mbcoref.wikipedia.client.cache import WikiCache
from ls_mbcoref.wikipedia.markup.html import html_prose, parse, revision_of
from ls_mbcoref.wikipedia.markup.linked_prose import SELF
from ls_mbcoref.wikipedia.titles import PageName

TITLES_PER_REQUEST = 50
# The API would split a title at "|", and answer for "C" when asked for "C#".
_ILLEGAL_IN_TITLE = re.compile(r"[#<>\[\]|{}\x00-\x1f\ud800-\udfff]")


class WikiSite(NamedTuple):
    api_url: str
    url_pattern: str
    language: str
    license: str | None
    namespaces: list[str]


class PageInfo(NamedTuple):
    """What a title leads to."""

    title: str
    exists: bool = False
    kb_id: str | None = None
    is_disambiguation: bool = False
    section_of: str | None = None
    """This is set if the title redirects to a section, whose subject is not that of the article."""

    def as_target(self) -> LinkTarget:
        return LinkTarget(self.title, None if self.is_disambiguation else self.kb_id)


class Wiki:
    def __init__(self, address: str, contact: str | None, cache: WikiCache, notify: Callable[[str], None]) -> None:
        self._cache = cache
        stored = cache.get(f"site {address}")
        with expected_shape(address):
            self.site = WikiSite(*stored) if stored else _discover(address, contact, notify)
        if not stored:
            cache.put({f"site {address}": self.site})
        self._api = ActionApi(self.site.api_url, contact, notify, has_answered=not stored)
        self._namespaces = frozenset(self.site.namespaces)

    def close(self) -> None:
        self._api.close()

    def look_up(self, wanted: Iterable[str], *, recheck_missing: bool = False) -> dict[str, PageInfo]:
        found, unknown = {}, []
        for title in dict.fromkeys(wanted):
            if not title or _ILLEGAL_IN_TITLE.search(title):
                found[title] = PageInfo(title)
                continue
            stored = self._cache.get(self._key("title", title))
            if stored and (PageInfo(*stored).exists or not recheck_missing):
                found[title] = PageInfo(*stored)
            else:
                unknown.append(title)
        for start in range(0, len(unknown), TITLES_PER_REQUEST):
            with expected_shape(self.site.api_url):
                batch = self._ask_about(unknown[start : start + TITLES_PER_REQUEST])
            self._cache.put({self._key("title", title): info for title, info in batch.items()})
            found |= batch
        return found

    def resolver(self, targets: Iterable[str]) -> Resolve:
        """Look up many links in few requests, and return a function that gives their targets."""
        found = self.look_up(each for each in targets if each != SELF and not titles.wikidata_item(each))
        return lambda title: found[title].as_target()

    def title_of(self, name: PageName) -> str:
        if not (name.revision or name.page_id):
            return name.title
        number = {"revids": name.revision} if name.revision else {"pageids": name.page_id or ""}
        with expected_shape(self.site.api_url):
            pages = _pages(self._cached_call({"action": "query", **number}).get("query", {}))
        if not pages or "title" not in pages[0]:
            raise MbcorefError(f"{titles.host_of(self.site.api_url)} has no page or revision with this number")
        return str(pages[0]["title"])

    def article(self, info: PageInfo, revision: str | None = None, *, whole: bool = False) -> Article:
        """Fetch the summary or the `whole` page. A title that names no one article is an error."""
        if info.section_of:
            raise MbcorefError(f"redirects to a section of {info.section_of!r}; name that article if you want it")
        if not info.exists:
            raise MbcorefError(f"{titles.host_of(self.site.api_url)} has no such page; check the spelling and case")
        if info.is_disambiguation:
            raise MbcorefError(f"{DISAMBIGUATION}; name one of those that it lists")
        if pacing.is_wikimedia(self.site.api_url):
            html, number = self._stored_html(info.title, revision)
        else:
            html, number = self._parsed_html(info.title, revision, whole)
        return Article(
            title=info.title,
            prose=html_prose(parse(html), self._namespaces, whole=whole),
            url=titles.page_url(self.site.url_pattern, info.title),
            revision=number,
            license=self.site.license,
            kb_id=info.kb_id,
            language=self.site.language,
        )

    def _stored_html(self, title: str, revision: str | None) -> tuple[str, str | None]:
        """Wikimedia asks robots for the REST endpoint or the page, which are cached, and not for `action=parse`."""
        key = self._key("html", f"{revision or ''} {title}")
        html: str | None = self._cache.get(key)
        if html is None:
            name, root = quote(title.replace(" ", "_"), safe=""), self.site.api_url.removesuffix("api.php")
            rest = f"revision/{quote(revision, safe='')}" if revision else f"page/{name}"
            page = f"{root}index.php?{urlencode({'oldid': revision})}" if revision else urljoin(root, f"/wiki/{name}")
            html = self._api.page(f"{root}rest.php/v1/{rest}/html") or self._api.page(page)
            if not html:
                raise MbcorefError(f"{titles.host_of(root)} sent no text for the page")
            self._cache.put({key: html})
        return html, revision_of(html) or revision

    def _parsed_html(self, title: str, revision: str | None, whole: bool) -> tuple[str, str | None]:
        parameters = {"action": "parse", "prop": "text|revid", "disablelimitreport": "1", "disableeditsection": "1"}
        parameters |= {"oldid": revision} if revision else {"page": title}
        parsed = self._cached_call(parameters if whole else parameters | {"section": "0"}).get("parse")
        html = parsed.get("text") if isinstance(parsed, dict) else None
        html = html.get("*") if isinstance(html, dict) else html
        if not parsed or not isinstance(html, str):
            raise MbcorefError(f"{self.site.api_url} sent no text for the page")
        return html, str(parsed["revid"]) if parsed.get("revid") else None

    def random_titles(self, seed: int) -> Iterator[list[str]]:
        """Yield batches of new titles while the wiki has any. The API takes no seed, so the cache replays a draw."""
        key = self._key("draw", str(seed))
        batches: list[list[str]] = self._cache.get(key) or []
        yield from batches
        seen = {title for batch in batches for title in batch}
        has_more = True
        while has_more:
            has_more = False
            for drawn in self._draw():
                if batch := [title for title in drawn if title not in seen]:
                    has_more = True
                    seen.update(batch)
                    batches.append(batch)
                    self._cache.put({key: batches}, expires=False)
                    yield batch

    def _draw(self) -> Iterator[list[str]]:
        with expected_shape(self.site.api_url):
            for reply in self._api.query({"list": "random", "rnnamespace": "0", "rnlimit": str(TITLES_PER_REQUEST)}):
                yield [page["title"] for page in reply.get("random", [])]

    def _key(self, kind: str, name: str) -> str:
        return f"{kind} {self.site.api_url} {name}"

    def _cached_call(self, parameters: dict[str, str]) -> Reply:
        key = self._key("reply", repr(sorted(parameters.items())))
        reply: Reply | None = self._cache.get(key)
        if reply is None:
            reply = self._api.call(parameters)
            self._cache.put({key: reply})
        return reply

    def _ask_about(self, batch: list[str]) -> dict[str, PageInfo]:
        parameters = {"prop": "pageprops", "ppprop": "wikibase_item|disambiguation", "titles": "|".join(batch)}
        steps: dict[str, Reply] = {}
        pages: dict[str, Reply] = {}
        for reply in self._api.query(parameters | {"redirects": "1", "converttitles": "1"}):
            for step in (*reply.get("normalized", []), *reply.get("converted", []), *reply.get("redirects", [])):
                steps[unquote(step["from"]) if step.get("fromencoded") else step["from"]] = step
            for page in _pages(reply):
                pages.setdefault(page.get("title", ""), {}).update(page)
        return {title: _follow(title, steps, pages) for title in batch}


def _pages(reply: Reply) -> list[Reply]:
    """A wiki too old for the second version of the format keys its pages by id."""
    pages = reply.get("pages", [])
    return list(pages.values() if isinstance(pages, dict) else pages)


def _follow(title: str, steps: dict[str, Reply], pages: dict[str, Reply]) -> PageInfo:
    passed = set()
    while title in steps and title not in passed:
        passed.add(title)
        if steps[title].get("tofragment"):
            return PageInfo(title, section_of=steps[title]["to"])
        title = steps[title]["to"]
    page = pages.get(title, {})
    properties = page.get("pageprops", {})
    exists = bool(page) and page.keys().isdisjoint(["missing", "invalid", "special"])
    return PageInfo(title, exists, properties.get("wikibase_item"), "disambiguation" in properties)


def _discover(address: str, contact: str | None, notify: Callable[[str], None]) -> WikiSite:
    faults = []
    for url in _api_urls(address):
        api = ActionApi(url, contact, notify, has_answered=False)
        try:
            reply = next(api.query({"meta": "siteinfo", "siprop": "general|namespaces|namespacealiases|rightsinfo"}))
        except WikiUnavailable:
            raise
        except MbcorefError as error:
            faults.append(str(error))
            continue
        finally:
            api.close()
        if "general" in reply:
            return _site(api.url, reply)
    fault = f" ({faults[-1]})" if faults else ""
    raise WikiUnavailable(f"{address}: no MediaWiki API is there{fault}; give --wiki-url the address of its api.php")


def _api_urls(address: str) -> list[str]:
    root = (address if "://" in address else f"https://{address}").partition("?")[0].rstrip("/")
    if root.endswith("api.php"):
        return [root]
    roots = dict.fromkeys([re.sub(r"(?<!/)/(?:wiki(?!/index\.php)|index\.php)(?:/.*)?$", "", root), root])
    paths = ["/w/api.php"] if titles.is_wikipedia(root) and not root.endswith("/w") else ["/api.php", "/w/api.php"]
    return [each + path for each in roots for path in paths]


def _site(api_url: str, reply: Reply) -> WikiSite:
    general, rights = reply["general"], reply.get("rightsinfo", {})
    spaces = [*reply.get("namespaces", {}).values(), *reply.get("namespacealiases", [])]
    names = {space.get(key, "").lower() for space in spaces for key in ("name", "canonical", "alias", "*")}
    url_pattern = urljoin(api_url, general.get("server", "") + general.get("articlepath", "/wiki/$1"))
    license = rights.get("text") or rights.get("url") or None
    return WikiSite(api_url, url_pattern, general.get("lang", "en"), license, sorted(names - {""}))
