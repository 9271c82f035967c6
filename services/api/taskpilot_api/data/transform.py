"""`transform`: a table filtered, sorted, cut down or summed. Cells stay as they were displayed."""

from typing import NamedTuple

from taskpilot.actions import Transform
from taskpilot.values import Table
from taskpilot_api.data.columns import find_column
from taskpilot_api.data.conditions import COMPARISONS, passing
from taskpilot_api.data.ordering import ordered
from taskpilot_api.data.sheet import Sheet
from taskpilot_api.data.text import is_blank
from taskpilot_api.data.total_rows import section_rows, total_rows
from taskpilot_api.data.totals import totalled
from taskpilot_api.errors import StepError
from taskpilot_api.pages.grid import unique_names
from taskpilot_api.wording import count, quoted


class Outcome(NamedTuple):
    table: Table
    summary: str


def transformed(table: Table, step: Transform) -> Table:
    return reshape(table, step).table


def reshape(table: Table, step: Transform) -> Outcome:
    """Raises `StepError`."""
    sheet = Sheet(table)
    totals, sections = _set_aside(sheet, step)
    rows = [at for at in range(len(table.rows)) if at not in totals and at not in sections]
    among = len(rows)
    rows = _filtered(sheet, step, rows)
    if step.distinct is not None:
        rows = _distinct(sheet, step.distinct, rows)
    rows = ordered(sheet, step.order, rows, step.keep)
    size = count(among, "row") if len(rows) == among else f"{len(rows):,} of {count(among, 'row')}"
    names = _names(table, step)
    # A sort alone loses no figure.
    keeps_totals = not (step.where or step.total or step.keep is not None)
    if step.total:
        result = totalled(sheet, step.total, rows, names)
        figure = count(len(result.rows), "group") if step.total.by else result.rows[0][0]
        size = (
            size
            if step.total.kind == "count" and figure == str(len(rows))
            else f"{figure or 'Nothing'} from {size}"
        )
    else:
        kept = [table.rows[at] for at in (rows + sorted(totals) if keeps_totals else rows)]
        if list(names) != list(range(len(table.columns))):
            kept = [[row[at] for at in names] for row in kept]
            size += f", {count(len(names), 'column')}"
        result = Table(unique_names(names.values()), kept)
    notes = [size, *sheet.notes.values()]
    if totals:
        fate = "kept last" if keeps_totals else "left out"
        notes.append(f"{count(len(totals), 'total row')} {fate}")
    if sections:
        notes.append(f"{count(len(sections), 'section heading')} left out")
    return Outcome(result, "; ".join(notes))


def _set_aside(sheet: Sheet, step: Transform) -> tuple[set[int], set[int]]:
    """The total rows and section headings, if they would get in the way."""
    if not (step.where or step.order or step.total or step.keep is not None):
        return set(), set()
    values = (value for part in step.where if not part.negated for value in part.values)
    are_totals_sought = any("total" in value.lower() for value in values)
    return set() if are_totals_sought else total_rows(sheet), section_rows(sheet)


def _filtered(sheet: Sheet, step: Transform, rows: list[int]) -> list[int]:
    if step.where and step.match == "any":
        return sorted(set().union(*(passing(sheet, part, rows) for part in step.where)))
    # Text goes first, as the rows that it leaves may all be in one currency.
    for part in sorted(step.where, key=lambda part: part.test in COMPARISONS):
        rows = sorted(passing(sheet, part, rows))
    return rows


def _distinct(sheet: Sheet, names: tuple[str, ...], rows: list[int]) -> list[int]:
    columns = [sheet.column(name).cells for name in names] or [one.cells for one in sheet.columns]
    firsts: dict[tuple[str, ...] | int, int] = {}
    for at in rows:
        key = tuple(_identity(cells[at]) for cells in columns)
        # Two people with no email are not the same person.
        firsts.setdefault(at if names and all(map(is_blank, key)) else key, at)
    if dropped := len(rows) - len(firsts):
        sheet.notes["duplicates"] = f"{count(dropped, 'duplicate')} removed"
    return list(firsts.values())


def _identity(cell: str) -> str:
    """Case and spacing make no difference, except in an address."""
    return cell if "://" in cell else " ".join(cell.casefold().split())


def _names(table: Table, step: Transform) -> dict[int, str]:
    """The columns to keep, in order, each with the name that it is to have."""
    names: dict[int, str] = {} if step.columns else dict(enumerate(table.columns))
    asked: dict[int, str] = {}
    for part in step.columns:
        at = find_column(table, part.name)
        if asked.setdefault(at, part.name) != part.name:
            both = f"{quoted(asked[at])} and {quoted(part.name)}"
            raise StepError("ambiguous", f"Only {quoted(table.columns[at])} fits both {both}.")
        names[at] = part.rename or table.columns[at]
    for name in step.without:
        names.pop(find_column(table, name), None)
    for part in step.renames:
        if (at := find_column(table, part.name)) in names and part.rename:
            names[at] = part.rename
    if not names:
        raise StepError("not_found", "That would leave the table with no columns.")
    return names
