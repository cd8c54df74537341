"""Coreference chains: made from annotations, turned into annotations, and scored."""
