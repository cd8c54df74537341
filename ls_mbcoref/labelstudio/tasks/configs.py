"""The labelling configs, and the instructions that go with them."""

from pathlib import Path

from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName

_PACKAGE = Path(__file__).parents[2]

# These are true of the plain XML. The page script rewords those that its own controls change, by their bold words.
_PRONOUN_INSTRUCTIONS = """\
<p>For each marked pronoun, say what it stands for in this text.</p>
<ul>
<li><b>One thing or person:</b> choose it. In <i>Ada sold her boat</i>, <i>her</i> is Ada, not the boat.</li>
<li><b>Several:</b> give each in turn. In <i>Ada met Ben and they talked</i>, <i>they</i> is both.</li>
<li><b>Nothing:</b> choose No reference, as in <i>it rained</i>, <i>said that he left</i> or <i>known as Ada</i>.</li>
<li><b>Unsure:</b> give the reading that an ordinary reader would take first, and tick Unsure.</li>
<li><b>A mistake:</b> take the wrong answer away, because a second answer is added to the first.</li>
</ul>"""
_FULL_INSTRUCTIONS = """\
<p>Give the same entity to all the mentions of one person or thing: its names, the nouns for it and its pronouns.</p>
<ul>
<li><b>Mentioned again:</b> choose its entity. In <i>Ada sold her boat</i>, <i>her</i> is Ada, not the boat.</li>
<li><b>Mentioned once:</b> leave a name or noun as it is. A pronoun always needs an answer.</li>
<li><b>Several:</b> give each in turn. In <i>Ada met Ben and they talked</i>, <i>they</i> is both.</li>
<li><b>Not a mention:</b> remove words that stand for nothing, as in <i>it rained</i> or <i>said that he left</i>.</li>
<li><b>Not marked:</b> add a mention that was missed if another refers to the same thing.</li>
<li><b>Unsure:</b> give the reading that an ordinary reader would take first, and tick Unsure.</li>
<li><b>A mistake:</b> take the wrong answer away, because a second answer is added to the first.</li>
</ul>"""


def instructions(task: InterfaceName) -> str:
    return _FULL_INSTRUCTIONS if task == "full" else _PRONOUN_INSTRUCTIONS


def config_xml(task: InterfaceName) -> str:
    # The wheel carries the configs inside the package; a checkout has them at its top.
    folder = next(each for each in (_PACKAGE / "label_configs", _PACKAGE.parent / "label_configs") if each.is_dir())
    return (folder / f"{task}.xml").read_text(encoding="utf-8")


def interface_of(config: str | None) -> InterfaceName | None:
    """A config is recognised by a CSS class name, so that an admin may restyle a config."""
    return next((name for name in INTERFACES if f"mbcoref-{name}" in (config or "")), None)
