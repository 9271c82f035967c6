"""What the user is shown before any row is run."""

from contextlib import suppress

from taskpilot.actions import Action, Fill
from taskpilot.runs import MASK
from taskpilot.series import Preview, SeriesApproval
from taskpilot.values import Table
from taskpilot_api.errors import ServiceError
from taskpilot_api.pages.forms.report import listed_briefly
from taskpilot_api.planning.labels import label
from taskpilot_api.series import consent
from taskpilot_api.series.book import Book
from taskpilot_api.series.template import Template
from taskpilot_api.storage.database import new_id
from taskpilot_api.urls import web_url
from taskpilot_api.wording import count, quoted

_SAMPLED_ROWS = 3


def preview_of(template: Template, book: Book, unfed: list[str]) -> Preview:
    state, notes = book.record.state, list(book.sheet.notes)
    fields = state.fields or {}
    if template.form_step is not None and not fields:
        notes.append("The columns are matched to the form's fields when a row reaches the form.")
    elif unused := [column for column in state.columns if column not in state.used]:
        proviso = ", unless a field for it appears as the form is filled" if fields else ""
        verb = "goes" if len(unused) == 1 else "each go"
        notes.append(f"{listed_briefly(unused)} {verb} nowhere{proviso}.")
    if unfed:
        notes.append(f"No column fills {listed_briefly(unfed)}, which the form requires.")
    notes += (
        f"The dates in {quoted(column)} could be day first or month first, so they are typed as "
        "they stand. A date field needs them as YYYY-MM-DD."
        for column in state.columns
        if column in state.used - state.secret and book.row_at(0).is_in_doubt(column)
    )
    if earlier := sum(row.is_earlier for row in book.rows):
        notes.append(f"{count(earlier, 'row')} ran before, and will not run again.")
    if again := sum(
        row.status == "pending" and book.earlier[row.number].row.sent != "no"
        for row in book.rows
        if row.number in book.earlier
    ):
        notes.append(f"{count(again, 'row')} may have been sent before, and will be sent again.")
    in_order = {column: fields[column] for column in state.columns if column in fields}
    return Preview([_with_value(step) for step in template.own_steps], in_order, notes)


def _with_value(step: Action) -> str:
    value = step.value if isinstance(step, Fill) and step.target else None
    return f"{label(step)}: {value}" if isinstance(value, str) else label(step)


def origins_of(template: Template, book: Book) -> set[str]:
    origins: set[str] = set()
    for position in book.pending:
        # A row with no proper address fails in its turn.
        with suppress(ServiceError):
            origins.update(web_url(url).origin for url in template.addresses(book.row_at(position)))
    return origins


def approval_of(template: Template, book: Book, origins: set[str]) -> SeriesApproval:
    state, pending = book.record.state, book.pending
    is_unmatched = template.form_step is not None and not state.fields
    columns = [column for column in state.columns if column in state.used or is_unmatched]
    sample = [
        [MASK if column in state.secret else book.row_at(at).cells[column] for column in columns]
        for at in pending[:_SAMPLED_ROWS]
    ]
    return SeriesApproval(
        id=new_id(),
        question=f"Do this for {count(len(pending), 'row')} of {state.file_name}",
        sample=Table(columns, sample),
        origins=sorted(origins),
        gates=list(consent.gates_of(template.steps, [None])),
    )
