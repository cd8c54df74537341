"""Writes the configs in the folder above from the templates here: `python label_configs/source/build.py`."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES, grounded, span

SOURCE = Path(__file__).parent


def rendered(interface: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(SOURCE), trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    template = environment.get_template(f"{interface}.xml.j2")
    return template.render(slots=grounded.SLOTS, most_span_mentions=span.FreeSpan.limits["mentions"]) + "\n"


if __name__ == "__main__":
    for name in INTERFACES:
        (SOURCE.parent / f"{name}.xml").write_text(rendered(name), encoding="utf-8")
