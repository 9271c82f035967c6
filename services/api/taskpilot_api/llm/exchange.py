"""One request to a model and its reply, in no provider's terms."""

from typing import Literal, NamedTuple

from taskpilot_api.llm.schemas import Format
from taskpilot_api.tokens import estimate_tokens

Ending = Literal["complete", "cut_off", "refused", "malformed"]

_FRAMING_TOKENS = 10


class Turn(NamedTuple):
    role: Literal["user", "assistant"]
    content: str


class Request(NamedTuple):
    instructions: str
    turns: tuple[Turn, ...]
    form: Format
    max_tokens: int
    without: frozenset[str] = frozenset()
    """Optional parts of a request that this model has refused."""

    @property
    def input_tokens(self) -> int:
        """An estimate."""
        texts = [self.instructions, self.form.text, *(turn.content for turn in self.turns)]
        return sum(estimate_tokens(text) + _FRAMING_TOKENS for text in texts)

    def system(self, *, with_schema: bool) -> str:
        if not with_schema:
            return self.instructions
        return f"{self.instructions}\n\n{asking_for(self.form)}"


class Usage(NamedTuple):
    input_tokens: int = 0
    """With those read from the cache and written to it."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


class Reply(NamedTuple):
    text: str
    ending: Ending
    usage: Usage | None
    has_thought: bool = False


def asking_for(form: Format) -> str:
    return f"Reply with one JSON object and nothing else. It must fit this schema: {form.text}"
