"""What a model is asked."""

from typing import NamedTuple


class Prompt(NamedTuple):
    purpose: str
    """For the user, as in "Planning"."""
    instructions: str
    """The same for every call of its kind, so that the provider can cache it. No page text."""
    content: str
    max_output_tokens: int = 2000


class UnusableReplyError(Exception):
    """A reply that must not be acted on. The text tells the model why, for its next try."""
