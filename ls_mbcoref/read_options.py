"""What a reader may be told."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ls_mbcoref.chains.standoff.marked_text import MarkedText
from ls_mbcoref.chains.standoff.relation_kinds import RelationKinds
from ls_mbcoref.extract.entities.entity_finder import EntityFinder
from ls_mbcoref.extract.entities.voices import with_speakers
from ls_mbcoref.extract.mentions import MentionFinder, ShippedPronouns
from ls_mbcoref.extract.speaker_layouts import SpeakerLayout
from ls_mbcoref.extract.speaker_lines import labelled_speeches, speeches_if_transcript
from ls_mbcoref.model.document import Condition, Document
from ls_mbcoref.model.metadata import KeptColumns
from ls_mbcoref.problems import Problem, Report, log_problem
from ls_mbcoref.text.languages import SHIPPED, language_code, language_name
from ls_mbcoref.text.languages.plausibility import evident_language, language_doubt


@dataclass(frozen=True)
class Columns:
    """The columns of a table, by header or by number from 1. One that is not given is found by its usual names."""

    text: str | None = None
    title: str | None = None
    id: str | None = None
    entities: str | None = None
    speaker: str | None = None


@dataclass(frozen=True)
class ReadOptions:
    report: Report = log_problem
    mentions: MentionFinder = field(default_factory=ShippedPronouns)
    """Marks the documents that bring no mentions of their own."""
    condition: Condition | None = None
    """The task behind a released file, which does not record it. None is inferred from the answers.

    With "full", a corpus keeps every mention.
    """
    include_flagged: bool = False
    """Keep the work of annotators who failed a gold test."""
    with_tests: bool = False
    """Read a stock server's project with its gold tests, and judge nobody: the caller will."""
    encoding: str | None = None
    """The encoding of every text file. With None, each file's is detected."""
    columns: Columns = Columns()
    kept_columns: KeptColumns = field(default_factory=KeptColumns)
    sheet: str | None = None
    """The sheet of a workbook. None reads every sheet that has a text column."""
    entities: EntityFinder = field(default_factory=EntityFinder)
    language: str | None = None
    """The code of the texts' language. With None, it is English unless a document's record or words say otherwise."""
    relations: RelationKinds = field(default_factory=RelationKinds)
    for_pronouns: bool = False
    """Read another tool's chains as a study of pronouns. Otherwise they keep every mention."""
    as_plain_text: bool = False
    """Take a text as it is, and look in it for neither speakers, markup nor Project Gutenberg's licence."""
    speaker_layout: SpeakerLayout | None = None
    """How the user says that a turn begins. With None, each text's layout is found."""
    keeps_chains: bool = False
    """A corpus is read with every mention, whatever other sources are read for."""
    finds_any_pronouns: bool = False
    """A model will mark those of a language for which no list is shipped."""

    def for_chains(self) -> "ReadOptions":
        return replace(self, condition="full") if self.keeps_chains else self

    def completed(self, document: Document, *, has_entities: bool = False) -> Document:
        """Give a bare text its language, speakers, entities and mentions."""
        document = self.with_voices(self.in_language(self.with_evident_language(document, self.report)))
        return self.mentions.mark(document if has_entities else self.entities.with_entities(document))

    def metadata(self, columns: Mapping[str, Any], source: object) -> dict[str, Any]:
        """Every reader passes the columns and keys that it does not use through this."""
        return self.kept_columns.metadata(columns, str(source), self.report)

    def marked_documents(self, texts: Sequence[MarkedText]) -> Iterator[Document]:
        if not texts:
            return
        from ls_mbcoref.chains.standoff.marked_corpus import MarkedCorpus

        pronouns = self.mentions if self.for_pronouns else None
        if pronouns:
            texts = [replace(each, document=self.with_evident_language(each.document, self.report)) for each in texts]
        for document in MarkedCorpus(texts, self.relations, self.report).documents(self.completed, pronouns):
            document = self.in_language(document)
            if pronouns or not document.annotations:
                self.check_language(document)
            yield document

    def with_voices(self, document: Document) -> Document:
        """Find the turns of a text that is written as a transcript, and list the speakers."""
        if document.speeches or document.turns:
            return with_speakers(document)
        if self.speaker_layout:
            speeches = labelled_speeches(document.text, self.speaker_layout)
        else:
            speeches = () if self.as_plain_text else speeches_if_transcript(document.text)
        return with_speakers(replace(document, speeches=speeches)) if speeches else document

    def with_evident_language(self, document: Document, report: Report) -> Document:
        """English rules would mark the wrong words, so a bare text that nobody gave a language is known by its own."""
        if self.language or document.language or not (code := evident_language(document.text)):
            return document
        message = f"is read as {language_name(code)}, which it looks like; to be sure, give --language {code}"
        report(Problem("other-language", f"document {document.id}", message))
        return replace(document, language=code)

    def in_language(self, document: Document) -> Document:
        code = language_code(self.language or document.language)
        return document if code == document.language else replace(document, language=code)

    def lacks_pronouns(self, code: str | None) -> bool:
        return code is not None and code not in SHIPPED and isinstance(self.mentions, ShippedPronouns)

    def check_language(self, document: Document) -> None:
        """Warn if the document's mentions come from rules that are made for another language."""
        code, where = document.language, f"document {document.id}"
        if code is None or code in SHIPPED:
            doubt = language_doubt(document.text, code)
            if doubt and document.mentions == self.mentions.find(document):
                self.report(Problem("other-language", where, doubt))
        elif self.finds_any_pronouns:
            return
        elif self.lacks_pronouns(code) and document.mentions in ((), self.mentions.find(document)):
            message = f"no pronoun list is shipped for {code!r}, only for en, {', '.join(SHIPPED)}"
            self.report(Problem("other-language", where, f"{message}; give --mentions a word list, or --model neural"))
