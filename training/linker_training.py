"""Training the shipped linkers on the corpora of four languages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ls_mbcoref.extract.mentions import FULL_CLASSES, mention_finder, pronoun_class
from ls_mbcoref.measures.corpus import grouped
from ls_mbcoref.model.document import Span
from ls_mbcoref.suggest.linking.labelled_text import LabelledText
from ls_mbcoref.suggest.linking.learning import LearningRates, trained, with_forms
from ls_mbcoref.suggest.linking.linker import EVERY_ENTITY, Linker
from ls_mbcoref.suggest.linking.network import Reading
from ls_mbcoref.suggest.linking.reading import read
from ls_mbcoref.suggest.linking.word_encoder import WordEncoder
from training.judging import PERSONAL_CLASSES
from training.passages import Passage

EPOCHS = 12
_SCHEDULE = LearningRates(rate=1.5e-3, decay=0.1)
_COMPLETE_CORPORA = ("gum", "dutch")


def build_linker(passages: Sequence[Passage], encoder: WordEncoder | None, epochs: int = EPOCHS) -> Linker:
    random = np.random.default_rng(0)
    versions = {passage: list(_versions(passage, read(passage.document, encoder))) for passage in passages}
    works = [[versions[each][0] for each in work] for work in grouped(passages, lambda each: each.work).values()]
    styles = tuple(sorted({example.style for each in versions.values() for example in each}))
    weights = {
        "vectors": np.zeros((1, 16 if encoder else 24)),
        "styles": np.zeros((len(styles), 192 if encoder else 96)),
    }
    if encoder:
        encodings = (each[0].reading.encoding for each in versions.values())
        states = np.concatenate([each.states[::20] for each in encodings if each], dtype=np.float32)
        weights |= {"usual_state": states.mean(0), "state_deviation": states.std(0)}
    untrained = Linker(
        {name: each.astype(np.float32) for name, each in weights.items()}, (), styles, frozenset({"fr", "de"})
    )
    # GUM alone has genres other than fiction.
    epoch = [versions[each] for each in (*passages, *(each for each in passages if each.corpus == "gum"))]
    order = np.concatenate([random.permutation(len(epoch)) for _ in range(epochs)])
    steps = [epoch[at][random.integers(len(epoch[at]))] for at in order]
    linker = trained(with_forms(untrained, works, fewest=5 if encoder else 3), steps, _SCHEDULE)
    return replace(linker, seen=frozenset(mark for each in passages for mark in each.fingerprints))


def _versions(passage: Passage, reading: Reading) -> Iterator[LabelledText]:
    """A passage is learnt in its own style, and also as if nothing were known of its language."""
    document = passage.document
    mentions = [(each, index) for index, chain in enumerate(passage.chains) for each in chain.mentions]
    chains, heads = (
        {each.span: index for each, index in mentions},
        {each.span: each.head for each, _ in mentions if each.head},
    )
    pronouns = [
        each for each in document.mentions if pronoun_class(document.words(each), document.language) in PERSONAL_CLASSES
    ]
    style = "litbank" if passage.corpus == "litbank" else passage.language or "en"
    whole = own = LabelledText.of(reading, style, chains, pronouns, heads)
    if not passage.language:
        short = _shortened(heads, mention_finder(FULL_CLASSES).find(document))
        own = LabelledText.of(
            reading,
            style,
            {short[each]: chains[each] for each in chains},
            pronouns,
            {short[each]: heads[each] for each in chains},
        )
    unknown = replace(whole, reading=reading._replace(hints=None), knows_forms=False)
    unknown = replace(
        unknown,
        style={"gum": EVERY_ENTITY, "dutch": EVERY_ENTITY, "litbank": "litbank in full"}.get(passage.corpus, style),
    )
    if not reading.encoding:
        unknown = replace(unknown, knows_forms=True)
    yield from (own, own, unknown, unknown if passage.corpus in _COMPLETE_CORPORA else own)


def _shortened(heads: dict[Span, Span], phrases: Sequence[Span]) -> dict[Span, Span]:
    """In English we mark a phrase only as far as its head: "the man" of "the man who rows"."""
    short, taken = {}, set(heads)
    for span, head in heads.items():
        ends = (each.end for each in phrases if span.start <= each.start <= head.start < each.end <= span.end)
        cut = Span(span.start, max(ends, default=span.end))
        short[span] = span if cut in taken else cut
        taken.add(cut)
    return short
