"""python -m training DATA [STEP]... [--cache FOLDER] [--fold N] [--without CORPUS]... [--into FOLDER]"""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from ls_mbcoref.extract.tagging.lexicon import SHIPPED_LEXICON
from ls_mbcoref.extract.tagging.referents import SHIPPED_REFERENTS
from ls_mbcoref.plumbing.weights import load_weights, save_weights
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest import SHIPPED, SHIPPED_MODELS
from ls_mbcoref.suggest.own_model import OwnModel
from ls_mbcoref.suggest.ranking.ranking_model import RankingModel
from training.caching_encoder import CachingEncoder, CachingWordEncoder
from training.corpora import FOLDS, Corpora
from training.figures import print_figures
from training.lexicon_training import build_lexicon, save_lexicon
from training.model_building import build_model
from training.passages import passages
from training.pointer_training import build_pointer
from training.referent_training import build_referents

STEPS = ("lexicon", "referents", "neural", "light", "neural-linker", "light-linker", "figures")
_FOLDER = click.Path(path_type=Path, exists=True, file_okay=False)


@click.command()
@click.argument("data", type=_FOLDER)
@click.argument("steps", nargs=-1, type=click.Choice(STEPS))
@click.option("--cache", type=click.Path(path_type=Path), help="Keep the encoders' outputs (14 GB) for the next run.")
@click.option("--fold", type=click.IntRange(0, FOLDS - 1), default=0, help="The fold that the models leave out.")
@click.option("--without", multiple=True, help="A corpus or a genre that the linkers leave out, such as dutch or talk.")
@click.option("--into", type=_FOLDER, default=SHIPPED, help="Write the models here, and not into the package.")
def main(
    data: Path, steps: tuple[str, ...], cache: Path | None, fold: int, without: tuple[str, ...], into: Path
) -> None:
    """Rebuild the shipped weights from the public corpora in DATA, and print the model card's figures."""
    if (fold or without) and into == SHIPPED:
        raise click.UsageError("the shipped models leave out just fold 0, so --fold and --without need --into")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            build = _Build(Corpora(data), cache or Path(scratch), fold, without, into)
            for step in (each for each in STEPS if each in (steps or STEPS)):
                click.echo(f"{step}...", err=True)
                build.run(step)
    except MbcorefError as error:
        raise click.ClickException(str(error)) from error


@dataclass(frozen=True)
class _Build:
    corpora: Corpora
    cache: Path
    fold: int
    without: Sequence[str]
    into: Path

    def run(self, step: str) -> None:
        corpora, encoder, path = self.corpora, CachingEncoder(self.cache), self.into / f"{step}.npz"
        if step == "lexicon":
            save_lexicon(build_lexicon(encoder, corpora.gum_training, corpora.gap_training), SHIPPED_LEXICON)
        elif step == "referents":
            build_referents(corpora.plain_training(), SHIPPED_REFERENTS)
        elif step == "neural":
            pointer = build_pointer(encoder, corpora.gum_training, corpora.gap_training)
            OwnModel(build_model(corpora, self.fold, pointer)).save(path)
        elif step == "light":
            teacher = RankingModel.from_arrays(*load_weights(SHIPPED / "neural.npz"), encoder)
            OwnModel(build_model(corpora, self.fold, teacher=teacher)).save(path)
        elif step.endswith("-linker"):
            self._build_linker(step == "neural-linker", path)
        else:
            for kind in SHIPPED_MODELS:
                print_figures(
                    OwnModel(RankingModel.from_arrays(*load_weights(self.into / f"{kind}.npz"), encoder)), corpora
                )

    def _build_linker(self, is_neural: bool, path: Path) -> None:
        from training.linker_training import build_linker  # It needs torch.

        found = passages(self.corpora, self.fold, held_out=False)
        kept = [each for each in found if each.corpus not in self.without and each.genre not in self.without]
        linker = build_linker(kept, CachingWordEncoder(self.cache) if is_neural else None)
        save_weights(path, linker.header(), linker.to_arrays())


if __name__ == "__main__":
    main()
