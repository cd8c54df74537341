"""How much longer `neural` takes than a bare pass of its encoder, and than that while another process has a core.

python -m benchmarks.encoder_share
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from ls_mbcoref import Document
from ls_mbcoref.extract.mentions import FULL_CLASSES, mention_finder
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.encoder import ENGLISH
from ls_mbcoref.suggest.linking.word_encoder import MULTILINGUAL
from ls_mbcoref.suggest.pretrained import neural_libraries, word_pieces
from tests.support import public_data
from training.corpora import Corpora

TEXTS, WINDOW = 4, 510


def seconds(work: Callable[[Document], object], documents: list[Document]) -> float:
    work(documents[0])
    began = time.perf_counter()
    for each in documents[1:]:
        work(each)
    return time.perf_counter() - began


def bare_pass(tokenizer, encoder, document: Document) -> None:
    """Each word piece is read once."""
    (torch, _), (ids, _) = neural_libraries(), word_pieces(tokenizer, document.text)
    with torch.inference_mode():
        for start in range(0, len(ids), WINDOW):
            encoder(torch.tensor([ids[start : start + WINDOW]]))


def main() -> None:
    texts = [each.document for each in Corpora(public_data("gum").parent).plain([0]) if each.labels_every_entity]
    model, documents = load_suggester("neural"), texts[:: len(texts) // TEXTS][: TEXTS + 1]
    for task, encoder, layers in (("full", MULTILINGUAL, 9), ("grounded", ENGLISH, 12)):
        marked = [mention_finder(FULL_CLASSES if task == "full" else None).mark(each) for each in documents]
        bare = seconds(partial(bare_pass, *encoder.load(num_hidden_layers=layers)), marked)
        idle = seconds(partial(model.suggest, condition=task), marked)
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
            try:
                busy = seconds(partial(model.suggest, condition=task), marked)
            finally:
                rival.kill()
        print(f"{task}: {idle:.1f} s, {idle / bare:.2f} times a bare pass; with a busy core, {busy / idle:.2f} times")


if __name__ == "__main__":
    main()
