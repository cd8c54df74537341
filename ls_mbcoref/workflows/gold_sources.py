"""Gold tests that a user names as a source, and how they are to be scored."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from ls_mbcoref.measures.reliability import GoldMatches
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study.gold import build_gold, text_key
from ls_mbcoref.study.gold_verdicts import gold_scores, screened
from ls_mbcoref.study.protocol import Protocol
from ls_mbcoref.workflows.decisions import ReviewedSources
from ls_mbcoref.workflows.keywords import refuse_unknown
from ls_mbcoref.workflows.sources import Reader, Source, Sources

if TYPE_CHECKING:
    from ls_mbcoref.labelstudio.remote.client import Client


class GoldKeywords(TypedDict, total=False):
    gold: Source | None
    gold_answers: Literal["agreed", "any"]
    pass_mark: float | str | None


def read_gold(source: Source, reader: Reader, task: str | None) -> list[Document]:
    """A project comes with the decisions of its review, and a corpus with all its mentions if the task is full."""
    reviewed = ReviewedSources(Sources(source, reader).meant_for(task))
    return list(reviewed.decided(reviewed.sources))


def gold_tests(annotated: Iterable[Document], keywords: GoldKeywords, reader: Reader) -> list[Document]:
    tests = build_gold(annotated, reader.report, agreed_only=keywords.get("gold_answers") != "any")
    if not tests:
        raise MbcorefError("The gold source has no annotated document; give one that has answers")
    return tests


def tests_for(
    keywords: GoldKeywords, projects: Sequence[tuple["Client", str]], reader: Reader, task: str | None
) -> list[Document]:
    """Those that the projects remember, and those that are named, whose answers hold where a text is both."""
    refuse_unknown(keywords, GoldKeywords)
    source = keywords.get("gold")
    named = gold_tests(read_gold(source, reader, task), keywords, reader) if source else []
    tests: list[Document] = []
    for client, name in projects:
        from ls_mbcoref.labelstudio.remote.projects import require_project
        from ls_mbcoref.labelstudio.remote.stored_gold import gold_of

        tests += gold_of(client, require_project(client, name), named)
    return list({text_key(each): each for each in (*tests, *named)}.values())


def marking_protocol(keywords: GoldKeywords, projects: Sequence[tuple["Client", str]]) -> Protocol:
    """The pass mark is the one that is given, or else that of the first project."""
    if (pass_mark := keywords.get("pass_mark")) is not None:
        return Protocol(pass_mark=pass_mark)
    if not projects:
        return Protocol()
    from ls_mbcoref.labelstudio.remote.projects import require_project
    from ls_mbcoref.labelstudio.remote.stored_protocol import protocol_of

    client, name = projects[0]
    return protocol_of(client, require_project(client, name))


def tested_work(
    sources: Sources, keywords: GoldKeywords, read: Callable[[Sources], Iterable[Document]] = iter
) -> tuple[Iterable[Document], GoldMatches]:
    """The tests and all the work of anyone who failed are left out, and their scores are given.

    Unless gold or a pass mark is named, each of several projects judges by its own protocol, as it is read.
    """
    refuse_unknown(keywords, GoldKeywords)
    reader, is_one_judgement = sources.reader, len(sources.origins) == 1 or keywords.get("pass_mark") is not None
    if not (keywords.get("gold") or (is_one_judgement and tests_for({}, sources.projects(), reader, None))):
        return read(sources), {}
    documents = list(read(sources.with_tests()))
    task = next((annotation.condition for each in documents for annotation in each.annotations), None)
    tests, keep_failed = tests_for(keywords, sources.projects(), reader, task), reader.options.include_flagged
    protocol = marking_protocol(keywords, sources.projects())
    kept = screened(documents, tests, protocol, reader.report, keep_failed=keep_failed)
    return kept, {name: [each.match for each in own] for name, own in gold_scores(documents, tests).items()}


def hosted_matches(sources: Sources) -> GoldMatches:
    """The scores in the tests that a hosted server has given, which are in no export."""
    matches: dict[str, list[float]] = {}
    for client, name in sources.projects():
        from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
        from ls_mbcoref.labelstudio.remote.projects import require_project

        for each in HostedStudy(client, require_project(client, name)).annotators() if is_hosted(client) else ():
            matches.setdefault(each["annotator"], []).extend(each["gold"])
    return matches
