"""Warnings about a protocol that would not work as meant, and about changes that make no difference."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from ls_mbcoref.study.protocol import Protocol, share_of

_NEED_TESTS = ("gold_every", "pass_mark", "when_gold_runs_out", "entry_test", "screened_out_code")


def flag(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def testing_gaps(
    protocol: Protocol, *, tests: int, documents: int, annotations: int, has_crowd: bool = False
) -> Iterator[str]:
    """Where the tests that a study has would miss people or work."""
    if not tests:
        return
    if tests == 1 and protocol.judges_together:
        yield "with one test, whoever misses it gets no second chance, and their work is not set aside; add more gold."
    between, at_entry = protocol.gold_every - 1, int(protocol.tests_at_entry(from_crowd=has_crowd))
    if at_entry and protocol.quota == 1:
        yield "with --quota 1 the entry test is all that anyone does; raise the quota."
    elif not at_entry and (0 < protocol.quota <= between or 0 < documents < between):
        limit = f"the quota is {protocol.quota}" if 0 < protocol.quota <= between else f"the project has {documents}"
        yield (
            f"this protocol would test nobody: the first test follows {between} documents, and {limit}. Only those who "
            "work for a completion code get a test, as their last document. Add --entry-test or lower --gold-every."
        )
    elif protocol.quota and (left := (protocol.quota - at_entry) % protocol.gold_every):
        fitting = protocol.quota - left + protocol.gold_every
        yield f"no test covers the last {left} of each annotator's documents; --quota {fitting} would end on a test."
    reach = (tests + 1 - at_entry) * between
    if reach < annotations and not 0 < protocol.quota <= reach + tests:
        then = {
            "stop": f"they then stop, so this project needs {math.ceil(annotations / reach)} annotators or more",
            "continue": "they then go on untested",
        }[protocol.when_gold_runs_out]
        yield f"an annotator's gold runs out after {reach} documents; {then}."


def crowd_risks(protocol: Protocol, *, tests: int) -> Iterator[str]:
    """What anyone who has the crowd's link could do under this protocol."""
    if not tests:
        yield "any answers earn a code (--gold)"
    elif not protocol.tests_at_entry(from_crowd=True):
        yield "workers get documents before they are tested (--entry-test)"
    if not protocol.quota:
        yield "a code takes all the documents that are left (--quota)"
    if not protocol.max_entrants:
        yield "any number of ids may enter (--max-entrants)"


def idle_changes(changes: Mapping[str, Any], before: Protocol, *, tests: int) -> Iterator[str]:
    """Why each of the stored settings that were named makes no difference, if it makes none."""
    after = before.updated(changes)
    for name, value in changes.items():
        if name in _NEED_TESTS and not tests and value is not False:
            yield f"{flag(name)} has no effect until there are gold tests; add some with --gold SOURCE."
        elif name in ("seed", "annotators") and not after.double:
            yield f"{flag(name)} has no effect while no document is shared; set --double."
        elif name == "seed" and before.double and value != before.seed:
            yield (
                "--seed has no effect on the documents that are already shared. "
                "Before work begins, --double 0 and then the share again draws them afresh."
            )


def kept_share(protocol: Protocol, *, documents: int, shared: int) -> Iterator[str]:
    wanted = share_of(documents, protocol)
    if shared > wanted:
        yield (
            f"--double {protocol.double:g} asks for {wanted:,} shared documents, but {shared:,} stay shared: "
            "once work has begun, the share cannot be lowered."
        )
    elif protocol.double and not shared:
        yield f"--double {protocol.double:g} has no effect yet: that share of {documents:,} documents rounds to none."
