"""Going through a list until it ends, a limit is reached, or the page lets it down."""

from taskpilot.actions import MAX_PAGES, ExtractRows
from taskpilot_api.errors import StepError
from taskpilot_api.pages.pagers.choosing import Pager, Way
from taskpilot_api.pages.pagers.numbers import standing, stated_total
from taskpilot_api.runs.gathering.cursor import Cursor, View
from taskpilot_api.runs.gathering.pages import Pages
from taskpilot_api.runs.gathering.turning import turn
from taskpilot_api.wording import count, quoted

_MOST_PAGES_BACK = 200


class Walk:
    """Its methods give why the walk is over, or None to go on. Falling short is a `StepError`."""

    def __init__(self, step: ExtractRows, cursor: Cursor, pages: Pages) -> None:
        self._step = step
        self._cursor = cursor
        self._pages = pages
        self._has_grown = False
        """Scrolling has brought more rows."""

    async def to_the_end(self) -> str:
        view, is_at_start = await self._rewound(await self._survey())
        ending = await self._from(view)
        if not is_at_start:
            raise StepError("no_effect", "TaskPilot could not go back to the list's first page.")
        if not self._pages.wanted:
            raise StepError("not_found", f"The list has only {count(self._pages.number, 'page')}.")
        return ending

    async def _survey(self) -> View:
        return await self._cursor.survey(self._pages.number)

    async def _rewound(self, view: View) -> tuple[View, bool]:
        """All pages are all of them, wherever the user happens to be."""
        step = self._step
        if step.reach != "pages" or (step.max_pages and not step.first_page):
            return view, True
        for _ in range(_MOST_PAGES_BACK):
            pager, rows = view.pager, self._cursor.reading.table.rows
            said = standing(view.facts.captions, None if view.facts.is_windowed else len(rows))
            if (said.start if said else pager.number or 1) <= 1 or not pager.back:
                return view, True
            await self._cursor.move("click", pager.back)
            if self._cursor.is_continued:
                await self._cursor.read_whole()
            view = await self._survey()
            if self._cursor.reading.table.rows == rows:
                break
        return view, False

    async def _from(self, view: View) -> str:
        while True:
            await self._pages.take(is_windowed=view.facts.is_windowed)
            if self._pages.is_full:
                return "as many as were asked for"
            if view.facts.is_windowed:
                view = await self._survey()
            if (ending := await self._go_on(view)) is not None:
                return ending
            before, view = view.pager, await self._survey()
            _require_no_leap(before, view.pager)

    async def _go_on(self, view: View) -> str | None:
        step, pages, way = self._step, self._pages, view.pager.onward
        said = standing(view.facts.captions, pages.rows_shown)
        if said and said.is_last and said.counts_rows:
            return ""
        if not step.reach:
            return self._ending_at(view)
        if pages.number >= MAX_PAGES:
            raise StepError("too_large", f"The list is over the limit of {MAX_PAGES:,} pages.")
        pages.report()
        is_paged = view.pager.is_there or bool(way and way.is_sure and way.kind == "next")
        is_done = pages.wanted == step.max_pages
        # Some pages of a paged list grow too, and then all of them do.
        may_grow = (
            view.facts.may_grow
            and not (said and said.counts_rows)
            and (pages.number == 1 or self._has_grown)
        )
        if may_grow if is_paged else not (way or is_done):
            if await self._grows(view):
                pages.number += not is_paged
                return None
            view = await self._survey()
        elif is_paged and not way and not (view.pager.is_numbered or pages.is_short or is_done):
            # The pager may be disabled only until the page has finished its work.
            await self._cursor.move("finish", is_windowed=view.facts.is_windowed)
            if pages.has_more(is_windowed=view.facts.is_windowed):
                return None
            view = await self._survey()
        if is_done:
            return ""
        way = view.pager.onward
        return (
            await turn(way, view, self._cursor, pages)
            if way and self._may_take(way)
            else self._ending_at(view)
        )

    def _may_take(self, way: Way) -> bool:
        return self._step.reach == "pages" or way.kind == "more"

    async def _grows(self, view: View) -> bool:
        """A page that limits how often it looks at its scrolling gets a second chance."""
        is_windowed = view.facts.is_windowed
        for _ in range(1 + self._has_grown):
            await self._cursor.move("end", is_windowed=is_windowed)
            if self._pages.has_more(is_windowed=is_windowed):
                self._has_grown = True
                return True
        return False

    def _ending_at(self, view: View) -> str:
        """Raises if the page shows that there are rows which should have been reached."""
        facts, pager, pages = view.facts, view.pager, self._pages
        said, total = standing(facts.captions, pages.rows_shown), stated_total(facts.captions)
        claim = said.words if said and not said.is_last else None
        if (
            not said
            and total
            and total[0] > pages.rows_kept
            and not pager.is_there
            and not self._step.first_page
        ):
            claim = total[1]
        if claim and self._step.reach == "pages":
            raise StepError(
                "not_found", f"The page says {quoted(claim)}, but shows no way to the rest."
            )
        if claim or (pager.onward and pager.onward.is_sure):
            return "the list goes on, and “from all pages” would get the rest"
        if facts.has_rows_below and not pager.is_there:
            raise StepError(
                "no_effect", "The page draws only some of this table's rows, even when scrolled."
            )
        return ""


def _require_no_leap(before: Pager, after: Pager) -> None:
    if before.is_numbered and after.is_numbered and (after.number or 0) > (before.number or 0) + 1:
        raise StepError(
            "no_effect", f"The pager leapt from page {before.number} to {after.number}."
        )
