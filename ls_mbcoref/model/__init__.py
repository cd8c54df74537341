"""A document and its parts, their JSON form, and when two answers are the same."""
