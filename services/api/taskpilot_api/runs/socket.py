"""The WebSocket that each paired browser holds open."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect

from taskpilot import protocol
from taskpilot_api.errors import UnauthorizedError
from taskpilot_api.runs.channel import Channel
from taskpilot_api.services import App, Services

Socket = WebSocket[Any, Any, Any]

_HELLO_SECONDS = 10
_CLOSE_BAD_MESSAGE = 1007
_MESSAGES: msgspec.json.Decoder[protocol.DeviceMessage] = msgspec.json.Decoder(
    protocol.DeviceMessage
)


@websocket("/v1/device")
async def device_socket(socket: Socket, services: App) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            code = await _converse(socket, services)
        except UnauthorizedError:
            code = protocol.CLOSE_UNPAIRED
        except (msgspec.DecodeError, TimeoutError):
            code = _CLOSE_BAD_MESSAGE
        await socket.close(code)


async def _converse(socket: Socket, services: Services) -> int:
    first = await asyncio.wait_for(socket.receive_text(), _HELLO_SECONDS)
    hello = msgspec.json.decode(first, type=protocol.Hello)
    device_id = (await services.accounts.identify(hello.token)).device_id
    if device_id is None:
        return protocol.CLOSE_UNPAIRED
    if hello.protocol != protocol.PROTOCOL_VERSION:
        return protocol.CLOSE_WRONG_VERSION

    welcome = protocol.Welcome(await services.runs.unfinished_on(device_id))
    with services.hub.connected(device_id) as channel:
        channel.outbox.put_nowait(welcome)
        listening = asyncio.create_task(_listen(socket, channel))
        listening.add_done_callback(lambda _: channel.close())
        try:
            while message := await channel.outbox.get():
                await socket.send_text(msgspec.json.encode(message).decode())
            if listening.done():
                listening.result()
        finally:
            listening.cancel()
    return 1000


async def _listen(socket: Socket, channel: Channel) -> None:
    while True:
        message = _MESSAGES.decode(await socket.receive_text())
        if isinstance(message, protocol.Report):
            channel.deliver(message)
