"""How the offline commands grow with their input, and how fast they start. `python -m benchmarks.offline`"""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.setting import leads, seconds
from ls_mbcoref import Annotation, Answer, Document, Span
from tests.harness.documents import saved
from tests.harness.servers import COMMAND

# A child's peak memory starts from its parent's, so a small parent stands in between.
_MEASURE = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
assert not status
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def cost(*arguments: object) -> tuple[float, float]:
    """CPU seconds and peak MiB."""
    command = [sys.executable, "-c", _MEASURE, *COMMAND, *map(str, arguments)]
    time, memory = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[-2:]
    return float(time), int(memory) / 1024


def costs(documents: list[Document], folder: Path, *import_flags: str) -> dict[str, tuple[float, float]]:
    source, tasks = saved(folder, documents), folder / "tasks.json"
    return {
        "import": cost("import", source, "--with-annotations", *import_flags, "-o", tasks),
        "export of tasks": cost("export", tasks, "-o", folder / "out.json"),
        "export of JSONL": cost("export", source, "-o", folder / "out.json"),
    }


def lengthened(document: Document, times: int) -> Document:
    step = len(document.text) + 1
    answers = tuple(
        Answer(Span(answer.mention.start + step * n, answer.mention.end + step * n), answer.antecedents)
        for n in range(times)
        for answer in document.annotations[0].answers
    )
    mentions = tuple(answer.mention for answer in answers)
    return replace(
        document, text=" ".join([document.text] * times), mentions=mentions, annotations=(Annotation("a1", answers),)
    )


def compare(title: str, small: dict[str, tuple[float, float]], large: dict[str, tuple[float, float]]) -> None:
    print(title)
    for job, (time, memory) in small.items():
        more_time, more_memory = large[job]
        times = f"{time:.1f} s, {more_time:.1f} s, {more_time / time:.1f} times"
        print(f"  {job}: {times}; {memory:.0f} MiB, {more_memory:.0f} MiB")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        compare("2,000 documents, then 20,000", costs(leads(2000), folder), costs(leads(20_000), folder))
        usual = leads(500)
        longer = [lengthened(document, 10) for document in usual if len(document.mentions) <= 50]
        usual = [lengthened(document, 1) for document in usual if len(document.mentions) <= 50]
        compare(
            "Each document ten times as long", costs(usual, folder, "--no-split"), costs(longer, folder, "--no-split")
        )
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    options = {"check": True, "stdout": subprocess.DEVNULL, "env": environment}
    pairs = [
        [seconds(subprocess.run, each, **options) for each in ([sys.executable, "-c", ""], [*COMMAND, "--help"])]
        for _ in range(20)
    ]
    bare, ours = map(min, zip(*pairs, strict=True))
    print(f"--help: {ours * 1000:.0f} ms against {bare * 1000:.0f} ms for a bare interpreter, {ours / bare:.1f} times")


if __name__ == "__main__":
    main()
