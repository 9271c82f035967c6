"""Pressing a pager's control, and telling the end of a list from a pager that has failed."""

from typing import Literal

from taskpilot_api.errors import StepError
from taskpilot_api.pages.pagers.choosing import Way
from taskpilot_api.pages.pagers.numbers import standing
from taskpilot_api.runs.gathering.cursor import Cursor, View
from taskpilot_api.runs.gathering.pages import Pages
from taskpilot_api.wording import quoted


async def turn(way: Way, before: View, cursor: Cursor, pages: Pages) -> str | None:
    """Gives why the list is taken to have ended, or None if more of it has come."""
    name = quoted(way.name, 30)
    was, more_follows = _position(before, pages)
    # Many a last page leaves its Next as it was. Other signs may show that it is one.
    seems_last = not more_follows and (pages.is_short or not way.is_sure or more_follows is False)
    try:
        arrival = await _press(way, cursor, pages)
        if arrival == "new":
            return None
        after = await cursor.survey(pages.number)
        if way.kind == "next" and 0 < was < _position(after, pages)[0]:
            await pages.begin_again()
            return None
        again = after.pager.onward
        if arrival == "same" and again and not again.control.url and not seems_last:
            # A page that is busy may let a click go by.
            arrival = await _press(again, cursor, pages)
    except StepError as error:
        is_empty = error.code == "not_found" and not more_follows
        if is_empty and (seems_last or await cursor.says_nothing_was_found()):
            return f"{name} leads to no more of this list"
        raise
    if arrival == "new":
        return None
    ending = f"{name} {'leads back to rows already read' if arrival == 'seen' else 'did nothing'}"
    if seems_last or (not more_follows and (pages.number > 1 or not again)):
        return ending
    raise StepError("no_effect", f"{ending}.")


async def _press(way: Way, cursor: Cursor, pages: Pages) -> Literal["new", "same", "seen"]:
    is_more = way.kind == "more"
    is_windowed = pages.is_windowed and is_more
    names = _first_cells(cursor)
    has_changed = await cursor.move("click", way.control, is_windowed=is_windowed)
    is_alike = has_changed and not is_more and len(set(names)) > 1 and names == _first_cells(cursor)
    if is_alike and not way.control.url and await _is_live(cursor):
        return "same"
    arrival = pages.arrival(is_windowed=is_windowed, is_more=is_more)
    if arrival != "same" or not has_changed:
        return arrival
    # Only a sign of loading may have come so far.
    await cursor.move("finish" if way.control.url else "wait", is_windowed=is_windowed)
    return pages.arrival(is_windowed=is_windowed, is_more=is_more)


async def _is_live(cursor: Cursor) -> bool:
    """The same things with other figures are no new page, if the figures go on changing."""
    names = _first_cells(cursor)
    has_changed = await cursor.move("wait")
    await cursor.read_whole()
    return has_changed and names == _first_cells(cursor)


def _first_cells(cursor: Cursor) -> list[str]:
    return [row[0] for row in cursor.reading.table.rows]


def _position(view: View, pages: Pages) -> tuple[int, bool | None]:
    """How far on the page says that it is, or 0, and whether more follows, if it says."""
    if said := standing(view.facts.captions, pages.rows_shown):
        return said.start, not said.is_last
    pager = view.pager
    return (pager.number or 0, pager.shows_later_pages) if pager.is_numbered else (0, None)
