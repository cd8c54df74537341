"""Suggestions against annotators' answers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ls_mbcoref.chains.correspondence import reconcile
from ls_mbcoref.extract.mentions import pronoun_class
from ls_mbcoref.measures.answer_match import AnswerMatch, match_answers
from ls_mbcoref.measures.corpus import is_model
from ls_mbcoref.model.document import ADJUDICATED, Annotation, Answer, Condition, Document, Span
from ls_mbcoref.quality.merge import merge


class Outcome(NamedTuple):
    """One annotator's answer to one mention, beside the suggestion."""

    mention: Span
    pronoun_class: str
    exact_match: bool
    f1: float
    set_match: bool
    confidence: float
    was_kept: bool
    """The annotator left a pre-filled answer standing, which says little about what they would have chosen."""
    is_answered: bool = True


def human_annotations(document: Document) -> list[Annotation]:
    """Reviewed work counts as it is merged. A model's own answers teach and prove nothing."""
    annotations = [each for each in document.annotations if each.answers and not is_model(each)]
    if len(annotations) > 1 and any(ADJUDICATED in each.flags for each in annotations):
        return list(merge(replace(document, annotations=tuple(annotations)), lambda problem: None).annotations)
    return annotations


def outcomes(document: Document, suggested: Annotation) -> Iterator[Outcome]:
    """Compare the suggestions with each person's annotation in the same condition. No suggestion is a wrong one."""
    for annotation in human_annotations(document):
        for answer, ours in paired_answers(document, annotation, suggested):
            kind, was_kept = (
                pronoun_class(document.words(answer.mention), document.language),
                answer.suggestion == "kept",
            )
            if ours:
                match = match_in(annotation.condition, document, ours, answer)
                yield Outcome(answer.mention, kind, *match, ours.confidence or 0, was_kept)
            else:
                yield Outcome(answer.mention, kind, False, 0, False, 0, was_kept, is_answered=False)


def paired_answers(document: Document, key: Annotation, other: Annotation) -> Iterator[tuple[Answer, Answer | None]]:
    """Give each answer of `key` with the other's. In the full task these are the mentions that either one marked."""
    if key.condition != other.condition:
        return
    if key.condition != "full":
        yield from ((answer, other.by_mention.get(answer.mention)) for answer in key.answers)
        return
    ours, theirs = reconcile([(document, key), (document, other)], first_leads=True).annotations
    for answer in ours.answers:
        given = theirs.by_mention.get(answer.mention)
        if answer.antecedents or (given and given.antecedents):
            yield answer, given


def match_in(condition: Condition, document: Document, one: Answer, other: Answer) -> AnswerMatch:
    """Two chains are no nearer for having names with a word in common."""
    match = match_answers(document, one, other)
    return match._replace(f1=float(match.exact_match)) if condition == "full" else match
