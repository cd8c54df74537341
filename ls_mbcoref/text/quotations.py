"""Where a text quotes."""

import re
from collections.abc import Iterator

from ls_mbcoref.model.document import Span

# A straight or a single mark is told from its closing twin, and from an apostrophe, by what stands around it.
_MARK = re.compile(
    r"""(?P<opening> [„«] | `` | (?<![\w.,!?…])(?:[“"‘'](?=_?\w)) | (?<!\S)[“‘] | ^[ \t]*[—–](?=\ ?\w) )
    | [“”»"] | '' | (?<=[.,!?;—-])[’'](?!\w) | (?<=\w)[’'](?=[.,!?;]) | \n\s*\n""",
    re.VERBOSE | re.MULTILINE,
)
_CLOSING_MARKS = {"“": '”"', '"': '"”', "„": '“”"', "«": "»", "»": "«", "``": "''", "‘": "’'", "'": "'’"}


def quotations(text: str) -> Iterator[Span]:
    """Yield the outermost quotations, with their marks. A dash that opens a line quotes the rest of the paragraph.

    A paragraph's end, or the same opening mark again, closes a quotation, so that one missing mark does not turn the
    rest of the text inside out.
    """
    start, opened_by = 0, None
    for match in _MARK.finditer(text):
        mark = match[0].strip()
        if opened_by is None:
            if match["opening"] or mark in ('"', "“", "»"):
                start, opened_by = match.end() - len(mark), mark
        elif match["opening"] and mark == opened_by:
            yield Span(start, match.start())
            start = match.end() - len(mark)
        elif not mark or (mark in _CLOSING_MARKS.get(opened_by, "") and (not match["opening"] or opened_by in "»„")):
            yield Span(start, match.end() if mark else match.start())
            opened_by = None
    if opened_by is not None:
        yield Span(start, len(text))
