"""Suggested answers, from our own model or from any other. Importing this package loads nothing heavy."""

from os import PathLike, fspath
from pathlib import Path

from ls_mbcoref.model.suggester import Suggester
from ls_mbcoref.problems import MbcorefError, Report, log_problem, require_extra

SHIPPED_MODELS = ("light", "neural")
SHIPPED = Path(__file__).parent / "weights"
_OPENAI_PREFIX = "openai:"

ModelChoice = str | PathLike[str] | Suggester
"""A shipped model, a trained file, `openai:NAME`, `package.module:name`, an entry point, or a suggester itself."""


def load_suggester(model: ModelChoice = "light", report: Report = log_problem) -> Suggester:
    from ls_mbcoref.suggest.plugins import GuardedSuggester, find_plugin

    if not isinstance(model, str | PathLike):
        return GuardedSuggester(model, report)
    name = fspath(model)
    if name in SHIPPED_MODELS or Path(name).is_file():
        from ls_mbcoref.suggest.own_model import OwnModel

        return OwnModel.load(SHIPPED / f"{name}.npz" if name in SHIPPED_MODELS else Path(name))
    if name.startswith(_OPENAI_PREFIX):
        require_extra("openai", "openai")
        from ls_mbcoref.suggest.language_model import LanguageModel

        return LanguageModel(name.removeprefix(_OPENAI_PREFIX), report)
    if plugin := find_plugin(name):
        return GuardedSuggester(plugin, report)
    choices = "light, neural, a file that `ls-mbcoref train` wrote, openai:NAME or package.module:name"
    raise MbcorefError(f"model {name}: give {choices}")
