"""What a part shows with the XML alone."""

import ls_mbcoref
from ls_mbcoref.server.demo import STORY
from tests.harness.documents import exported
from tests.harness.editor import Editor


def test_the_end_of_the_previous_part_is_shown_above_flowing_text(stock, open_page):
    project = stock.project(STORY, "--part-size", 600, "--cast", STORY.with_name("lamp-cast.txt"))
    first, second = (task.id for task in stock.client.sdk.tasks.list(project=project).items)
    editor = Editor(open_page(stock, stock.admin_session()))
    editor.open(f"{stock.url}/projects/{project}/data?task={first}")
    assert not editor.page.locator(".mbcoref .context").is_visible()
    editor.open(f"{stock.url}/projects/{project}/data?task={second}")
    assert editor.page.locator(".mbcoref .context").is_visible()
    assert "gave it the end of her bread" in editor.page.locator(".mbcoref .context").inner_text()
    assert "brought a dog" in editor.page.locator(".mbcoref .lsf-richtext__container").inner_text()
    assert editor.pronoun(0).inner_text() == "she"
    assert exported(stock, project, "--join")[0].text == ls_mbcoref.read(STORY)[0].text
