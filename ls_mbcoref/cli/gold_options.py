"""The flags that name gold documents and say how they are scored."""

from collections.abc import Iterable
from dataclasses import dataclass

import click

from ls_mbcoref.cli.options import option_group
from ls_mbcoref.cli.sources import Reader
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study.gold import build_gold
from ls_mbcoref.study.protocol import Protocol
from ls_mbcoref.study.screening import screened


@dataclass
class GoldFlags:
    gold_sources: tuple[str, ...]
    gold_answers: str
    pass_mark: float | None

    @property
    def protocol(self) -> Protocol:
        return Protocol() if self.pass_mark is None else Protocol(pass_mark=self.pass_mark)

    def build(self, sources: Iterable[Document], reader: Reader) -> list[Document]:
        gold = build_gold(sources, reader.report, agreed_only=self.gold_answers == "agreed")
        if not gold:
            raise MbcorefError("The gold source has no annotated document; give one that has answers")
        return gold

    def screened(self, documents: Iterable[Document], reader: Reader) -> Iterable[Document]:
        if not self.gold_sources:
            return documents
        gold = self.build(reader.read_all(self.gold_sources), reader)
        return screened(list(documents), gold, self.protocol, reader.report, keep_failed=reader.include_flagged)


gold_options = option_group(
    "gold",
    GoldFlags,
    click.option(
        "--gold", "gold_sources", multiple=True, metavar="SOURCE", help="Annotated documents that are gold tests."
    ),
    click.option(
        "--gold-answers",
        type=click.Choice(["agreed", "any"]),
        default="agreed",
        show_default=True,
        help="Score the mentions on which its annotators agreed, or all, accepting any annotator's answer.",
    ),
    click.option(
        "--pass-mark", type=click.FloatRange(0, 1), help="A test is passed with a match above this. [default: 0.9]"
    ),
)
