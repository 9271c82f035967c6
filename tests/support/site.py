"""A web site on loopback whose pages each test supplies."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any
from urllib.parse import parse_qsl


def table(*rows: list[str], head: list[str] | None = None) -> str:
    heading = f"<tr><th>{'<th>'.join(head)}" if head else ""
    return f"<table>{heading}{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>"


PRICES = table(["Tea", "3"], ["Crème, brûlée", "-5"], head=["Item", "Change"])
PRICES_CSV = 'Item,Change\r\nTea,3\r\n"Crème, brûlée",-5\r\n'.encode()


def form(fields: str, action: str = "/sent", button: str = "<button>Save</button>") -> str:
    return f'<form method="post" action="{action}">{fields}<p>{button}</p></form>'


class Site:
    def __init__(self) -> None:
        self.requests: list[str] = []
        self.posts: list[dict[str, str]] = []
        self._answers: dict[str, tuple[int, bytes, dict[str, str], float | threading.Event]] = {}
        self._answers["/sent"] = (200, b"<h1>Thanks</h1>", {"Content-Type": "text/html"}, 0)
        self._numbers = count()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                site.requests.append(f"{site.origin}{self.path}")
                status, body, headers, delay = site._answers.get(self.path) or site._answers.get(
                    self.path.partition("?")[0], (404, b"Gone", {}, 0)
                )
                if isinstance(delay, threading.Event):
                    delay.wait(60)
                else:
                    time.sleep(delay)
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body)

            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"])).decode()
                site.posts.append(dict(parse_qsl(body, keep_blank_values=True)))
                self.do_GET()

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def page(
        self,
        body: str,
        *,
        title: str = "Prices",
        status: int = 200,
        delay: float | threading.Event = 0,
        headers: dict[str, str] | None = None,
        path: str | None = None,
    ) -> str:
        """Serve a page and give its address. An event as `delay` holds it back until it is set."""
        path = path or f"/{next(self._numbers)}"
        html = f"<!doctype html><title>{title}</title>{body}".encode()
        headers = {"Content-Type": "text/html; charset=utf-8", **(headers or {})}
        self._answers[path] = (status, html, headers, delay)
        return self.origin + path

    def pages(self, *bodies: str, last: dict[str, Any] | None = None) -> list[str]:
        """Serve one address with `?page=1` and so on. `last` has options for the last page."""
        path = f"/list{next(self._numbers)}"
        return [
            self.page(body, path=f"{path}?page={n}", **((n == len(bodies) and last) or {}))
            for n, body in enumerate(bodies, 1)
        ]

    def file(self, name: str, content: bytes, **headers: str) -> str:
        """Serve bytes under a file's name. In a header's name, `_` stands for `-`."""
        named = {header.replace("_", "-"): value for header, value in headers.items()}
        return self.put(f"/{next(self._numbers)}/{name}", content, named)

    def put(self, path: str, content: bytes, headers: dict[str, str]) -> str:
        self._answers[path] = (200, content, headers, 0)
        return self.origin + path

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


def on_another_site(url: str) -> str:
    return url.replace("127.0.0.1", "localhost")
