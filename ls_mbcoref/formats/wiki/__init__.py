"""Wiki pages on disk: wikitext, saved HTML and dumps."""
