"""Steps in which a model with no tools reads the page: what it gives back is only text or data."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from taskpilot import actions
from taskpilot.facts import Frame
from taskpilot.operations import Observe
from taskpilot.values import Table, Text
from taskpilot.yields import Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.wording import count, listed, quoted

# Less than this may be only the shell of a page that is still being drawn.
SCANT_CHARACTERS = 80

_MARKUP = Observe(("markup",))


class Page(NamedTuple):
    text: str
    language: str
    frames: list[Frame]


@operation_for.register
async def _observe(
    step: actions.Ask | actions.Translate | actions.ExtractData | actions.GenerateReply,
    context: Context,
) -> Observe:
    return _MARKUP


async def read_page(
    text_of: Callable[[list[Frame]], str], facts: Yield | None, context: Context
) -> Page:
    def interpret(frames: list[Frame]) -> Page:
        if not any(map(str.isalnum, text := text_of(frames))):
            raise StepError("not_found", "There is no text on this page.")
        return Page(text, frames[0].language, frames)

    return await look_until(
        interpret,
        facts,
        _MARKUP,
        context.tab,
        is_enough=lambda page: len(page.text) >= SCANT_CHARACTERS,
    )


def in_parts(parts: int) -> str:
    return f"; the page was read in {parts:,} parts" * (parts > 1)


@complete.register
async def _ask(step: actions.Ask, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.pages.text.article import shown_text
    from taskpilot_api.writing.answers import answer

    page = await read_page(shown_text, facts, context)
    found = await answer(context.model, step.question, page.text, page.language)
    summary = f"The page says {listed(quoted(quote, 160) for quote in found.quotes[:3])}"
    if found.parts_read < found.parts:
        summary += f"; found after reading {found.parts_read:,} of its {found.parts:,} parts"
    else:
        summary += in_parts(found.parts)
    return Success(summary, Text(found.text, False))


async def summarize_by_model(
    step: actions.Summarize, facts: Yield | None, context: Context
) -> Success:
    from taskpilot_api.pages.text.article import main_text
    from taskpilot_api.writing.summaries import summarize

    page = await read_page(partial(main_text, markdown=False), facts, context)
    sentences, parts = await summarize(context.model, step, page.text, page.language)
    text = "\n".join(f"• {one}" for one in sentences) if step.bullets else " ".join(sentences)
    size = count(len(sentences), "bullet point" if step.bullets else "sentence")
    return Success(f"{size}, written by the model{in_parts(parts)}", Text(text, False))


@complete.register
async def _translate(step: actions.Translate, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.pages.text.article import main_text
    from taskpilot_api.writing.translations import translate

    page = await read_page(partial(main_text, markdown=True), facts, context)
    done = await translate(context.model, page.text, page.language, step.language)
    summary = f"Translated {count(len(page.text.split()), 'word')}{in_parts(done.parts)}"
    if done.unchanged_parts:
        summary += f"; {count(done.unchanged_parts, 'part')} came back unchanged"
    return Success(summary, Text(done.text, True))


@complete.register
async def _extract(step: actions.ExtractData, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.pages.text.article import shown_text
    from taskpilot_api.writing.extraction import extract, wants_links

    links = wants_links(step.schema, step.instructions)
    page = await read_page(partial(shown_text, links=links), facts, context)
    found = await extract(context.model, step.schema, step.instructions, page.text, page.language)
    what = count(len(found.value.rows), "row") if isinstance(found.value, Table) else "JSON"
    summary = f"{what} to fit the schema{in_parts(found.parts)}"
    if found.derived:
        summary += f"; {listed(found.derived[:10])} had to be worked out, not copied"
    return Success(summary, found.value)
