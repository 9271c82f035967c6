"""The command grammar, one family of intents a file."""
