"""The mentions that are no pronouns: names, and noun phrases as far as their head."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ls_mbcoref.plumbing.network import Array
from ls_mbcoref.text import english
from ls_mbcoref.text.tagging.lexicon import TAG, TAGS, shipped_lexicon
from ls_mbcoref.text.tagging.patterns import NAME, YEAR, spell
from ls_mbcoref.text.tagging.words import TaggedWords

_MODIFIER = r"(?:[A-Za-z]-|[JNSPMc]|(?<=[Pl])l|(?<=[dotJM'-])G|(?<=[dot'])R(?=[JG])|(?<=[dot]J)[K,](?=J))"
_PHRASE = re.compile(rf"n|[dot]?{_MODIFIER}{{0,9}}[NSPMc](?!-)")
_NOUN_BEFORE_ANOTHER_PHRASE = re.compile(r"[NS](?=P[Pl-]*$|[JMc])")
_POSSESSIVE = re.compile("'+")
_BLANK_LINE = re.compile(r"\n\s*\n")
_DETERMINERS = "a an this these those another each every some any"
_ADVERBIAL_NOUNS = "today tomorrow yesterday tonight"
_IDIOMS = ("in fact", "in order", "of course", "for example", "for instance", "in addition", "a lot", "a bit")


class Phrase(NamedTuple):
    """Its numbers are positions in TaggedWords. "The band's first album" holds "The band", whose head is "band"."""

    first: int
    last: int
    head: int
    is_name: bool


def find_phrases(words: TaggedWords, letters: str | None = None) -> list[Phrase]:
    """They come in text order, the outer before the inner. No two have the same head, and none cross.

    A caller that has the text's `phrase_letters` may pass them, to save time.
    """
    letters, keys = letters or phrase_letters(words), words.keys
    by_head: dict[int, Phrase] = {}
    modifiers: list[int] = []
    for opening, first, last in _stretches(words, letters):
        is_name = False
        for name in NAME.finditer(letters, first, last + 1):
            start, end = name.start(), name.end() - 1
            is_name = end == last
            if start < end or keys[start] not in english.NATIONALITIES:
                by_head[end] = Phrase(start, end, end, True)
        if f"{keys[last - 1]} {keys[last]}" not in _IDIOMS:
            by_head[last] = Phrase(opening, last, last, is_name)
        for at in range(first, last):
            if YEAR.fullmatch(keys[at]) and at not in by_head:
                by_head[at] = Phrase(at, at, at, False)
            elif letters[at] in "NS" and "-" not in (letters[at - 1], letters[at + 1]):
                modifiers.append(at)
    # The "water" of "the water supply" is a mention if the text speaks of water elsewhere.
    heads = {keys[head] for head in by_head}
    by_head |= {at: Phrase(at, at, at, False) for at in modifiers if keys[at] in heads}
    may_head = (words.tagged("NSPM") | words.is_capitalised).tolist()
    return sorted((each for each in by_head.values() if may_head[each.head]), key=lambda each: (each.first, -each.last))


def _stretches(words: TaggedWords, letters: str) -> Iterator[tuple[int, int, int]]:
    """Yield each whole phrase's first word, its first word after any possessor, and its last word."""
    breaks = np.searchsorted(words.starts, [match.end() for match in _BLANK_LINE.finditer(words.text)]).tolist()
    for paragraph in pairwise([0, *breaks, len(words)]):
        possessed = possessor = -1
        for match in _PHRASE.finditer(letters, *paragraph):
            cuts = (noun.end() for noun in _NOUN_BEFORE_ANOTHER_PHRASE.finditer(letters, *match.span()))
            for first, stop in pairwise([match.start(), *cuts, match.end()]):
                opening = possessor if first == possessed and letters[first] not in "dotn" else first
                yield opening, first, stop - 1
            if mark := _POSSESSIVE.match(letters, match.end()):
                possessed, possessor = mark.end(), opening


def phrase_letters(words: TaggedWords) -> str:
    """Refine the letters of `spell`.

    Here d is a determiner, o a possessive pronoun, ' a part of 's, c the name of a day or a month, and n a noun that
    stands alone, such as "today".
    """
    letters = np.array(list(spell(words)))
    _lower_false_names(words, letters)
    glued = np.r_[False, words.starts[1:] == words.ends[:-1]]
    is_common = (letters != "P") & ~np.roll(letters == "-", 1) & ~np.roll(letters == "-", -1)
    letters[words.are(" ".join(english.PRONOUNS - {"other", "many", "few", "several"})) & is_common] = "O"
    letters[words.are("one") & words.tagged("M") & np.roll(words.tagged("JNS"), -1)] = "M"
    letters[(words.are(_DETERMINERS) | words.are("that no") & words.tagged("D")) & is_common] = "d"
    letters[words.are(" ".join(english.POSSESSIVES) + " thy") & is_common] = "o"
    letters[words.are(_ADVERBIAL_NOUNS) & is_common] = "n"
    letters[words.are(",") & (letters == ".")] = ","
    letters[words.are(" ".join(english.CALENDAR)) & words.is_capitalised & words.tagged("NSP")] = "c"
    letters[words.are(" ".join(english.INTERJECTIONS) + " mh")] = "."

    apostrophe = words.are("'") & glued & ((letters != "-") | np.roll(words.are("s t d m ll re ve"), -1))
    letters[apostrophe] = "."
    clitic = glued & np.roll(apostrophe, 1)
    letters[clitic] = "X"
    letters[np.roll(clitic & words.are("t"), -2)] = "X"  # "Don" is no name in "Don't".
    closes_plural = apostrophe & np.roll(letters == "S", 1) & ~np.roll(glued & (letters != "."), -1)
    s = clitic & words.are("s")
    letters[s | np.roll(s, -1) | closes_plural] = "'"
    letters[words.are("s") & words.is_capitalised & np.roll(letters == "l", 1)] = "P"  # As in "U.S."
    letters[~words.is_prose | words.in_label] = "."
    return "".join(letters.tolist())


def _lower_false_names(words: TaggedWords, letters: Array) -> None:
    """A capital shows nothing where speech begins, as in 'She cried, "Quick!"', nor in a STRESSED word.

    Such a word is a name if the text capitalises it elsewhere, or if it is seldom written in lower case.
    """
    opens_quotation = words.are("' \" `") & (words.ends == np.roll(words.starts, -1))
    opens_quotation &= (words.starts > np.roll(words.ends, 1)) | np.roll(words.are("- —"), 1)
    begins = words.opens | np.roll(opens_quotation | words.are(": — _") | words.in_label, 1)
    begins |= np.roll(words.are("-"), 1) & np.roll(words.are("-"), 2)
    capitalised = np.flatnonzero(letters == "P").tolist()
    stressed = {form.upper() for form in set(words.forms) if form.islower() and len(form) > 1} - {"US", "WHO"}
    doubtful = {at for at in capitalised if begins[at] or words.forms[at] in stressed}
    proper = {words.keys[at] for at in capitalised if at not in doubtful}
    places = [at for at in doubtful if words.keys[at] not in proper or words.keys[at] in english.FUNCTION_WORDS]
    vectors, _ = shipped_lexicon().describe([words.forms[at].title() for at in places], np.ones(len(places), bool))
    for at, tags in zip(places, vectors[:, TAG], strict=True):
        tag, key = TAGS[tags.argmax()], words.keys[at]
        begins_a_name = letters[at + 1] == "P" and at + 1 not in doubtful and (tag in "NS" or key in english.TITLES)
        if tags.any() and tag != "P" and not begins_a_name:
            letters[at] = "t" if key == "the" else tag
