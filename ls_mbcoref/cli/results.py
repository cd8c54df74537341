"""What the measuring commands print on standard output."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import click

_WIDEST_CELL = 48


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> None:
    """The first `labels` columns are words, set left; the rest are figures, set right."""
    lines = [[_one_line(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell.ljust(widths[i]) if i < labels else cell.rjust(widths[i]) for i, cell in enumerate(line))
        click.echo("  ".join(cells).rstrip())


def figure(value: float | None, places: int = 2) -> str:
    return "-" if value is None else f"{value:.{places}f}"


def _one_line(cell: str) -> str:
    """Titles are users' text, and must not move the cursor."""
    shown = "".join(character if character.isprintable() else " " for character in cell)
    return shown if len(shown) <= _WIDEST_CELL else f"{shown[: _WIDEST_CELL - 3]}..."
