"""The connection to one Label Studio: its SDK, with retries that are safe and errors of one line."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from ls_mbcoref.labelstudio.remote.data_folder import DataFolder
from ls_mbcoref.plumbing.retries import PassingFault, with_retries
from ls_mbcoref.problems import MbcorefError

TIMEOUT = (10, 600)
"""The seconds allowed for connecting, and for a reply."""
_LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
_PASSING_STATUSES = {408, 500, 502, 503, 504}
_THROTTLED_ATTEMPTS = 10
_THROTTLED_PACE = 0.11
"""The seconds between requests to a server that limits them. Label Studio's cloud allows ten a second."""


class Refused(MbcorefError):
    """The server understood and said no."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _Throttled(PassingFault):
    """The server said 429, and so did not carry the request out."""


@contextmanager
def unless_deleted() -> Iterator[None]:
    """Pass over a request about something that was deleted after it had been listed."""
    try:
        yield
    except Refused as error:
        if error.status != 404:
            raise


class Client:
    """`sdk` is label-studio-sdk's client, and `call` reaches the routes that it lacks.

    Both send through `requests`, so one set of proxy and certificate settings holds for everything.
    """

    largest_batch_bytes = 16_000_000
    """Of the tasks that an import sends in one request."""

    def __init__(self, url: str, api_key: str) -> None:
        self.url = url.rstrip("/")
        self._api_key = api_key.strip()
        self._has_answered = False
        self._pace = self._last_sent = 0.0
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise MbcorefError(f"{url}: is not an address; write it like http://localhost:8080")
        # A proxy from the environment cannot reach this machine's servers, and should not see their tokens.
        self._proxies = {"no_proxy": parts.hostname} if parts.hostname in _LOOPBACK_HOSTS else {}
        if not (self._api_key.isascii() and self._api_key.isprintable()):
            raise MbcorefError("The API key holds characters that no token has; copy it again from Account & Settings")
        self.sdk = self._new_sdk()

    def call(self, method: str, path: str, **arguments: Any) -> Any:
        """Return the decoded reply of any route. The `arguments` are those of `requests`."""
        response = self._request(method, self.url + path, self._authorization(), **arguments)
        return response.json() if response.content else None

    def slow_down(self) -> None:
        """From now on, keep to the rate that Label Studio's cloud allows."""
        self._pace = _THROTTLED_PACE

    def encrypted(self, content: bytes) -> bytes:
        """Only a client with the same token can read it. The same content always gives the same bytes."""
        return self._cipher().encrypt(content, None)

    def decrypted(self, content: bytes) -> bytes | None:
        try:
            return self._cipher().decrypt(content, None)
        except InvalidTag:
            return None

    def _cipher(self) -> AESSIV:
        return AESSIV(hashlib.sha512(f"ls-mbcoref {self._api_key}".encode()).digest())

    def _new_sdk(self) -> Any:
        import httpx

        # The extended client would load pandas and boto3, which takes a second.
        from label_studio_sdk.base_client import LabelStudioBase
        from label_studio_sdk.core.api_error import ApiError

        def send(request: httpx.Request) -> httpx.Response:
            authorization = request.headers.get("Authorization")
            response = self._request(request.method, str(request.url), authorization, data=request.content)
            return httpx.Response(response.status_code, content=response.content)

        http = httpx.Client(transport=httpx.MockTransport(send))  # This is how httpx takes a function as its transport.
        try:
            # The SDK's own retries are off, because they would repeat a POST.
            return LabelStudioBase(base_url=f"{self.url}/", api_key=self._api_key, max_retries=0, httpx_client=http)
        except ApiError as error:  # The key has expired.
            raise self._error(401, error.body) from None

    def _authorization(self) -> str:
        """The SDK tells the two kinds of key apart, and trades a personal access token for short-lived ones."""
        return str(self.sdk._client_wrapper.get_headers()["Authorization"])

    def _request(self, method: str, url: str, authorization: str | None, **arguments: Any) -> requests.Response:
        """A POST is repeated only after a 429. A lost reply does not mean that it failed, so that is the caller's."""

        def attempt() -> requests.Response:
            response = self._send(method, url, authorization, **arguments)
            if response.status_code == 401 and (authorization or "").startswith("Bearer"):
                self.sdk = self._new_sdk()  # The SDK renews a token by our clock, which may lag behind the server's.
                response = self._send(method, url, self._authorization(), **arguments)
            return self._checked(response)

        def attempt_post() -> requests.Response | PassingFault:
            try:
                return attempt()
            except _Throttled:
                raise
            except PassingFault as fault:
                return fault

        is_repeatable = method != "POST" or url.endswith("/api/token/refresh/")
        try:
            outcome = with_retries(attempt if is_repeatable else attempt_post)
        except PassingFault as fault:  # It did not pass, so no caller should try again.
            raise MbcorefError(str(fault)) from None
        if isinstance(outcome, PassingFault):
            raise outcome
        return outcome

    def _send(self, method: str, url: str, authorization: str | None, **arguments: Any) -> requests.Response:
        time.sleep(max(self._last_sent + self._pace - time.monotonic(), 0))
        self._last_sent = time.monotonic()
        try:
            response = requests.request(
                method,
                url,
                headers={"Authorization": authorization, "Content-Type": "application/json"},
                auth=lambda request: request,  # Or a .netrc entry would replace the token.
                proxies=dict(self._proxies),  # A copy, because requests adds to it.
                timeout=TIMEOUT,
                allow_redirects=False,
                **arguments,
            )
        except requests.RequestException as error:
            if not self._has_answered and _never_connected(error):
                is_certificate = isinstance(error, requests.exceptions.SSLError)
                cause = "its certificate is not trusted" if is_certificate else "no answer"
                raise MbcorefError(f"{self.url}: {cause}; check the address and that Label Studio is running") from None
            raise PassingFault(f"{self.url}: the connection failed ({type(error).__name__}); run this again") from None
        except OSError as error:
            raise MbcorefError(f"{error}; check REQUESTS_CA_BUNDLE") from None
        self._has_answered = True
        return response

    def _checked(self, response: requests.Response) -> requests.Response:
        if response.is_redirect:
            raise MbcorefError(f"{self.url}: redirects to {response.headers['Location']}; give the final address")
        if response.status_code == 429:
            self.slow_down()
            message = f"{self.url}: refuses more requests for now (HTTP 429); run this again later"
            raise _Throttled(message, _retry_after(response), attempts=_THROTTLED_ATTEMPTS)
        if response.ok and "Content-Disposition" in response.headers:
            return response  # An export is too large to decode twice.
        try:
            body = response.json() if response.content or response.request.method == "GET" else None
        except ValueError:
            if response.ok:
                raise MbcorefError(f"{self.url}: does not answer like Label Studio; check the address") from None
            body = None
        if not response.ok:
            raise self._error(response.status_code, body, _retry_after(response))
        return response

    def _error(self, status: int, body: Any, retry_after: float | None = None) -> MbcorefError:
        detail = (body.get("validation_errors") or body.get("detail") or body) if isinstance(body, dict) else body
        said = f"HTTP {status}" + (f", {' '.join(str(detail).split())[:300]}" if detail else "")
        if status in _PASSING_STATUSES:
            return PassingFault(f"{self.url}: the server failed ({said}); run this again", retry_after)
        if status == 401:
            return Refused(f"{self.url}: the API key was refused ({said}); copy one from Account & Settings", status)
        return Refused(f"{self.url}: {detail if status == 422 else f'the request was refused ({said})'}", status)


def connect(url: str | None, api_key: str | None, data_dir: Path) -> Client:
    """Connect to the given server, or else to the one that the environment names, or else to the hosted one."""
    url = url or os.environ.get("LABEL_STUDIO_URL")
    if not url:
        return Client(*DataFolder(data_dir).running_server())
    api_key = api_key or os.environ.get("LABEL_STUDIO_API_KEY")
    if not api_key:
        raise MbcorefError(f"{url}: needs a token; pass --api-key or set LABEL_STUDIO_API_KEY")
    return Client(url, api_key)


def _never_connected(error: requests.RequestException) -> bool:
    # urllib3 says "Max retries exceeded" only when no connection was made.
    return isinstance(error, requests.ConnectionError) and hasattr(error.args[0] if error.args else None, "reason")


def _retry_after(response: requests.Response) -> float | None:
    try:
        return urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    except urllib3.exceptions.InvalidHeader:
        return None
