"""An answer to a question, which rests on quotes from the page."""

import asyncio
import re
from collections import Counter
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from taskpilot_api.errors import StepError
from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.pages.text.telling import terms
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.wording import quoted
from taskpilot_api.writing.parts import Part, cut
from taskpilot_api.writing.prompts import AT_ONCE, FENCED, each, fenced, require_room, shown
from taskpilot_api.writing.source import Source

_PURPOSE = "Answering"
_USUAL_TOKENS = 300
_RULES = (
    " Write `answer` briefly, in the question's language. In `quotes`, copy word for word the few"
    " short passages of the page that it rests on. Use nothing that you know from elsewhere: if the"
    " text does not say, `answer` is null."
)
_READING = (
    "Answer the user's question from a web page."
    + _RULES
    + " Given only a part of the page, put in `answer` all that the part adds towards an answer,"
    " with every item that is to be counted, listed or compared. `is_final` is true only if no"
    " other part could change or add to the answer." + FENCED
)
_JOINING = (
    "Each part of a web page was read in turn. Answer the user's question from the findings, and"
    " from their quotes." + _RULES + FENCED
)
# The model's word that it has read enough is not taken for these.
_ABOUT_THE_WHOLE = re.compile(
    r"\b(how (many|often)|count|number of|all|every\w*|each|any\w*|list|which|(what|who) are|total"
    r"|sum|average|most|least|best|worst|last|first|top|\w{3,}est|m(ax|in)\w*|only|n?ever|compare"
    r"|differ\w*|than|about)\b",
    re.IGNORECASE,
)


class Finding(Struct):
    quotes: list[str]
    answer: str | None
    is_final: bool


class Answer(NamedTuple):
    text: str
    quotes: list[str]
    parts_read: int
    parts: int


async def answer(model: Consultant, question: str, text: str, language: str) -> Answer:
    parts = await asyncio.to_thread(cut, text, model.part_tokens, language)
    prompts = [
        Prompt(_PURPOSE, _READING, f"{shown(parts, at)}\n\nThe question: {question}")
        for at in range(len(parts))
    ]
    require_room(model, prompts, _USUAL_TOKENS * (2 * len(parts) - 1))

    async def read(at: int) -> Finding:
        source = Source(f"{parts[at].before}\n{parts[at].text}")
        return await model.ask(prompts[at], Finding, partial(_checked, source))

    found: dict[int, Finding] = {}
    for batch in await asyncio.to_thread(_batches, question, parts):
        found.update(zip(batch, await each(batch, read), strict=True))
        useful = {at: one for at, one in sorted(found.items()) if one.answer}
        final = next(iter(useful.values()), None)
        if final and len(useful) == 1 and (final.is_final or len(parts) == 1):
            break
    else:
        final = await _joined(model, question, useful, Source(text)) if useful else None
    if not final or not final.answer:
        raise StepError("not_found", f"This page does not answer {quoted(question, 200)}.")
    return Answer(final.answer.strip(), final.quotes, len(found), len(parts))


def _checked(source: Source, finding: Finding) -> Finding:
    if not finding.answer or not finding.answer.strip():
        return Finding([], None, False)
    if not finding.quotes:
        raise UnusableReplyError("The answer has no quote from the page.")
    for quote in finding.quotes:
        if not source.has_quote(quote):
            raise UnusableReplyError(f"The quote {quoted(quote)} is not on the page.")
    return finding


def _batches(question: str, parts: list[Part]) -> list[list[int]]:
    """The likeliest part alone, then the others; or all together, if all are needed."""
    if len(parts) == 1 or _ABOUT_THE_WHOLE.search(question):
        return [list(range(len(parts)))]
    asked = terms(question)
    shared = [asked & terms(part.text) for part in parts]
    spread = Counter(term for some in shared for term in some)
    first, *rest = sorted(range(len(parts)), key=lambda at: -sum(1 / spread[t] for t in shared[at]))
    return [[first], *(rest[at : at + AT_ONCE] for at in range(0, len(rest), AT_ONCE))]


async def _joined(
    model: Consultant, question: str, found: dict[int, Finding], source: Source
) -> Finding:
    notes = "\n\n".join(
        "\n".join([f"Part {at + 1}: {one.answer}", *(f"Quote: {quote}" for quote in one.quotes)])
        for at, one in found.items()
    )
    content = f"The findings:\n{fenced(notes)}\n\nThe question: {question}"
    return await model.ask(
        Prompt(_PURPOSE, _JOINING, content, 4000), Finding, partial(_checked, source)
    )
