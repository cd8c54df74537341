"""Every LitBank and GUM file imported for the full task, submitted as it opens, and exported onto itself.

`python -m benchmarks.onto [FLAGS OF IMPORT]`
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.setting import seconds, started
from tests.harness.annotator import Annotator
from tests.harness.servers import Hosted
from tests.support import public_data

CORPORA = ("litbank", "litbank-more/coref", "gum", "gum-more")


def submit_all(annotator: Annotator) -> int:
    count = 0
    while task := annotator.next():
        annotator.send(task, result=task["predictions"][0]["result"]).raise_for_status()
        count += 1
    return count


def print_identical(server: Hosted, project: int, original: Path, when: str) -> None:
    files = sorted(original.glob("*.conll*"))
    with tempfile.TemporaryDirectory() as output:
        took = seconds(server.run, "export", "--project", project, "--onto", original, "-o", output)
        changed = [each.name for each in files if each.read_bytes() != Path(output, each.name).read_bytes()]
    print(
        f"  {when}: {len(files) - len(changed)} of {len(files)} files identical, in {took:.0f} s", *changed, flush=True
    )


def main(*flags: str) -> None:
    with started(Hosted) as server:
        for corpus in CORPORA:
            print(corpus)
            original = public_data(corpus)
            project = server.project(original, "--task", "full", "--with-annotations", *flags)
            print_identical(server, project, original, "untouched")
            count = submit_all(Annotator(server, project, server.invite("Ada", project)))
            print_identical(server, project, original, f"{count} tasks submitted")


if __name__ == "__main__":
    main(*sys.argv[1:])
