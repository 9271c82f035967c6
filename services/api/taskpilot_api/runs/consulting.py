"""A run's use of a model, within its budget and on its record."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import msgspec

from taskpilot.events import Event, ModelAnswered, ModelAsked
from taskpilot.models import ModelCall
from taskpilot_api.errors import NotConfiguredError
from taskpilot_api.llm import faults, transport
from taskpilot_api.llm.attempts import Attempts, brief
from taskpilot_api.llm.exchange import Request, Usage
from taskpilot_api.llm.faults import RequestError
from taskpilot_api.llm.prices import cost_of
from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.llm.providers import Model, NoModelError, choose
from taskpilot_api.llm.replies import MalformedReplyError, json_in
from taskpilot_api.llm.schemas import Format, format_for, format_of
from taskpilot_api.runs import budget
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.tokens import estimate_tokens

T = TypeVar("T")
U = TypeVar("U")


def why_no_model(wanted: str | None) -> str | None:
    """If a run that asks for this has no model, a clause that names the setting."""
    try:
        choose(wanted)
    except NoModelError as error:
        return str(error)
    return None


def warm_up(wanted: str | None) -> None:
    """For a run that is sure to need its model: the SDK then loads while the page does."""
    with suppress(NoModelError):
        transport.client_for(choose(wanted).provider)


class Consultant:
    def __init__(
        self, run: RunRecord, note: Callable[[Event], None], seconds_left: Callable[[], float]
    ) -> None:
        self._run = run
        self._note = note
        self._seconds_left = seconds_left
        self._chosen: Model | None = None
        self._in_flight: list[ModelCall] = []
        """The most that each could come to."""
        self._landed = asyncio.Event()

    @property
    def is_available(self) -> bool:
        return why_no_model(self._run.terms.model) is None

    @property
    def part_tokens(self) -> int:
        """How much of a page's text suits one call."""
        return self._model.part_tokens

    def require_room(self, input_tokens: int, output_tokens: int) -> None:
        """Raises unless the budget covers this much, so that a long job is refused unspent."""
        if error := self._shortfall(self._call("", Usage(input_tokens, output_tokens)), []):
            raise error

    async def ask(self, prompt: Prompt, shape: type[T], take: Callable[[T], U]) -> U:
        """`take` checks a reply, and may raise `UnusableReplyError` to have another."""

        def take_shaped(value: Any) -> U:
            try:
                shaped = msgspec.convert(value, shape)
            except msgspec.ValidationError as error:
                raise MalformedReplyError(f"It did not fit the schema: {error}.") from None
            return take(shaped)

        kind: type = shape
        return await self._ask(prompt, format_of(kind), take_shaped)

    async def ask_json(self, prompt: Prompt, schema: dict[str, Any], take: Callable[[Any], U]) -> U:
        """As `ask`, for a user's own JSON Schema, against which `take` must validate."""
        return await self._ask(prompt, format_for(schema), take)

    @property
    def _model(self) -> Model:
        try:
            self._chosen = self._chosen or choose(self._run.terms.model)
        except NoModelError as error:
            raise NotConfiguredError(f"That needs a model, and {error}.") from None
        return self._chosen

    async def _ask(self, prompt: Prompt, form: Format, take: Callable[[Any], U]) -> U:
        # So that loading the SDK is not put down to the first call.
        await transport.client_for(self._model.provider)
        await self._find_name(Attempts(self._model, prompt, form))
        attempts = Attempts(self._model, prompt, form)
        while True:
            try:
                async with self._reserved(attempts) as request:
                    return await self._try(prompt.purpose, request, take, attempts)
            except RequestError as error:
                await asyncio.sleep(attempts.failed(error, self._seconds_left()))
            except UnusableReplyError:
                continue

    async def _find_name(self, attempts: Attempts) -> None:
        while not (model := self._model).name:
            try:
                self._chosen = transport.only_one(model, await transport.names_served(model))
            except RequestError as error:
                await asyncio.sleep(attempts.failed(error, self._seconds_left()))

    @asynccontextmanager
    async def _reserved(self, attempts: Attempts) -> AsyncIterator[Request]:
        """The next request, once the budget covers it whatever those in flight come to."""
        request = attempts.request
        asked = request.input_tokens
        least = self._call("", Usage(asked, request.max_tokens))
        most = self._call("", Usage(asked, request.max_tokens + attempts.thinking_tokens))
        while self._in_flight and self._shortfall(most, self._in_flight):
            self._landed.clear()
            await self._landed.wait()
        if self._shortfall(most, self._in_flight):
            most = least
        if error := self._shortfall(most, self._in_flight):
            raise error
        self._in_flight.append(most)
        try:
            yield request._replace(max_tokens=most.output_tokens)
        finally:
            self._in_flight.remove(most)
            self._landed.set()

    def _require_time(self) -> None:
        run = self._run
        if self._seconds_left() <= 0:
            raise budget.out_of_time(budget.seconds_allowed(run.terms.budget, run.plan))

    def _shortfall(self, call: ModelCall, beside: list[ModelCall]) -> Exception | None:
        run = self._run
        self._require_time()
        return budget.shortfall(run.terms.budget, [*run.calls, *beside], call.tokens, call.cost)

    async def _try(
        self, purpose: str, request: Request, take: Callable[[Any], U], attempts: Attempts
    ) -> U:
        model, usage = self._model, Usage()
        why: str | None = "The run stopped first."
        self._tell(ModelAsked(purpose))
        began = time.monotonic()
        try:
            seconds = min(model.seconds_for(request.max_tokens), self._seconds_left())
            reply = await transport.send(model, request, seconds)
            usage = reply.usage or Usage(request.input_tokens, estimate_tokens(reply.text))
            faults.check_read_whole(model, request.input_tokens, usage.input_tokens)
            try:
                taken = take(json_in(reply, request))
            except (UnusableReplyError, MalformedReplyError) as error:
                why = brief(str(error))
                attempts.rejected(reply, why, is_malformed=isinstance(error, MalformedReplyError))
                raise UnusableReplyError(why) from None
            why = None
            return taken
        except RequestError as error:
            why = str(error)
            self._require_time()
            raise
        finally:
            took_ms = round((time.monotonic() - began) * 1000)
            self._record(self._call(purpose, usage, duration_ms=took_ms, error=why))

    def _call(self, purpose: str, usage: Usage, **outcome: Any) -> ModelCall:
        model = self._model
        return ModelCall(
            purpose=purpose,
            provider=model.provider.name,
            model=model.name,
            input_tokens=usage.input_tokens,
            cached_tokens=usage.cache_read_tokens,
            output_tokens=usage.output_tokens,
            cost=cost_of(model, usage),
            **outcome,
        )

    def _record(self, call: ModelCall) -> None:
        run = self._run
        run.calls = [*run.calls, call]
        run.tokens += call.tokens
        run.cost = None if run.cost is None or call.cost is None else run.cost + call.cost
        self._tell(ModelAnswered(call))

    def _tell(self, event: Event) -> None:
        """A call can outlive its run, whose last word must stand."""
        if self._run.status == "running":
            self._note(event)
