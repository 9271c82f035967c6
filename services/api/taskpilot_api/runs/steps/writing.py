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

SIGHT = Observe(("markup", "outline"))


class Page(NamedTuple):
    text: str
    language: str
    frames: list[Frame]
    unseen_words: int

    def caveats(self, parts: int) -> str:
        """How it was read, for the end of a summary."""
        unseen = f"; {count(self.unseen_words, 'word')} that cannot be seen went unread"
        return f"; the page was read in {parts:,} parts" * (parts > 1) + unseen * bool(
            self.unseen_words
        )


@operation_for.register
async def _observe(
    step: actions.Ask | actions.Translate | actions.ExtractData | actions.GenerateReply,
    context: Context,
) -> Observe:
    return SIGHT


async def read_page(
    text_of: Callable[[list[Frame]], str], facts: Yield | None, context: Context
) -> Page:
    from taskpilot_api.writing.sight import in_sight

    def interpret(observed: list[Frame]) -> Page:
        frames, unseen_words = in_sight(observed)
        if not any(map(str.isalnum, text := text_of(frames))):
            raise StepError("not_found", "There is no text on this page.")
        return Page(text, frames[0].language, frames, unseen_words)

    return await look_until(
        interpret,
        facts,
        SIGHT,
        context.tab,
        is_enough=lambda page: len(page.text) >= SCANT_CHARACTERS,
    )


@complete.register
async def _ask(step: actions.Ask, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.pages.text.article import shown_text
    from taskpilot_api.writing.answers import answer

    page = await read_page(shown_text, facts, context)
    found = await answer(context.model, step.question, page.text, page.language)
    summary = f"The page says {listed(quoted(quote, 160) for quote in found.quotes[:3])}"
    if is_early := found.parts_read < found.parts:
        summary += f"; found after reading {found.parts_read:,} of its {found.parts:,} parts"
    return Success(summary + page.caveats(1 if is_early else found.parts), Text(found.text, False))


async def summarize_by_model(
    step: actions.Summarize, facts: Yield | None, context: Context
) -> Success:
    from taskpilot_api.pages.text.article import main_text
    from taskpilot_api.writing.summaries import summarize

    page = await read_page(partial(main_text, markdown=False), facts, context)
    sentences, parts = await summarize(context.model, step, page.text, page.language)
    text = "\n".join(f"• {one}" for one in sentences) if step.bullets else " ".join(sentences)
    size = count(len(sentences), "bullet point" if step.bullets else "sentence")
    return Success(f"{size}, written by the model{page.caveats(parts)}", Text(text, False))


@complete.register
async def _translate(step: actions.Translate, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.pages.text.article import main_text
    from taskpilot_api.writing.translations import translate

    page = await read_page(partial(main_text, markdown=True), facts, context)
    done = await translate(context.model, page.text, page.language, step.language)
    summary = f"Translated {count(len(page.text.split()), 'word')}{page.caveats(done.parts)}"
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
    summary = f"{what} to fit the schema{page.caveats(found.parts)}"
    if found.derived:
        summary += f"; {listed(found.derived[:10])} had to be worked out, not copied"
    return Success(summary, found.value)
