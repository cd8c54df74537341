"""The JSON Lines of resolvers and their corpora: a document a line, with clusters of mentions."""
