"""What a reader may be told."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ls_mbcoref.model.document import Condition, Document
from ls_mbcoref.problems import Report, log_problem
from ls_mbcoref.text.mentions import MentionFinder, english_pronouns


def _extracted(document: Document) -> Document:
    from ls_mbcoref.text.entities.enrich import fill_entities

    return fill_entities(document)


@dataclass(frozen=True)
class Columns:
    """The columns of a table, by header or by number from 1. One that is not given is found by its usual names."""

    text: str | None = None
    title: str | None = None
    id: str | None = None
    entities: str | None = None
    speaker: str | None = None


@dataclass(frozen=True)
class ReadOptions:
    report: Report = log_problem
    mentions: MentionFinder = field(default_factory=english_pronouns)
    """Marks the documents that bring no mentions of their own."""
    condition: Condition | None = None
    """The task behind a released file, which does not record it. None is inferred from the answers."""
    include_flagged: bool = False
    """Keep the work of annotators who failed a gold test."""
    encoding: str | None = None
    """The encoding of every text file. With None, each file's is detected."""
    columns: Columns = Columns()
    sheet: str | None = None
    """The sheet of a workbook. None reads every sheet that has a text column."""
    find_entities: Callable[[Document], Document] = _extracted
    """Completes the entity list of a text that brings none, or only links."""
    language: str | None = None
    """The code of the texts' language. With None, a document is in English unless its record says otherwise."""

    def completed(self, document: Document) -> Document:
        """Give a bare text its entities and mentions."""
        return self.mentions.mark(self.find_entities(document))
