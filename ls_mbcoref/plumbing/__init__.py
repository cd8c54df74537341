"""Thin wrappers that give library calls our error messages. Nothing here knows about coreference."""
