"""HTTP to one Label Studio: either kind of token, retries that are safe, and errors of one line."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests

from ls_mbcoref.labelstudio.remote.data_folder import DataFolder
from ls_mbcoref.problems import MbcorefError

TIMEOUT = (10, 600)
_LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
RETRY_DELAYS = (0.5, 1, 2, 4, 8)
_PASSING_FAULTS = {408, 429, 500, 502, 503, 504}


class Refused(MbcorefError):
    """The server understood and said no."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Interrupted(MbcorefError):
    """A request failed in a way that leaves open whether the server acted on it."""


class Client:
    """Bulk transfers go through `requests`, because the SDK's validation of each task nearly doubles their time."""

    def __init__(self, url: str, api_key: str) -> None:
        self.url = url.rstrip("/")
        self._api_key = api_key.strip()
        self._access_token: str | None = None
        self._has_answered = False
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise MbcorefError(f"{url}: is not an address; write it like http://localhost:8080")
        # A proxy from the environment cannot reach this machine's servers, and should not see their tokens.
        self._trusts_environment = parts.hostname not in _LOOPBACK_HOSTS
        if not (self._api_key.isascii() and self._api_key.isprintable()):
            raise MbcorefError("The API key holds characters that no token has; copy it again from Account & Settings")

    def call(self, method: str, path: str, *, repeatable: bool | None = None, **arguments: Any) -> Any:
        """The decoded reply. A POST is sent once unless `repeatable`, as a lost reply does not mean it failed."""
        for delay in RETRY_DELAYS if (method != "POST" if repeatable is None else repeatable) else ():
            try:
                return self._call_once(method, path, arguments)
            except Interrupted:
                time.sleep(delay)
        return self._call_once(method, path, arguments)

    @contextmanager
    def sdk(self) -> Iterator[Any]:
        """The SDK's client with its retries off, as it would repeat a POST, and its errors made ours."""
        import httpx

        # The extended client would load pandas and boto3, which takes a second.
        from label_studio_sdk.base_client import LabelStudioBase
        from label_studio_sdk.core.api_error import ApiError

        try:
            with httpx.Client(timeout=TIMEOUT[1], trust_env=self._trusts_environment) as http:
                yield LabelStudioBase(base_url=f"{self.url}/", api_key=self._api_key, max_retries=0, httpx_client=http)
        except ApiError as error:
            # The SDK has its own access token, and a new client gets a new one.
            status = error.status_code or 500
            raise self._error(503 if status == 401 else status, error.body) from None
        except httpx.HTTPError as error:
            raise Interrupted(f"{self.url}: the connection failed ({type(error).__name__}); run this again") from None

    def _call_once(self, method: str, path: str, arguments: dict[str, Any]) -> Any:
        def send() -> requests.Response:
            headers = {"Authorization": self._authorization(), "Content-Type": "application/json"}
            return self._send(method, path, headers=headers, **arguments)

        response = send()
        if response.status_code == 401 and self._access_token:
            self._access_token = None
            response = send()
        return self._decoded(response)

    def _authorization(self) -> str:
        """A personal access token is a JWT that buys access tokens of five minutes; a legacy token is used as it is."""
        if self._api_key.count(".") != 2:
            return f"Token {self._api_key}"
        token = self._access_token
        if token is None:
            reply = self._send("POST", "/api/token/refresh/", json={"refresh": self._api_key})
            token = self._access_token = self._decoded(reply)["access"]
        return f"Bearer {token}"

    def _send(self, method: str, path: str, **arguments: Any) -> requests.Response:
        try:
            with requests.Session() as session:
                session.trust_env = self._trusts_environment
                session.auth = lambda request: request  # Or a .netrc entry would replace the token.
                response = session.request(method, self.url + path, timeout=TIMEOUT, allow_redirects=False, **arguments)
        except requests.RequestException as error:
            if not self._has_answered and _never_connected(error):
                cause = (
                    "its certificate is not trusted" if isinstance(error, requests.exceptions.SSLError) else "no answer"
                )
                raise MbcorefError(f"{self.url}: {cause}; check the address and that Label Studio is running") from None
            raise Interrupted(f"{self.url}: the connection failed ({type(error).__name__}); run this again") from None
        self._has_answered = True
        return response

    def _decoded(self, response: requests.Response) -> Any:
        if response.is_redirect:
            raise MbcorefError(f"{self.url}: redirects to {response.headers['Location']}; give the final address")
        try:
            body = response.json() if response.content else None
        except ValueError:
            if response.ok:
                raise MbcorefError(f"{self.url}: does not answer like Label Studio; check the address") from None
            body = None
        if not response.ok:
            raise self._error(response.status_code, body)
        return body

    def _error(self, status: int, body: Any) -> MbcorefError:
        detail = (body.get("validation_errors") or body.get("detail") or body) if isinstance(body, dict) else body
        said = f"HTTP {status}" + (f", {' '.join(str(detail).split())[:300]}" if detail else "")
        if status in _PASSING_FAULTS:
            return Interrupted(f"{self.url}: the server failed ({said}); run this again")
        if status == 401:
            return Refused(f"{self.url}: the API key was refused ({said}); copy one from Account & Settings", status)
        return Refused(f"{self.url}: {detail if status == 422 else f'the request was refused ({said})'}", status)


def connect(url: str | None, api_key: str | None, data_dir: Path) -> Client:
    """To the given server, else the one in the environment, else the hosted one."""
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
