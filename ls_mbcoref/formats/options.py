"""What a reader may be told."""

from dataclasses import dataclass, field

from ls_mbcoref.document import Condition
from ls_mbcoref.mentions import MentionFinder, english_pronouns
from ls_mbcoref.problems import Report, log_problem


@dataclass(frozen=True)
class ReadOptions:
    report: Report = log_problem
    mentions: MentionFinder = field(default_factory=english_pronouns)
    """Marks the documents that bring no mentions of their own."""
    condition: Condition | None = None
    """The task behind a released file, which does not record it. None is inferred from the answers."""
    include_flagged: bool = False
    """Keep the work of annotators who failed a gold test."""
