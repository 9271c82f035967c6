"""From a plan and a sheet to a new series, or the reason that they do not fit each other."""

from datetime import UTC, datetime

from taskpilot.series import Resend
from taskpilot_api.pages.forms.report import listed_briefly
from taskpilot_api.runs.passwords import sounds_secret
from taskpilot_api.series.record import SeriesRecord, State
from taskpilot_api.series.template import Template
from taskpilot_api.sheets.sheet import Sheet, SheetError, heading_key
from taskpilot_api.storage.database import new_id
from taskpilot_api.wording import listed, quoted


def admit_series(template: Template, sheet: Sheet, file_name: str, resend: Resend) -> SeriesRecord:
    columns = {heading_key(column): column for column in reversed(sheet.columns)}
    if unknown := [name for name in template.names if heading_key(name) not in columns]:
        there = listed(quoted(column, 40) for column in sheet.columns)
        message = f"{file_name} has no column {listed_briefly(unknown)}, only {there}."
        raise SheetError(" ".join([message, *sheet.notes]))
    if not template.names and template.form_step is None:
        raise SheetError(
            f"The sentence uses no column of {file_name}. Name one, as in "
            f"{{{sheet.columns[0]}}}, or say “fill the form and submit”."
        )
    secret = set(filter(sounds_secret, sheet.columns))
    secret |= {columns[heading_key(name)] for name in template.secret_names}
    state = State(
        command=template.command,
        url=template.url,
        file_name=file_name,
        total=len(sheet.rows),
        resend=resend,
        columns=sheet.columns,
        used={columns[heading_key(name)] for name in template.names},
        secret=secret,
        needs_supplies=template.needs_supplies,
    )
    return SeriesRecord(
        id=new_id(),
        owner_id=template.run.owner_id,
        device_id=template.run.device_id,
        errand=template.errand,
        state=state,
        created_at=datetime.now(UTC),
    )
