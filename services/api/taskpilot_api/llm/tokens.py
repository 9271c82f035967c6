"""The estimate lives outside this package, so that page reading can use it too."""

from taskpilot_api.tokens import estimate_tokens

__all__ = ["estimate_tokens"]
