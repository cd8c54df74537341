"""Files of other annotation tools, which we know well enough to say what to export instead."""

import re
from typing import Any

from ls_mbcoref.problems import MbcorefError

_FROM_INCEPTION = 'export "CoNLL 2012" for the chains, or "Plain text" for the texts'
_BY_HEAD = [
    (re.compile(pattern, re.DOTALL), name, advice)
    for pattern, name, advice in (
        (r'"?#FORMAT=WebAnno', "WebAnno TSV", _FROM_INCEPTION),
        (r"<.{0,300}<?xmi:XMI\b", "UIMA CAS XMI", _FROM_INCEPTION),
        (r'\{\s*"(?:%TYPES|%HEADER|%FEATURE_STRUCTURES|_context)"', "UIMA CAS JSON", _FROM_INCEPTION),
        (r"T\d+\t\S+ \d+ \d+[\t;]", "brat standoff", "give the .txt file beside it, or convert both to CoNLL-2012"),
        (r"<.{0,300}<?markables\b", "MMAX2 markables", "convert the project to CoNLL-2012 or CorefUD"),
        (r"<.{0,300}<?ANNOTATION_DOCUMENT\b", "ELAN's format", "export tab-delimited text and give --speaker-column"),
        (r'File type = "ooTextFile', "a Praat TextGrid", "save it as a table and give --speaker-column"),
    )
]


def other_tools_format(head: str) -> str | None:
    """Say what a file that begins so is, and what to do."""
    found = ((name, advice) for pattern, name, advice in _BY_HEAD if pattern.match(head))
    return next((f"is {name}, which is not read; {advice}" for name, advice in found), None)


def refuse_doccano(entities: Any) -> None:
    """Its "entities" are labelled stretches of text, and not the things that a text is about."""
    if isinstance(entities, list) and any(isinstance(each, dict) and "start_offset" in each for each in entities):
        advice = 'convert its chains to CoNLL-2012, or for the texts alone export JSONL without the key "entities"'
        raise MbcorefError(f"is doccano's JSONL, whose labels and relations are not read; {advice}")
