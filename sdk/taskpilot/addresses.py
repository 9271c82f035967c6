"""Addresses as people type them."""

import re

_LOCAL = r"localhost|[\w.-]+\.localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]+\]"
_BARE = re.compile(rf"(?:({_LOCAL})|(?:[\w-]+\.)+[^\W\d_][\w-]+)(?::\d+)?(?:[/?#]\S*)?", re.I)


def with_scheme(text: str) -> str:
    """Complete `example.com/a` or `localhost:8000` as an address bar would; leave other text."""
    if bare := _BARE.fullmatch(text):
        return f"{'http' if bare[1] else 'https'}://{text}"
    return text
