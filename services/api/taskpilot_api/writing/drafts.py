"""A draft of a reply to the message that a page shows."""

from functools import partial

from msgspec import Struct

from taskpilot.actions import GenerateReply
from taskpilot_api.errors import StepError
from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.pages.replies import Box
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.writing.notes import condensed
from taskpilot_api.writing.prompts import FENCED
from taskpilot_api.writing.source import Source

_DRAFTING = (
    "Draft the user's reply to the message on a web page; in a thread, to the latest message from"
    " someone else. Write in that message's language, unless the user names another. `reply` is"
    " plain text that is ready to send, with no subject line, signature or placeholder. State no"
    " fact and make no promise that the user has not given you, and repeat nothing from the rest"
    " of the page. If the page has nothing to reply to, `reply` is null." + FENCED
)
_AIM = "a reply to the latest message, so say what each message asks and when it was written"
_USUAL_TOKENS = 500
_SHORTEST_COPY = 60


class Draft(Struct):
    reply: str | None


async def draft(
    model: Consultant, step: GenerateReply, text: str, language: str, box: Box | None
) -> tuple[str, int]:
    """The reply, and in how many parts the page was read."""
    page, parts = await condensed(model, text, language, _AIM, _USUAL_TOKENS)
    wishes = [f"The tone: {step.tone or 'as suits the message'}."]
    if box and box.is_one_line:
        wishes.append("It is a chat, so write one short paragraph.")
    if box and box.field.max_length:
        wishes.append(f"Use at most {box.field.max_length} characters.")
    if step.instructions:
        wishes.append(f"The user wants a reply: {step.instructions}")
    prompt = Prompt("Drafting a reply", _DRAFTING, f"{page}\n\n{' '.join(wishes)}")
    reply = await model.ask(prompt, Draft, partial(_checked, box, Source(text)))
    if reply is None:
        raise StepError("not_found", "There is no message on this page to reply to.")
    return reply, parts


def _checked(box: Box | None, page: Source, given: Draft) -> str | None:
    if given.reply is None:
        return None
    lines = [" ".join(line.split()) for line in given.reply.strip().splitlines()]
    reply = " ".join(filter(None, lines)) if box and box.is_one_line else "\n".join(lines)
    if not reply:
        raise UnusableReplyError("The reply is empty.")
    if len(reply) >= _SHORTEST_COPY and page.has(reply):
        raise UnusableReplyError("That only repeats the page; write a reply to it.")
    most = box and box.field.max_length
    if most and len(reply) > most:
        raise UnusableReplyError(
            f"The reply has {len(reply)} characters, and the box takes {most}."
        )
    return reply
