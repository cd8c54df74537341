"""Articles from a live MediaWiki, wikitext, saved HTML and dumps, as documents whose links are their entities."""
