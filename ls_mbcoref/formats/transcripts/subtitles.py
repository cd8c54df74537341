"""WebVTT and SRT: one document, in which the consecutive cues of a speaker are one turn."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ls_mbcoref.formats.prose.own_texts import file_document, file_text
from ls_mbcoref.model.document import Document, with_speeches
from ls_mbcoref.problems import MbcorefError, Problem
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.text.speaker_lines import LABEL, is_speaker

TIMING = re.compile(r"^[ \t]*(?:\d+:)?\d+:\d\d(?:[.,:]\d+)?[ \t]*-{1,2}>[ \t]*(?:\d+:)?\d+:\d\d.*", re.MULTILINE)
_NOT_A_CUE = re.compile(r"\n[ \t]*\n(?:NOTE|STYLE|REGION)\b.*?(?=\n[ \t]*\n|\Z)", re.DOTALL)
_CUE_NAME = re.compile(r"(?:\n[ \t]*\n[^\n]+|\n[ \t]*\d+[ \t]*)\n\Z")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]{1,200})>")
_MARKUP = re.compile(
    r"</?(?:[biuvc]|font|lang|ruby|\d[\d:.]*)(?:[.\s][^<>]{0,200})?>|<rt>[^<]*</rt>|\{\\[^{}]{0,200}\}"
)
_NEW_SPEAKER = re.compile(r"(?:>>+|[-–—](?![-–—]))\s*")
_SENTENCE_ENDS = tuple(".!?…])♪")

_SpokenLines = tuple[str | None, list[str]]
"""A speaker, if one is named, and the lines that they say."""


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    source = file_text(path, options.encoding)
    _, *cues = TIMING.split(_NOT_A_CUE.sub("", source))
    if not cues and source and not source.startswith("WEBVTT"):
        raise MbcorefError(f"{path}: has no cue, which begins with a line such as 00:00:01,000 --> 00:00:03,000")
    cues = [*(_CUE_NAME.sub("", cue) for cue in cues[:-1]), *cues[-1:]]
    if broken := next((line for cue in cues for line in cue.splitlines() if "-->" in line), None):
        message = f"{broken.strip()[:60]!r} is no cue's timing, so it is read as words; mend it"
        options.report(Problem("broken-markup", str(path), message))
    turns = _by_voices(cues) if _VOICE.search(source) else _by_labels(_lines(cues, rolls="<c>" in source))
    spoken = with_speeches(Document(path.stem, ""), ((speaker, " ".join(lines)) for speaker, lines in turns if lines))
    yield from file_document(path, spoken.text, options, speeches=spoken.speeches)


def _by_voices(cues: list[str]) -> list[_SpokenLines]:
    turns: list[_SpokenLines] = []
    for cue in cues:
        unvoiced, *voiced = _VOICE.split(cue)
        if words := _plain(unvoiced):
            ends_mid_sentence = turns and not turns[-1][1][-1].endswith(_SENTENCE_ENDS)
            _add(turns, turns[-1][0] if ends_mid_sentence else None, words)
        for speaker, said in zip(voiced[::2], voiced[1::2], strict=True):
            if words := _plain(said):
                _add(turns, _plain(speaker) or None, words)
    return turns


def _by_labels(lines: list[str]) -> list[_SpokenLines]:
    """A label holds until the next one, or until a dash or ">>" says that someone else speaks."""
    labels = [LABEL.match(line[mark.end() :] if (mark := _NEW_SPEAKER.match(line)) else line) for line in lines]
    uses = Counter(label["name"] for label in labels if label)
    turns: list[_SpokenLines] = []
    for line, label in zip(lines, labels, strict=True):
        name = label["name"].strip() if label else ""
        is_likely = uses[name] > 1 or name.isupper() or len(uses) > 1 or not turns
        if label and is_likely and is_speaker(name):
            _add(turns, name, label.string[label.end() :])
        elif mark := _NEW_SPEAKER.match(line):
            turns.append((None, [line[mark.end() :]]))
        else:
            _add(turns, turns[-1][0] if turns else None, line)
    return turns


def _lines(cues: list[str], *, rolls: bool) -> list[str]:
    """YouTube's captions roll, so each cue repeats the line before it."""
    lines: list[str] = []
    for line in (_plain(line) for cue in cues for line in cue.splitlines()):
        if line and not (rolls and lines[-1:] == [line]):
            lines.append(line)
    return lines


def _add(turns: list[_SpokenLines], speaker: str | None, words: str) -> None:
    if not turns or turns[-1][0] != speaker:
        turns.append((speaker, []))
    if words:
        turns[-1][1].append(words)


def _plain(marked: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub("", marked)).split())
