"""What a run has asked of a model, and what that cost."""

from msgspec import Struct


class ModelCall(Struct, frozen=True, kw_only=True):
    """One request to a provider. Each retry is another."""

    purpose: str
    provider: str
    model: str
    input_tokens: int = 0
    """All of them, with those that came from the provider's cache."""
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars, if the model's price is known."""
    duration_ms: int = 0
    error: str | None = None
    """Why its reply was not used."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens
