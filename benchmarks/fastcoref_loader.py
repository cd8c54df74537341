"""LitBank and GUM documents exported as jsonlines, and read by the loader on which fastcoref trains.

`python -m benchmarks.fastcoref_loader`, after `pip install fastcoref`, which is no dependency of ours.
"""

import tempfile
from pathlib import Path

import ls_mbcoref
from tests.support import public_data

CORPORA = ("litbank", "gum")
TOKENIZER = "FacebookAI/roberta-base"


def ignore(problem: ls_mbcoref.Problem) -> None:
    """Zero mentions and split antecedents are reported, since jsonlines has neither."""


def unspaced(words: str) -> str:
    return "".join(words.split())


def main() -> None:
    from fastcoref.utilities import consts, coref_dataset
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(TOKENIZER, add_prefix_space=True, verbose=False)
    tokenizer.add_special_tokens({"additional_special_tokens": [consts.SPEAKER_START, consts.SPEAKER_END]})
    for corpus in CORPORA:
        documents = ls_mbcoref.read_chains(public_data(corpus), on_problem=ignore)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "corpus.jsonlines")
            annotated = ls_mbcoref.read(public_data(corpus), condition="full", on_problem=ignore)
            ls_mbcoref.write(annotated, path, format="jsonlines", on_problem=ignore)
            loaded = coref_dataset.create(str(path), tokenizer, nlp=None)
        same = mentions = 0
        for document, row in zip(documents, loaded, strict=True):
            theirs = [
                [unspaced(tokenizer.decode(row["input_ids"][first : last + 1])) for first, last in cluster]
                for cluster in row["gold_clusters"]
            ]
            ours = [[unspaced(document.words(each.span)) for each in chain.mentions] for chain in document.chains]
            same += sorted(map(sorted, theirs)) == sorted(map(sorted, ours))
            mentions += sum(map(len, theirs))
        print(f"{corpus}: the chains spell the same words in {same} of {len(documents)} documents; {mentions} mentions")


if __name__ == "__main__":
    main()
