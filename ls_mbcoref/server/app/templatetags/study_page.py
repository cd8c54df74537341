"""Filters for the study page."""

from collections.abc import Mapping

from django.template import Library

register = Library()


@register.filter
def count(number: int) -> str:
    return f"{number:,}"


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def figure(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}"


@register.filter
def named(annotator: str, names: Mapping[str, str]) -> str:
    """The person behind a pseudonym."""
    return names.get(annotator, annotator)
