"""The report's figures, each as an SVG data address. In an `img`, a label that came from a user can only be text."""

import base64
import io
import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ls_mbcoref.measures.agreement import SettingAgreement
from ls_mbcoref.measures.differences import Difference
from ls_mbcoref.measures.timing import SourceTimes

P = ParamSpec("P")
MEASURE_NAMES = {
    "exact_match": "Exact match",
    "f1": "F1",
    "set_match": "Set match",
    "alpha": "Alpha",
    "mention_f1": "Mention F1",
    "chain_f1": "Chain F1",
    "per_document": "Seconds per document",
    "per_pronoun": "Seconds per pronoun",
}
_COLOURS = {"grounded": "#1b6ca8", "span": "#d9822b", "full": "#3f8f5b"}
_MARKERS = {"grounded": "o", "span": "D", "full": "s"}
_INK, _MUTED, _RULE = "#1d2733", "#5b6775", "#e3e7ec"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "report",
    "font.family": "sans-serif",
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 10,
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": _INK,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": _RULE,
    "axes.axisbelow": True,
    "grid.color": _RULE,
    "xtick.color": _MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    **{f"axes.spines.{side}": False for side in ("top", "right", "left")},
}


def _as_address(draw: Callable[P, Figure]) -> Callable[P, str]:
    @wraps(draw)
    def drawn(*arguments: P.args, **options: P.kwargs) -> str:
        with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # The reader's browser draws the text.
            svg = io.BytesIO()
            draw(*arguments, **options).savefig(svg, format="svg", metadata={"Date": None})
        return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"

    return drawn


def _panels(titles: Sequence[str], labels: Sequence[str]) -> tuple[Figure, Sequence[Axes]]:
    """Panels side by side that share one row for each label, the first at the top."""
    figure = Figure(figsize=(9.4, 0.75 + 0.36 * len(labels)), layout="constrained")
    panels: Sequence[Axes] = figure.subplots(1, len(titles), sharey=True, squeeze=False, gridspec_kw={"wspace": 0.1})[0]
    for panel, title in zip(panels, titles, strict=True):
        panel.set_title(title)
        panel.grid(axis="x")
        panel.locator_params(axis="x", nbins=5)
    printable = ("".join(filter(str.isprintable, label[:80])) for label in labels)
    panels[0].set_yticks(range(len(labels)), [textwrap.fill(label, 30, max_lines=2) for label in printable])
    panels[0].set_ylim(len(labels) - 0.5, -0.5)
    return figure, panels


@_as_address
def agreement(settings: Sequence[SettingAgreement]) -> Figure:
    measures = ("exact_match", "f1", "alpha")
    figure, panels = _panels([MEASURE_NAMES[each] for each in measures], [row.name for row in settings])
    for panel, measure in zip(panels, measures, strict=True):
        lowest = 0.0
        for place, row in enumerate(settings):
            if (value := getattr(row, measure)) is not None:
                ends = row.intervals[measure] or (value, value)
                _dot(panel, place, value, ends, _COLOURS[row.condition])
                lowest = min(lowest, ends[0])
        panel.set_xlim(lowest - 0.03, 1.03)
    return figure


@_as_address
def classes(shares: Mapping[str, Mapping[str, float]], answered: str) -> Figure:
    """`shares` has, for each label, the exact match in each condition."""
    figure, (panel,) = _panels([f"Exact match by {answered} class"], list(shares))
    for place, by_condition in enumerate(shares.values()):
        panel.hlines(place, min(by_condition.values()), max(by_condition.values()), color="#b9c2cc", linewidth=2)
        for condition, share in by_condition.items():
            panel.plot(share, place, _MARKERS[condition], color=_COLOURS[condition], markersize=7)
    panel.set_xlim(-0.02, 1.02)
    panel.locator_params(axis="x", nbins=11)
    keys = [
        Line2D([], [], color=colour, marker=_MARKERS[condition], linestyle="", label=condition)
        for condition, colour in _COLOURS.items()
        if any(condition in each for each in shares.values())
    ]
    panel.legend(handles=keys, frameon=False, ncols=3, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    return figure


@_as_address
def differences(rows: Sequence[Difference]) -> Figure:
    measures, scopes = (
        list(dict.fromkeys(values)) for values in zip(*((r.measure, r.scope) for r in rows), strict=True)
    )
    figure, panels = _panels([MEASURE_NAMES[each] for each in measures], scopes)
    for panel in panels:
        panel.axvline(0, color=_MUTED, linewidth=1)
        panel.margins(x=0.15)
        panel.locator_params(axis="x", nbins=4)
    for row in rows:
        ends, colour = row.interval or (row.value, row.value), _INK if row.is_clear else "#9aa5b1"
        _dot(panels[measures.index(row.measure)], scopes.index(row.scope), row.value, ends, colour)
    return figure


@_as_address
def times(settings: Sequence[SourceTimes], answered: str) -> Figure:
    units = ("per_document", "per_pronoun")
    figure, panels = _panels(["Seconds per document", f"Seconds per {answered}"], [row.name for row in settings])
    for panel, unit in zip(panels, units, strict=True):
        for place, row in enumerate(settings):
            if (seconds := getattr(row, unit)).mean is not None:
                colour, whisker = _COLOURS[row.condition], {"ecolor": _INK, "linewidth": 1, "capsize": 3}
                panel.barh(place, seconds.mean, height=0.62, xerr=seconds.deviation, color=colour, error_kw=whisker)
        panel.set_xlim(left=0)
    return figure


def _dot(panel: Axes, place: int, value: float, ends: Sequence[float], colour: str) -> None:
    panel.hlines(place, ends[0], ends[1], color=colour, linewidth=2.5, alpha=0.5)
    panel.plot(value, place, "o", color=colour, markersize=7)
