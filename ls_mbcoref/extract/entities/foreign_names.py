"""Names in a language other than English, found by capitals alone. German's nouns are found in the same way."""

from collections.abc import Sequence
from itertools import pairwise

from ls_mbcoref.extract.entities.proposals import NamingPlace
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.text.english import NAME_PARTICLES
from ls_mbcoref.text.languages import Language, language
from ls_mbcoref.text.tokens import Token, tokenise

_LONGEST_NAME = 8
_OPENING_MARKS = frozenset("\"'«»„“‘¿¡:—-")
_ADVERB_ENDINGS = ("mente", "ement", "weise")
_PRONOUNS = 0.2
"""With no model for these languages, every place can expect so many pronouns."""


def foreign_places(document: Document) -> list[NamingPlace]:
    tokens = tokenise(text := without_labels(document))
    runs = _Runs(text, tokens, language(document.language or ""))
    places = []
    first = 0
    while first < len(tokens):
        last = first
        if runs.may_begin(first):
            while last - first < _LONGEST_NAME and (following := runs.next_part(last)):
                last = following
            if last > first or runs.stands_alone(first):
                is_noun = last == first and runs.follows_determiner(first)
                places.append(NamingPlace(Span(tokens[first].start, tokens[last].end), not is_noun, _PRONOUNS))
        first = last + 1
    return places


def without_labels(document: Document) -> str:
    """Each speaker's label becomes the end of a sentence, at the same length, so that no name runs into it."""
    pieces, end = [], 0
    for label in document.speaker_labels:
        pieces += [document.text[end : label.start], "!".ljust(label.end - label.start)]
        end = label.end
    return "".join(pieces) + document.text[end:]


class _Runs:
    def __init__(self, text: str, tokens: Sequence[Token], language: Language) -> None:
        self._text, self._tokens, self._language = text, tokens, language
        self._common = {token.key for token in tokens if token.text.islower()}
        capitalised = (i for i, token in enumerate(tokens) if token.is_capitalised and not self._is_in_heading(i))
        self._proper = {tokens[i].key for i in capitalised if not self._has_capital_anyway(i)}
        self._unaccompanied = {
            token.key for before, token in pairwise(tokens) if token.is_capitalised and not before.is_capitalised
        }

    def may_begin(self, index: int) -> bool:
        key = self._tokens[index].key
        if not self._is_content(index):
            return False
        if self._is_in_heading(index):
            return key in self._proper
        # The "Quitté" of "Quitté Nantes" has its capital only because it begins the sentence.
        is_before_a_name = index + 1 < len(self._tokens) and self._tokens[index + 1].is_capitalised
        if key not in self._proper and is_before_a_name and self._tokens[index + 1].key in self._unaccompanied:
            return False
        is_ordinary = key in self._common or key.endswith(_ADVERB_ENDINGS)
        return key in self._proper or not (self._has_capital_anyway(index) and is_ordinary)

    def next_part(self, last: int) -> int | None:
        """Return the token with which the name goes on: "Gogh" after "Vincent" in "Vincent van Gogh"."""
        if self._is_in_heading(last):
            return None
        for index in range(last + 1, min(last + 4, len(self._tokens))):
            if self._tokens[index].is_capitalised:
                between = self._text[self._tokens[last].end : self._tokens[index].start]
                has_particles = between.strip() and NAME_PARTICLES.issuperset(between.split())
                # "von", "de" and "y" more often part two names than join one.
                joins = between in (" ", "\xa0", "-") or (has_particles and between.split()[0] in ("van", "da", "ten"))
                return index if joins and self._is_content(index) else None
        return None

    def stands_alone(self, index: int) -> bool:
        """Alone at the start of a sentence, a word is a name only if something like a verb follows it."""
        if self._tokens[index].key in self._proper:
            return True
        following, language = self._word(index + 1), self._language
        is_verb = following in language.auxiliaries or following not in language.function_words
        return following.isalpha() and (is_verb or following in language.pronouns.get("reflexive", ()))

    def follows_determiner(self, index: int) -> bool:
        """An adjective may stand between them."""
        before, openers = self._word(index - 1), self._language.noun_openers
        is_adjective = before.endswith(("e", "en", "er", "es")) and not self._tokens[index - 1].is_capitalised
        return before in openers or (is_adjective and self._word(index - 2) in openers)

    def _is_content(self, index: int) -> bool:
        word = self._word(index)
        is_numeral = not word.strip("ivx")
        is_short = len(word) < 2 or is_numeral
        return self._tokens[index].is_capitalised and not is_short and word not in self._language.function_words

    def _is_in_heading(self, index: int) -> bool:
        """Where several words are all in capitals, those tell nothing."""
        near = [token.text for token in self._tokens[max(index - 1, 0) : index + 2] if len(token.text) > 1]
        return (
            self._tokens[index].text.isupper() and sum(word.isupper() and bool(word.strip("IVX")) for word in near) > 1
        )

    def _word(self, index: int) -> str:
        return self._tokens[index].text.lower() if 0 <= index < len(self._tokens) else ""

    def _has_capital_anyway(self, index: int) -> bool:
        return self._tokens[index].opens_sentence or self._word(index - 1) in _OPENING_MARKS
