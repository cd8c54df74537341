"""The words of the English Wikipedia's common inline templates, for wikitext that comes without their definitions."""

import re
from collections.abc import Callable, Mapping

from ls_mbcoref.wikipedia.markup import french_templates, quantities
from ls_mbcoref.wikipedia.markup.linked_prose import GAP, linked, shifted, unlinked
from ls_mbcoref.wikipedia.titles import name_set

Named = Mapping[str, str]
Expansion = Callable[[list[str], Named], str]

_PRONUNCIATION = re.compile(r"ipa|respell|pron(?:-|$|unc|ounce)|audio|api$|lautschrift")
_WORDLESS = re.compile(
    r"(?:sfn|efn|refn|harv(?:nb|p)?$|cite |citation|ref$|ref label|note|r$|rp$|#tag:|cn$|fact$|clarif|dubious|verif"
    r"|who$|whom$|by whom|when$|where$|which$|why$|how$|vague|according to|better source|dead link|update|failed veri"
    r"|unreliable|original research|specify|anchor|toc|clear|-$|use |pp$|pp-|displaytitle|defaultsort|italic title"
    r"|short description|good article|featured article|about$|for$|redirect|other ?uses|distinguish|hatnote|main$"
    r"|see also|multiple image|listen|wiktionary|engvar)|.*(?:box|needed|inline|sidebar|stub)\b"
)
# These templates always show the same characters.
_CONSTANTS = {
    **dict.fromkeys(["nbsp", "spaces", "space", "thinsp", "break"], " "),
    **dict.fromkeys(["ndash", "en dash"], "–"),
    **dict.fromkeys(["mdash", "em dash", "mdashb"], "—"),
    **dict.fromkeys(["snd", "snds", "spnd", "dash", "spaced ndash", "spaced en dash"], " – "),
    **dict.fromkeys(["·", "dot"], " · "),
    "nbhyph": "-",
    '-"': '"',
    "'": "&#39;",
    "'s": "&#39;s",
    "' \"": '&#39;"',
    "\" '": '"&#39;',
    "=": "&#61;",
    "!": "|",
    "pi": "π",
    "co2": "CO₂",
    "carbon": "C",
    "hydrogen": "H",
    "nitrogen": "N",
    "oxygen": "O",
    "okina": "ʻ",
    "end": "|}",
}
# These show their first argument.
_WRAPPERS = name_set(
    "nowrap, nobr, nobreak, small, smaller, big, larger, sc, smallcaps, em, strong, var, mvar, math, abbr, tooltip, "
    "nobold, noitalic, nq, nastaliq, code, mono, sic, proper, keypress, vanchor, linktext, bdi, typo, large, "
    "small caps, not a typo, as written, visible anchor, flag, flagcountry, railgauge"
)
# These put a word or a sign before their arguments.
_PREFIXES = {
    **dict.fromkeys(["circa", "c.", "ca"], "c. "),
    **dict.fromkeys(["floruit", "fl.", "fl"], "fl. "),
    **dict.fromkeys(["née", "nee"], "née "),
    "born-in": "born ",
    "died-in": "died ",
    "aka": "a.k.a. ",
    **dict.fromkeys(["us$", "usd"], "US$"),
    **dict.fromkeys(["a$", "aud"], "A$"),
    "cad": "CA$",
    "gbp": "£",
    "euro": "€",
    "inr": "₹",
    "isbn": "ISBN ",
}
_DATES = name_set(
    "date, dts, birth date, death date, start date, end date, birth date and age, death date and age, "
    "start date and age, bda, birth-date, death-date, birth year and age, film date"
)


def expand(name: str, named: Named) -> str | None:
    """Return what the template shows in running text, or None if unknown. Unnamed arguments have the keys 1, 2..."""
    key = name.lower()
    values = [named[number] for number in map(str, range(1, len(named) + 1)) if number in named]
    if (words := french_templates.expand(key, name, values, named)) is not None:
        return words
    if key in _CONSTANTS:
        return _CONSTANTS[key]
    if key in _EXPANSIONS:
        return _EXPANSIONS[key](values, named)
    if key in _PREFIXES:
        return (_PREFIXES[key] + "–".join(values[:2])).rstrip()
    if key.startswith("formatnum:"):
        return quantities.grouped(name.partition(":")[2].strip())
    if key.startswith(("lang-", "script/")) or re.fullmatch("[a-z]{2,3}S", name):
        return _in_language(values, named)
    if key.startswith("zh-"):
        return _chinese(values, named)
    if _PRONUNCIATION.match(key):
        # A recording's caption may be the subject's bold name.
        return next((value for value in values if value.startswith("'''")), GAP)
    return "" if _WORDLESS.match(key[:80]) else None


def _first(values: list[str], named: Named) -> str:
    return values[0] if values else named.get("text", "")


def _last(values: list[str], named: Named) -> str:
    return named.get("text") or (values[-1] if values else "")


def _listed(*values: str | None) -> str:
    return ", ".join(filter(None, values))


def _in_language(values: list[str], named: Named) -> str:
    meaning = named.get("lit") or named.get("translation")
    return _listed(*values[:3], named.get("text"), named.get("translit"), meaning and f'lit. "{meaning}"')


def _chinese(values: list[str], named: Named) -> str:
    return _listed(*values[:1], *(named.get(key) for key in "cstpl"))


def _japanese(values: list[str], named: Named) -> str:
    english, kanji, romaji, *extra = [*values, "", "", ""]
    return f"{english} ({_listed(kanji, romaji, *extra)})" if english else f"{romaji} ({_listed(kanji, *extra)})"


def _as_of(values: list[str], named: Named) -> str:
    opening = "" if named.get("bare") else "Since " if named.get("since") else "As of "
    when = quantities.date(values, named.get("df", "").lower() != "us")
    return named.get("alt") or (opening.lower() if named.get("lc") else opening) + when


def _old_style_date(values: list[str], named: Named) -> str:
    day, year, old_day = [*values, "", "", ""][:3]
    return f"{day} (O.S. {old_day}) {year}"


def _fraction(values: list[str], named: Named) -> str:
    *whole, numerator, denominator = values if len(values) > 1 else ["1", _first(values, named)]
    return " ".join([*whole, f"{numerator}/{denominator}"])


def _value(values: list[str], named: Named) -> str:
    power = f"×10{shifted(named['e'], 'sup')}" if "e" in named else ""
    return f"{quantities.grouped(_first(values, named))}{power} {named.get('u') or named.get('ul') or ''}".rstrip()


def _interlanguage_link(values: list[str], named: Named) -> str:
    # The older form puts the language first.
    title = values[1] if len(values) > 1 and re.fullmatch("[a-z]{2}", values[0]) else _first(values, named)
    return linked(unlinked(title), named.get("lt") or title) if title else ""


def _ship(values: list[str], named: Named) -> str:
    prefix, name, number = [*values, "", "", ""][:3]
    title = unlinked(f"{prefix} {name} ({number})" if number else f"{prefix} {name}").strip()
    return linked(title, f"{prefix} {name}") if title else ""


def _ship_class(values: list[str], named: Named) -> str:
    name = unlinked("-class ".join(values[:2]))
    return linked(name, name) if name else ""


def _ship_with(prefix: str) -> Expansion:
    return lambda values, named: _ship([prefix, *values], named)


def _coordinates(values: list[str], named: Named) -> str:
    display = named.get("display", "inline")
    return quantities.coordinates(values) if "inline" in display or display in ("i", "it") else ""


def _chemical(values: list[str], named: Named) -> str:
    return "".join(shifted(value, "sub") for value in values)


_EXPANSIONS: dict[str, Expansion] = {
    **dict.fromkeys(_WRAPPERS, _first),
    **dict.fromkeys(["lang", "rtl-lang", "wikt-lang", "script", "transl", "translit", "transliteration"], _last),
    **dict.fromkeys(["color", "colour", "resize"], _last),
    **dict.fromkeys(_DATES, lambda values, named: quantities.date(values, named.get("df", "").startswith("y"))),
    **dict.fromkeys(["ill", "interlanguage link", "interlanguage link multi", "illm"], _interlanguage_link),
    **dict.fromkeys(["nihongo", "nihongo2", "nihongo3"], _japanese),
    **dict.fromkeys(["frac", "sfrac", "fraction"], _fraction),
    **dict.fromkeys(["quote", "blockquote"], lambda values, named: f"\n\n{_first(values, named)}\n\n"),
    **dict.fromkeys(["lit", "lit.", "literally"], lambda values, named: f'lit. "{_listed(*values)}"'),
    **{prefix.lower(): _ship_with(prefix) for prefix in ("HMS", "USS", "HMAS", "HMCS", "SS", "RMS", "MV", "SMS")},
    **dict.fromkeys(["nts", "format price"], lambda values, named: quantities.grouped(_first(values, named))),
    **dict.fromkeys(["bibleverse", "bibleref"], lambda values, named: " ".join(values[:2])),
    **dict.fromkeys(["post-nominals", "postnominals", "postnom"], lambda values, named: " ".join(values)),
    "harvtxt": lambda values, named: f"{' and '.join(values[:-1])} ({_last(values, named)})",
    "sclass": _ship_class,
    "ship": _ship,
    "convert": quantities.convert,
    "cvt": lambda values, named: quantities.convert(values, {"abbr": "on", **named}),
    "val": _value,
    "e": lambda values, named: f"×10{shifted(_first(values, named), 'sup')}",
    "sup": lambda values, named: shifted(_first(values, named), "sup"),
    "sub": lambda values, named: shifted(_first(values, named), "sub"),
    "chem": _chemical,
    "chem2": _chemical,
    "coord": _coordinates,
    "as of": _as_of,
    "oldstyledate": _old_style_date,
    "reign": lambda values, named: f"r. {'–'.join(values[:2])}",
    "langx": lambda values, named: _in_language(values[1:], named),
    "zh": _chinese,
    "korean": lambda values, named: _listed(*values[:3], named.get("hangul"), named.get("rr")),
    "gloss": lambda values, named: f'"{_first(values, named)}"',
    "angbr": lambda values, named: f"⟨{_first(values, named)}⟩",
    "music": lambda values, named: {"flat": "♭", "sharp": "♯", "natural": "♮"}.get(_first(values, named), ""),
}
