"""What rules and a tagger make of an English text, for the rankers and as hints to the linker."""
