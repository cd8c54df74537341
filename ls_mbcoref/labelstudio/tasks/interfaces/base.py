"""What the three interfaces share: their contract, and the pronoun regions that all their results hold."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from ls_mbcoref.model.document import Antecedent, Condition, Document, Span
from ls_mbcoref.plumbing.records import expect, listed, required
from ls_mbcoref.problems import MbcorefError

InterfaceName = Literal["grounded", "span", "relations"]
ResultItem = dict[str, Any]
"""One entry of a Label Studio result."""
Antecedents = tuple[Antecedent, ...]
Complain = Callable[[str, str], None]
"""Reports a problem's kind and message."""

NO_REFERENCE = "no_ref"
SUGGESTED = "suggested"
SUGGESTED_NO_REFERENCE = "suggested_no_ref"
UNREACHABLE_KEY = "f19"
"""Label Studio gives a real key to any label that has none, even a hidden one."""
_PRONOUN_ID = re.compile(r"m_(\d{1,6})")


@dataclass
class PronounState:
    """What a result says about one pronoun. None is silence, and no antecedents is No reference."""

    own: Antecedents | None = None
    suggested: Antecedents | None = None
    """The suggestion as it now stands on the page."""
    meta: dict[str, Any] = field(default_factory=dict)


class Interface(ABC):
    """Turns a document into what its config shows, answers into a result, and a result into states."""

    name: ClassVar[InterfaceName]
    condition: ClassVar[Condition]
    limits: ClassVar[dict[str, int]]

    def __init__(self, document: Document, text: str) -> None:
        """`text` is what the task shows: the document's text, after whatever the interface puts before it."""
        self.document, self.text = document, text
        self.shift = len(text) - len(document.text)

    @classmethod
    @abstractmethod
    def task_fields(cls, document: Document, disputes: Mapping[int, str]) -> dict[str, Any]:
        """The variables of the config. `disputes` describes, by mention number, what annotators said."""

    @abstractmethod
    def write(
        self, fields: Mapping[str, Any], states: Mapping[int, PronounState], disputed: Iterable[int]
    ) -> list[ResultItem]:
        """A result with every pronoun, in text order."""

    @abstractmethod
    def read(self, result: list[ResultItem], complain: Complain) -> dict[int, PronounState]:
        """By mention number. A deleted pronoun has no entry."""

    def region(self, id: str, span: Span, labels: list[str], control: str = "link") -> ResultItem:
        """`span` indexes the shown text."""
        value = {"start": span.start, "end": span.end, "text": self.text[span.start : span.end], "labels": labels}
        return {"id": id, "from_name": control, "to_name": "text", "type": "labels", "value": value}

    def pronoun(
        self, number: int, labels: list[str], meta: Mapping[str, Any] | None, control: str = "link"
    ) -> ResultItem:
        item = self.region(f"m_{number}", self.shown(self.document.mentions[number]), labels, control)
        return {**item, "meta": dict(meta)} if meta else item

    def shown(self, span: Span) -> Span:
        return Span(span.start + self.shift, span.end + self.shift)

    def describe(self, number: int) -> str:
        mention = self.document.mentions[number]
        return f"{self.document.words(mention)!r} at {mention.start}"

    def pronouns(self, result: list[ResultItem], complain: Complain) -> tuple[dict[int, ResultItem], list[ResultItem]]:
        """The pronoun regions by mention number, and the other regions. Mends moved and duplicated pronouns."""
        pronouns: dict[int, ResultItem] = {}
        others: list[tuple[int | None, ResultItem]] = []
        places = {self.shown(mention): number for number, mention in enumerate(self.document.mentions)}
        for item in regions(result):
            named, at = _PRONOUN_ID.fullmatch(str(item.get("id"))), places.get(span_of(item))
            number = int(named[1]) if named else -1
            if 0 <= number < len(places) and number not in pronouns:
                pronouns[number] = item
                if at != number:
                    complain("moved-mention", f"{self.describe(number)} was moved; its answer is kept at its own place")
            else:
                others.append((at, item))
        rest = []
        for at, item in others:
            if at is None or not self.is_copy(item, at):
                rest.append(item)
            elif at not in pronouns:
                complain("duplicated-mention", f"{self.describe(at)} was replaced by a copy, whose answer is used")
                pronouns[at] = item
            else:
                complain(
                    "duplicated-mention",
                    f"{self.describe(at)} was duplicated; the copy counts only if it alone has an answer",
                )
                if self.has_answer(item) and not self.has_answer(pronouns[at]):
                    pronouns[at] = item
        return pronouns, rest

    def is_copy(self, item: ResultItem, number: int) -> bool:
        """Whether a region that lies exactly on a pronoun is a copy of it."""
        return True

    def has_answer(self, item: ResultItem) -> bool:
        return NO_REFERENCE in labels_of(item)

    def answer(self, number: int, no_reference: bool, links: Antecedents, complain: Complain) -> Antecedents | None:
        if no_reference and links:
            complain(
                "contradictory-answer",
                f"{self.describe(number)} has both No reference and an antecedent; the antecedent is kept",
            )
        return links or (() if no_reference else None)


def regions(result: list[ResultItem], control: str = "link") -> list[ResultItem]:
    return [item for item in result if item.get("from_name") == control]


def span_of(item: ResultItem) -> Span:
    value = required(item, "value", dict)
    return Span(required(value, "start", int), required(value, "end", int))


def labels_of(item: ResultItem) -> list[str]:
    return [expect(label, str, "a label") for label in listed(required(item, "value", dict), "labels")]


def meta_of(item: ResultItem) -> dict[str, Any]:
    meta = item.get("meta")
    return meta if isinstance(meta, dict) else {}


def textarea(name: str, text: str) -> ResultItem:
    return {"id": name, "from_name": name, "to_name": "text", "type": "textarea", "value": {"text": [text]}}


def typed_text(item: ResultItem) -> str:
    texts = listed(required(item, "value", dict), "text")
    return expect(texts[0], str, "typed text") if texts else ""


def suggestion_markers(state: PronounState) -> list[str]:
    return [] if state.suggested is None else [SUGGESTED if state.suggested else SUGGESTED_NO_REFERENCE]


def label_text(text: str) -> str:
    """Label Studio reads `$name` in a label as a variable, and finds a label by its text as well as its alias."""
    looks_like_alias = re.fullmatch(r"e\d+|no_ref|new_[A-Z]", text)
    return text.replace("$", "$\u200b") + ("\u200b" if looks_like_alias else "")


def title_line(document: Document) -> str:
    """Of the title's length, so that offsets into it are offsets into the title."""
    return re.sub(r"[\r\n]", " ", document.title) + "\n"


def with_unplaced(
    placed: Iterable[Antecedent], meta: Mapping[str, Any], make: Callable[[str], Antecedent]
) -> Antecedents:
    """Put back the imported antecedents whose words are nowhere in the text, which no region can hold."""
    antecedents = list(placed)
    for entry in listed(dict(meta), "unplaced"):
        if not (isinstance(entry, list) and len(entry) == 2):
            raise MbcorefError('"unplaced" should list [rank, words]')
        antecedents.insert(
            min(abs(expect(entry[0], int, "a rank")), len(antecedents)), make(expect(entry[1], str, "words"))
        )
    return tuple(antecedents)
