"""Files that a project's record names by their digest, such as a cast, a model or the gold of a stock server."""

import hashlib
import zlib
from base64 import b64decode, b64encode

from ls_mbcoref import limits
from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, delete_once
from ls_mbcoref.labelstudio.remote.record_store import create_label, listed_labels
from ls_mbcoref.plumbing.retries import with_retries
from ls_mbcoref.problems import MbcorefError


def store_file(client: Client, project: RemoteProject, content: bytes) -> str:
    """Return the digest. The content is a label's description, which a listing of the records leaves out."""
    digest, packed = _digest(content), b64encode(zlib.compress(content)).decode()
    with_retries(
        lambda: create_label(client, project.id, {"title": _title(digest), "description": packed, "value": {}})
    )
    for each in listed_labels(client):
        for link in each["links"] if each["title"] == _title(digest) else ():  # The editor loads linked labels.
            delete_once(client, f"/api/label_links/{link}/")
    return digest


def stored_file(client: Client, digest: str, advice: str) -> bytes:
    for label in (each for each in listed_labels(client) if each["title"] == _title(digest)):
        packed = client.call("GET", f"/api/labels/{label['id']}/")["description"] or ""
        try:
            content = zlib.decompressobj().decompress(b64decode(packed), limits.MAX_REQUEST_BYTES)
        except (ValueError, zlib.error):
            break
        if _digest(content) == digest:
            return content
    raise MbcorefError(f"{client.url}: the label {_title(digest)!r} was deleted or changed; {advice}")


def delete_file(client: Client, digest: str) -> None:
    for label in (each for each in listed_labels(client) if each["title"] == _title(digest)):
        delete_once(client, f"/api/labels/{label['id']}/")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _title(digest: str) -> str:
    return f"ls-mbcoref file {digest}"
