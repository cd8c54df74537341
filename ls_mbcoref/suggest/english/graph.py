"""All that the linker reads of a text, which depends on no weights."""

from ls_mbcoref.extract.tagging.words import TaggedWords
from ls_mbcoref.model.document import Document
from ls_mbcoref.suggest.english.node_features import NodeFeatures
from ls_mbcoref.suggest.english.nodes import Nodes
from ls_mbcoref.suggest.english.pairs import candidate_nodes


class NodeGraph:
    def __init__(self, document: Document, words: TaggedWords) -> None:
        self.nodes = Nodes(document, words)
        self.features = NodeFeatures(self.nodes)
        self.candidates = candidate_nodes(self.nodes, self.features)
