"""A user's own texts: plain text, Markdown and web pages."""
