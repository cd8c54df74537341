"""Writes the configs in the folder above from the templates here: `python label_configs/source/build.py`."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES, grounded, span

SOURCE = Path(__file__).parent


def rendered(interface: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(SOURCE), trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    template = environment.get_template(f"{interface}.xml.j2")
    xml = template.render(slots=grounded.SLOTS, most_span_mentions=span.FreeSpan.limits["mentions"]) + "\n"
    return re.sub(r'<Labels [^>]*value="\$.*?</Labels>', _unseen_by_the_sdk, xml, flags=re.DOTALL)


def _unseen_by_the_sdk(labels: re.Match[str]) -> str:
    """The SDK refuses a task's own labels wherever it finds a fixed <Label> beside them. The editor ignores case."""
    return labels[0].replace("<Label ", "<label ")


if __name__ == "__main__":
    for name in INTERFACES:
        (SOURCE.parent / f"{name}.xml").write_text(rendered(name), encoding="utf-8")
