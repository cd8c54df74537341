"""Wikimedia's robot policy. One pace holds for all its hosts together, since they count a client's requests as one."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic, sleep

from ls_mbcoref.wikipedia.titles import host_of

_DOMAINS = (
    *("wikipedia", "wikidata", "wikimedia", "mediawiki", "wiktionary", "wikisource", "wikiquote", "wikibooks"),
    *("wikinews", "wikiversity", "wikivoyage", "wikifunctions"),
)
PER_MINUTE_WITH_CONTACT, PER_MINUTE_WITHOUT = 200, 10
CONTACT_ADVICE = "Wikimedia allows 10 requests a minute, or 200 if you add --contact with your address."
SHORTEST_GAP = 0.31
"""This keeps under 5 requests a second, and spreads a minute's 200 over the minute."""
SLOW_REPLY, PAUSE_AFTER_SLOW_REPLY = 1, 5
_MINUTE = 60.5


def is_wikimedia(url: str) -> bool:
    return f".{host_of(url).rstrip('.')}".endswith(tuple(f".{domain}.org" for domain in _DOMAINS))


class Pace:
    def __init__(self) -> None:
        self._lock = Lock()
        self._ends: deque[float] = deque(maxlen=PER_MINUTE_WITH_CONTACT)
        self._earliest = 0.0

    @contextmanager
    def request(self, has_contact: bool, notify: Callable[[str], None]) -> Iterator[None]:
        """Wait until a request is allowed, and note how long its reply takes."""
        with self._lock:
            limit = PER_MINUTE_WITH_CONTACT if has_contact else PER_MINUTE_WITHOUT
            minute_ends = self._ends[-limit] + _MINUTE if len(self._ends) >= limit else 0
            if (wait := max(self._earliest, minute_ends) - monotonic()) > 0:
                if wait > PAUSE_AFTER_SLOW_REPLY and not has_contact:
                    notify(f"Wikimedia allows {limit} requests a minute without --contact; waiting {wait:.0f} s")
                sleep(wait)
            start = monotonic()
            try:
                yield
            finally:
                end = monotonic()
                self._ends.append(end)
                self._earliest = end + (PAUSE_AFTER_SLOW_REPLY if end - start > SLOW_REPLY else SHORTEST_GAP)


WIKIMEDIA_PACE = Pace()
