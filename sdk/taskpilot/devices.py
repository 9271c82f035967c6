"""Browsers that carry out runs, and how one is paired."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

OWN_BROWSER = "own"
"""The id of the browser that TaskPilot launches for itself."""


class Device(Struct):
    id: str
    name: str
    online: bool
    created_at: datetime


class PairingLink(Struct):
    """Opening `url` in a browser that has the extension asks its user to connect. Single use."""

    url: str
    expires_at: datetime


class PairingRequest(Struct, forbid_unknown_fields=True):
    code: Annotated[str, Meta(max_length=200)]
    name: Annotated[str, Meta(min_length=1, max_length=100)]


class Pairing(Struct):
    device_id: str
    token: str
