"""The connections to paired browsers, as a run sees them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from taskpilot.devices import OWN_BROWSER
from taskpilot.protocol import Report, Segment, ServerMessage
from taskpilot_api.errors import StepError
from taskpilot_api.runs.own_browser import OwnBrowser

# A sleeping extension wakes every 30 seconds to reconnect.
CONNECT_SECONDS = 35
_EXIT_CHECK_SECONDS = 0.1


class Channel:
    """One socket. None in a queue means that it has closed."""

    def __init__(self) -> None:
        self.outbox: asyncio.Queue[ServerMessage | None] = asyncio.Queue()
        self._awaited: dict[str, asyncio.Queue[Report | None]] = {}

    @contextmanager
    def sent(self, segment: Segment) -> Iterator[asyncio.Queue[Report | None]]:
        reports = self._awaited[segment.id] = asyncio.Queue()
        self.outbox.put_nowait(segment)
        try:
            yield reports
        finally:
            del self._awaited[segment.id]

    def deliver(self, report: Report) -> None:
        if reports := self._awaited.get(report.segment_id):
            reports.put_nowait(report)

    def close(self) -> None:
        self.outbox.put_nowait(None)
        for reports in self._awaited.values():
            reports.put_nowait(None)


class Hub:
    def __init__(self, own_browser: OwnBrowser) -> None:
        self.own_browser = own_browser
        self._channels: dict[str, Channel] = {}
        self._arrival = asyncio.Event()

    @property
    def online(self) -> set[str]:
        return set(self._channels)

    @contextmanager
    def connected(self, device_id: str) -> Iterator[Channel]:
        self.drop(device_id)
        channel = self._channels[device_id] = Channel()
        self._arrival.set()
        self._arrival = asyncio.Event()
        try:
            yield channel
        finally:
            if self._channels.get(device_id) is channel:
                self.drop(device_id)

    def drop(self, device_id: str) -> None:
        if channel := self._channels.pop(device_id, None):
            channel.close()

    def tell(self, device_id: str, message: ServerMessage) -> None:
        """A device that is offline misses this, and catches up from its next welcome."""
        if channel := self._channels.get(device_id):
            channel.outbox.put_nowait(message)

    async def channel_to(self, device_id: str) -> Channel:
        give_up_at = asyncio.get_running_loop().time() + CONNECT_SECONDS
        is_own = device_id == OWN_BROWSER
        while device_id not in self._channels:
            if is_own and (reason := self.own_browser.exit_reason()):
                raise StepError("device_lost", reason)
            if asyncio.get_running_loop().time() > give_up_at:
                raise StepError(
                    "unavailable",
                    "The browser started but did not load TaskPilot's extension; use Chromium."
                    if is_own
                    else "The browser is not connected; open it, with the extension turned on.",
                )
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrival.wait(), _EXIT_CHECK_SECONDS)
        return self._channels[device_id]
