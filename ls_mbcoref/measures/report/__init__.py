"""One self-contained HTML page on a study."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

import jinja2

from ls_mbcoref.measures import agreement, timing
from ls_mbcoref.measures.bootstrap import RESAMPLES
from ls_mbcoref.measures.corpus import Corpus, setting_name
from ls_mbcoref.measures.differences import agreement_differences, time_differences
from ls_mbcoref.measures.report import findings, plots

_DISPUTES_SHOWN = 12
_FEWEST_MENTIONS_PLOTTED = 10


def render(corpus: Corpus, title: str, seed: int = 0) -> str:
    comparisons, timed = agreement.compare(corpus), timing.timed_work(corpus)
    agreed = agreement.summarise(corpus, comparisons, seed) if comparisons else None
    additions, grounded_links = findings.additions(corpus)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        count="{:,}".format,
        percent="{:.0%}".format,
        figure=_figure,
        setting=setting_name,
        measure=plots.MEASURE_NAMES.get,
        origin=lambda origin: (
            origin.removeprefix("project:") if origin.startswith("project:") else PurePath(origin).name
        ),
    )
    page = environment.get_template("page.html").render(
        title=title,
        seed=seed,
        resamples=RESAMPLES,
        idle_factor=timing.IDLE_FACTOR,
        plots=plots,
        documents=len(corpus),
        annotated=sum(any(work.role != "model" for work in entry.work) for entry in corpus),
        progress=findings.progress(corpus),
        shared_documents=any(len(entry.origins) > 1 for entry in corpus),
        agreement=agreed,
        no_agreement=agreement.NOTHING_TO_COMPARE,
        classes=_classes(
            [each for each in comparisons if agreed and each.setting.suggestions == agreed["suggestions"]]
        ),
        fewest_plotted=_FEWEST_MENTIONS_PLOTTED,
        time=timing.summarise(corpus, timed) if timed else None,
        no_times=timing.NO_TIMES,
        agreement_differences=agreement_differences(comparisons, seed),
        time_differences=time_differences([each for each in timed if not each.idle], seed),
        annotators=findings.annotators(corpus, comparisons, timed),
        disputes=findings.disputes(corpus, _DISPUTES_SHOWN),
        additions=additions,
        grounded_links=grounded_links,
    )
    return page.encode("utf-8", "replace").decode()


def _figure(value: float | None, places: int = 2, sign: str = "") -> str:
    return "–" if value is None else f"{value:{sign}z,.{places}f}".replace("-", "−")


def _classes(comparisons: Sequence[agreement.Comparison]) -> dict[str, dict[str, Any]]:
    """The commonest class first."""
    totals = agreement.pooled(
        ((name, each.setting.condition), counts) for each in comparisons for name, counts in each.by_class.items()
    )
    shares: dict[str, dict[str, Any]] = {}
    for (name, condition), counts in sorted(totals.items(), key=lambda item: -item[1].mentions):
        if counts.mentions >= _FEWEST_MENTIONS_PLOTTED:
            shares.setdefault(name, {})[condition] = counts.exact_match / counts.mentions
    return shares
