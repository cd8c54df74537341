"""The gold tests that a stock server remembers for a project. The hosted one keeps its own out of the tasks.

Every member of a stock server can read whatever is stored on it, so the answers are encrypted with the admin's token.
"""

import json
import zlib
from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from ls_mbcoref.extract.mentions import english_pronouns
from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.hosted import is_hosted
from ls_mbcoref.labelstudio.remote.projects import RemoteProject
from ls_mbcoref.labelstudio.remote.record_store import change_record, record_of
from ls_mbcoref.labelstudio.remote.stored_files import store_file, stored_file
from ls_mbcoref.model.document import Document, content_id
from ls_mbcoref.model.document_record import from_record, to_record
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study.gold import text_key

_ADVICE = "give the gold to `ls-mbcoref study --gold` again"


class _GoldFile(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    texts: list[str]
    digest: str
    """It is the same for admins who stored the same answers, each with their own token."""
    encrypted: bytes


def remember_gold(client: Client, project: RemoteProject, tests: Sequence[Document]) -> None:
    records = json.dumps([to_record(each) for each in tests])
    encrypted = client.encrypted(zlib.compress(records.encode()))
    file = _GoldFile(texts=[text_key(each) for each in tests], digest=content_id(records), encrypted=encrypted)
    digest = store_file(client, project, file.model_dump_json().encode())
    change_record(client, project, lambda record: record.with_gold(digest))


def gold_of(client: Client, project: RemoteProject, named: Iterable[Document] = ()) -> list[Document]:
    """Where a text was given twice, its later answers hold. The `named` tests come last."""
    digests = () if is_hosted(client) else record_of(client, project).gold
    files = [_GoldFile.model_validate_json(stored_file(client, digest, _ADVICE)) for digest in digests]
    readable = {each.digest: packed for each in files if (packed := client.decrypted(each.encrypted))}
    tests: dict[str, Document | None] = {}
    for file in files:
        records = json.loads(zlib.decompress(readable[file.digest])) if file.digest in readable else ()
        tests |= dict.fromkeys(file.texts) | _by_text(from_record(each, english_pronouns()) for each in records)
    tests |= _by_text(named)
    if None in tests.values():
        raise MbcorefError(f"Project {project.title!r} has gold that was stored with another token; {_ADVICE}")
    return list(filter(None, tests.values()))


def _by_text(tests: Iterable[Document]) -> dict[str, Document]:
    return {text_key(each): each for each in tests}
