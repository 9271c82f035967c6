"""What the service needs of the browser that TaskPilot launches for itself."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol


class OwnBrowser(Protocol):
    token: str
    """What its extension signs in with."""

    def is_installed(self) -> bool: ...

    def in_use(self, *, show: bool) -> AbstractAsyncContextManager[None]:
        """Start it if need be, and keep it running. Raises `StepError` if it cannot start."""

    def exit_reason(self) -> str | None:
        """Why it is not running, or None while it is."""
