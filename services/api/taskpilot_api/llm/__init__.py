"""One interface over the providers of language models."""
