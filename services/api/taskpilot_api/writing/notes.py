"""A text that is too long for one call, as notes on each of its parts."""

import asyncio

from msgspec import Struct

from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.tokens import estimate_tokens
from taskpilot_api.writing.parts import cut
from taskpilot_api.writing.prompts import FENCED, each, fenced, require_room, shown

_SHRINKAGE = 8
_TOKENS_A_WORD = 2
_NOTING = (
    "Take notes on one part of a long web page, in the page's own language, for someone who cannot"
    " read it. Keep names, figures and who said what. Add nothing." + FENCED
)


class Notes(Struct):
    notes: str


async def condensed(
    model: Consultant, text: str, language: str, aim: str, output_tokens: int
) -> tuple[str, int]:
    """The page for a prompt, and in how many parts it was read. There is room for that prompt."""
    parts = await asyncio.to_thread(cut, text, model.part_tokens, language)
    if len(parts) == 1:
        return shown(parts, 0), 1
    size = model.part_tokens // _SHRINKAGE
    wish = f"The notes are for {aim}. Use at most {size // _TOKENS_A_WORD} words."
    prompts = [
        Prompt("Taking notes", _NOTING, f"{shown(parts, at)}\n\n{wish}") for at in range(len(parts))
    ]
    # The notes are paid for twice: as they are written, and as they are read.
    require_room(model, prompts, 2 * size * len(parts) + output_tokens)

    def checked(reply: Notes) -> str:
        if not reply.notes.strip():
            raise UnusableReplyError("The notes are empty.")
        if estimate_tokens(reply.notes) > model.part_tokens // 3:
            raise UnusableReplyError("The notes are far too long.")
        return reply.notes

    notes = "\n".join(await each(prompts, lambda prompt: model.ask(prompt, Notes, checked)))
    if estimate_tokens(notes) > model.part_tokens:
        return (await condensed(model, notes, language, aim, output_tokens))[0], len(parts)
    return f"Notes on each part of the page, in order:\n{fenced(notes)}", len(parts)
