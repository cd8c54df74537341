"""python -m ls_mbcoref.suggest.shipping DATA [--cache FOLDER] [STEP]..."""

import tempfile
from pathlib import Path

import click

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest.encoder import Encoder
from ls_mbcoref.suggest.ranking.ranking_model import ENCODER, SHIPPED, RankingModel
from ls_mbcoref.suggest.ranking.training import adapt
from ls_mbcoref.suggest.shipping.caching_encoder import CachingEncoder
from ls_mbcoref.suggest.shipping.corpora import Corpora
from ls_mbcoref.suggest.shipping.figures import print_figures
from ls_mbcoref.suggest.shipping.lexicon_training import build_lexicon
from ls_mbcoref.suggest.shipping.origin import build_origin
from ls_mbcoref.suggest.shipping.pointer_training import build_pointer
from ls_mbcoref.suggest.shipping.referent_training import build_referents
from ls_mbcoref.text.tagging.lexicon import SHIPPED_LEXICON
from ls_mbcoref.text.tagging.referents import SHIPPED_REFERENTS

STEPS = ("lexicon", "referents", "neural", "light", "figures")


@click.command()
@click.argument("data", type=click.Path(path_type=Path, exists=True, file_okay=False))
@click.argument("steps", nargs=-1, type=click.Choice(STEPS))
@click.option("--cache", type=click.Path(path_type=Path), help="Keep the encoder's outputs (2 GB) for the next run.")
def main(data: Path, steps: tuple[str, ...], cache: Path | None) -> None:
    """Rebuild the shipped weights from the public corpora in DATA, and print the model card's figures."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            corpora, encoder = Corpora(data), CachingEncoder(ENCODER, cache or Path(scratch))
            for step in (each for each in STEPS if each in (steps or STEPS)):
                click.echo(f"{step}...", err=True)
                _run(step, corpora, encoder)
    except MbcorefError as error:
        raise click.ClickException(str(error)) from error


def _run(step: str, corpora: Corpora, encoder: Encoder) -> None:
    if step == "lexicon":
        build_lexicon(encoder, corpora.gum_training, corpora.gap_training).save(SHIPPED_LEXICON)
    elif step == "referents":
        build_referents(corpora.plain_training(), SHIPPED_REFERENTS)
    elif step == "figures":
        for kind in ("light", "neural"):
            print_figures(RankingModel.load(SHIPPED / f"{kind}.npz", encoder), corpora)
    else:
        public = [*(each.unanchored for each in corpora.gum_training), *corpora.gap_training]
        if step == "neural":
            origin = build_origin(public, build_pointer(encoder, corpora.gum_training, corpora.gap_training))
        else:
            origin = build_origin(public, teacher=RankingModel.load(SHIPPED / "neural.npz", encoder))
        released = (document for documents in corpora.released.values() for document in documents)
        adapt(released, origin).model.save(SHIPPED / f"{step}.npz")


if __name__ == "__main__":
    main()
