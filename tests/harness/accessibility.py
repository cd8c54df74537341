"""An automated accessibility check, by axe-core."""

from tests.support import ROOT, unavailable

_AXE = ROOT / "node_modules/axe-core/axe.min.js"
_RUN = """async (parts) => {
  await Promise.all(document.getAnimations().map((each) => each.finished.catch(() => {})));
  const { violations } = await axe.run(parts ? { include: [[parts]] } : document);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def violations(page, parts=None):
    """Of the whole page, or of the `parts` that a CSS selector picks."""
    if not _AXE.exists():
        unavailable("axe-core is not installed; run `npm install`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text())
    return page.evaluate(_RUN, parts)
