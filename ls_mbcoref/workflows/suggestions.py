"""Suggesting answers with a model, judging it, and training it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Unpack, get_args

from ls_mbcoref.measures.corpus import MODEL_PREFIX
from ls_mbcoref.model.document import Annotation, Condition, Document
from ls_mbcoref.model.suggester import unless_failed
from ls_mbcoref.problems import MbcorefError, Report, WrongUsage, log_problem
from ls_mbcoref.suggest import ModelChoice, load_suggester
from ls_mbcoref.suggest.result_types import Evaluation, Training
from ls_mbcoref.workflows.keywords import ReadKeywords, SourceKeywords
from ls_mbcoref.workflows.measures import gathered
from ls_mbcoref.workflows.model_choice import chosen_suggester
from ls_mbcoref.workflows.sources import Source, Sources


def suggest_answers(
    documents: Source,
    *,
    model: ModelChoice = "light",
    suggestions: Source | None = None,
    task: Condition = "grounded",
    threshold: float | None = None,
    on_problem: Report = log_problem,
    **reading: Unpack[ReadKeywords],
) -> Iterator[Document]:
    """Yield each document with the model's answers, from the threshold's confidence up, as its only annotation."""
    if task not in get_args(Condition):
        raise WrongUsage(f"The task is grounded, span or full, not {task!r}.")
    if not 0 <= (threshold or 0) <= 1:
        raise WrongUsage(f"The threshold is a confidence from 0 to 1, not {threshold}.")
    sources = Sources.of(documents, on_problem, **reading).meant_for(task)
    suggester = chosen_suggester(model, suggestions, sources.reader)
    sources = sources.marked_by(suggester)

    def answered(texts: Iterable[Document]) -> Iterator[Document]:
        asked = given = 0
        for document in map(sources.reader.preparer.marked, texts):
            annotation = Annotation(MODEL_PREFIX + suggester.version, (), task)
            with unless_failed(document, "has no answers", sources.reader.report):
                annotation = suggester.suggest(document, task)
            asked, given = asked + len(document.mentions), given + len(annotation.answers)
            sure = tuple(answer for answer in annotation.answers if (answer.confidence or 0) >= (threshold or 0))
            yield replace(document, annotations=(replace(annotation, answers=sure),))
        if asked and not given:
            raise MbcorefError(f"{suggester.version} answered no mention of any document")

    return answered(sources.reader.progress(sources.for_export(), "Suggesting"))


def evaluate(
    documents: Source,
    *,
    model: ModelChoice = "light",
    folds: int | None = None,
    predictions: Source | None = None,
    on_problem: Report = log_problem,
    **reading: Unpack[SourceKeywords],
) -> Evaluation:
    """Compare a model's suggestions, or a system's `predictions`, with annotators' answers that it has not seen."""
    from ls_mbcoref.suggest.evaluation import evaluate_model

    if folds is not None and folds < 2:
        raise WrongUsage(f"There must be at least 2 folds, not {folds}.")
    sources = Sources.of(documents, on_problem, **reading)
    suggester = chosen_suggester(model, predictions, sources.reader)
    return evaluate_model(_annotated(sources), suggester, folds, sources.reader.report, sources.reader.note)


def train(
    documents: Source,
    output: str | PathLike[str],
    *,
    model: str | PathLike[str] = "light",
    from_scratch: bool = False,
    on_problem: Report = log_problem,
    **reading: Unpack[SourceKeywords],
) -> Training:
    """Adapt a model to annotated documents, write it to `output`, and find out whether it became better."""
    from ls_mbcoref.suggest.adaptation import adapt, trainable

    if fspath(output) == "-":
        raise WrongUsage("A model is not text; give -o a file name, such as model.npz.")
    sources, old = Sources.of(documents, on_problem, **reading), trainable(load_suggester(model))
    adapted = adapt(training_documents(sources), old.from_scratch() if from_scratch else old, rival=old)
    new, path = adapted.model, Path(output)
    new.save(path)
    return Training(new.version, old.version, new.threshold, adapted.held_out, adapted.documents, from_scratch, path)


def training_documents(sources: Sources) -> Iterable[Document]:
    return sources.reader.progress([document for _, document in _annotated(sources)], "Training")


def _annotated(sources: Sources) -> list[tuple[str, Document]]:
    """List each copy of a document that has annotations of its own, after the kind of text that it is."""
    return [
        (entry.source, document)
        for entry in gathered(sources)
        for document in dict.fromkeys(work.document for work in entry.work)
    ]
