"""From a page's wikitext or HTML to paragraphs with links."""
