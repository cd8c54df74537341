"""Requests to a MediaWiki's Action API: one at a time, patient when asked to wait, and never without an end."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from time import monotonic, sleep, time
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

from ls_mbcoref import limits
from ls_mbcoref.problems import MbcorefError

if TYPE_CHECKING:
    import requests

Reply = dict[str, Any]

ATTEMPTS, _FEW_ATTEMPTS = 6, 3
FIRST_PAUSE = 0.5
LONGEST_WAIT = 300
CONNECT_SECONDS, SILENT_SECONDS, REPLY_SECONDS = 5, 20, 120
_LONGEST_QUERY = 4000
_BUSY_STATUSES = (429, 502, 503, 504)
_BUSY_CODES = ("maxlag", "ratelimited", "readonly")


class WikiUnavailable(MbcorefError):
    """The wiki as a whole cannot be used, so there is no point in asking it for the next page."""


class _Retry(Exception):
    def __init__(self, reason: str, retry_after: str | None = None, *, is_about_page: bool = False) -> None:
        super().__init__(reason)
        self.seconds, self.is_about_page = _seconds(retry_after), is_about_page


class Api:
    def __init__(self, url: str, contact: str | None, notify: Callable[[str], None], *, has_answered: bool) -> None:
        # Here, because commands that stay offline load this module too.
        from importlib.metadata import version

        import requests

        self.url, self._notify = url, notify
        self._has_answered = has_answered
        self._session = requests.Session()
        operator = f" ({quote(contact, safe=' @:/+;,=?&~<>')})" if contact else ""
        agent = f"ls-mbcoref/{version('ls-mbcoref')}{operator} python-requests/{requests.__version__}"
        self._session.headers["User-Agent"] = agent

    def close(self) -> None:
        self._session.close()

    def call(self, parameters: Mapping[str, str]) -> Reply:
        """Raises WikiUnavailable if other requests would fail too, and MbcorefError if the fault is this one's."""
        query = {**parameters, "format": "json", "formatversion": "2", "maxlag": "5"}
        attempt = 0
        while True:
            attempt += 1
            try:
                return self._attempt(query)
            except _Retry as retry:
                if retry.is_about_page and attempt >= _FEW_ATTEMPTS:
                    raise MbcorefError(f"{self.url}: {retry}") from None
                wait = FIRST_PAUSE * 2 ** (attempt - 1) if retry.seconds is None else retry.seconds
                if wait > LONGEST_WAIT:
                    raise WikiUnavailable(f"{self.url}: {retry}; run this again in {wait:,.0f} s") from None
                # A wiki that has never answered is more likely a wrong address or no network than a passing fault.
                if attempt >= (ATTEMPTS if self._has_answered else _FEW_ATTEMPTS):
                    advice = "try again later" if self._has_answered else "check the address and your network"
                    raise WikiUnavailable(f"{self.url}: {retry}; {advice}") from None
                if wait >= 5:
                    self._notify(f"{self.url}: {retry}; waiting {wait:.0f} s")
                sleep(wait)

    def query(self, parameters: Mapping[str, str]) -> Iterator[Reply]:
        """The `query` part of each reply, until the wiki has no more."""
        continuation: Reply = {}
        while True:
            reply = self.call({"action": "query", **parameters, **continuation})
            yield reply.get("query", {})
            if reply.get("continue", continuation) == continuation:
                return
            continuation = reply["continue"]

    def _attempt(self, query: Mapping[str, str]) -> Reply:
        response, body = self._exchange(query)
        self._has_answered = True
        retry_after = response.headers.get("Retry-After")
        if response.status_code in _BUSY_STATUSES:
            raise _Retry(f"the wiki is busy (HTTP {response.status_code})", retry_after)
        if response.status_code == 500:
            raise _Retry("the wiki failed (HTTP 500)", retry_after, is_about_page=True)
        if response.status_code in (401, 403):
            advice = "give --contact, and check that the wiki is public"
            raise WikiUnavailable(f"{self.url}: the wiki refuses us (HTTP {response.status_code}); {advice}")
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError):
            reply = None
        if not response.ok or not isinstance(reply, dict):
            raise MbcorefError(f"{self.url} did not answer as a MediaWiki API does (HTTP {response.status_code})")
        if "error" in reply:
            error = reply["error"] if isinstance(reply["error"], dict) else {}
            if error.get("code") in _BUSY_CODES:
                raise _Retry(f"the wiki is busy ({error['code']})", retry_after)
            fault = WikiUnavailable if error.get("code") == "readapidenied" else MbcorefError
            raise fault(f"{self.url} says: {str(error.get('info', reply['error']))[:200]}")
        if response.history:  # A redirected POST would lose its body.
            self.url = response.url.partition("?")[0]
        return reply

    def _exchange(self, query: Mapping[str, str]) -> tuple["requests.Response", bytes]:
        import requests
        from urllib3.exceptions import HTTPError, ReadTimeoutError

        is_long = len(urlencode(query)) > _LONGEST_QUERY
        deadline, body = monotonic() + REPLY_SECONDS, bytearray()
        try:
            with self._session.request(
                "POST" if is_long else "GET",
                self.url,
                params=None if is_long else query,
                data=query if is_long else None,
                timeout=(CONNECT_SECONDS, SILENT_SECONDS),
                stream=True,
            ) as response:
                # read1 returns what has arrived, so that a trickle meets the deadline too.
                while block := response.raw.read1(1 << 16, decode_content=True):
                    body += block
                    if len(body) > limits.MAX_REQUEST_BYTES:
                        raise MbcorefError(f"{self.url} sent over the limit of {limits.MAX_REQUEST_BYTES:,} bytes")
                    if monotonic() > deadline:
                        raise requests.Timeout
                return response, bytes(body)
        except requests.exceptions.SSLError:
            raise WikiUnavailable(f"{self.url}: no secure connection; check the address and the certificate") from None
        except (requests.Timeout, ReadTimeoutError):
            if not self._has_answered:
                raise WikiUnavailable(f"{self.url}: no reply in time; check the address and your network") from None
            raise _Retry("no reply in time") from None
        except (requests.TooManyRedirects, ValueError):
            raise WikiUnavailable(f"{self.url}: is not a usable address") from None
        except (requests.RequestException, HTTPError):
            raise _Retry("the connection failed") from None


@contextmanager
def expected_shape(url: str) -> Iterator[None]:
    """Around code that takes a reply apart."""
    try:
        yield
    except (AttributeError, LookupError, TypeError):
        raise WikiUnavailable(f"{url}: its reply is not in the shape of MediaWiki's; check the address") from None


def _seconds(retry_after: str | None) -> float | None:
    """Retry-After is a number of seconds, perhaps with decimals, or a date."""
    try:
        return max(0.0, float(retry_after or ""))
    except ValueError:
        try:
            return max(0.0, parsedate_to_datetime(retry_after or "").timestamp() - time())
        except ValueError:
            return None
