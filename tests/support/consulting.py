"""A run's consultant on its own, with no server or browser."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from msgspec import Struct

from taskpilot.plan import Budget
from taskpilot_api.llm.prompt import Prompt
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.runs.record import RunRecord, Terms

PROMPT = Prompt("Testing", "Answer the question.", "What colour is the sky?", 100)


class Answer(Struct):
    answer: str


class Consultation:
    def __init__(self, wanted=None, **limits):
        terms = Terms(Budget(**limits), None, False, False, False, False, wanted)
        now = datetime.now(UTC)
        names = dict.fromkeys(["id", "owner_id", "device_id", "command", "url"], "")
        self.run = RunRecord(**names, terms=terms, created_at=now, updated_at=now)
        self.events = []
        ends_at = time.monotonic() + limits.get("seconds", 300)
        self.consultant = Consultant(
            self.run, self.events.append, lambda: ends_at - time.monotonic()
        )

    def ask(self, prompt=PROMPT, shape=Answer, take=lambda reply: reply.answer):
        return finish(self.consultant.ask(prompt, shape, take))

    def ask_json(self, schema):
        return finish(self.consultant.ask_json(PROMPT, schema, lambda value: value))


_loop = asyncio.new_event_loop()


def finish(work):
    """On a thread of its own, as Playwright's tests leave a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_loop.run_until_complete, work).result()
