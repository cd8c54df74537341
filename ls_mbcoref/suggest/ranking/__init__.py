"""Our own suggester: a small network that ranks the candidates of each mention."""
