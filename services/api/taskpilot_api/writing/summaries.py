"""A model's summary, of the length that was asked for."""

import re
from functools import partial

from msgspec import Struct

from taskpilot.actions import Summarize
from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.pages.text.sentences import split
from taskpilot_api.pages.text.telling import size
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.wording import count
from taskpilot_api.writing.notes import condensed
from taskpilot_api.writing.prompts import FENCED

_SUMMARISING = (
    "Summarise a web page in its own language, the most important first. Each item of `sentences`"
    " is one plain sentence. Say only what the page says." + FENCED
)
_BULLET = re.compile(r"^\s*[-•*]\s+")
_USUAL_SENTENCES, _WORDS_A_SENTENCE, _TOKENS_A_WORD = 7, 30, 2


class Summary(Struct):
    sentences: list[str]


async def summarize(
    model: Consultant, step: Summarize, text: str, language: str
) -> tuple[list[str], int]:
    """Its sentences, and in how many parts the page was read."""
    tokens = _TOKENS_A_WORD * (
        step.words or _WORDS_A_SENTENCE * (step.sentences or _USUAL_SENTENCES)
    )
    page, parts = await condensed(model, text, language, "a summary", tokens)
    wishes = [
        f"Write {count(step.sentences, 'sentence')}." if step.sentences else "",
        f"Use at most {step.words} words in all." if step.words else "",
        "Each sentence is a bullet point, which must stand alone." * step.bullets,
        f"Write 3 to {_USUAL_SENTENCES} sentences." * (not step.sentences and not step.words),
    ]
    content = f"{page}\n\n{' '.join(filter(None, wishes))}"
    prompt = Prompt("Summarising", _SUMMARISING, content, 1000 + 2 * tokens)
    return await model.ask(prompt, Summary, partial(_checked, step, language)), parts


def _checked(step: Summarize, language: str, reply: Summary) -> list[str]:
    items = [line for item in reply.sentences if (line := " ".join(_BULLET.sub("", item).split()))]
    sentences = items if step.bullets else [one for item in items for one in split(item, language)]
    if not sentences:
        raise UnusableReplyError("The summary is empty.")
    for unit, has, most in (
        ("sentences", len(sentences), step.sentences),
        ("words", sum(map(size, sentences)), step.words),
    ):
        if most and has > most:
            raise UnusableReplyError(f"The summary has {has} {unit}, and may have at most {most}.")
    return sentences
