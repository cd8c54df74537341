"""Chains and pronouns from plain text, in passages of works that the models never saw.

python -m benchmarks.languages [MODEL...]
python -m benchmarks.languages --curve FOLDER

The curve is for a linker that was built with
python -m training DATA neural-linker --without dutch --without talk --into FOLDER
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, zip_longest
from pathlib import Path
from statistics import fmean

from tabulate import tabulate

import ls_mbcoref
from benchmarks.pronouns import CONFIDENT
from benchmarks.scoring import ignore
from ls_mbcoref import AddedEntity, Annotation, Answer, ChainedDocument, Document, Entity, ListedEntity, Span
from ls_mbcoref.extract.entities.occurrences import occurrences
from ls_mbcoref.measures.corpus import grouped
from ls_mbcoref.plumbing.weights import load_weights
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.adaptation import adapt
from ls_mbcoref.suggest.linking.linker import Linker
from ls_mbcoref.text.tokens import tokenise
from tests.support import public_data
from training.corpora import Corpora
from training.passages import Passage, passages

CURVE = (2000, 5000, 20_000)
NO_LISTS = "xx"
"""Under this code a text gets none of our word lists."""


def plain(found: Sequence[Passage], language: str | None, task: str, model: str | None) -> list[Document]:
    """Read the passages from text files, and with a model answer them."""
    with tempfile.TemporaryDirectory() as folder:
        for number, each in enumerate(found):
            Path(folder, f"{number:04}.txt").write_text(each.text, encoding="utf-8")
        keywords = {"language": language or "en", "on_problem": ignore}
        if model:
            return list(ls_mbcoref.suggest_answers(folder, model=model, task=task, **keywords))
        return ls_mbcoref.read(folder, condition=task, **keywords)


def chain_f1(found: Sequence[Passage], suggested: Sequence[Document]) -> float:
    keys = [
        ChainedDocument(
            document.id, each.text, tuple(Span(*token[:2]) for token in tokenise(each.text)), chains=each.chains
        )
        for each, document in zip(found, suggested, strict=True)
    ]
    return ls_mbcoref.score(keys, suggested, singletons="drop", on_problem=ignore).average.f1


def chain_of(passage: Passage, document: Document) -> dict[Span, int]:
    shift = -passage.text.index(document.text[:50])
    return {each.span.shifted(shift): number for number, chain in enumerate(passage.chains) for each in chain.mentions}


def links(passage: Passage, document: Document) -> Iterator[tuple[float, bool]]:
    """Yield the confidence of each link between two of the corpus's mentions, and whether it is right."""
    chains = chain_of(passage, document)
    for each in document.annotations[0].answers:
        if each.mention in chains and each.follows in chains:
            yield each.confidence, chains[each.mention] == chains[each.follows]


def pronouns(passage: Passage, document: Document) -> Iterator[tuple[float, bool]]:
    """An entity is right if it is named in the pronoun's chain. A narrator or a speaker is whom they mostly are."""
    chains, answers = chain_of(passage, document), document.annotations[0].answers
    answers = [each for each in answers if each.mention in chains]
    uses = defaultdict(Counter)
    for each in answers:
        uses[each.antecedents[:1]][chains[each.mention]] += 1
    added = [key[0] for key in uses if key and isinstance(key[0], AddedEntity)]
    listed = replace(document, entities=(*document.entities, *(Entity(each.name) for each in added)))
    entities = [*map(ListedEntity, range(len(document.entities))), *added]
    right = {(): set()}
    for entity, described, places in zip(entities, listed.entities, occurrences(listed), strict=True):
        holders = ([span for span in chains if span.start < at.end and at.start < span.end] for at in places)
        nearest = (min(each, key=partial(distance, at)) for at, each in zip(places, holders, strict=True) if each)
        right[entity,] = set(map(chains.get, nearest))
        if described.type in ("narrator", "speaker"):
            right[entity,] |= {chain for chain, _ in uses[entity,].most_common(1)}
    yield from ((each.confidence, chains[each.mention] in right[each.antecedents[:1]]) for each in answers)


def distance(one: Span, other: Span) -> int:
    return abs(one.start - other.start) + abs(one.end - other.end)


def shares(trials: Iterable[tuple[float, bool]]) -> str:
    trials = list(trials)
    confident = [is_right for confidence, is_right in trials if confidence >= CONFIDENT] or [False]
    return f"{fmean(each for _, each in trials):.3f}; {fmean(confident):.3f} of {len(confident) / len(trials):.2f}"


def table(corpora: Corpora, models: Sequence[str]) -> None:
    held_out = [each for each in passages(corpora, 0, held_out=True) if each.corpus != "litbank"]
    rows = []
    for model in models:
        for name, found in grouped(held_out, lambda each: each.corpus if each.language else each.genre).items():
            language = found[0].language
            full = plain(found, language, "full", model)
            row = [
                model,
                name,
                len(found),
                chain_f1(found, full),
                shares(e for p in zip(found, full, strict=True) for e in links(*p)),
            ]
            if language:
                grounded = zip(found, plain(found, language, "grounded", model), strict=True)
                row.append(shares(each for pair in grounded for each in pronouns(*pair)))
            rows.append(row)
    right = "right; among the confident, of a share"
    print(
        tabulate(rows, ["Model", "Texts", "Passages", "Chains", f"Links {right}", f"Pronouns {right}"], "github", ".3f")
    )


def curve(corpora: Corpora, folder: Path) -> None:
    base = replace(
        load_suggester("neural"), trained_linker=Linker.from_arrays(*load_weights(folder / "neural-linker.npz"))
    )
    held_out, others = (list(passages(corpora, 0, held_out=each)) for each in (True, False))
    for name, language in (("dutch", NO_LISTS), ("talk", None)):
        tests, pool = ([each for each in found if name in (each.corpus, each.genre)] for found in (held_out, others))
        pool = [each for row in zip_longest(*grouped(pool, lambda each: each.work).values()) for each in row if each]
        work = list(map(annotated, pool, plain(pool, language, "full", None)))
        unanswered, sizes = (
            plain(tests, language, "full", None),
            list(accumulate(len(each.text.split()) for each in pool)),
        )
        for words in (0, *CURVE):
            count = min(range(len(pool)), key=lambda at: abs(sizes[at] - words)) + 1 if words else 0
            began = time.perf_counter()
            trained = adapt(work[:count], base) if count else None
            seconds, model = time.perf_counter() - began, trained.model if trained else base
            suggested = [replace(each, annotations=(model.suggest(each, "full"),)) for each in unanswered]
            sure = shares(each for pair in zip(tests, suggested, strict=True) for each in links(*pair))
            print(
                f"{name}, {[0, *sizes][count]:,} words, {seconds:.0f} s: {chain_f1(tests, suggested):.3f}; links {sure}"
            )
            print("   ", trained and trained.held_out, flush=True)


def annotated(passage: Passage, document: Document) -> Document:
    answers = (Answer(span, (AddedEntity(str(chain)),)) for span, chain in sorted(chain_of(passage, document).items()))
    return replace(document, title=passage.work, annotations=(Annotation("corpus", tuple(answers), "full"),))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["light"])
    parser.add_argument("--curve", type=Path, metavar="FOLDER")
    arguments, corpora = parser.parse_args(), Corpora(public_data("french").parent)
    if arguments.curve:
        curve(corpora, arguments.curve)
    else:
        table(corpora, arguments.models)


if __name__ == "__main__":
    main()
