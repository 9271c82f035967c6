"""`transform`: a table filtered, sorted, cut down or summed. Cells stay as they were displayed."""

from typing import NamedTuple

from taskpilot.actions import Transform
from taskpilot.values import Table
from taskpilot_api.data.columns import find_column
from taskpilot_api.data.conditions import COMPARISONS, passing
from taskpilot_api.data.ordering import ordered
from taskpilot_api.data.sheet import Sheet
from taskpilot_api.data.text import is_blank, plain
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
    if step.where or step.total or step.keep is not None:
        fate = "left out"
    else:
        # A sort alone loses no figure.
        rows, fate = [*rows, *sorted(totals)], "kept last"
    notes = [f"{count(len(totals), 'total row')} {fate}"] if totals else []
    notes += [f"{count(len(sections), 'section heading')} left out"] if sections else []

    view = _with_columns(table, step)
    if step.total:
        summed = sheet if view is table else Sheet(view)
        result = totalled(summed, step.total, rows)
        sheet.notes |= summed.notes
        lead = count(len(result.rows), "group") if step.total.by else result.rows[0][0] or "Nothing"
        size = (
            size
            if step.total.kind == "count" and not (step.total.by or step.total.column)
            else f"{lead} from {size}"
        )
    else:
        result = Table(view.columns, [view.rows[at] for at in rows])
        if view is not table:
            size += f", {count(len(view.columns), 'column')}"
    return Outcome(result, "; ".join([size, *sheet.notes.values(), *notes]))


def _set_aside(sheet: Sheet, step: Transform) -> tuple[set[int], set[int]]:
    """The total rows and section headings, if they would get in the way."""
    if not (step.where or step.order or step.total or step.keep is not None):
        return set(), set()
    tests = (part for part in step.where if part.test not in COMPARISONS and not part.negated)
    sought = [plain(value) for part in tests for value in part.values if value.isalpha()]

    def is_sought(at: int) -> bool:
        return any(
            word in plain(cell)
            for word in sought
            for cell in sheet.table.rows[at]
            if "total" in word
        )

    return {at for at in total_rows(sheet) if not is_sought(at)}, section_rows(sheet)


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


def _with_columns(table: Table, step: Transform) -> Table:
    if not (step.columns or step.without or step.renames):
        return table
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
    return Table(unique_names(names.values()), [[row[at] for at in names] for row in table.rows])
