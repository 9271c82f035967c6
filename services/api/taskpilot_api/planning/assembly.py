"""Turn a sentence's clauses into steps, filling in what one clause leaves to another."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from taskpilot.actions import (
    Action,
    Ask,
    Combine,
    CopyToClipboard,
    Export,
    ExtractEmails,
    ExtractImages,
    ExtractLinks,
    ExtractPhones,
    ExtractRows,
    Fill,
    GenerateReply,
    ReadPage,
    Step,
    Summarize,
    Transform,
    Translate,
)
from taskpilot.capabilities import Capability
from taskpilot_api.errors import DeclinedError, PlanError
from taskpilot_api.planning.consent import gate_label
from taskpilot_api.planning.grammar.formats import Save

Part = Action | Save

_LISTS = (ExtractEmails, ExtractPhones, ExtractLinks, ExtractImages)
TEXTS = (ReadPage, Summarize, Translate, GenerateReply, Ask)
_ONE_RESULT = "A run has one result, so export or copy each thing before asking for the next."


def assemble(parts: list[Part | None]) -> list[Action]:
    steps: list[Action] = []
    source: int | None = None
    is_kept = True
    for part in _with_lists_combined(parts):
        if isinstance(part, Save) and source is None:
            source = len(steps)
            steps.append(_implied_by(part))
        if isinstance(part, Save | CopyToClipboard):
            if source is None:
                raise DeclinedError("Say what to copy, as in “copy the table”.")
            steps[source], delivery = _paired(steps[source], part)
            steps.append(delivery)
            is_kept = True
            continue
        if isinstance(part, TEXTS[1:]) and steps[-1:] == [ReadPage()]:
            # In "read this page and summarise it", the second step does its own reading.
            steps.pop()
            is_kept = True
        if _may_send_unasked(part) and any(isinstance(step, GenerateReply) for step in steps):
            raise PlanError("To have a reply sent once you have read it, say “and send it”.")
        if part.traits.produces_value and not part.save_as:
            if not is_kept and not isinstance(part, Transform):
                raise DeclinedError(_ONE_RESULT)
            source, is_kept = len(steps), False
        elif part.traits.runs_in == "browser" and is_kept:
            # After moving on, "export to CSV" is about the page that is now shown.
            source = None
        steps.append(part)
    return steps


def _may_send_unasked(step: Action) -> bool:
    is_gesture = step.traits.capability is Capability.ACT and not isinstance(step, Fill)
    return is_gesture and not gate_label(step, is_own_sentence=True)


def _with_lists_combined(parts: list[Part | None]) -> Iterator[Part]:
    """Asked for emails and phone numbers, a user wants whichever of them the page has."""
    for are_lists, group in groupby(parts, lambda part: isinstance(part, _LISTS)):
        neighbours = list(group)
        if None in neighbours:
            raise PlanError("The file's name and the format asked for disagree.")
        reads = dict.fromkeys(part for part in neighbours if isinstance(part, _LISTS))
        if not are_lists or len(reads) == 1:
            yield from reads or filter(None, neighbours)
            continue
        named = {_list_name(read): read for read in reads}
        yield from (replace(read, save_as=name, optional=True) for name, read in named.items())
        yield Combine(sources=tuple(named))


def _list_name(read: Step) -> str:
    scope = f"{read.scope}_" if isinstance(read, ExtractLinks) and read.scope != "all" else ""
    return scope + read.action.removeprefix("extract_")


def _implied_by(save: Save) -> Action:
    if save.format is None:
        raise DeclinedError("Say what to save and how, as in “export the table to CSV”.")
    return ReadPage() if save.format in ("markdown", "text") else ExtractRows()


def _paired(source: Action, delivery: Save | CopyToClipboard) -> tuple[Action, Action]:
    """Fit a step that reads and the step that delivers its value to each other."""
    if isinstance(source, ReadPage) and delivery.format == "markdown":
        source = replace(source, markdown=True)
    if isinstance(delivery, CopyToClipboard):
        return source, delivery
    if delivery.format is None and isinstance(source, ExtractImages):
        raise PlanError(
            "TaskPilot can list a page's images but not save the pictures themselves. "
            "Try “export the image URLs to CSV”."
        )
    format = delivery.format or ("text" if isinstance(source, TEXTS) else "csv")
    return source, Export(format=format, filename=delivery.filename, for_excel=delivery.for_excel)
