"""Takes the server's place on a browser's socket, to ask for the facts behind an outline."""

import threading
from queue import Queue

import msgspec
from websockets.sync.server import serve

from taskpilot.facts import Frame
from taskpilot.operations import Observe
from taskpilot.protocol import DeviceMessage, Mandate, Report, Segment, Welcome
from tests.support.user_browser import UserBrowser

_PAIR = """async (paired) => {
    const { paired: before } = await chrome.storage.local.get("paired");
    await chrome.storage.local.set({ paired });
    return before ?? null;
}"""
_TAB = "async () => (await chrome.tabs.query({ active: true }))[0].id"


class Observer:
    def __init__(self, browser: UserBrowser) -> None:
        self.browser = browser
        sockets = Queue()
        self._closed = threading.Event()

        def hold(socket):
            sockets.put(socket)
            self._closed.wait()

        self._server = serve(hold, "127.0.0.1", 0, max_size=None, compression=None)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        pairing = {"server": address, "token": "any", "device_id": "observer"}
        self._pairing_before = browser.worker.evaluate(_PAIR, pairing)
        self._tab_id = browser.worker.evaluate(_TAB)
        self._socket = sockets.get(timeout=30)
        self._socket.send(msgspec.json.encode(Welcome({})), text=True)

    def frames(self) -> list[Frame]:
        mandate = Mandate([], False, False, [], None)
        segment = Segment(
            "look", "outline", self._tab_id, None, 0, mandate, [Observe(("outline",))]
        )
        self._socket.send(msgspec.json.encode(segment), text=True)
        while True:
            message = msgspec.json.decode(self._socket.recv(60, decode=False), type=DeviceMessage)
            if isinstance(message, Report):
                assert message.failure is None, message.failure
                return message.facts.frames

    def close(self) -> None:
        self.browser.worker.evaluate(_PAIR, self._pairing_before)
        self._closed.set()
        self._server.shutdown()
