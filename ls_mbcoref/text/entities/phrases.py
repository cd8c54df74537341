"""English noun phrases, found from the function words around them, with no tagger."""

from ls_mbcoref.model.document import Span
from ls_mbcoref.text import english
from ls_mbcoref.text.tokens import Token, is_verb

_LONGEST_PHRASE = 5
_OBJECT_STARTS = english.ARTICLES | english.POSSESSIVES | {"him", "them", "it", "me", "us"}
_BEFORE_VERBS = english.AUXILIARIES | english.RELATIVE_PRONOUNS | {"to", "he", "she", "it", "they", "we", "i", "you"}
_BEFORE_VERBS |= {"also", "not", "t", "then", "never", "still", "often"}
_NOUNS_IN_LY = frozenset(("family", "assembly", "ally", "supply", "rally", "monopoly", "butterfly", "reply"))
_NOUNS_IN_ING = frozenset(("building", "painting", "meeting", "wedding", "string", "spring", "sibling", "recording"))


def find_phrases(tokens: list[Token]) -> list[Span]:
    """Find phrases that end in a common noun, without their determiners, in text order."""
    spans, first = [], 0
    while first < len(tokens):
        before = tokens[first - 1].key if first else ""
        if before == "s" and first > 1 and tokens[first - 2].key == "'" and _can_own(tokens[max(first - 3, 0)].key):
            before = "its"  # The 's of "Ida's boat" determines a noun as a possessive does.
        determined = before in english.DETERMINERS or before in english.NUMBERS
        if not _is_content(tokens[first], may_be_participle=before in english.ARTICLES):
            first += 1
            continue
        last = end = _run_end(tokens, first)
        is_negated = [token.key for token in tokens[last + 1 : last + 3]] == ["'", "t"]
        if is_negated and last == first:
            first += 1
            continue
        if is_negated or (last > first and _acts_as_verb(tokens, last, before)):
            last -= 1
        if last - first < _LONGEST_PHRASE and _is_noun(tokens[last]):
            following = tokens[last + 1].key if last + 1 < len(tokens) else ""
            is_bare_phrase = _is_plural(tokens[last].key) or last > first or following in ("who", "which")
            is_clause = (
                not determined and tokens[first].is_capitalised and last == first + 1 and tokens[last].key[-1] == "s"
            )
            if determined or (is_bare_phrase and before not in _BEFORE_VERBS and not is_clause):
                spans.append(Span(tokens[first].start, tokens[last].end))
        first = end + 1
    return spans


def _can_own(key: str) -> bool:
    """In "it's time" and "let's go", the 's is no possessive."""
    return key not in ("let", "it", "he", "she", "that", "there", "here", "what", "who", "where", "how")


def _is_content(token: Token, *, may_be_participle: bool = False) -> bool:
    key = token.key
    if len(key) < 2 or not key.isalpha() or key in english.FUNCTION_WORDS or key in english.NUMBERS:
        return False
    if not token.text.islower() or may_be_participle or key in _NOUNS_IN_LY or key in _NOUNS_IN_ING:
        return True
    return not (is_verb(key) or key in ("ll", "re", "ve") or (len(key) > 4 and key.endswith(("ly", "ing"))))


def _run_end(tokens: list[Token], first: int) -> int:
    last = first
    while last + 1 < len(tokens):
        token = tokens[last + 1]
        if token.key == "-" and last + 2 < len(tokens) and tokens[last + 2].start - tokens[last].end == 1:
            last += 2
            continue
        is_complete = tokens[last].text.islower() and (_is_plural(tokens[last].key) or token.is_capitalised)
        if is_complete or token.opens_sentence or not _is_content(token) or token.start - tokens[last].end > 1:
            break
        last += 1
    return last


def _acts_as_verb(tokens: list[Token], last: int, determiner: str) -> bool:
    """A word that looks plural is a verb in "a dog barks" and in "the dog chases the cat"."""
    takes_object = last + 1 < len(tokens) and tokens[last + 1].key in _OBJECT_STARTS
    return _is_plural(tokens[last].key) and (takes_object or determiner in ("a", "an", "this", "each", "another"))


def _is_noun(token: Token) -> bool:
    key = token.key
    is_vague = key in english.VAGUE_NOUNS or key in english.FUNCTION_WORDS or is_verb(key)
    return token.text.islower() and len(key) > 2 and not is_vague and not key.endswith(("ous", "ful", "ical", "iest"))


def _is_plural(key: str) -> bool:
    return key in english.IRREGULAR_PLURALS or (key.endswith("s") and not key.endswith(("ss", "us", "is")))
