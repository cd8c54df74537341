"""Wikidata's search for items by name, through the wiki client's pace, retries and cache."""

from collections.abc import Callable
from typing import NamedTuple

from ls_mbcoref.wikipedia.client import pacing
from ls_mbcoref.wikipedia.client.action_api import ActionApi, expected_shape
from ls_mbcoref.wikipedia.client.cache import WikiCache

WIKIDATA = "https://www.wikidata.org"
_CANDIDATES = 3
_LONGEST_SEARCH = 250


class WikidataItem(NamedTuple):
    id: str
    label: str
    description: str


class Wikidata:
    def __init__(self, address: str, contact: str | None, cache: WikiCache, notify: Callable[[str], None]) -> None:
        """`address` is that of any Wikibase, or of its api.php."""
        self._url = address if address.endswith(".php") else f"{address.rstrip('/')}/w/api.php"
        if pacing.is_wikimedia(self._url) and not contact:
            notify(pacing.CONTACT_ADVICE)
        self._api, self._cache = ActionApi(self._url, contact, notify, has_answered=False), cache

    def close(self) -> None:
        self._api.close()

    def search(self, name: str, language: str) -> list[WikidataItem]:
        """Return the best matches first."""
        key = f"search {self._url} {language} {name}"
        if (stored := self._cache.get(key)) is None:
            query = {"action": "wbsearchentities", "type": "item", "search": name[:_LONGEST_SEARCH]}
            reply = self._api.call({**query, "language": language, "uselang": language, "limit": str(_CANDIDATES)})
            with expected_shape(self._url):
                stored = [[hit["id"], hit.get("label", ""), hit.get("description", "")] for hit in reply["search"]]
            self._cache.put({key: stored})
        return [WikidataItem(*map(str, each)) for each in stored[:_CANDIDATES]]
