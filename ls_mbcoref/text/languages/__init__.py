"""The languages other than English for which word lists are shipped. Each is a TOML file in this folder."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SHIPPED = {
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "nl": "Dutch",
    "pt": "Portuguese",
    "ru": "Russian",
}
_OTHER_NAMES = {
    "en": "english eng simple",
    "de": "german deutsch deu ger",
    "es": "spanish español espanol spa",
    "fr": "french français francais fra fre",
    "it": "italian italiano ita",
    "nl": "dutch nederlands nld dut",
    "pt": "portuguese português portugues por",
    "ru": "russian русский rus",
}
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in (code, *names.split())}


@dataclass(frozen=True)
class Language:
    """All the words are in lower case. A language with no shipped lists has empty ones."""

    pronouns: Mapping[str, tuple[str, ...]]
    """The forms of each pronoun class."""
    first_person: frozenset[str] = frozenset()
    article_like: frozenset[str] = frozenset()
    """Pronouns that are spelt like an article. They count only after or before one of the two cues below."""
    cue_before: re.Pattern[str] = re.compile("(?!)")
    cue_after: re.Pattern[str] = re.compile("(?!)")
    auxiliaries: frozenset[str] = frozenset()
    function_words: frozenset[str] = frozenset()
    """These include the pronouns and the auxiliaries."""
    noun_openers: frozenset[str] = frozenset()
    """Where all nouns have capitals, the words after which a capitalised word is a common noun."""


def language_code(name: str | None) -> str | None:
    """Return "pt" for "pt-BR" or "Portuguese", and None for English, which is the default."""
    written = (name or "").strip().lower() or "en"
    # A region has two letters or three digits.
    code = _CODES.get(re.sub(r"[-_](?:[a-z]{2}|\d{3})$", "", written), written)
    return None if code == "en" else code


def language_name(code: str | None) -> str:
    return SHIPPED.get(code, repr(code)) if code else "English"


@cache
def language(code: str) -> Language:
    if code not in SHIPPED:
        return Language({})
    lists = tomllib.loads((Path(__file__).parent / f"{code}.toml").read_text(encoding="utf-8"))
    pronouns = {
        name: tuple(form.replace("_", " ") for form in forms.split()) for name, forms in lists["pronouns"].items()
    }

    def words(key: str) -> frozenset[str]:
        return frozenset(lists.get(key, "").split())

    forms = {form.rstrip("'") for each in pronouns.values() for form in each}
    return Language(
        pronouns=pronouns,
        first_person=words("first_person"),
        article_like=words("article_like"),
        cue_before=re.compile(rf"(?:{lists.get('cue_before', '(?!)')})\Z", re.IGNORECASE | re.VERBOSE),
        cue_after=re.compile(lists.get("cue_after", "(?!)"), re.VERBOSE),
        auxiliaries=words("auxiliaries"),
        function_words=words("other_words") | words("auxiliaries") | words("noun_openers") | forms,
        noun_openers=words("noun_openers"),
    )
