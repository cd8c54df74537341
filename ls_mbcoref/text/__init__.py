"""What can be found in a text: tokens, sentences, mentions and entities, and where to cut it."""
