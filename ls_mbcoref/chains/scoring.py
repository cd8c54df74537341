"""Scoring a response against a key: the paper's Table 2."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ls_mbcoref.chains.alignment import Locator, paired
from ls_mbcoref.chains.chain import ChainedDocument
from ls_mbcoref.chains.metrics import Scorer
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.text.mentions import MentionFinder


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
    scorer, matched = Scorer(), 0
    unmatched: dict[str, list[str]] = {"key": [], "response": []}
    for pair in paired(key, response):
        found = []
        if pair.key and pair.response:
            matched += 1
            found = _partition(pair.response, "response", pair.locate_response, rules, report)
        elif pair.response:
            unmatched["response"].append(pair.response.name)
        elif pair.key:
            unmatched["key"].append(pair.key.name)
        if pair.key:
            if pair.warning:
                report(Problem("different-text", f"key document {pair.key.name}", pair.warning))
            scorer.add(_partition(pair.key, "key", pair.locate_key, rules, report), found)
    if not matched:
        raise MbcorefError(_nothing_in_common(unmatched))
    for side, fate in (("key", "all its mentions count as missed"), ("response", "it is not scored")):
        for name in unmatched[side]:
            report(
                Problem("unmatched-document", f"{side} document {name}", f"matches nothing on the other side; {fate}")
            )
    for side, mentions in zip(("key", "response"), scorer.mentions, strict=True):
        if not mentions:
            report(Problem("no-mentions", f"the {side}", "has no mention under these settings, so every score is 0"))
    return {
        **{name: each._asdict() for name, each in scorer.scores().items()},
        "documents": matched,
        "unmatched": unmatched,
        "settings": {"singletons": "keep" if rules.singletons else "drop", "pronouns_only": bool(rules.pronouns)},
    }


def _nothing_in_common(names: dict[str, list[str]]) -> str:
    for side, its_names in names.items():
        if not its_names:
            return f"The {side} has no annotated document, so there is nothing to score"
    return (
        f"No document of the key ({names['key'][0]}, ...) has the text of one in the response "
        f"({names['response'][0]}, ...); check that both hold the same documents"
    )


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
