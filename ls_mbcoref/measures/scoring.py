"""Scoring a response against a key: the paper's Table 2."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ls_mbcoref.chains import ChainedDocument
from ls_mbcoref.document import Document, Span
from ls_mbcoref.measures.alignment import Locator, paired
from ls_mbcoref.measures.metrics import Scorer
from ls_mbcoref.mentions import MentionFinder
from ls_mbcoref.problems import MbcorefError, Problem, Report


@dataclass(frozen=True)
class Rules:
    """The defaults are the reference scorer's."""

    singletons: bool = True
    pronouns: MentionFinder | None = None
    """If given, only mentions that it would mark are scored. Singletons are dropped after that."""


def score(
    key: Iterable[ChainedDocument], response: Iterable[ChainedDocument], rules: Rules, report: Report
) -> dict[str, Any]:
    """What `score --json` prints. A key document that the response lacks counts as wholly missed."""
    keys, responses = list(key), list(response)
    for side, documents in (("key", keys), ("response", responses)):
        if not documents:
            raise MbcorefError(f"The {side} has no annotated document, so there is nothing to score")
    pairs = list(paired(keys, responses))
    if not pairs:
        raise MbcorefError(
            f"No document of the key ({keys[0].name}, ...) has the name or the text of one in the response "
            f"({responses[0].name}, ...); check that both hold the same documents"
        )
    scorer, missed, extra = Scorer(), dict(enumerate(keys)), dict(enumerate(responses))
    for k, r, locate_key, locate_response, warning in pairs:
        if warning:
            report(Problem("different-text", f"key document {keys[k].name}", warning))
        scorer.add(
            _partition(missed.pop(k), "key", locate_key, rules, report),
            _partition(extra.pop(r), "response", locate_response, rules, report),
        )
    for document in missed.values():
        message = "matches nothing in the response; all its mentions count as missed"
        report(Problem("unmatched-document", f"key document {document.name}", message))
        scorer.add(_partition(document, "key", tuple, rules, report), [])
    for document in extra.values():
        message = "matches nothing in the key; it is not scored"
        report(Problem("unmatched-document", f"response document {document.name}", message))
    for side, mentions in zip(("key", "response"), scorer.mentions, strict=True):
        if not mentions:
            report(Problem("no-mentions", f"the {side}", "has no mention under these settings, so every score is 0"))
    return {
        **{name: each._asdict() for name, each in scorer.scores().items()},
        "documents": len(pairs),
        "unmatched": {
            "key": [each.name for each in missed.values()],
            "response": [each.name for each in extra.values()],
        },
        "settings": {"singletons": "keep" if rules.singletons else "drop", "pronouns_only": bool(rules.pronouns)},
    }


def _partition(
    document: ChainedDocument, side: str, locate: Locator, rules: Rules, report: Report
) -> list[list[Hashable]]:
    """A mention that is in several chains stays in the first, as in the reference scorer's responses."""
    seen: set[Hashable] = set()
    partition, repeats = [], 0
    for chain in document.chains:
        members = []
        for span, _ in chain.mentions:
            if rules.pronouns and not _is_pronoun(document.text[span.start : span.end], rules.pronouns):
                continue
            place = locate(span)
            if place in seen:
                repeats += 1
            else:
                seen.add(place)
                members.append(place)
        if len(members) > (not rules.singletons):
            partition.append(members)
    if repeats:
        message = f"lists a mention more than once ({repeats} repeated); each counts in the first of its chains"
        report(Problem("repeated-mention", f"{side} document {document.name}", message))
    return partition


@lru_cache(maxsize=1 << 12)
def _is_pronoun(words: str, finder: MentionFinder) -> bool:
    return finder.find(Document("", words)) == (Span(0, len(words)),)
