"""The `status` command."""

import json
from collections import defaultdict
from typing import Any

import click

from ls_mbcoref.cli.gold_options import GoldFlags, gold_options
from ls_mbcoref.cli.options import json_option
from ls_mbcoref.cli.sources import PROJECT_PREFIX, Reader, reader_options
from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
from ls_mbcoref.labelstudio.remote.overlap import OPEN_TO_EVERYONE
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, list_tasks, our_projects, require_project
from ls_mbcoref.study.screening import gold_scores


@click.command("status")
@click.option("--project", "names", multiple=True, help="By name or id. [default: every project]")
@json_option
@gold_options
@reader_options
def status_command(names: tuple[str, ...], as_json: bool, gold: GoldFlags, reader: Reader) -> None:
    """Show progress and, for each annotator, documents, time, gold scores and state."""
    client = reader.connection.client
    projects = [require_project(client, name) for name in names] or our_projects(client)
    rows = [_status(project, gold, reader) for project in projects]
    if as_json:
        click.echo(json.dumps({"projects": rows}, indent=2))
    elif not rows:
        click.echo("There are no projects yet; make one with `ls-mbcoref import SOURCE --project NAME`.")
    else:
        for row in rows:
            _print(row)


def _status(project: RemoteProject, gold: GoldFlags, reader: Reader) -> dict[str, Any]:
    client = reader.connection.client
    tasks = [t for t in list_tasks(client, project, "id,overlap,total_annotations") if t["overlap"] < OPEN_TO_EVERYONE]
    annotators = HostedStudy(client, project).annotators() if is_hosted(client) else []
    return {
        "id": project.id,
        "title": project.title,
        "task": project.interface,
        "documents": len(tasks),
        "finished": sum(task["total_annotations"] >= task["overlap"] for task in tasks),
        "annotations": sum(min(task["total_annotations"], task["overlap"]) for task in tasks),
        "annotations_needed": sum(task["overlap"] for task in tasks),
        "annotators": annotators or _annotators_of_export(project, gold, reader),
    }


def _annotators_of_export(project: RemoteProject, gold: GoldFlags, reader: Reader) -> list[dict[str, Any]]:
    documents = list(reader.read(f"{PROJECT_PREFIX}{project.id}"))
    scores = gold_scores(documents, gold.build(reader.read_all(gold.gold_sources), reader)) if gold.gold_sources else {}
    times = defaultdict(list)
    for annotation in (annotation for document in documents for annotation in document.annotations):
        times[annotation.annotator].append(annotation.seconds or 0)
    return [
        {
            "name": name,
            "annotator": name,
            "state": "active" if all(map(gold.protocol.passes, scores.get(name, []))) else "failed",
            "documents": len(seconds) - len(scores.get(name, [])),
            "seconds": sum(seconds),
            "gold": scores.get(name, []),
        }
        for name, seconds in sorted(times.items())
    ]


def _print(row: dict[str, Any]) -> None:
    click.echo(
        f"{row['title']} (project {row['id']}, {row['task']}): {row['finished']:,} of {row['documents']:,} documents "
        f"finished, {row['annotations']:,} of {row['annotations_needed']:,} annotations"
    )
    table = [("Name", "In exports", "State", "Documents", "Minutes", "Gold", "Notes")] if row["annotators"] else []
    for each in row["annotators"]:
        notes = [f"{each[what]} {what}" for what in ("flagged", "late", "skipped") if each.get(what)]
        notes += [f"code {each['completion_code']}"] if each.get("completion_code") else []
        scores = " ".join(f"{match:.0%}" for match in each["gold"]) or "-"
        figures = (str(each["documents"]), f"{each['seconds'] / 60:.1f}", scores)
        table.append((each["name"], each["annotator"], each["state"], *figures, ", ".join(notes)))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        click.echo("  " + "  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip())
