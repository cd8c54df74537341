"""Our next-task call under the full protocol, against a stock Label Studio. `python -m benchmarks.next_task`"""

import time
from statistics import median

from benchmarks.setting import leads, started
from tests.harness.annotator import Annotator
from tests.harness.documents import numbered, saved
from tests.harness.servers import Hosted, Stock

CALLS = 100


def timed_calls(annotator: Annotator) -> list[float]:
    times = []
    for _ in range(CALLS):
        start = time.perf_counter()
        task = annotator.next()
        times.append(time.perf_counter() - start)
        pronouns = len(task["predictions"][0]["result"])
        annotator.answer(task, [["e0"], ["e1"], ["no_ref"]] if pronouns == 3 else [["no_ref"]] * pronouns)
    return times


def main() -> None:
    documents = leads(2000)
    with started(Stock) as server:
        project = server.project(saved(server.folder, documents))
        stock = median(timed_calls(Annotator(server, project, session=server.new_user())))
    with started(Hosted) as server:
        project = server.project(saved(server.folder, documents))
        server.run("study", "--project", project, "--paper", "--gold", saved(server.folder, numbered(CALLS, "gold")))
        ours = median(timed_calls(Annotator(server, project, server.invite("Ann", project))))
    print(f"median of {CALLS}: ours {ours * 1000:.0f} ms, stock {stock * 1000:.0f} ms, {ours / stock:.2f} times")


if __name__ == "__main__":
    main()
