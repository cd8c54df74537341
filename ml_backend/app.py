"""The WSGI application. Nothing of a request is logged, because /setup carries a Label Studio token."""

import base64
import hmac
import json
import logging
from collections.abc import Callable, Iterable
from datetime import datetime
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

from ls_mbcoref import limits
from ls_mbcoref.labelstudio.tasks.configs import interface_of
from ls_mbcoref.plumbing.records import expect, optional, required
from ls_mbcoref.problems import MbcorefError
from ml_backend.model import CoreferenceBackend
from ml_backend.service import Service
from ml_backend.store import Record

_log = logging.getLogger(__name__)


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, message: str, *headers: tuple[str, str]) -> None:
        super().__init__(message)
        self.status, self.headers = status, list(headers)


class Application:
    def __init__(self, service: Service, credentials: tuple[str, str] | None = None) -> None:
        self._service = service
        self._credentials = base64.b64encode(":".join(credentials).encode()) if credentials else None
        self._routes: dict[str, Callable[[Record], Record]] = {
            "/setup": self._setup,
            "/predict": self._predict,
            "/webhook": self._webhook,
        }

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        status, headers = HTTPStatus.OK, []
        try:
            reply = self._reply(environ)
        except _Refusal as refusal:
            status, headers, reply = refusal.status, refusal.headers, {"error": str(refusal)}
        except MbcorefError as error:
            _log.warning("%s refused: %s", environ["PATH_INFO"], error)
            status, reply = HTTPStatus.BAD_REQUEST, {"error": str(error)}
        except Exception:
            _log.exception("%s failed", environ["PATH_INFO"])
            status, reply = HTTPStatus.INTERNAL_SERVER_ERROR, {"error": "the backend failed; see its log"}
        body = json.dumps(reply).encode()
        headers += [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
        start_response(f"{status.value} {status.phrase}", headers)
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [body]

    def _reply(self, environ: WSGIEnvironment) -> Record:
        path = environ.get("PATH_INFO", "").rstrip("/")
        if path in ("", "/health"):
            return {"status": "UP", "model_class": CoreferenceBackend.__name__}
        self._authenticate(environ)
        if path not in self._routes:
            raise _Refusal(HTTPStatus.NOT_FOUND, f"there is only /health, {', '.join(self._routes)}")
        if environ["REQUEST_METHOD"] != "POST":
            raise _Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "use POST", ("Allow", "POST"))
        return self._routes[path](_json_body(environ))

    def _authenticate(self, environ: WSGIEnvironment) -> None:
        scheme, _, given = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if self._credentials and not (
            scheme.lower() == "basic" and hmac.compare_digest(given.strip().encode(), self._credentials)
        ):
            if not scheme and environ["PATH_INFO"] == "/webhook":
                _log.warning("a webhook came without credentials; give it an Authorization header in Label Studio")
            challenge = ("WWW-Authenticate", 'Basic realm="ls-mbcoref", charset="UTF-8"')
            raise _Refusal(HTTPStatus.UNAUTHORIZED, "give the backend's user name and password", challenge)

    def _setup(self, request: Record) -> Record:
        config = optional(request, "schema", str)
        if config and not interface_of(config):
            raise MbcorefError("the project's labelling config is not one of ls-mbcoref's; see `ls-mbcoref import`")
        return {"model_version": self._service.announce(_project_key(request.get("project")))}

    def _predict(self, request: Record) -> Record:
        project = _project_key(request.get("project"))
        version = self._service.version(self._service.model(project))
        predictions = CoreferenceBackend(project, service=self._service).predict(required(request, "tasks", list))
        return {"model_version": version, "results": [{**each, "model_version": version} for each in predictions]}

    def _webhook(self, request: Record) -> Record:
        action, project = required(request, "action", str), _project_key(request.get("project"))
        if project is None:
            raise MbcorefError('the webhook names no project; switch on "Send payload" for it in Label Studio')
        CoreferenceBackend(project, service=self._service).fit(action, request)
        return {}


def _json_body(environ: WSGIEnvironment) -> Record:
    # A web page can post other types to loopback without asking; JSON it cannot.
    if environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower() != "application/json":
        raise _Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "send Content-Type: application/json")
    length = int(environ.get("CONTENT_LENGTH") or 0)
    if length > limits.MAX_REQUEST_BYTES:
        raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the limit is {limits.MAX_REQUEST_BYTES:,} bytes")
    try:
        return expect(json.loads(environ["wsgi.input"].read(length)), dict, "the request")
    except (ValueError, RecursionError):
        raise MbcorefError("the request is not JSON, or is nested too deeply") from None


def _project_key(project: object) -> str | None:
    """/setup and /predict name a project by "id.time of creation". A webhook sends the project itself."""
    if not isinstance(project, dict):
        return None if project in (None, "") else str(project)
    number, created = required(project, "id", int), optional(project, "created_at", str)
    try:
        return f"{number}.{int(datetime.fromisoformat(created).timestamp())}" if created else str(number)
    except (ValueError, OverflowError):
        raise MbcorefError('"created_at" is not a time') from None
