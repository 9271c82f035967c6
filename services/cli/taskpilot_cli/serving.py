"""Run the application on uvicorn until a signal arrives."""

import asyncio
import gc
import logging
import socket
import warnings
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import uvicorn
from urllib3.exceptions import DependencyWarning

from taskpilot.protocol import MAX_MESSAGE_BYTES
from taskpilot_api.app import create_app
from taskpilot_api.services import Services
from taskpilot_cli.browser import Browser

if TYPE_CHECKING:
    from taskpilot_cli.host import Host


class _Server(uvicorn.Server):
    def __init__(self, services: Services, browser: Browser) -> None:
        super().__init__(
            uvicorn.Config(
                create_app(services),
                ws="websockets-sansio",
                ws_max_size=MAX_MESSAGE_BYTES,
                ws_per_message_deflate=False,
                proxy_headers=False,
                lifespan="off",
                log_config=None,
                access_log=False,
                timeout_graceful_shutdown=3,
            )
        )
        self._services = services
        self._browser = browser

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Event streams end only when their runs do, and uvicorn waits for every response.
        await self._services.series.stop()
        await self._services.runs.stop()
        await asyncio.gather(super().shutdown(sockets), asyncio.to_thread(self._browser.stop))


def serve(host: "Host", when_ready: Callable[[Services], Awaitable[None]] | None = None) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # trafilatura loads urllib3's SOCKS support for downloads, which are not used here.
    warnings.simplefilter("ignore", DependencyWarning)

    async def main() -> None:
        services = await Services.start(host.home, host.token, host.browser)
        try:
            server = _Server(services, host.browser)
            gc.freeze()
            # A large page is millions of objects that all stay, so frequent sweeps find nothing.
            gc.set_threshold(50_000)
            gc.enable()
            if when_ready:
                await when_ready(services)
            await server.serve([host.listener])
        finally:
            services.database.close()

    asyncio.run(main())
