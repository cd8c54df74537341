"""A Label Studio ML backend that suggests antecedents and learns from what annotators submit."""
