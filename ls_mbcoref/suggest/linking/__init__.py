"""The linker, which finds the mentions of a text in any language and joins them into chains."""
