"""Each annotator's memory of a work, which is stored with the last part that they submitted."""

from ls_mbcoref.labelstudio.tasks.earlier_entities import with_earlier_entities
from ls_mbcoref.labelstudio.tasks.interfaces.base import ResultItem
from ls_mbcoref.labelstudio.tasks.sidebar import Label, labels_for, memory_after
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.model.document import Annotation
from ls_mbcoref.server.app.models import Assignment
from ls_mbcoref.study.progress import SUBMITTED
from ls_mbcoref.works.memory import Remembered, remembered_after


def own_opening(assignment: Assignment, task: TaskData, opening: list[ResultItem]) -> list[ResultItem]:
    if task.interface != "full" or task.blind or task.to_correct or not _has_memory(assignment, task):
        return opening
    return with_earlier_entities(task.document, opening, _memory(assignment))


def own_fields(assignment: Assignment, task: TaskData, opening: list[ResultItem]) -> dict[str, list[Label]]:
    """Return the fields of the task's data that differ for this annotator."""
    return {"entities": labels_for(task, _memory(assignment), opening)} if _has_memory(assignment, task) else {}


def remember(assignment: Assignment, task: TaskData, result: list[ResultItem], annotation: Annotation) -> None:
    if _has_memory(assignment, task):
        assignment.memory = [each._asdict() for each in memory_after(task, _memory(assignment), result, annotation)]


def _has_memory(assignment: Assignment, task: TaskData) -> bool:
    return bool(assignment.work) and "entities" in task.data


def _memory(assignment: Assignment) -> list[Remembered]:
    """Whoever takes a work over gets the entities of the one who did the part before. Others see only their own."""
    enrolment = assignment.enrolment
    parts = Assignment.objects.filter(
        enrolment__study=enrolment.study_id, work=assignment.work, state=SUBMITTED, offset__lt=assignment.offset
    ).order_by("-offset", "id")
    reached, own = parts.filter(enrolment=enrolment).values_list("offset", "memory").first() or (-1, ())
    further = parts.filter(offset__gt=reached, set_aside=False, annotation__isnull=False)
    inherited = further.values_list("memory", flat=True).first() or ()
    return remembered_after([Remembered.stored(row) for row in (*inherited, *own)], [])
