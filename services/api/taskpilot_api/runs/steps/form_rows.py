"""Filling a form from a spreadsheet's row. It fails unless every cell that has a field went in."""

from collections.abc import Iterator
from functools import partial

from taskpilot.actions import FillForm
from taskpilot.fields import FrameFields
from taskpilot_api.errors import StepError
from taskpilot_api.pages.forms.choosing import Form, Offer
from taskpilot_api.pages.forms.matching import forms_for, profile_in
from taskpilot_api.pages.forms.progress import Progress
from taskpilot_api.pages.forms.report import listed_briefly, name_of
from taskpilot_api.pages.forms.row import Placing
from taskpilot_api.runs.steps.base import Context, Success
from taskpilot_api.runs.steps.form_passes import Filling
from taskpilot_api.wording import count, quoted


async def fill_from_row(
    step: FillForm, frames: list[FrameFields], placing: Placing, context: Context
) -> Success:
    row = placing.row
    filling = Filling(step, partial(forms_for, row), Progress(profile_in(row)), context)
    forms = await filling.choose(frames)
    if not any(offer.columns for offer in _offers(forms)):
        fields = [name_of(offer.field) for offer in _offers(forms)]
        there = f"the form has {listed_briefly(fields)}" if fields else "this page has no form"
        message = (
            f"No column fits a field: the file has {listed_briefly([*row.cells])}, and {there}."
        )
        raise StepError("not_found", message)
    _note_places(_offers(forms), placing)
    if placing.is_rehearsal:
        return Success(f"Found fields for {count(len(placing.fields), 'column')}")

    offers = _offers(await filling.fill(forms))
    _note_places(offers, placing)
    if fault := next(_faults(offers, placing, filling.progress), None):
        raise StepError("no_option", fault)
    placing.expected = set()
    return Success(f"Filled {count(len(filling.progress.attempts), 'field')} from the row")


def _offers(forms: list[Form]) -> list[Offer]:
    return [offer for form in forms for offer in form.offers]


def _note_places(offers: list[Offer], placing: Placing) -> None:
    placing.unfed = [
        name_of(offer.field)
        for offer in offers
        if offer.field.is_required and not offer.field.is_filled and not offer.columns
    ]
    for offer in offers:
        for column in offer.columns:
            fields = placing.fields.setdefault(column, [])
            if name_of(offer.field) not in fields:
                fields.append(name_of(offer.field))
            if offer.field.kind == "password":
                placing.row.secret_columns.add(column)


def _is_wanting(offer: Offer, cells: dict[str, str]) -> bool:
    """A list may have a choice of its own, which does not count as filled."""
    is_empty = not offer.field.is_filled and not any(cells[column] for column in offer.columns)
    return is_empty and offer.field.kind not in ("select", "combobox", "checkbox")


def _faults(offers: list[Offer], placing: Placing, progress: Progress) -> Iterator[str]:
    cells = placing.row.cells
    for offer in offers:
        field, attempt = quoted(name_of(offer.field)), progress.attempts.get(offer.key)
        if attempt and attempt.fault:
            yield attempt.fault
        elif progress.is_undone(offer):
            yield f"The page took the value out of {field} again."
        elif offer.entry and not attempt:
            yield f"{field} appeared too late, as the form kept changing."
        elif offer.field.is_required and offer.columns and _is_wanting(offer, cells):
            yield f"The form requires {field}, and the row leaves it empty."
    placed = {column for one in progress.attempts.values() for column in one.offer.columns}
    offered = {column for offer in offers for column in offer.columns}
    for column in cells:
        if cells[column] and column not in placed and column in offered:
            fields = listed_briefly(placing.fields[column])
            value = "" if column in placing.row.secret_columns else f", {quoted(cells[column])},"
            yield f"The row's {quoted(column)}{value} does not fit {fields}."
        elif cells[column] and column not in placed and column in placing.expected:
            yield f"The form no longer has a field for {quoted(column)}."
    if not any(cells[column] for column in placed):
        yield "The row has no value for any of the form's fields."
