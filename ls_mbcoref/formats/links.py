"""The tidy table of links, one row an antecedent, as a DataFrame or as CSV."""

import csv
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TextIO

from ls_mbcoref.model.document import AddedEntity, Antecedent, Document, ListedEntity
from ls_mbcoref.problems import Problem, Report
from ls_mbcoref.text.mentions import pronoun_class

if TYPE_CHECKING:
    import pandas

COLUMNS = (
    *("document", "title", "annotator", "condition", "seconds", "flags"),
    *("start", "end", "mention", "pronoun_class", "suggestion", "confidence"),
    *("rank", "kind", "antecedent", "kb_id", "antecedent_start", "antecedent_end"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def data_frame(documents: Iterable[Document]) -> "pandas.DataFrame":
    import pandas

    frame = pandas.DataFrame([row for document in documents for row in _rows(document)], columns=list(COLUMNS))
    whole_numbers = dict.fromkeys(("start", "end", "rank", "antecedent_start", "antecedent_end"), "Int64")
    return frame.astype({**whole_numbers, "seconds": "float64", "confidence": "float64"})


def write(documents: Iterable[Document], file: TextIO, report: Report) -> None:
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    for document in documents:
        if not document.annotations:
            report(Problem("unannotated-document", f"document {document.id}", "has no links, so it has no rows"))
        writer.writerows([_as_text(cell) for cell in row] for row in _rows(document))


def _as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    runs = isinstance(cell, str) and (cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS))
    return f"'{cell}" if runs else cell


def _rows(document: Document) -> Iterator[tuple[Any, ...]]:
    for annotation in document.annotations:
        who = (document.id, document.title, annotation.annotator, annotation.condition, annotation.seconds)
        for answer in annotation.answers:
            word = document.words(answer.mention)
            what = (*answer.mention, word, pronoun_class(word), answer.suggestion, answer.confidence)
            for rank, antecedent in enumerate(answer.antecedents or (None,), 1):
                yield (*who, " ".join(annotation.flags), *what, rank, *_described(document, antecedent))


def _described(document: Document, antecedent: Antecedent | None) -> tuple[Any, ...]:
    if antecedent is None:
        return "no_reference", None, None, None, None
    if isinstance(antecedent, ListedEntity):
        entity = document.entities[antecedent.index]
        return "entity", entity.name, entity.kb_id, None, None
    if isinstance(antecedent, AddedEntity):
        return "added", antecedent.name, None, None, None
    return "title_span" if antecedent.in_title else "span", antecedent.text, None, *(antecedent.span or (None, None))
