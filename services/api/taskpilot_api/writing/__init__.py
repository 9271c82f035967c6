"""What a model with no tools makes of a page: answers, summaries, translations, drafts, data."""
