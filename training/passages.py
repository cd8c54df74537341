"""The corpora of chains, cut into passages about as long as the parts that annotators get."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

import ls_mbcoref
from ls_mbcoref.chains.chain import Chain, ChainMention
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.suggest.folds import fingerprints
from ls_mbcoref.text.sentences import sentences
from training.corpora import FOLDS, Corpora
from training.plain_texts import QUIET

_WORDS = 800
_OTHER_LANGUAGES = {"fr": ("french", "*.ann"), "de": ("german", "*.conll"), "nl": ("dutch", "*.conll")}
_MOST_OF_A_WORK = {"french": 12, "german": 3, "dutch": 20, "litbank": 1}
"""Encoding takes the time, and more works teach more than more of each."""
_INCOMPLETE = ("Jean-Christophe-2", "elisabeth_Seton")
"""Most pronouns of their main characters are not labelled."""


@dataclass(frozen=True, eq=False)
class Passage:
    corpus: str
    work: str
    genre: str
    language: str | None
    text: str
    chains: tuple[Chain, ...]
    fingerprints: tuple[str, ...]
    """They are those of the whole work."""

    @cached_property
    def document(self) -> Document:
        """This is what `import` makes of the text."""
        options = replace(QUIET, language=self.language or "en")
        return options.completed(Document(self.work, self.text))


def passages(corpora: Corpora, fold: int, *, held_out: bool) -> Iterator[Passage]:
    """Yield those of one fold, or else of all the others. GUM's documents stay whole."""
    for text in corpora.plain([fold]) if held_out else corpora.plain_training(fold):
        whole = Passage("gum", text.name, text.kind, None, text.text, text.chains, _marks(text.title, text.text))
        yield from [whole] if text.labels_every_entity else _cut(replace(whole, corpus="litbank"))
    for code, (corpus, pattern) in _OTHER_LANGUAGES.items():
        for number, path in enumerate(sorted(corpora.folder(corpus).glob(pattern))):
            is_wanted = (number % FOLDS == fold) == held_out and path.stem not in _INCOMPLETE
            for each in ls_mbcoref.read_chains(path, on_problem=QUIET.report) if is_wanted else ():
                yield from _cut(
                    Passage(corpus, path.stem, "fiction", code, each.text, each.chains, _marks(each.title, each.text))
                )


def _marks(title: str, text: str) -> tuple[str, ...]:
    return fingerprints(Document("", text, title))


def _cut(work: Passage) -> Iterator[Passage]:
    edges, words = [0], 0
    for start, end in sentences(work.text):
        if words >= _WORDS:
            edges, words = [*edges, start], 0
        words += len(work.text[start:end].split())
    for start, end in islice(
        pairwise([*edges, len(work.text)] if 2 * words > _WORDS else edges), _MOST_OF_A_WORK[work.corpus]
    ):
        chains = (replace(each, mentions=tuple(_within(each, Span(start, end)))) for each in work.chains)
        yield replace(work, text=work.text[start:end], chains=tuple(each for each in chains if each.mentions))


def _within(chain: Chain, stretch: Span) -> Iterator[ChainMention]:
    for span, head, _ in chain.mentions:
        if stretch.start <= span.start and span.end <= stretch.end:
            yield ChainMention(span.shifted(-stretch.start), head and head.shifted(-stretch.start))
