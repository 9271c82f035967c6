"""Steps that read a page: the extension observes, and functions in `pages` make sense of it."""

from taskpilot import actions
from taskpilot.facts import Frame
from taskpilot.operations import Observe, Sense
from taskpilot.values import Table, Text
from taskpilot.yields import Yield
from taskpilot_api.errors import StepError
from taskpilot_api.pages.emails import find_emails
from taskpilot_api.pages.metadata import find_metadata
from taskpilot_api.pages.resources import find_images, find_links
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.runs.steps.writing import SCANT_CHARACTERS, SIGHT, summarize_by_model
from taskpilot_api.wording import count, listed

Read = (
    actions.ReadPage
    | actions.Summarize
    | actions.ExtractEmails
    | actions.ExtractPhones
    | actions.ExtractLinks
    | actions.ExtractImages
    | actions.ExtractMetadata
)


_SENSES: dict[str, tuple[Sense, ...]] = {
    "read_page": ("markup",),
    "summarize": ("markup",),
    "extract_emails": ("text", "links"),
    "extract_phones": ("text", "links"),
    "extract_links": ("links",),
    "extract_images": ("images",),
    "extract_metadata": ("metadata",),
}


@operation_for.register
async def _observe(step: Read, context: Context) -> Observe:
    if isinstance(step, actions.Summarize) and context.model.is_available:
        return SIGHT
    wants_all_text = isinstance(step, actions.ReadPage) and step.whole
    return Observe(("text",) if wants_all_text else _SENSES[step.action])


@complete.register
async def _read(step: Read, facts: Yield | None, context: Context) -> Success:
    if isinstance(step, actions.Summarize) and context.model.is_available:
        return await summarize_by_model(step, facts, context)
    return await look_until(
        lambda frames: _interpret(step, frames),
        facts,
        await _observe(step, context),
        context.tab,
        is_enough=_is_more_than_a_shell,
    )


def _is_more_than_a_shell(found: Success) -> bool:
    return not isinstance(found.value, Text) or len(found.value.text) >= SCANT_CHARACTERS


def _interpret(step: Read, frames: list[Frame]) -> Success:
    match step:
        case actions.ReadPage():
            return _text(step, frames)
        case actions.Summarize():
            return _summary(step, frames)
        case actions.ExtractEmails():
            return _list(find_emails(frames), "email address", "email addresses")
        case actions.ExtractPhones():
            from taskpilot_api.pages.phones import find_phones

            return _list(find_phones(frames), "phone number", "phone numbers")
        case actions.ExtractLinks():
            kind = "link" if step.scope == "all" else f"{step.scope} link"
            return _list(find_links(frames, step.scope), kind, f"{kind}s")
        case actions.ExtractImages():
            return _list(find_images(frames), "image", "images")
        case actions.ExtractMetadata():
            return _metadata(step, frames[0])


def _list(table: Table, one: str, many: str) -> Success:
    if not table.rows:
        raise StepError("not_found", f"There are no {many} on this page.")
    return Success(count(len(table.rows), one, many), table)


def _text(step: actions.ReadPage, frames: list[Frame]) -> Success:
    if step.whole:
        text = "\n\n".join(frame.text for frame in frames).strip()
    else:
        from taskpilot_api.pages.text.article import main_text

        text = main_text(frames, markdown=step.markdown)
    if not text:
        raise StepError("not_found", "There is no text on this page.")
    return Success(count(len(text.split()), "word"), Text(text, step.markdown and not step.whole))


def _summary(step: actions.Summarize, frames: list[Frame]) -> Success:
    from taskpilot_api.pages.text.article import prose
    from taskpilot_api.pages.text.summary import LABEL, summarize

    chosen = summarize(prose(frames), frames[0].title, frames[0].language, step)
    lines = [f"• {sentence}" for sentence in chosen] if step.bullets else chosen
    is_short = step.sentences and not step.words and len(chosen) < step.sentences
    note = "; the page has no more that stand alone" if is_short else ""
    return Success(count(len(chosen), "sentence") + note, Text("\n".join([LABEL, *lines]), False))


def _metadata(step: actions.ExtractMetadata, page: Frame) -> Success:
    table = find_metadata(page, step.fields)
    missing = [field for field in step.fields if not find_metadata(page, (field,)).rows]
    if not table.rows:
        raise StepError("not_found", f"This page has no {listed(missing or ['metadata'], 'or')}.")
    lacks = f"; the page has no {listed(missing, 'or')}" if missing else ""
    return Success(count(len(table.rows), "field") + lacks, table)
