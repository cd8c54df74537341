"""The hosted server's own queries, against Label Studio's. `python -m benchmarks.hosted [DOCUMENTS [ROUNDS]]`"""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import requests

import ls_mbcoref
from benchmarks.setting import command, leads, seconds, started
from tests.harness.servers import Hosted, descendants

PEOPLE = 30
_PAGE = 1000


def cpu_seconds(server: Hosted, action: Callable[[], Any]) -> float:
    """What the server's processes spend on an action, as Linux counts it."""

    def used() -> float:
        stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
        return sum(int(each[11]) + int(each[12]) for each in stats) / os.sysconf("SC_CLK_TCK")

    pids = descendants(server.process.pid)
    before = used()
    action()
    return used() - before


def main(count: int = 20_000, rounds: int = 3) -> None:
    # Three documents in ten have a second annotation, so that the page has agreement to measure.
    documents = [
        replace(each, annotations=(first, replace(first, annotator="a2"))[: 1 + (number % 10 < 3)])
        for number, each in enumerate(leads(count))
        for first in each.annotations[:1]
    ]
    with started(Hosted) as server:
        project = ls_mbcoref.Project("benchmark", data_dir=server.folder)
        project.add(documents, with_annotations=True, no_split=True)
        for number in range(PEOPLE):
            project.invite(f"Person {number}")
        id, admin = project.status().id, server.admin_session()

        def get(path: str, **query: Any) -> None:
            headers = {"Authorization": f"Token {server.credentials.token}"}
            requests.get(server.url + path, query, headers=headers).raise_for_status()

        def listing(include: str, fields: str = "task_only") -> None:
            for page in range(1, -(-count // _PAGE) + 1):
                get("/api/tasks", project=id, include=include, fields=fields, page_size=_PAGE, page=page)

        def ours(*arguments: Any) -> Callable[[], None]:
            return lambda: command(*arguments, "--project", id, *server.flags)

        def their_export() -> None:
            get(f"/api/projects/{id}/export", exportType="JSON", download_all_tasks="true")

        def page() -> None:
            admin.get(f"{server.url}/mbcoref/projects/{id}/").raise_for_status()

        measured: dict[str, list[tuple[float, float]]] = {}

        def compare(name: str, action: Callable[[], None], *baseline: Callable[[], None]) -> None:
            theirs = sum(cpu_seconds(server, each) for each in baseline)
            measured.setdefault(f"{name}, server CPU", []).append((cpu_seconds(server, action), theirs))

        counting = partial(listing, "id,overlap,total_annotations")
        reading = partial(listing, "id,data,overlap,total_annotations")
        predictions = partial(listing, "id,predictions", "all")
        page()  # The first visit loads the libraries of the measures.
        compare("study --double", ours("study", "--double", 0.3), reading, predictions)
        for number in range(1, rounds + 1):  # Every document is finished, so each person's state takes longest to find.
            compare("study --minutes", ours("study", "--minutes", number), reading)
            compare("status", ours("status"), counting)
            compare("study page", page, counting)
            exports = seconds(ours("export", "-o", server.folder / "out.json")), seconds(their_export)
            measured.setdefault("export, whole command", []).append(exports)
        for share in (0.6, 0.9)[: rounds - 1]:
            compare("study --double", ours("study", "--double", share), reading, predictions)
    print(f"{count:,} documents; medians of {rounds} interleaved rounds")
    for name, pairs in measured.items():
        mine, theirs = map(median, zip(*pairs, strict=True))
        print(f"{name}: {mine:.2f} s against {theirs:.2f} s, {mine / theirs:.3f} times")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
