"""Hard-wrapped lines flow in the editor, and the document keeps them."""

import textwrap

import pytest

import ls_mbcoref
from tests.harness.documents import annotated, marked

PARAGRAPH = "Ida walked along the river to the mill, and the old wheel still turned. " * 4 + "Then she slept."
VERSE = "  The wheel turns,\n  the river runs."


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("task", ["grounded", "span", "relations"])
def test_wrapped_lines_are_joined_for_display_alone(task, line_end):
    wrapped = textwrap.fill(PARAGRAPH, 70)
    text = f"Chapter 1\nThe Mill\n\n{wrapped}\n\n{VERSE}\n\n{wrapped}".replace("\n", line_end)
    document = annotated(marked("mill", "Mill", text, ["Ida"]), [[0], [0]])
    [built] = ls_mbcoref.to_tasks([document], task=task, with_annotations=True)
    shown = built["data"]["text"][-len(text) :]
    assert [" ".join(line.split()) for line in shown.splitlines() if line] == [
        *("Chapter 1", "The Mill", PARAGRAPH, "The wheel turns,", "the river runs.", PARAGRAPH)
    ]
    assert [shown[slice(*mention)] for mention in document.mentions] == ["she", "she"]
    assert ls_mbcoref.from_tasks([built])[0].text == text


def test_one_sentence_a_line_is_left_alone_and_stays_readable_by_the_first_release():
    text = "Ida walked along the river to the mill, and the old wheel turned.\n" * 5
    [built] = ls_mbcoref.to_tasks([marked("lines", "", text + "She slept.", ["Ida"])])
    assert built["data"]["text"].startswith(text)
    assert built["data"]["mbcoref"]["format_version"] == 1
