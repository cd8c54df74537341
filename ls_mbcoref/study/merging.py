"""One annotation from several: the reviewer's where there is one, the majority's otherwise."""

from collections.abc import Container, Sequence
from dataclasses import replace

from ls_mbcoref.measures.corpus import is_model
from ls_mbcoref.model.answers import AnswerKey, answer_keys, spelled_apart
from ls_mbcoref.model.antecedents import in_condition
from ls_mbcoref.model.document import ADJUDICATED, CORRECTION, Annotation, Answer, Document, Span
from ls_mbcoref.problems import Problem, Report

MERGED_ANNOTATOR = "merged"


def merge(document: Document, report: Report) -> Document:
    """The document with at most one annotation. A tie goes to the earliest of the tied annotations, and is reported."""
    if len(document.annotations) < 2:
        return document
    reviews = [annotation for annotation in document.annotations if ADJUDICATED in annotation.flags]
    reviews.sort(key=lambda each: CORRECTION in each.flags)  # The last one wins.
    voters = _voters(document)
    condition = (reviews[-1] if reviews else voters[0]).condition
    reviews, voters = (
        [each if each.condition == condition else in_condition(document, each, condition) for each in group]
        for group in (reviews, voters)
    )
    settled = {answer.mention: answer for review in reviews for answer in review.answers}
    answers = (settled.get(mention) or _majority(document, mention, voters, report) for mention in document.mentions)
    merged = Annotation(
        annotator=reviews[-1].annotator if reviews else MERGED_ANNOTATOR,
        answers=tuple(answer for answer in answers if answer),
        condition=condition,
        flags=(ADJUDICATED,) if reviews else (),
    )
    return replace(document, annotations=(merged,), reports=document.reported_problems)


def merge_for_chains(document: Document, report: Report) -> Document:
    """Merge as `merge` does, but report a document's ties as one problem, since nobody asked for the merging."""
    ties: list[Problem] = []
    merged = merge(document, ties.append)
    if ties:
        message = f"chains hold one annotation, and the first annotator's answer is kept in its ties: {len(ties)}"
        report(Problem("tied-annotations", f"document {document.id}", f"{message} (`review` settles them)"))
    return merged


def agreed_answers(document: Document, settled: Container[Span] = ()) -> tuple[Answer, ...]:
    """The answers that a reviewer need not look at: they are unanimous, and nobody is unsure."""
    unsure = {answer.mention for each in document.annotations for answer in each.answers if answer.unsure}
    sure = tuple(answer for answer in unanimous_answers(document, settled) if answer.mention not in unsure)
    # A reported problem is shown at the first open mention, so there has to be one.
    return sure[1:] if document.reported_problems and len(sure) == len(document.mentions) else sure


def unanimous_answers(document: Document, settled: Container[Span] = ()) -> tuple[Answer, ...]:
    """The answers that every annotator gave, as the first of them wrote it. An unanswered mention is not agreed.

    The `settled` mentions count as agreed, whatever the others wrote.
    """
    voters = _voters(document)
    if not voters:
        return ()

    def is_agreed(answer: Answer) -> bool:
        given = _answers_to(document, answer.mention, voters)
        return answer.mention in settled or (len(given) == len(voters) and len(set(answer_keys(given))) == 1)

    return tuple(Answer(answer.mention, answer.antecedents) for answer in voters[0].answers if is_agreed(answer))


def _voters(document: Document) -> list[Annotation]:
    """A model votes only where no person did."""
    annotations = [annotation for annotation in document.annotations if ADJUDICATED not in annotation.flags]
    return [each for each in annotations if not is_model(each)] or annotations


def _answers_to(document: Document, mention: Span, voters: Sequence[Annotation]) -> list[tuple[Document, Answer]]:
    return [(document, answer) for voter in voters if (answer := voter.by_mention.get(mention))]


def _majority(document: Document, mention: Span, voters: Sequence[Annotation], report: Report) -> Answer | None:
    votes: dict[AnswerKey, list[Answer]] = {}
    given = _answers_to(document, mention, voters)
    for key, (_, answer) in zip(answer_keys(given), given, strict=True):
        votes.setdefault(key, []).append(answer)
    if not votes:
        return None
    most = max(map(len, votes.values()))
    leaders = [answers[0] for answers in votes.values() if len(answers) == most]
    if len(leaders) > 1:
        choices = " against ".join(map(repr, spelled_apart([(document, answer) for answer in leaders])))
        message = f"{document.words(mention)!r} at {mention.start} is a tie, {choices}; the first is kept"
        report(Problem("tie", f"document {document.id}", f"{message} (`review` settles ties)"))
    notes = dict.fromkeys(answer.note for _, answer in given if answer.note)
    return Answer(mention, leaders[0].antecedents, unsure=any(each.unsure for _, each in given), note=" | ".join(notes))
