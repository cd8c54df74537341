"""Comparing two answers to one mention, by the words of their antecedents."""

import re
import string
from collections import Counter
from functools import lru_cache

from ls_mbcoref.model.document import Answer, Document

AnswerKey = frozenset[str]
"""An answer's normalised antecedents. No reference is the empty set."""

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


@lru_cache(maxsize=1 << 14)
def normalise(name: str) -> str:
    """Normalise as SQuAD 1.1 and the paper do, but only lower-case a name that would vanish ("The The", "!!!")."""
    lowered = name.lower()
    return " ".join(_ARTICLES.sub(" ", lowered.translate(_PUNCTUATION)).split() or lowered.split())


def answer_key(document: Document, answer: Answer) -> AnswerKey:
    """A value that is equal for two answers that name the same antecedents, in whatever order."""
    return frozenset(normalise(document.name_of(antecedent)) for antecedent in answer.antecedents)


def first_antecedent(document: Document, answer: Answer) -> str | None:
    """The first antecedent's normalised words, or None for No reference."""
    return normalise(document.name_of(answer.antecedents[0])) if answer.antecedents else None


def exact_match(document: Document, one: Answer, other: Answer) -> bool:
    """Whether the first antecedents are the same. No reference counts as an answer."""
    return first_antecedent(document, one) == first_antecedent(document, other)


def f1(document: Document, one: Answer, other: Answer) -> float:
    """Token F1 of the first antecedents. No reference matches only itself."""
    return token_f1(first_antecedent(document, one), first_antecedent(document, other))


def token_f1(one: str | None, other: str | None) -> float:
    """The F1 of the words of two results of `first_antecedent`."""
    if one == other:
        return 1.0
    if not one or not other:
        return 0.0
    ours, theirs = one.split(), other.split()
    return 2 * (Counter(ours) & Counter(theirs)).total() / (len(ours) + len(theirs))


def spelled_out(document: Document, answer: Answer) -> str:
    """The answer as a person would read it."""
    return " + ".join(dict.fromkeys(map(document.name_of, answer.antecedents))) or "No reference"
