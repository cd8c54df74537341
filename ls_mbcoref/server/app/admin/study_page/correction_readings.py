"""How often annotators had to correct the suggestions, batch by batch."""

import math
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Min, Q, TextField
from django.db.models.functions import Cast
from tasks.models import Annotation

from ls_mbcoref.measures.correction_counts import Corrections, corrections_in
from ls_mbcoref.server.app.admin.study_page.task_readings import TaskVersion, documents_of, task_versions

_SMALLEST_BATCH, _MOST_BATCHES = 5, 8
_MOST_READ_OF_A_BATCH = 8


class Batch(NamedTuple):
    first: int
    last: int
    """These count the documents with suggestions from 1, in the order of their first submissions."""
    corrections: Corrections


def batches_of(project_id: int) -> list[Batch]:
    """Only some documents of a large batch are read, so the cost has a bound."""
    stored = Annotation.objects.filter(project_id=project_id, was_cancelled=False).alias(
        text=Cast("result", TextField())
    )
    suggested = (
        stored.filter(Q(text__contains='"outcome"') | Q(text__contains='"suggested"'))
        .values("task")
        .annotate(first=Min("id"))
    )
    ids = list(suggested.order_by("first").values_list("task", flat=True))
    size, found = _SMALLEST_BATCH * max(math.ceil(len(ids) / _SMALLEST_BATCH / _MOST_BATCHES), 1), []
    for start in range(0, len(ids), size):
        batch = ids[start : start + size]
        read = map(_corrections, task_versions(batch[:: math.ceil(len(batch) / _MOST_READ_OF_A_BATCH)]))
        found.append(Batch(start + 1, start + len(batch), Corrections.total(read)))
    return found


@lru_cache(4 * _MOST_BATCHES * _MOST_READ_OF_A_BATCH)
def _corrections(task: TaskVersion) -> Corrections:
    return Corrections.total(map(corrections_in, documents_of([task.id]).values()))
