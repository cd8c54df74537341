"""The places where an English text names something, as the tagger finds them. Importing this loads NumPy."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ls_mbcoref.extract.entities.honorifics import is_title
from ls_mbcoref.extract.entities.proposals import NamingPlace
from ls_mbcoref.extract.tagging.letters import spell
from ls_mbcoref.extract.tagging.lexicon import GENDER, GENDERS, SURE_GENDER
from ls_mbcoref.extract.tagging.phrases import NAME, Phrase, find_phrases, is_person, is_role
from ls_mbcoref.extract.tagging.referents import expected_pronouns
from ls_mbcoref.extract.tagging.words import tagged_words
from ls_mbcoref.model.document import Document
from ls_mbcoref.text import english

_FURTHER_NAME = re.compile(rf"ft?{NAME.pattern}(?![PNS'-])")
_NUMERAL = re.compile(r"[ivx]+|[qa]\d+|.")
_LABELS = frozenset({"chapter", "volume", "book", "part", "figure", "table", "section", "prologue", "epilogue"})
_NO_NAMES = english.FUNCTION_WORDS | english.NATIONALITIES | english.NUMBERS | english.NAME_SUFFIXES | _LABELS
_NO_NAMES |= english.MARITAL_TITLES | english.INTERJECTIONS | {"sir", "dear", "esq"}
_NO_NOUNS = _NO_NAMES | {"self"}
_SELDOM_NAMES = english.NAME_PARTICLES | english.ABBREVIATIONS | {f"{day}s" for day in english.CALENDAR}
_SELDOM_NAMES |= {"ad", "bc", "bce", "ce", "hon", "phd"}
_ADJECTIVE_OF_A_NAME = re.compile(r".*(?:ian|ean|ese|ic|ish)")
_NO_NOUN_IF_UNKNOWN = re.compile(r".*(?:able|ous|est|ful|less|ing)|(?:where|there|here).*")
_BEFORE_NAMES = english.FUNCTION_WORDS - {"us", "who", "will", "may"} | {"dear", "dearest", "poor", "o"}
_BEFORE_NAMES |= set(map(str, range(1, 20)))  # They number sections and lists.
_QUANTIFIERS = frozenset({"own", "such", "much", "many", "few", "several", "more", "most", "same", "certain"})
_QUANTIFIERS |= english.NUMBERS | {"just", "least", "only", "mere"}
_SMALL_IN_TITLES = english.ARTICLES | english.PREPOSITIONS | {"and", "or", "but", "nor", "s", "t"}
_LONGEST_TITLE = 12
_LONGEST_SHORT_LINE = 45
_LONGEST_HEADING = 150
_RELATIVE_PRONOUNS = {"who": 1.0, "whom": 1.0, "whose": 1.0, "which": 0.6, "where": 0.4, "that": 0.3}
"""So often does each of these words, when it follows a phrase, stand for that phrase."""


def english_places(document: Document) -> list[NamingPlace]:
    """Find names, titles in quotation marks, and noun phrases without their determiners."""
    return list(_PlaceFinder(document).places())


class _PlaceFinder:
    def __init__(self, document: Document) -> None:
        self._words = words = tagged_words(document)
        self._letters = spell(words)
        self._phrases = find_phrases(words, self._letters)
        expected = expected_pronouns(words, self._letters, self._phrases).tolist()
        self._expected = {phrase.head: count for phrase, count in zip(self._phrases, expected, strict=True)}
        self._usual_tags = words.usual_tags([name.start() for name in re.finditer("P", self._letters)])
        self._names = {words.spelled(each.start(), each.end() - 1) for each in NAME.finditer(self._letters)}

    def places(self) -> Iterator[NamingPlace]:
        names = {name.end() - 1: name.start() for name in NAME.finditer(self._letters)}
        taken: set[int] = set()
        for first, last in self._quoted_titles():
            taken.update(range(first, last + 1))
            yield NamingPlace(self._words.span(first, last), True, self._pronouns(first, last), is_personal=False)
        for phrase in self._phrases:
            if phrase.head in taken:
                continue
            if not phrase.is_name:
                yield from self._noun(phrase)
                continue
            for piece in self._pieces(max(names.get(phrase.head, 0), phrase.first), phrase.head):
                first, last = self._whole_name(*piece)
                taken.update(range(first, last + 1))
                if self._is_name(first, last):
                    yield self._name(first, last)

    def _pieces(self, first: int, last: int) -> list[tuple[int, int]]:
        """Capitals run on from a heading into its text, and from one name into the next: "in Leeds Mrs. Hale sang"."""
        forms, keys = self._words.forms, self._words.keys
        cuts = [
            at
            for at in range(first + 1, last + 1)
            if self._follows_a_heading(at)
            or (keys[at] in ("mr", "mrs", "ms", "miss") and at < last and self._letters[at - 1] == "P")
            or (at == first + 1 < last and self._is_before_a_person(first, last))
            or (self._is_shouted(first, at - 1) and forms[at].istitle())
            or (self._is_shouted(at, last) and forms[at - 1].istitle())
        ]
        return [(start, stop - 1) for start, stop in pairwise([first, *cuts, last + 1])]

    def _is_before_a_person(self, at: int, last: int) -> bool:
        """So is "Freetown" in "At Freetown Tom Hale fell ill", if the text has "Tom Hale" by itself too."""
        key = self._words.keys[at]
        if self._gender(at) or is_title(key) or key in english.NOT_IN_PERSONAL_NAMES or not self._gender(at + 1):
            return False
        return self._words.spelled(at + 1, last) in self._names

    def _follows_a_heading(self, at: int) -> bool:
        """A short line without a verb is a heading or an item of a list. Others may have been wrapped."""
        words = self._words
        end = words.text.find("\n", words.ends[at - 1], words.starts[at])
        if end < 0:
            return False
        start = words.text.rfind("\n", max(end - _LONGEST_SHORT_LINE, 0), end) + 1
        is_short = end - start < _LONGEST_SHORT_LINE
        return is_short and set("VXGB").isdisjoint(self._letters[words.starts.searchsorted(start) : at])

    def _quoted_titles(self) -> Iterator[tuple[int, int]]:
        """Tell the song "Yellow Submarine" from speech: it stands in a sentence, as a noun phrase would."""
        words = self._words
        for opening, closing in words.quotations:
            first, last = opening + 1, closing - 2 if words.keys[closing - 1] in ",." else closing - 1
            is_in_a_sentence = self._letters[opening - 1] != "." or words.keys[opening - 1] == "("
            is_cry = words.keys[opening - 1] == "," and words.keys[closing - 1] in ".!?"
            if 0 < last - first < _LONGEST_TITLE and is_in_a_sentence and not is_cry:
                lower = (words.keys[at] for at in range(first, last) if words.forms[at].islower())
                is_in_title_case = words.is_capitalised[[first, last]].all() and _SMALL_IN_TITLES.issuperset(lower)
                if is_in_title_case and not self._is_shouted(first, last):
                    yield first, last

    def _whole_name(self, first: int, last: int) -> tuple[int, int]:
        """Of "Dear Ida" and "American Bruce Lee" take the name. "Bank of England" is one, "Jo Doe of the Times" two."""
        words, keys = self._words, self._words.keys
        while first < last and self._letters[first + 1] == "P" and keys[first] in _BEFORE_NAMES:
            first += 1
        is_described = not is_title(keys[first]) and is_role(words, first) and not self._is_given_name(first)
        if last - first > 1 and (is_described or keys[first] in english.NATIONALITIES):
            first += self._is_given_name(first + 1)
        first = next((at for at in range(first + 1, last) if self._begins_a_person(at, first, last)), first)
        takes_of = not english.NOT_IN_PERSONAL_NAMES.isdisjoint(keys[first : last + 1]) or keys[last] in english.TITLES
        further = _FURTHER_NAME.match(self._letters, last + 1)
        if further and (takes_of or first == last or not is_person(words, last)):
            last = self._pieces(last, further.end() - 1)[0][1]
            while self._letters[last] in "ft":
                last -= 1
        ends_in_initials = keys[last - 1] == keys[last + 1] == "." and len(keys[last]) == 1 and first < last
        return first, last + ends_in_initials

    def _begins_a_person(self, at: int, first: int, last: int) -> bool:
        """It does at "Minister" in "Health Minister Ida Roth", and at "Ida" in "Yale University Ida Roth"."""
        keys = self._words.keys
        if keys[at] in english.TITLES:
            is_office = not all(is_title(key) or key == "." for key in keys[first:at])
            return is_office and self._is_given_name(at + 1) and keys[at + 1] not in english.NAME_SUFFIXES
        follows_a_body = at > first + 1 and keys[at - 1] in english.NOT_IN_PERSONAL_NAMES
        return follows_a_body and all(map(self._is_given_name, range(at, last + 1)))

    def _is_name(self, first: int, last: int) -> bool:
        keys = self._words.keys[first : last + 1]
        if self._words.spelled(first, last) in ("US", "WHO", "U.S.", "U.K.", "U.N."):
            return True
        is_heading = (keys[0] in _LABELS and first < last) or self._is_shouted(first, last)
        return any(key not in _NO_NAMES and not _NUMERAL.fullmatch(key) for key in keys) and not is_heading

    def _is_shouted(self, first: int, last: int) -> bool:
        """Several words in capitals are a heading or a cry, unless they are short enough for acronyms."""
        forms = self._words.forms[first : last + 1]
        return first < last and "".join(forms).isupper() and max(map(len, forms)) > 3

    def _name(self, first: int, last: int) -> NamingPlace:
        words = self._words
        given = next((at for at in range(first, last) if not is_title(words.keys[at]) and words.keys[at] != "."), last)
        is_someone = given > first or self._is_given_name(given)
        gender = self._gender(given) if is_someone else None
        if first == last and not gender and self._looks_like_no_name(first):
            return NamingPlace(words.span(first, last), True, 0, is_sure=False, is_personal=is_someone)
        if words.is_capitalised[first + 1 : last + 1].any():
            is_sure = bool(gender) or not self._is_in_title_case(first, last)
        else:
            is_sure = self._usual_tags.get(first) in ("P", "") and first == last  # Not "Yo-ho-ho".
        return NamingPlace(words.span(first, last), True, self._pronouns(first, last), is_sure, is_someone, gender)

    def _gender(self, at: int) -> str | None:
        genders = self._words.vectors[at, GENDER]
        return GENDERS[genders.argmax()] if genders.max() > SURE_GENDER else None

    def _is_in_title_case(self, first: int, last: int) -> bool:
        """Capitals show no name in a line such as "Why Rivers Change Course"."""
        text, (start, end) = self._words.text, self._words.span(first, last)
        before = text[max(start - _LONGEST_HEADING, 0) : start].rpartition("\n")[2]
        line = f"{before}{text[start:end]}" + text[end : end + _LONGEST_HEADING].partition("\n")[0].rstrip()
        if len(line) > _LONGEST_HEADING or line[-1] in ".!?" or "," in line or len(words := line.split()) < 4:
            return False
        return all(word in _SMALL_IN_TITLES for word in words if word.islower())

    def _looks_like_no_name(self, at: int) -> bool:
        """So do a cry, "Estonian" before "team", and an unknown word that opens a sentence but is no subject."""
        words, following = self._words, self._letters[at + 1]
        if words.keys[at] in _SELDOM_NAMES or (_ADJECTIVE_OF_A_NAME.fullmatch(words.keys[at]) and following in "JNS"):
            return True
        begins = words.opens[at] or self._letters[at - 1] == "."
        is_subject = following in "VXGBRK'" or words.keys[at + 1 : at + 3] == [",", "who"]
        is_doubtful = self._usual_tags.get(at) != "P" and (not is_subject or words.keys[at].endswith(("ed", "ing")))
        return bool(begins and (words.keys[at + 1] == "!" or is_doubtful))

    def _is_given_name(self, at: int) -> bool:
        return is_person(self._words, at) and self._usual_tags.get(at) in ("P", "") and len(self._words.keys[at]) > 1

    def _noun(self, phrase: Phrase) -> Iterator[NamingPlace]:
        """Of "Ida's two old boats", take "old boats". Of "the biologist Ida Roth", the name is enough."""
        letters, keys, last = self._letters, self._words.keys, phrase.head
        first = max(phrase.first, letters.rfind("'", phrase.first, last) + 1)
        first = max((at + 1 for at in range(first, last) if self._ends_what_comes_before(at)), default=first)
        while first < last and letters[first] in "dotMRK," and letters[first + 1] != "-":
            first += 1
        is_vague = keys[last] in english.VAGUE_NOUNS and (first == last or letters[last - 1] not in "NP")
        is_a_role = self._is_given_name(last + 1) and not self._follows_a_heading(last + 1)
        if self._is_noun(phrase) and not (is_vague or is_a_role or self._is_shouted(first, last)):
            yield NamingPlace(self._words.span(first, last), False, self._pronouns(last, last))

    def _ends_what_comes_before(self, at: int) -> bool:
        """Neither a count nor a heading is part of the noun phrase after it."""
        key, letters = self._words.keys[at], self._letters
        is_count = key in _QUANTIFIERS or (key.isdecimal() and "P" not in letters[at - 2 : at])  # Not "Apollo 11".
        return (is_count and letters[at + 1] != "-") or self._follows_a_heading(at + 1)

    def _is_noun(self, phrase: Phrase) -> bool:
        """The tagger takes any word that it does not know for a noun, so such a word must look like one."""
        key, letters = self._words.keys[phrase.head], self._letters
        if letters[phrase.head] not in "NS" or len(key) < 2 or key in _NO_NOUNS:
            return False
        if not self._words.is_unknown[phrase.head]:
            return True
        is_introduced = phrase.first < phrase.head or letters[phrase.head - 1] in "If" or key.endswith("s")
        return is_introduced and not _NO_NOUN_IF_UNKNOWN.fullmatch(key)

    def _pronouns(self, first: int, last: int) -> float:
        keys = self._words.keys
        following = next((key for key in keys[last + 1 : last + 4] if key not in (",", "'", '"', ")")), "")
        return _RELATIVE_PRONOUNS.get(following, 0) + sum(self._expected.get(at, 0) for at in range(first, last + 1))
