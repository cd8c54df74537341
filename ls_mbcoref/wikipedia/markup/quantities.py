"""The words of the templates for measurements and dates."""

import re
from collections.abc import Mapping

_MONTHS = "January February March April May June July August September October November December"
# The code, then the symbol, the singular and the plural.
_UNITS = {
    "km": ("km", "kilometre", "kilometres"),
    "m": ("m", "metre", "metres"),
    "cm": ("cm", "centimetre", "centimetres"),
    "mm": ("mm", "millimetre", "millimetres"),
    "mi": ("mi", "mile", "miles"),
    "nmi": ("nmi", "nautical mile", "nautical miles"),
    "yd": ("yd", "yard", "yards"),
    "ft": ("ft", "foot", "feet"),
    "in": ("in", "inch", "inches"),
    "km2": ("km²", "square kilometre", "square kilometres"),
    "sqkm": ("km²", "square kilometre", "square kilometres"),
    "m2": ("m²", "square metre", "square metres"),
    "sqmi": ("sq mi", "square mile", "square miles"),
    "mi2": ("sq mi", "square mile", "square miles"),
    "sqft": ("sq ft", "square foot", "square feet"),
    "ha": ("ha", "hectare", "hectares"),
    "acre": ("acres", "acre", "acres"),
    "m3": ("m³", "cubic metre", "cubic metres"),
    "cuft": ("cu ft", "cubic foot", "cubic feet"),
    "oilbbl": ("bbl", "barrel", "barrels"),
    "kg": ("kg", "kilogram", "kilograms"),
    "g": ("g", "gram", "grams"),
    "t": ("t", "tonne", "tonnes"),
    "LT": ("long tons", "long ton", "long tons"),
    "ST": ("short tons", "short ton", "short tons"),
    "lb": ("lb", "pound", "pounds"),
    "oz": ("oz", "ounce", "ounces"),
    "kn": ("kn", "knot", "knots"),
    "C": ("°C", "°C", "°C"),
    "F": ("°F", "°F", "°F"),
}
_POWERS = {"e3": "thousand", "e6": "million", "e9": "billion"}
_RANGES = {"-": "–", "–": "–", "x": " by ", "+/-": " ± ", "to(-)": " to ", "and(-)": " and "} | {
    word: f" {word} " for word in ("to", "and", "or", "by", "×", "±")
}
_NUMBER = re.compile(r"[-−+]?[\d.,/+]+")


def convert(values: list[str], named: Mapping[str, str]) -> str:
    """Give the measurement in the units that it was written in. The conversion in brackets is left out."""
    measures, at = [], 0
    while at + 1 < len(values) and (at == 0 or (_NUMBER.fullmatch(values[at]) and values[at + 1] in _UNITS)):
        amount = [grouped(values[at])]
        while at + 3 < len(values) and values[at + 1] in _RANGES:
            amount += [_RANGES[values[at + 1]], grouped(values[at + 2])]
            at += 2
        measures.append(_measure("".join(amount), values[at + 1], named))
        at += 2
    return " ".join(measures or values)


def grouped(number: str) -> str:
    match = re.fullmatch(r"([1-9][0-9]{3,20})(\.\d+)?", number)
    return f"{int(match[1]):,}{match[2] or ''}" if match else number


def date(values: list[str], day_first: bool) -> str:
    """Write a date from its year, month and day, or from as many of them as there are."""
    if len(values) == 1 and re.fullmatch(r"\d{4}-\d\d(-\d\d)?", values[0]):
        values = values[0].split("-")
    year, month, day = [*values, "", "", ""][:3]
    if re.fullmatch("0?[1-9]|1[0-2]", month):
        month = _MONTHS.split()[int(month) - 1]
    day = day.lstrip("0")
    if not (month and day):
        return f"{month} {year}".strip()
    return f"{day} {month} {year}" if day_first else f"{month} {day}, {year}"


def coordinates(values: list[str]) -> str:
    halves = []
    numbers: list[str] = []
    for value in values:
        if value in ("N", "S", "E", "W"):
            halves.append("".join(number + sign for number, sign in zip(numbers, "°′″", strict=False)) + value)
            numbers = []
        elif _NUMBER.fullmatch(value):
            numbers.append(value)
    return " ".join(halves or [f"{number}°" for number in numbers])


def _measure(amount: str, unit: str, named: Mapping[str, str]) -> str:
    if unit[:2] in _POWERS:
        amount, unit = f"{amount} {_POWERS[unit[:2]]}", unit[2:]
    symbol, singular, plural = _UNITS.get(unit, (unit, unit, unit))
    if named.get("sp") == "us":
        singular, plural = singular.replace("metre", "meter"), plural.replace("metre", "meter")
    if named.get("abbr") in ("on", "in"):
        return f"{amount} {symbol}"
    if named.get("adj") in ("on", "mid") and singular != symbol:
        return f"{amount}-{singular.replace(' ', '-')}"
    return f"{amount} {singular if amount == '1' else plural}"
