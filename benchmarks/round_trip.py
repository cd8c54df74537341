"""Every LitBank and GUM document split, made into tasks with its answers, read back and joined.

`python -m benchmarks.round_trip [PART_SIZE]`
"""

import json
import sys
from collections import Counter

import ls_mbcoref
from ls_mbcoref import Problem
from tests.support import public_data

CORPORA = ("litbank", "litbank-more/coref", "gum", "gum-more")


def quiet(problem: Problem) -> None:
    pass


def main(part_size: int = 1000) -> None:
    for corpus in CORPORA:
        counts: Counter[str] = Counter()
        for document in ls_mbcoref.read(public_data(corpus), on_problem=quiet):
            parts = ls_mbcoref.split(document, part_size)
            tasks = json.loads(json.dumps(ls_mbcoref.to_tasks(parts, with_annotations=True, on_problem=quiet)))
            exported = ls_mbcoref.from_tasks(tasks, on_problem=quiet)
            outcomes = {
                "came back equal": ls_mbcoref.join(exported, on_problem=quiet) == [document],
                "scored 100": ls_mbcoref.score(document, exported, on_problem=quiet).average.f1 == 1,
            }
            counts.update({"documents": 1, "parts": len(parts), **outcomes})
            if not all(outcomes.values()):
                print(f"  {document.id}: {outcomes}")
        print(f"{corpus}: {', '.join(f'{count:,} {what}' for what, count in counts.items())}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
