"""Sentences about rows: which ones, how far to go for them, and how to reshape them."""
