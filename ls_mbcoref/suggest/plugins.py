"""Suggesters that users bring: found by import path or entry point, and kept from harming what calls them."""

import inspect
import pkgutil
import sys
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path
from typing import cast

from ls_mbcoref.measures.corpus import MODEL_PREFIX
from ls_mbcoref.model.document import Annotation, Condition, Document
from ls_mbcoref.model.suggester import SelfChecking, Suggester, checked_suggestions, is_confidence
from ls_mbcoref.problems import MbcorefError, Report

ENTRY_POINTS = "ls_mbcoref.suggesters"


def find_plugin(name: str) -> Suggester | None:
    """`name` is an entry point or `package.module:name`, and leads to a suggester or to a class or function for one."""
    path = next((each.value for each in entry_points(group=ENTRY_POINTS, name=name)), name)
    if ":" not in path:
        return None
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # Last, so that a stray file cannot replace an installed module.
    try:
        found = pkgutil.resolve_name(path)
        return cast(Suggester, found() if inspect.isclass(found) or inspect.isroutine(found) else found)
    except Exception as error:
        raise MbcorefError(f"model {name}: could not be loaded ({type(error).__name__}: {error})") from error


class GuardedSuggester(SelfChecking):
    """Its answers are checked and marked as a model's, and one that has no confidence counts as sure."""

    def __init__(self, suggester: Suggester, report: Report) -> None:
        if missing := [name for name in ("version", "threshold", "suggest") if not hasattr(suggester, name)]:
            raise MbcorefError(f"model {type(suggester).__name__}: is no Suggester, for it has no {missing[0]!r}")
        if not is_confidence(threshold := suggester.threshold):
            raise MbcorefError(f"model {suggester.version}: its threshold must be from 0 to 1, not {threshold!r}")
        self._suggester, self._report = suggester, report
        self.version, self.threshold = str(suggester.version), float(threshold)

    def suggest(self, document: Document, condition: Condition = "grounded") -> Annotation:
        # A model that is being evaluated must not see the answers.
        checked = checked_suggestions(self._suggester, replace(document, annotations=()), condition, self._report)
        answers = (replace(each, confidence=1) if each.confidence is None else each for each in checked.answers)
        return Annotation(MODEL_PREFIX + self.version, tuple(answers), condition)
