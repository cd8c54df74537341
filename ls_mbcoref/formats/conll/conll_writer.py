"""CoNLL-2012: twelve columns parted by tabs, of which only the word and the coreference are filled."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from ls_mbcoref.chains.chain import ChainedDocument
from ls_mbcoref.formats.conll.brackets import bracketed_sentences
from ls_mbcoref.formats.conll.corpus_file import chained_documents
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import Problem, Report

# The part of speech, the parse, the lemma, the frameset, the sense, the speaker and the named entities.
_UNFILLED = "-\t*\t-\t-\t-\t-\t*"


def write(documents: Iterable[Document], file: TextIO, report: Report) -> None:
    for chained in chained_documents(documents, report):
        _report_plurals(chained, report)
        file.writelines(f"{line}\n" for line in lines(chained))


def lines(chained: ChainedDocument) -> Iterator[str]:
    yield f"#begin document ({chained.name}); part 000"
    for sentence in bracketed_sentences(chained):
        for number, (span, opening, whole, closing) in enumerate(sentence):
            brackets = [
                *(f"({chain.id}" for _, chain in opening),
                *(f"({chain.id})" for _, chain in whole),
                *(f"{chain.id})" for _, chain in closing),
            ]
            word = chained.text[span.start : span.end]
            yield f"{chained.name}\t0\t{number}\t{word}\t{_UNFILLED}\t{'|'.join(brackets) or '-'}"
        yield ""
    yield "#end document"


def _report_plurals(chained: ChainedDocument, report: Report) -> None:
    for chain in chained.chains:
        for (start, end), _ in chain.mentions if chain.split_antecedents else ():
            message = f"{chained.text[start:end]!r} at {start} loses its several antecedents (corefud keeps them)"
            report(Problem("plural-pronoun", f"document {chained.name}", message))
