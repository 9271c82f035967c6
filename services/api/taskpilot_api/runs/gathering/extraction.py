"""`extract_rows`: find the list that is meant, and go through it."""

import asyncio

from taskpilot.actions import ExtractRows, columns_named
from taskpilot.operations import Observe, Sense
from taskpilot.yields import Observed, Yield
from taskpilot_api.data.headings import means
from taskpilot_api.errors import StepError
from taskpilot_api.pages.choosing import Choice, choose
from taskpilot_api.runs.gathering.cursor import LIST_SENSES, Cursor
from taskpilot_api.runs.gathering.details import Details
from taskpilot_api.runs.gathering.harvest import Harvest
from taskpilot_api.runs.gathering.pages import Pages
from taskpilot_api.runs.gathering.walk import Walk
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.steps.base import Context, Success
from taskpilot_api.wording import count


def first_look(step: ExtractRows, context: Context) -> Observe:
    tables = _table_senses(step, context)
    return Observe(tables if step.shape == "table" else tables + LIST_SENSES)


async def extract(step: ExtractRows, facts: Yield | None, context: Context) -> Success:
    source, note = await _chosen(step, facts, context)
    cursor = Cursor(source, context.tab, _table_senses(step, context))
    details = None if step.details is None else Details(step.details, context.tab)
    harvest = Harvest(context.progress)
    has_links = "link" in map(means, source.first.table.columns)
    pages = Pages(
        step, cursor, harvest, details, adds_links=_names_a_link(context) and not has_links
    )
    try:
        ending = await Walk(step, cursor, pages).to_the_end()
    except StepError as error:
        # Once approved, the step starts again, which loses nothing while it is on its first page.
        if not len(harvest) or (error.code == "needs_approval" and pages.number == 1):
            raise
        cause = f"It needs approval to go on: {error}." if error.code == "needs_approval" else error
        return Success(f"Stopped after {pages.summary}. {cause}", pages.table(), is_partial=True)
    except BaseException:
        pages.report(now=True)
        raise

    table = pages.table()
    if details and (shortfall := details.shortfall()):
        return Success(f"Read {pages.summary}. {shortfall}", table, is_partial=True)
    which = f" ({note})" if note else ""
    summary = f"{pages.summary}, {count(len(table.columns), 'column')}{which}"
    return Success(f"{summary}; {ending}" if ending else summary, table)


async def _chosen(step: ExtractRows, facts: Yield | None, context: Context) -> Choice:
    observe, columns = first_look(step, context), _columns_named(context)
    try:
        return await look_until(
            lambda frames: choose(frames, step, columns), facts, observe, context.tab
        )
    except StepError as error:
        if error.code != "not_found" or step.shape != "table":
            raise
    # What a person calls a table may be built of anything.
    observed = await context.tab.perform(Observe(observe.senses + LIST_SENSES), Observed)
    return await asyncio.to_thread(choose, observed.frames, step, columns)


def _columns_named(context: Context) -> list[str]:
    run = context.run
    return columns_named(run.plan.steps[run.current_step + 1 :] if run.plan else ())


def _names_a_link(context: Context) -> bool:
    return any(means(name) == "link" for name in _columns_named(context))


def _table_senses(step: ExtractRows, context: Context) -> tuple[Sense, ...]:
    wants_links = step.details is not None or _names_a_link(context)
    return ("tables", "row_links") if wants_links else ("tables",)
