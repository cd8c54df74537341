"""A Label Studio ML backend that suggests antecedents and learns from what annotators submit."""

DEFAULT_FOLDER = "mbcoref-data/ml-backend"
DEFAULT_TRAIN_EVERY = 10
