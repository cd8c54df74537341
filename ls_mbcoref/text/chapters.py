"""Where the chapters of a book begin."""

import re
from itertools import pairwise

_DIVISIONS = (
    "chapter|book|part|volume|stave|canto|act|letter|kapitel|teil|buch|chapitre|livre|partie|cap[ií]tulo|capitolo|parte"
    "|hoofdstuk|deel|глава|часть"
)
_NUMBER_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six)ty(?:-[a-z]+)?"
    "|(?:the )?(?:first|second|third|fourth|fifth|last)"
)
_HEADING = re.compile(
    rf"""^[^\S\n]* (?:
        (?i:{_DIVISIONS}) [^\S\n]+ (?: \d+ | [IVXLC]+ | (?i:{_NUMBER_WORDS.replace(" ", "[ ]")}) ) \b
        (?! [ ,]+[a-z] ) .{{0,70}}   # "Chapter 3 was dull" is a sentence.
        | (?: [IVXLC]+ | \d{{1,3}} ) \.? [^\S\n]* (?= \n [^\S\n]* \n )
        | 第 [\d一二三四五六七八九十百]+ [章回] .{{0,40}}
    ) $""",
    re.MULTILINE | re.VERBOSE,
)
_ENDS_A_PARAGRAPH = re.compile(r"(?:\n|[.!?。\"”’'])[^\S\n]*\n\Z")
_MOST_HEADINGS_IN_A_ROW = 3


def chapter_starts(text: str, shortest: int) -> list[int]:
    """Return the offsets of the chapters after the first, none of which is shorter than `shortest`.

    "BOOK TWO" and "Chapter 1" right below it begin one chapter, and a table of contents begins none.
    """
    places = [each.start() for each in _HEADING.finditer(text)]
    rows: list[list[int]] = []
    for previous, place in pairwise([-shortest, *places]):
        if rows and place - previous < shortest:
            rows[-1].append(place)
        else:
            rows.append([place])
    starts = (row[0] if len(row) <= _MOST_HEADINGS_IN_A_ROW else row[-1] for row in rows)
    return [
        start
        for start in starts
        if shortest <= start <= len(text) - shortest and _ENDS_A_PARAGRAPH.search(text, max(start - 80, 0), start)
    ]
