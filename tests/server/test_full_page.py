"""The hosted page of the full task, in Chromium."""

from playwright.sync_api import expect

from tests.harness.accessibility import violations
from tests.harness.documents import exported, saved
from tests.harness.full_documents import HARBOUR, chains, place
from tests.harness.full_editor import FullEditor

ADA, HER, HER_BOAT, BEN, THE_BOAT, IT, CAPTAIN, THEY, IT_RAINED = HARBOUR.mentions


def test_mentions_and_chains_are_corrected_and_survive_a_reload_and_reopening(hosted, open_page, tmp_path):
    project = hosted.project(saved(tmp_path, [HARBOUR]), "--task", "full")
    hosted.run("study", "--project", project, "--reopen")
    editor = FullEditor(open_page(hosted)).open(hosted.invite("Ann", project))
    page = editor.page
    expect(editor.mention(HER_BOAT).locator(".mb-mention")).to_have_text("her")
    editor.key("Control+Enter")
    expect(page.locator(".mb-message")).to_contain_text("4 mentions still need an answer")

    editor.carry(ADA, editor.chip("e0"))
    editor.carry(HER, ADA)
    editor.carry(BEN, editor.chip("e1"))
    editor.carry(THE_BOAT, HER_BOAT)
    editor.link(IT, THE_BOAT)
    expect(page.locator(".mb-chain mark")).to_have_text(["her boat", "The boat", "it"])
    editor.carry(editor.chip(*editor.shown()[IT].keys), editor.tool("alone"))
    assert editor.shown()[IT].look == "alone"
    editor.key("Control+z")
    editor.use_tool(CAPTAIN, "new")
    editor.carry(editor.chip(*editor.shown()[CAPTAIN].keys), editor.chip("e0"))
    editor.pick(THEY)
    editor.give("e0", ["Shift"])
    editor.give("e1")
    editor.use_tool(IT_RAINED, "none")
    editor.mark(place("dawn"))
    editor.press("e Shift+ArrowLeft Enter")
    assert not violations(page, ".mbcoref")

    expect(page.locator(".mb-bar")).to_contain_text("Saved")
    page.reload()
    assert editor.ready().submit().ok
    [back] = exported(hosted, project, "--strict")
    people = [["Ada", "her", "the captain"], ["Ben"]]
    assert sorted(chains(back)) == [*people, ["at dawn"], ["her boat", "The boat", "it"]]

    with page.expect_navigation():
        page.get_by_text("Reopen the last document").click()
    editor.ready().use_tool(place("at dawn"), "none")
    editor.use_tool(IT, "alone")
    assert editor.submit().ok
    [back] = exported(hosted, project, "--strict")
    assert sorted(chains(back)) == [*people, ["her boat", "The boat"], ["it"]]
