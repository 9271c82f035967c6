"""Going through a list until it ends, a limit is reached, or the page lets it down."""

from taskpilot.actions import MAX_PAGES, ExtractRows
from taskpilot_api.errors import StepError
from taskpilot_api.pages.pagers.choosing import Pager, Way
from taskpilot_api.pages.pagers.numbers import Standing, standing
from taskpilot_api.runs.gathering.cursor import Cursor, View
from taskpilot_api.runs.gathering.pages import Pages
from taskpilot_api.wording import quoted

_MOST_PAGES_BACK = 200


class Walk:
    """Its methods give why the walk is over, or None to go on. Falling short is a `StepError`."""

    def __init__(self, step: ExtractRows, cursor: Cursor, pages: Pages) -> None:
        self._step = step
        self._cursor = cursor
        self._pages = pages

    async def to_the_end(self) -> str:
        view = await self._rewound(await self._cursor.survey())
        while True:
            await self._pages.take(is_windowed=view.facts.is_windowed)
            if self._pages.is_full:
                return "as many as were asked for"
            if view.facts.is_windowed:
                view = await self._cursor.survey()
            if (ending := await self._go_on(view)) is not None:
                return ending
            before, view = view.pager, await self._cursor.survey()
            _require_no_leap(before, view.pager)

    async def _rewound(self, view: View) -> View:
        """All pages are all of them, wherever the user happens to be."""
        if self._step.reach != "pages" or self._step.max_pages:
            return view
        for _ in range(_MOST_PAGES_BACK):
            pager, rows = view.pager, self._cursor.reading.table.rows
            said = standing(view.facts.captions, None if view.facts.is_windowed else len(rows))
            is_later = said.start > 1 if said else (pager.number or 1) > 1
            if not is_later or not pager.back:
                return view
            has_changed = await self._cursor.move("click", pager.back)
            if not has_changed or self._cursor.is_continued:
                break
            view = await self._cursor.survey()
        raise StepError("no_effect", "TaskPilot could not go back to the list's first page.")

    async def _go_on(self, view: View) -> str | None:
        step, pager = self._step, view.pager
        said, way = standing(view.facts.captions, self._pages.rows_shown), pager.onward
        if said and said.is_last:
            return ""
        if not step.reach or (way and way.kind == "next" and step.reach == "growth"):
            if way and way.is_sure:
                return "the list goes on, and “from all pages” would get the rest"
            self._require_all_drawn(view, None if way or pager.is_there else said)
            return ""
        if self._pages.number == step.max_pages:
            return ""
        if self._pages.number == MAX_PAGES:
            raise StepError("too_large", f"The list is over the limit of {MAX_PAGES:,} pages.")
        self._pages.report()
        return await (self._turn(way, view) if way else self._seek_more(view, pager, said))

    async def _seek_more(self, view: View, pager: Pager, said: Standing | None) -> str | None:
        """With no way on in sight, the page may load more as it scrolls, or be loading still."""
        if pager.is_there and not said and (pager.number or self._pages.is_short):
            return ""
        await self._cursor.move(
            "finish" if pager.is_there else "end", is_windowed=view.facts.is_windowed
        )
        if self._pages.has_grown(is_windowed=view.facts.is_windowed):
            return None
        view = await self._cursor.survey()
        way = view.pager.onward
        if way and (way.kind == "more" or self._step.reach == "pages"):
            return await self._turn(way, view)
        self._require_all_drawn(view, None if way else said)
        return ""

    async def _turn(self, way: Way, before: View) -> str | None:
        is_windowed, name = self._pages.is_windowed and way.kind == "more", quoted(way.name, 30)
        try:
            has_changed = await self._cursor.move("click", way.control, is_windowed=is_windowed)
            arrival = self._pages.arrival(is_windowed=is_windowed, is_more=way.kind == "more")
            if has_changed and arrival == "same":
                # Only a sign of loading may have come so far.
                await self._cursor.move("wait", is_windowed=is_windowed)
                arrival = self._pages.arrival(is_windowed=is_windowed, is_more=way.kind == "more")
        except StepError as error:
            if error.code == "not_found" and (not way.is_sure or self._pages.is_short):
                return f"{name} leads to no more of this list"
            raise
        if arrival == "new":
            return None
        after = await self._cursor.survey()
        (was, knew_of_more), (now, _) = self._position(before), self._position(after)
        if way.kind == "next" and was and now > was:
            await self._pages.begin_again()
            return None
        ending = "leads back to rows already read" if arrival == "seen" else "brought no more"
        # Many a last page leaves its Next as it was. Other signs may show that it is one.
        seems_last = (
            arrival == "seen"
            or self._pages.is_short
            or not way.is_sure
            or (way.kind == "more" and not after.pager.onward)
            or (has_changed and self._pages.number > 1)
        )
        if seems_last and not knew_of_more:
            return f"{name} {ending}"
        raise StepError("no_effect", f"{name} {ending if arrival == 'seen' else 'did nothing'}.")

    def _position(self, view: View) -> tuple[int, bool]:
        """How far on the page says that it is, or 0, and whether it says that more follow."""
        if said := standing(view.facts.captions, self._pages.rows_shown):
            return said.start, not said.is_last
        pager = view.pager
        return (pager.number or 0) * pager.is_numbered, pager.shows_later_pages

    def _require_all_drawn(self, view: View, said: Standing | None) -> None:
        if said and self._step.reach == "pages":
            raise StepError(
                "not_found", f"The page says {quoted(said.words)}, but shows no way to the rest."
            )
        if view.facts.has_rows_below and not said and not view.pager.is_there:
            raise StepError(
                "no_effect",
                "The page draws only some of this table's rows, even when scrolled.",
            )


def _require_no_leap(before: Pager, after: Pager) -> None:
    if before.is_numbered and after.is_numbered and (after.number or 0) > (before.number or 0) + 1:
        raise StepError(
            "no_effect", f"The pager leapt from page {before.number} to {after.number}."
        )
