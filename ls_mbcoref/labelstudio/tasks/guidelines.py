"""An admin's own guidelines, as the last part of a project's instructions."""

import re

_OPENING = '<div class="mbcoref-guidelines">'
_SECTION = re.compile(rf"\s*{_OPENING}(.*)</div>", re.DOTALL)


def rendered(markdown: str) -> str:
    """HTML in the source stays text, and a picture becomes a link, so that nothing runs or is fetched."""
    from markdown_it import MarkdownIt

    html: str = MarkdownIt("js-default").disable("image").render(markdown)
    return html.replace('<a href="', '<a target="_blank" rel="noopener noreferrer" href="').strip()


def guidelines_in(instructions: str) -> str:
    found = _SECTION.search(instructions)
    return found[1] if found else ""


def with_guidelines(instructions: str, html: str) -> str:
    """Whatever else the instructions say is kept."""
    return _SECTION.sub("", instructions) + (f"\n{_OPENING}{html}</div>" if html else "")
