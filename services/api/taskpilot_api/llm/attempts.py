"""What to ask next when a request or its reply was no good, and when to give up."""

import random
from functools import lru_cache

from taskpilot_api.errors import StepError
from taskpilot_api.llm.exchange import Reply, Request, Turn, asking_for
from taskpilot_api.llm.faults import RequestError, UnsupportedError
from taskpilot_api.llm.prompt import Prompt
from taskpilot_api.llm.providers import Model
from taskpilot_api.llm.schemas import Format

MAX_REPLIES = 3

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.4, 60
_THINKING_TOKENS = 3000
_ECHOED_CHARACTERS, _REASON_CHARACTERS = 4000, 600


class _Quirks:
    """What a model's answers have shown, so that later calls need not find it out again."""

    def __init__(self, thinks: bool) -> None:
        self.thinks = thinks
        self.without: frozenset[str] = frozenset()


@lru_cache(maxsize=256)
def _quirks(model: Model, _schema: str) -> _Quirks:
    """Kept for each schema, as a server that refuses one may take another."""
    return _Quirks(model.thinks)


class Attempts:
    def __init__(self, model: Model, prompt: Prompt, form: Format) -> None:
        self._model = model
        self._quirks = _quirks(model, form.text)
        self._question = Turn("user", prompt.content)
        self._request = Request(
            prompt.instructions, (self._question,), form, prompt.max_output_tokens
        )
        self._failures = self._replies = 0

    @property
    def request(self) -> Request:
        return self._request._replace(without=self._quirks.without)

    @property
    def thinking_tokens(self) -> int:
        """Worth allowing beyond the reply itself, since thinking counts against the same limit."""
        return _THINKING_TOKENS * (1 + self._replies) if self._quirks.thinks else 0

    def failed(self, error: RequestError, seconds_left: float) -> float:
        """How long to pause before the next request. Raises if there should be none."""
        if isinstance(error, UnsupportedError):
            self._quirks.without |= {error.part}
            return 0
        self._failures += 1
        if self._failures >= error.tries:
            tried = f" It was tried {self._failures} times." if self._failures > 1 else ""
            raise StepError("model_failed", f"{error}{tried}")
        pause = error.wait
        if pause is None:
            pause = _FIRST_PAUSE_SECONDS * 2 ** (self._failures - 1) * random.uniform(0.75, 1.25)
        if pause > min(_LONGEST_PAUSE_SECONDS, seconds_left):
            asked = f" It asks for a wait of {error.wait:,.0f} s." if error.wait else ""
            raise StepError("model_failed", f"{error}{asked}")
        return pause

    def rejected(self, reply: Reply, why: str, *, is_malformed: bool) -> None:
        """Get ready to ask again. Raises if the model has had its chances."""
        self._replies += 1
        self._quirks.thinks |= reply.has_thought
        request = self._request
        if reply.ending == "refused":
            raise StepError("model_failed", f"The model {self._model.name} refused to answer.")
        if self._replies >= MAX_REPLIES:
            gave = f"The model {self._model.name} gave no usable reply in {MAX_REPLIES} tries."
            raise StepError("model_failed", f"{gave} The last: {brief(why)}")
        if reply.ending == "cut_off":
            # Asking for a shorter reply would lose part of a translation or a list.
            self._request = request._replace(max_tokens=request.max_tokens * 2)
            return
        again = asking_for(request.form) if is_malformed else "Reply again, in full."
        told = f"That reply could not be used. {brief(why)} {again}"
        said = reply.text.strip()[:_ECHOED_CHARACTERS] or "(nothing)"
        turns = self._question, Turn("assistant", said), Turn("user", told)
        self._request = request._replace(turns=turns)


def brief(why: str) -> str:
    why = why.strip()
    if len(why) > _REASON_CHARACTERS:
        return f"{why[:_REASON_CHARACTERS]}…"
    return why if why.endswith((".", "?", "!")) else f"{why}."
