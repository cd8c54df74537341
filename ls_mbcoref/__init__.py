"""Model-based coreference annotation in Label Studio."""
