"""A model on loopback that says what each test tells it to, in OpenAI's or Anthropic's format.

model.script({"answer": "Yes"}, lambda request: {"answer": request.content[:3]})
model.script(Fault(status=429), Fault(text="Not JSON"), Fault({"answer": "Y"}, cut_off=True))
"""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from tests.support.strict_modes import anthropic_complaint, openai_complaint

NAME = "scripted"


@dataclass
class Fault:
    """Anything but a prompt, well-formed reply."""

    value: Any = None
    text: str | None = None
    """Said as it is, in place of `value` as JSON."""
    status: int = 200
    message: str = "Something went wrong."
    code: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    cut_off: bool = False
    refusal: bool = False
    thinking: bool = False
    """With `cut_off`, every token goes on thinking."""
    dropped: bool = False
    body: bytes | None = None
    """In place of the whole HTTP body."""
    usage: dict[str, Any] | None = None
    """In the provider's own terms. If it is empty, none is reported."""


@dataclass
class Request:
    path: str
    headers: dict[str, str]
    body: dict[str, Any]
    port: int
    """The client's, which tells one connection from another."""

    @property
    def is_anthropic(self) -> bool:
        return self.path.startswith("/v1/messages")

    @property
    def instructions(self) -> str:
        return _plain(self.body.get("system", "")) or self._said("system")

    @property
    def content(self) -> str:
        """What the user's turns say, with any complaint about an earlier reply."""
        return self._said("user")

    @property
    def text(self) -> str:
        return f"{self.instructions}\n{self.content}"

    @property
    def schema(self) -> dict[str, Any] | None:
        if self.is_anthropic:
            return self.body.get("output_config", {}).get("format", {}).get("schema")
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")

    @property
    def max_tokens(self) -> int:
        return self.body.get("max_tokens") or self.body["max_completion_tokens"]

    def _said(self, role: str) -> str:
        turns = self.body["messages"]
        return "\n".join(_plain(turn["content"]) for turn in turns if turn["role"] == role)


class ScriptedModel:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stale = threading.Event()
        self.reset()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {"OPENAI_BASE_URL": f"{self.origin}/v1", "TASKPILOT_MODEL": NAME}
        self.vendors = {
            "ANTHROPIC_BASE_URL": self.origin,
            "ANTHROPIC_API_KEY": "key-for-anthropic",
            "GROQ_BASE_URL": self.origin,
            "GROQ_API_KEY": "key-for-groq",
        }
        """Further settings, with which it stands in for these too."""
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def script(self, *replies: Any) -> None:
        """Each is a value, a `Fault`, or a function of the request that gives either."""
        self._replies.extend(replies)

    def always(self, reply: Any) -> None:
        """What is said once the script has run out."""
        self._otherwise = reply

    def reset(self) -> None:
        self._stale.set()
        self._stale = threading.Event()
        self.requests: list[Request] = []
        self.names = [NAME]
        self.errors: list[Exception] = []
        """Raised by the script's own functions."""
        self._replies: deque[Any] = deque()
        self._otherwise: Any = Fault(status=400, message="The script has run out.")

    def close(self) -> None:
        self._stale.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request: Request) -> Fault:
        stale = self._stale
        with self._lock:
            self.requests.append(request)
            complain = anthropic_complaint if request.is_anthropic else openai_complaint
            if complaint := complain(request.body):
                return Fault(status=400, message=complaint)
            reply = self._replies.popleft() if self._replies else self._otherwise
        try:
            reply = reply(request) if callable(reply) else reply
        except Exception as error:  # noqa: BLE001
            self.errors.append(error)
            reply = Fault(status=400, message="The script failed.")
        fault = reply if isinstance(reply, Fault) else Fault(reply)
        stale.wait(fault.delay)
        return fault


def _handler(model: ScriptedModel) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            listed = [{"id": name, "object": "model"} for name in model.names]
            found = self.path == "/v1/models"
            self._send(Fault(status=200 if found else 404), {"data": listed} if found else {})

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if not self.path.endswith(("/v1/chat/completions", "/v1/messages")):
                self._send(Fault(status=404), {})
                return
            headers = {name.lower(): value for name, value in self.headers.items()}
            request = Request(self.path, headers, body, self.client_address[1])
            fault = model._answer(request)
            self.close_connection = fault.dropped
            if not fault.dropped:
                self._send(fault, (_message if request.is_anthropic else _chat)(request, fault))

        def _send(self, fault: Fault, answer: Any) -> None:
            body = json.dumps(answer).encode() if fault.body is None else fault.body
            headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
            with suppress(ConnectionError):
                self.send_response(fault.status)
                for name, value in (headers | fault.headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def log_message(self, *_: object) -> None:
            pass

    return Handler


def _plain(content: Any) -> str:
    return content if isinstance(content, str) else "".join(block["text"] for block in content)


def _spoken(request: Request, fault: Fault) -> tuple[str, int, int]:
    """The text, and the tokens in and out."""
    text = json.dumps(fault.value, ensure_ascii=False) if fault.text is None else fault.text
    if fault.cut_off:
        text = "" if fault.thinking else text[: len(text) // 2]
    spent = request.max_tokens if fault.cut_off else len(text) // 4 + 1
    return text, len(request.text) // 4 + 1, spent


def _chat(request: Request, fault: Fault) -> dict[str, Any]:
    if fault.status != 200:
        return {"error": {"message": fault.message, "type": "error", "code": fault.code}}
    text, asked, spent = _spoken(request, fault)
    message = {"role": "assistant", "content": text, "refusal": None}
    if fault.refusal:
        message |= {"content": None, "refusal": "I cannot help with that."}
    if fault.thinking:
        message["reasoning_content"] = "Let me think."
    usage = {"prompt_tokens": asked, "completion_tokens": spent, "total_tokens": asked + spent}
    ending = "length" if fault.cut_off else "stop"
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": request.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "usage": usage if fault.usage is None else fault.usage or None,
    }


def _message(request: Request, fault: Fault) -> dict[str, Any]:
    if fault.status != 200:
        return {"type": "error", "error": {"type": fault.code, "message": fault.message}}
    text, asked, spent = _spoken(request, fault)
    thought = [{"type": "thinking", "thinking": "Let me think.", "signature": "s"}]
    said = [{"type": "text", "text": text}] if text and not fault.refusal else []
    ending = "max_tokens" if fault.cut_off else "end_turn"
    usage = {"input_tokens": asked, "output_tokens": spent}
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": request.body["model"],
        "content": thought + said if fault.thinking else said,
        "stop_reason": "refusal" if fault.refusal else ending,
        "usage": usage if fault.usage is None else fault.usage or None,
    }
