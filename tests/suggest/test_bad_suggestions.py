"""A model's bad answer costs that suggestion, and nothing else."""

import sys
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

import ls_mbcoref
from ls_mbcoref import AddedEntity, Annotation, Answer, ListedEntity, MbcorefError, Span, TextSpan
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe
from ls_mbcoref.model import suggester
from ls_mbcoref.suggest import pretrained
from ls_mbcoref.suggest.plugins import GuardedSuggester
from tests.harness.documents import PRONOUN_TASKS, numbered

[STORY] = numbered(1)
SHE, IT, _ = STORY.mentions
GOOD = Answer(SHE, (ListedEntity(0),), confidence=np.float32(0.9))


@dataclass
class Fixed:
    answers: object
    version, threshold = "fixed", 0.5

    def suggest(self, document, condition="grounded"):
        return Annotation("model:fixed", self.answers, condition)


def suggested(answers, interface):
    """What an annotator who changes nothing would submit, and the problems of the import."""
    problems = []
    [task] = TaskRecipe(interface, suggester=Fixed(answers)).tasks([STORY], problems.append)
    [document] = ls_mbcoref.from_tasks([{**task, "annotations": task["predictions"]}], on_problem=lambda _: None)
    names = [[document.name_of(a) for a in answer.antecedents] for answer in document.annotations[0].answers]
    return names, [each.kind for each in problems]


@pytest.mark.parametrize("interface", PRONOUN_TASKS)
@pytest.mark.parametrize(
    "bad",
    [
        Answer(Span(0, 1), (), confidence=1),
        Answer(SHE, (), confidence=1),
        Answer(IT, (ListedEntity(2),), confidence=1),
        Answer(IT, (ListedEntity(-1),), confidence=1),
        Answer(IT, (TextSpan("x", Span(5, 5000)),), confidence=1),
        Answer(IT, (AddedEntity(" "),), confidence=1),
        Answer(IT, ("goat",), confidence=1),
        Answer(IT, None, confidence=1),
        Answer(IT, (), confidence="high"),
        Answer(IT, (), confidence=float("nan")),
        {"mention": IT},
    ],
)
def test_a_bad_answer_is_named_and_the_good_one_kept(bad, interface):
    assert suggested((GOOD, bad), interface) == ([["Keeper"]], ["bad-suggestion"])


def test_a_model_that_fails_leaves_the_pronouns():
    assert suggested(None, "grounded") == ([], ["failed-suggester"])


@pytest.mark.parametrize("torch", [None, SimpleNamespace(__version__="2.2.0")])
def test_libraries_that_do_not_load_or_do_not_fit_get_one_line(monkeypatch, torch):
    """The stand-in does as transformers 5 does beside an old torch."""
    logging = SimpleNamespace(set_verbosity_error=bool, disable_progress_bar=bool)
    transformers = SimpleNamespace(__version__="5.0", is_torch_available=bool, utils=SimpleNamespace(logging=logging))
    monkeypatch.setitem(sys.modules, "torch", torch)
    monkeypatch.setitem(sys.modules, "transformers", transformers)
    monkeypatch.setattr(pretrained, "require_extra", lambda *names: None)
    with pytest.raises(MbcorefError, match=r"\A.*cannot be loaded \(.*torch.*pip install.*\Z"):
        pretrained.neural_libraries()


def test_a_loaded_models_chains_are_checked_once():
    added = Answer(Span(0, 1), (AddedEntity("new"),), confidence=1)
    guarded = GuardedSuggester(Fixed((GOOD, added)), pytest.fail)
    with patch.object(suggester, "_fault", wraps=suggester._fault) as check:
        TaskRecipe("full", suggester=guarded).task(STORY)
    assert [call.args[0] for call in check.call_args_list] == [GOOD, added]
