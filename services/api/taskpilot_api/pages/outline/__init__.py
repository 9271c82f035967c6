"""A page in few words, for a model."""
