"""A workflow's message in the words of the pages, which have fields where the command line has flags."""

import re

from ls_mbcoref.server.app.admin.study_page.forms import ProtocolForm

_FIELDS = {name.replace("_", "-"): str(field.label) for name, field in ProtocolForm.base_fields.items()} | {
    "gold": "Gold tests",
    "practice": "Practice",
    "gold-answers": "Where their annotators disagree",
    "apart-from": "Nobody may also join",
    "reinstate": "Reinstate",
    "include-flagged": "Include work that was set aside",
    "update": "Correct the documents that the study has",
    "language": "Language",
    "cast": "The cast",
    "sheet": "Sheet",
    "keep-columns": "Other columns to keep",
    **{f"{role}-column": f"{role.capitalize()} column" for role in ("text", "title", "id", "entities", "speaker")},
}
_PHRASES = {
    "with `ls-mbcoref study`": "under Settings",
    " (`invite --reinstate`)": "",
    ", or add --again": "",
    "`invite --revoke`": "“Revoke”",
    "; `ls-mbcoref status` lists who is": "",
    "add some with --gold SOURCE": "add some under “Gold tests”",
}
_FLAG = re.compile(r"(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(?: [A-Z_]{4,}\b| (\d[\d.]*\b|auto\b))?")


def in_page_words(message: str) -> str:
    for phrase, words in _PHRASES.items():
        message = message.replace(phrase, words)
    return _FLAG.sub(_field, message)


def _field(flag: re.Match[str]) -> str:
    if flag[1] not in _FIELDS:
        return f"the command line's {flag[0]}"
    return f"“{_FIELDS[flag[1]]}”" + (f" at {flag[2]}" if flag[2] else "")
