"""Suggestions against annotators' answers."""

from collections.abc import Iterator
from typing import NamedTuple

from ls_mbcoref.measures.corpus import is_model
from ls_mbcoref.model.answers import match_answers
from ls_mbcoref.model.document import ADJUDICATED, Annotation, Document
from ls_mbcoref.text.mentions import pronoun_class


class Outcome(NamedTuple):
    """One annotator's answer to one mention, beside the suggestion."""

    pronoun_class: str
    exact_match: bool
    f1: float
    set_match: bool
    confidence: float
    is_link: bool
    """The suggestion is not No reference."""
    was_kept: bool
    """The annotator left a pre-filled answer standing, which says little about what they would have chosen."""
    is_answered: bool = True


def human_annotations(document: Document) -> list[Annotation]:
    """A reviewer's annotation stands for the others. A model's own answers teach and prove nothing."""
    annotations = [each for each in document.annotations if each.answers and not is_model(each)]
    return [each for each in annotations if ADJUDICATED in each.flags] or annotations


def outcomes(document: Document, suggested: Annotation) -> Iterator[Outcome]:
    """Compare the suggestions with each person's annotation in the same condition. No suggestion is a wrong one."""
    for annotation in human_annotations(document):
        for answer in annotation.answers if annotation.condition == suggested.condition else ():
            kind, was_kept = pronoun_class(document.words(answer.mention)), answer.suggestion == "kept"
            if ours := suggested.by_mention.get(answer.mention):
                match = match_answers(document, ours, answer)
                yield Outcome(kind, *match, ours.confidence or 0, bool(ours.antecedents), was_kept)
            else:
                yield Outcome(kind, False, 0, False, 0, is_link=False, was_kept=was_kept, is_answered=False)
