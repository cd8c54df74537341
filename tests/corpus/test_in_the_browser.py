"""A corpus is imported, opens with its own answers, is corrected once, and is exported onto its file."""

import pytest

import ls_mbcoref
from tests.corpus.samples import FERRY, changed_cells
from tests.harness.editor import Editor

HER = {"her": "Entity=(e3-object-1-infstat:giv)"}
"""Once it is linked to the ferry."""


@pytest.fixture
def original(tmp_path):
    path = tmp_path / "ferry.conllu"
    path.write_text(FERRY)
    return path


def changes(server, project, original):
    output = original.with_name("corrected.conllu")
    server.run("export", "--project", project, "--onto", original, "-o", output)
    return changed_cells(original, output)


def test_an_invited_annotator_corrects_a_corpus(hosted, open_page, original):
    project = hosted.project(original, "--task", "full", "--with-annotations")
    assert changes(hosted, project, original) == {}
    editor = Editor(open_page(hosted))
    editor.page.goto(hosted.invite("Ann", project))
    editor.page.locator(".mb-mention").get_by_text("her", exact=True).click()
    editor.page.locator('.mb-chip [data-key="e2"]').click()
    assert editor.submit().ok
    assert changes(hosted, project, original) == HER


def test_a_member_of_any_label_studio_corrects_a_corpus(stock, open_page, original):
    project = stock.project(original, "--task", "full", "--with-annotations")
    editor = Editor(open_page(stock, stock.admin_session())).open(f"{stock.url}/projects/{project}/data?labeling=1")
    document = ls_mbcoref.read(original, condition="full")[0]
    editor.pick([*map(document.words, document.mentions)].index("her"))
    editor.label("a ferry").click()
    assert editor.submit().ok
    assert changes(stock, project, original) == HER
