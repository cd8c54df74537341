"""What the shipped models make of stories and talk that come as bare text."""

import pytest

import ls_mbcoref
from ls_mbcoref.suggest import load_suggester
from tests.compatibility.releases import RELEASE
from tests.suggest.stories import said

STORY = """Edith Marsh found Mr. Crane on the quay. He was mending a net.

"I have lost my oar," said Edith. "Have you seen it?"

"I have not," said Mr. Crane, "but you may take mine."

She thanked him, and she went down to the boat.
"""
MEMOIR = "I was born in a mill. My father sent me to sea when I was twelve, and I never saw the mill again.\n"
TALK = """Mara: I sold my boat last week. Did you keep yours?
Jonas: I kept mine, but I think you were right.
Mara: Well, I needed the money.
Jonas: I know you did.
"""
NEWS = """Laura Brennan bought Halden Foods in March. The company makes cheese in Denver.

Brennan said that she would keep the company in Denver. It employs forty people.
"""


@pytest.fixture
def read(tmp_path):
    def document(text, **options):
        (tmp_path / "text.txt").write_text(text)
        return next(iter(ls_mbcoref.read(tmp_path / "text.txt", **options)))

    return document


def answered(document, suggester, words):
    return [names for word, names in said(document, suggester.suggest(document)) if word.lower() in words.split()]


def chains(document):
    members = {}
    for answer in document.annotations[0].answers:
        members.setdefault(answer.antecedents, []).append(document.words(answer.mention))
    return [words for entity, words in members.items() if entity and len(words) > 1]


def test_i_and_you_in_a_quotation_are_its_speaker_and_the_one_spoken_to(model, read):
    edith, crane = ["Edith Marsh"], ["Mr. Crane"]
    assert answered(read(STORY), model, "i my mine") == [edith, edith, crane, crane]
    assert answered(read(STORY), model, "you") == [crane, edith]
    assert answered(read(STORY), model, "he him she") == [crane, edith, crane, edith]


def test_i_outside_quotations_is_the_narrator(model, read):
    assert answered(read(MEMOIR), model, "i me my") == [["Narrator"]] * 5


def test_i_and_you_in_talk_change_with_the_turn(model, read):
    mara, jonas = ["Mara"], ["Jonas"]
    assert answered(read(TALK), model, "i my mine") == [mara, mara, jonas, jonas, jonas, mara, jonas]
    assert answered(read(TALK), model, "you") == [jonas, mara, mara]


def test_an_answer_follows_an_earlier_one_only_within_its_chain(model, read):
    answers = model.suggest(read(STORY)).by_mention
    followers = [each for each in answers.values() if each.follows]
    assert len(followers) >= 2
    assert all(
        each.follows < each.mention and answers[each.follows].antecedents == each.antecedents for each in followers
    )


def test_the_full_task_chains_names_nouns_and_pronouns(model, read, tmp_path):
    read(NEWS)
    [document] = ls_mbcoref.suggest_answers(tmp_path / "text.txt", model=model, task="full")
    found = chains(document)
    assert ["Laura Brennan", "Brennan", "she"] in found
    assert ["Denver", "Denver"] in found
    assert any({"The company", "the company"} <= set(words) for words in found)


def test_a_model_of_the_first_release_gives_the_chains_of_light(read, tmp_path):
    read(NEWS)
    old, light = (
        next(ls_mbcoref.suggest_answers(tmp_path / "text.txt", model=load_suggester(each), task="full"))
        for each in (RELEASE / "trained.npz", "light")
    )
    assert chains(old) == chains(light) != []
