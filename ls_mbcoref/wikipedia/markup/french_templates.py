"""The French Wikipedia's templates for dates, numbers and quotations, which few of its summaries do without."""

import re
from collections.abc import Mapping

_DATES = ("date-", "date de naissance", "date de décès", "date de naissance-", "date de décès-", "date sport")
_MONTH_NAMES = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
_MONTHS = _MONTH_NAMES.split()
_CENTURIES = ("s", "s-", "siècle", "-s", "-s-")
_ORDINAL = re.compile(r"(?:[IVX]+|\d+)(?:e|er|re)|er|re")
_WORDLESS = (",", "refnec", "référence souhaitée", "refsou", "note de bas de page", "ouvrage", "lien web", "article")


def expand(key: str, name: str, values: list[str], named: Mapping[str, str]) -> str | None:
    """Return None for any other template, and for English ones of the same name."""
    filled = [value for value in values if value]
    # The English {{date}} begins with the year, or has the whole date in one argument.
    day_first = len(values) > 2 and len(values[0]) < 3
    if key in _DATES or (key == "date" and (day_first or set(" ".join(filled).split()) & set(_MONTHS))):
        return _date(values[:3])
    if key in _CENTURIES and filled and re.fullmatch("[IVX]+", filled[0]):
        return f"{filled[0]}{'er' if filled[0] == 'I' else 'e'} siècle{' av. J.-C.' if key[0] == '-' else ''}"
    if key in ("unité", "nombre", "nb") and filled:
        return _quantity(filled)
    if _ORDINAL.fullmatch(name) or (name == "e" and not values):
        return name
    if key in ("japonais", "lien") and filled:
        return named.get("texte") or filled[0]
    if key == "langue" and filled:
        return named.get("texte") or filled[-1]
    if key in ("citation", "citation étrangère") and filled:
        return f"« {filled[-1]} »"
    if key in ("référence nécessaire", "refnec") and filled:
        return filled[0]
    return "" if key in _WORDLESS else None


def _date(values: list[str]) -> str:
    if len(values) > 1 and re.fullmatch("0?[1-9]|1[0-2]", values[1]):
        values[1] = _MONTHS[int(values[1]) - 1]
    return " ".join(filter(None, values))


def _quantity(values: list[str]) -> str:
    """A number after a unit is its power, as in {{unité|30|km|2}}."""
    number, *units = values
    return number + "".join({"2": "²", "3": "³"}.get(unit, f" {unit}") for unit in units)
