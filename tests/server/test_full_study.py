"""A study of the full task on the hosted server, with scripted annotators."""

import json
import re

from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.text.splitting import split
from tests.full_study.chains import ANN, BOB, PROPOSED, RENAMED, chains, full
from tests.harness.annotator import Annotator
from tests.harness.documents import exported, saved


def submit(annotator, marked):
    task = annotator.next()
    shown = TaskData.parse(task["data"]).document
    proposed = "".join(
        "|]" * sum(end == at for _, end in shown.mentions)
        + "[" * sum(start == at for start, _ in shown.mentions)
        + letter
        for at, letter in enumerate(shown.text)
    )
    names = tuple(each.name for each in shown.entities)
    annotator.answer_as(task, shown, full(proposed, entities=names, own=marked).annotations[0], "full")
    return task


def test_practice_gold_agreement_review_and_export(hosted, tmp_path):
    project = hosted.project(saved(tmp_path, [full(PROPOSED)]), "--task", "full")
    practice = saved(tmp_path, [full("Once " + PROPOSED, "p", ann="Once " + ANN)], "practice.jsonl")
    gold = saved(tmp_path, [full("Then " + PROPOSED, "g", ann="Then " + ANN)], "gold.jsonl")
    flags = ["--double", 1, "--practice", practice, "--gold", gold, "--gold-every", 2, "--pass-mark", 0.8]
    hosted.run("study", "--project", project, *flags)
    for name, marked in (("Ann", RENAMED), ("Bob", BOB)):
        annotator = Annotator(hosted, project, hosted.invite(name, project))
        submit(annotator, "Once " + marked)
        feedback = annotator.end_page()
        annotator.session.get(hosted.url + re.search(r'class="button" href="(.*?)"', feedback)[1])
        submit(annotator, marked)
        submit(annotator, "Then " + marked)
    assert "<td>Alone</td><td>boat</td>" in feedback
    [status] = json.loads(hosted.run("status", "--project", project, "--json").stdout)["projects"]
    assert [each["gold"] for each in status["annotators"]] == [[1], [5 / 6]]

    figures = json.loads(hosted.run("agreement", "--project", project, "--json").stdout)
    assert [round(figures[name], 2) for name in ("exact_match", "mention_f1", "chain_f1")] == [0.62, 0.86, 0.8]
    assert (
        "0.86" in hosted.admin_session().get(f"{hosted.url}/mbcoref/studies/{project}/").text.partition("Chain F1")[2]
    )

    review = int(hosted.run("review", "--project", project).stdout.split("/")[-2])
    decision = BOB.replace("[it|]", "[it|king]")
    task = submit(Annotator(hosted, review, hosted.invite("Eve", review)), decision)
    assert "marked as “the king of Spain”" in json.dumps(task["data"], ensure_ascii=False)
    [merged] = exported(hosted, project, "--merge", "--strict")
    assert chains(merged) == [["Ada", "she"], ["the king of Spain", "He"], ["Spain"], ["a boat", "it"]]


def test_a_chain_goes_on_in_the_next_part(hosted, tmp_path):
    work = full("[A man|] took [his|] [hat|].\n\n[He|] met [a man|] in [a hat|].", entities=())
    project = hosted.project(saved(tmp_path, split(work, 40)), "--task", "full")
    ann = Annotator(hosted, project, hosted.invite("Ann", project))
    submit(ann, "[A man|man] took [his|man] [hat|hat].\n\n")
    task = submit(ann, "[He|man (continued)] met [a man|man] in [a hat|hat].")
    assert [each["alias"] for each in task["data"]["entities"]] == ["added:man (continued)"]
    [joined] = exported(hosted, project, "--join", "--strict")
    assert chains(joined) == [["A man", "his", "He"], ["hat"], ["a man"], ["a hat"]]
