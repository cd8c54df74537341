"""The parts of a model that read a text before the rankers do. `train` leaves them as they are."""

from collections.abc import Sequence
from dataclasses import dataclass

from ls_mbcoref.extract.mentions import english_pronouns
from ls_mbcoref.extract.tagging.words import TaggedWords
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.encoded_nodes import EncodedNodes
from ls_mbcoref.suggest.english.graph import NodeGraph
from ls_mbcoref.suggest.english.link_chances import NodeLinks
from ls_mbcoref.suggest.english.node_linker import NodeLinker
from ls_mbcoref.suggest.ranking.pointer import Pointer, Pointing


def mentions_to_read(document: Document) -> list[Span]:
    """Add every English pronoun to the mentions that the document asks about, since answers depend on each other."""
    return sorted({*document.mentions, *english_pronouns().find(document)})


@dataclass(frozen=True, eq=False)
class Readers:
    pointer: Pointer | None = None
    """Only a neural model has one. Its encoder serves the linker too."""
    linker: NodeLinker | None = None
    """The models of the first release have none."""

    def read(
        self, document: Document, words: TaggedWords, mentions: Sequence[Span]
    ) -> tuple[Pointing | None, NodeLinks | None]:
        pointer, linker = self.pointer, self.linker
        if not linker:
            windows = pointer.encoder.read(document.text, document.title, mentions) if pointer else ()
            return pointer.point(windows, len(mentions)) if pointer else None, None
        graph = NodeGraph(document, words)
        if not pointer:
            return None, linker.link(graph)
        encoded = EncodedNodes(graph, pointer.encoder)
        pointing = pointer.point(encoded.read(document, mentions), len(mentions))
        return pointing, linker.link(graph, encoded)

    def to_arrays(self) -> dict[str, Array]:
        return {name: array for part in (self.pointer, self.linker) if part for name, array in part.to_arrays().items()}
