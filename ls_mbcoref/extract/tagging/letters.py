"""A tagged text spelled with one letter a word, so that patterns can find its names and noun phrases.

A word's letter is its tag, or one of these:

    P  part of a name                          d  a determiner
    l  a link that is always part of a name    o  a possessive pronoun
    -  a hyphen or the like inside a word      t  "the"
    '  a part of 's                            f  "of"
    ,  a comma                                 c  the name of a day or a month
    n  a noun that stands alone, such as "today"
"""

import re

import numpy as np

from ls_mbcoref.extract.tagging.lexicon import GENDER, SURE_GENDER, TAGS
from ls_mbcoref.extract.tagging.words import TaggedWords
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.text import english

_NO_NAMES = english.CALENDAR | english.FUNCTION_WORDS
_NO_PRONOUNS_ALONE = {"each other", "other", "many", "few", "several"}
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[\w/]")
_DETERMINERS = "a an this these those another each every some any"
_ADVERBIAL_NOUNS = "today tomorrow yesterday tonight"
_FILLERS = " ".join(english.INTERJECTIONS) + " mh hunh unhunh uhuh blah gosh etc"


def spell(words: TaggedWords) -> str:
    """The words "the band Saosin" become "tNP". Each step reads the letters that the ones before it wrote."""
    letters = np.array(list(TAGS))[words.tags]
    for step in (_capitals, _joints, _false_names, _closed_classes, _apostrophes, _whole_names):
        step(words, letters)
    for address in _ADDRESS.finditer(words.text):
        letters[slice(*np.searchsorted(words.starts, address.span()))] = "."
    letters[~words.is_prose | words.in_label] = "."
    return "".join(letters.tolist())


def _capitals(words: TaggedWords, letters: Array) -> None:
    is_name = words.is_capitalised & words.is_prose & (words.tagged("P") | ~words.opens)
    letters[letters == "P"] = "N"
    for at in np.flatnonzero(is_name).tolist():
        if words.keys[at] not in _NO_NAMES or (is_name[at + 1] and words.keys[at] not in ("i", "the")):
            letters[at] = "P"
        elif letters[at] == "N":  # "Monday" is neither a name nor the noun of a phrase.
            letters[at] = "R"


def _joints(words: TaggedWords, letters: Array) -> None:
    is_inside, before_capital = words.is_glued & np.roll(words.is_glued, -1), np.roll(words.is_capitalised, -1)
    letters[is_inside & (words.are("-") | words.are("' .") & before_capital)] = "-"
    letters[words.are(".") & words.is_glued & before_capital & ~np.roll(words.opens, -1)] = "l"
    letters[words.are(" ".join(english.NAME_PARTICLES - {"do", "ten"}) + " &") & ~words.is_capitalised] = "l"
    letters[is_inside & words.are(", . :") & np.roll(words.tagged("M"), -1)] = "-"
    letters[words.are("s") & words.is_glued] = "T"
    is_age = words.are("year month week day") & np.roll(words.tagged("M"), 1)
    is_age &= np.roll(words.are("old"), -1) | np.roll(words.are("-"), -1) & np.roll(words.are("old"), -2)
    letters[is_age] = "-"  # "62 year old" is one modifier, as "62-year-old" is.
    letters[np.roll(is_age, 1) & words.are("-")] = "J"
    letters[words.are("of")], letters[words.are("the")] = "f", "t"


def _false_names(words: TaggedWords, letters: Array) -> None:
    """A capital shows nothing where speech begins, as in 'She cried, "Quick!"', nor in a STRESSED word.

    Such a word is a name if the text capitalises it elsewhere, or if it is seldom written in lower case.
    """
    opens_quotation = words.are("' \" `") & np.roll(words.is_glued, -1)
    opens_quotation &= ~words.is_glued | np.roll(words.are("- —"), 1)
    begins = words.opens | np.roll(opens_quotation | words.are(": — _") | words.in_label, 1)
    begins |= np.roll(words.are("-"), 1) & np.roll(words.are("-"), 2)
    capitalised = np.flatnonzero(letters == "P").tolist()
    stressed = {form.upper() for form in set(words.forms) if form.islower() and len(form) > 1} - {"US", "WHO"}
    doubtful = {at for at in capitalised if begins[at] or words.forms[at] in stressed}
    proper = {words.keys[at] for at in capitalised if at not in doubtful}
    places = [at for at in doubtful if words.keys[at] not in proper or words.keys[at] in english.FUNCTION_WORDS]
    for at, usual in words.usual_tags(places).items():
        key, tag = words.keys[at], usual or ("N" if words.forms[at].upper() in stressed else "")
        may_begin_one = (tag in "NS" and key not in english.FUNCTION_WORDS) or key in english.TITLES
        begins_a_name = may_begin_one and letters[at + 1] == "P" and at + 1 not in doubtful
        if tag not in ("P", "") and not begins_a_name:
            letters[at] = "t" if key == "the" else tag


def _closed_classes(words: TaggedWords, letters: Array) -> None:
    is_common = (letters != "P") & ~np.roll(letters == "-", 1) & ~np.roll(letters == "-", -1)
    letters[words.are(" ".join(english.PRONOUNS - _NO_PRONOUNS_ALONE)) & is_common] = "O"
    letters[words.are("one") & words.tagged("M") & np.roll(words.tagged("JNS"), -1)] = "M"
    letters[(words.are(_DETERMINERS) | words.are("that no") & words.tagged("D")) & is_common] = "d"
    letters[words.are(" ".join(english.POSSESSIVES) + " thy") & is_common] = "o"
    letters[words.are(_ADVERBIAL_NOUNS) & is_common] = "n"
    letters[words.are(",") & (letters == ".")] = ","
    letters[words.are(" ".join(english.CALENDAR)) & words.is_capitalised & words.tagged("NSP")] = "c"
    letters[words.are(_FILLERS)] = "."
    letters[words.are("that") & np.roll(letters == "S", -1)] = "C"  # As in "we know that birds fly".


def _apostrophes(words: TaggedWords, letters: Array) -> None:
    glued = words.is_glued
    apostrophe = words.are("'") & glued & ((letters != "-") | np.roll(words.are("s t d m ll re ve"), -1))
    letters[apostrophe] = "."
    clitic = glued & np.roll(apostrophe, 1)
    letters[clitic] = "X"
    letters[np.roll(clitic & words.are("t"), -2)] = "X"  # "Don" is no name in "Don't".
    closes_plural = apostrophe & np.roll(letters == "S", 1) & ~np.roll(glued & (letters != "."), -1)
    s = clitic & words.are("s")
    letters[s | np.roll(s, -1) | closes_plural] = "'"


def _whole_names(words: TaggedWords, letters: Array) -> None:
    """The "A" of "Jane A. Smith" is no article, "Jo March" and "May Welland" hold no date, and "New York" keeps its
    "New" at the start of a sentence. "Ida rows" is no kind of rows.
    """
    letters[words.are("s") & words.is_capitalised & np.roll(letters == "l", 1)] = "P"  # As in "U.S."
    follows_an_initial = np.roll(letters == "l", 2) & np.roll(words.ends - words.starts == 1, 1)
    precedes_a_noun = np.roll(np.isin(letters, list("JNS")) & ~words.is_capitalised, -1)
    letters[words.are(".") & words.is_glued & follows_an_initial & precedes_a_noun] = "J"  # As in "U.S. team"
    is_name = (letters == "P") & ~words.in_label
    is_a_person = is_name & (words.vectors[:, GENDER].max(1) > SURE_GENDER)
    is_dated = np.roll(words.tagged("M"), -1) | np.roll(words.are("in of on by since until last next early late"), 1)
    is_after_a_title = np.roll(words.are("miss aunt lady"), 1) | np.roll(words.are("mr mrs ms dr"), 2)
    is_beside_a_name = np.roll(is_a_person, 1) | is_after_a_title | np.roll(is_name, -1) & (letters != "X")
    is_month = words.are("march april may june august") & ~is_dated & is_beside_a_name
    is_initial = words.are("a i") & np.roll(is_name, 1) & np.roll(letters == "l", -1)
    begins_a_place = words.are(" ".join(english.NOT_IN_PERSONAL_NAMES)) & np.roll(is_name & ~is_a_person, -1)
    letters[(is_month | is_initial | begins_a_place) & words.is_capitalised & (letters != ".")] = "P"
    opens_unknown = is_name & words.opens & words.is_unknown
    is_subject = (is_a_person | opens_unknown) & ~np.isin(np.roll(letters, 1), list("dotJP"))
    letters[(letters == "S") & np.roll(is_subject, 1) & ~np.roll(np.isin(letters, list("VX")), -1)] = "V"
