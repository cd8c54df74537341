"""The work itself, between Project Gutenberg's header and its licence."""

import re

from ls_mbcoref.model.document import Span

_HEADER_END = re.compile(
    r"^[ \t]*(?:\*{3} ?START OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*{3}|.*)"
    r"|\*END[* ]THE SMALL PRINT.*)",
    re.IGNORECASE | re.MULTILINE,
)
_CREDITS = re.compile(
    r"\s*(?:Produced by|(?:This )?e-?(?:text|book) (?:was )?(?:prepared|produced|scanned) by|Transcribed from the)"
    r"(?:.|\n(?![ \t]*\n)){0,600}(?=\n[ \t]*\n)",
    re.IGNORECASE,
)
_LICENCE_START = re.compile(
    r"^[ \t]*(?:\*{3} ?)?END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG", re.IGNORECASE | re.MULTILINE
)


def the_work(text: str) -> Span:
    """Return the whole of any other text."""
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return Span(0, len(text))
    start = 0
    if header := _HEADER_END.search(text):
        start = (_CREDITS.match(text, header.end()) or header).end()
    licence = _LICENCE_START.search(text, start)
    work = text[start : licence.start() if licence else None]
    start += len(work) - len(work.lstrip())
    return Span(start, start + len(work.strip()))
