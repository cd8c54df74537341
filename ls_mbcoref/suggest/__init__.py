"""Suggested answers from a trained model. Importing this package loads nothing heavy."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ls_mbcoref.problems import MbcorefError

if TYPE_CHECKING:
    from ls_mbcoref.suggest.ranking.ranking_model import RankingModel

SHIPPED_MODELS = ("light", "neural")


def load_suggester(name_or_path: str | PathLike[str] = "light") -> "RankingModel":
    """Load `light`, `neural`, or a file that `ls-mbcoref train` wrote."""
    from ls_mbcoref.suggest.ranking.ranking_model import RankingModel
    from ls_mbcoref.suggest.ranking.storage import SHIPPED

    if name_or_path in SHIPPED_MODELS:
        return RankingModel.load(SHIPPED / f"{name_or_path}.npz")
    if not Path(name_or_path).is_file():
        raise MbcorefError(f"model {name_or_path}: give light, neural, or a file that `ls-mbcoref train` wrote")
    return RankingModel.load(Path(name_or_path))
