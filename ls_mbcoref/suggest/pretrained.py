"""Loading a pretrained encoder from the Hugging Face hub, or from a folder."""

import os
from typing import Any, NamedTuple

import numpy as np

from ls_mbcoref.model.suggester import SuggesterUnavailable
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.problems import require_extra

# Torch's threads would spin while they wait for each other, which takes a third longer when a server has one core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


class Pretrained(NamedTuple):
    name: str
    revision: str
    """The shipped weights read the attention heads of this commit."""
    variable: str
    """This environment variable may name a folder that holds it."""

    def load(self, **options: Any) -> tuple[Any, Any]:
        """Return the tokenizer and the model, which is on a GPU if there is one."""
        torch, transformers = neural_libraries()
        source = os.environ.get(self.variable) or self.name
        revision = self.revision if source == self.name else None
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(source, revision=revision)
            model = transformers.AutoModel.from_pretrained(source, revision=revision, **options)
        except (OSError, ValueError) as error:
            raise SuggesterUnavailable(
                f"the encoder {source} could not be loaded ({str(error).strip().splitlines()[0][:200]}); "
                f"check the connection to the Hugging Face hub, or set {self.variable} to a folder that holds it"
            ) from error
        device = "cuda" if torch.cuda.is_available() else "cpu"
        # Half precision is about three times as fast on a processor that has it, and far slower on one that has not.
        has_halves = device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
        return tokenizer, model.to(device, torch.bfloat16 if has_halves else torch.float32).eval()


def word_pieces(tokenizer: Any, text: str) -> tuple[list[int], Array]:
    """Return the ids, and the start and end of each in the text."""
    # Lone surrogates cannot cross into the tokenizer; a replacement of the same length keeps the offsets.
    text = text.encode("utf-8", "replace").decode()
    encoded = tokenizer(
        text, add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True, verbose=False
    )
    return encoded["input_ids"], np.array(encoded["offset_mapping"], dtype=np.int64).reshape(-1, 2)


def neural_libraries() -> tuple[Any, Any]:
    """With a torch older than 2.6, transformers 5 imports well and then fails with a page of wrong advice."""
    require_extra("neural", "torch", "transformers")
    try:
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")  # It warns as it is imported.
        os.environ.setdefault("TRANSFORMERS_NO_ADVISORY_WARNINGS", "1")
        import torch
        import transformers

        transformers.utils.logging.set_verbosity_error()
        transformers.utils.logging.disable_progress_bar()
        if not transformers.is_torch_available():
            raise ImportError(f"transformers {transformers.__version__} does not work with torch {torch.__version__}")
        _ = transformers.AutoModel, transformers.AutoTokenizer  # They are imported when first named.
    except (ImportError, OSError, RuntimeError, AttributeError) as error:
        cause = " ".join(str(error).split())[:200]
        advice = 'in the ls-mbcoref checkout, run: pip install --upgrade ".[neural]"'
        raise SuggesterUnavailable(f"The neural model's libraries cannot be loaded ({cause}); {advice}") from error
    return torch, transformers
