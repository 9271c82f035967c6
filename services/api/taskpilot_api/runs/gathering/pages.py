"""Which of the rows that a list shows are new, page by page and as it scrolls."""

from contextlib import suppress
from typing import Literal

from taskpilot.actions import ExtractRows
from taskpilot.values import Table
from taskpilot_api.errors import StepError
from taskpilot_api.pages.sources import Reading
from taskpilot_api.pages.trail import GapError, Trail, hash_of
from taskpilot_api.runs.gathering.cursor import Cursor
from taskpilot_api.runs.gathering.details import ROWS_AT_ONCE, Details
from taskpilot_api.runs.gathering.harvest import Harvest
from taskpilot_api.wording import count

_MARKED_ROWS = 200


class Pages:
    def __init__(
        self,
        step: ExtractRows,
        cursor: Cursor,
        harvest: Harvest,
        details: Details | None,
        *,
        adds_links: bool,
    ) -> None:
        self._adds_links = adds_links
        self.number = 1
        self.is_windowed = False
        self._step = step
        self._cursor = cursor
        self._harvest = harvest
        self._details = details
        self._trail = Trail()
        self._marks: list[int] = []
        self._gains: list[int] = []

    @property
    def wanted(self) -> int:
        """How many pages have been reached, of those that were asked for."""
        return max(self.number - (self._step.first_page or 1) + 1, 0)

    @property
    def rows_kept(self) -> int:
        return len(self._harvest)

    @property
    def rows_shown(self) -> int:
        return self._trail.size

    @property
    def is_full(self) -> bool:
        return len(self._harvest) == self._step.max_rows

    @property
    def is_short(self) -> bool:
        """The latest page brought fewer rows than the one before, as a last page mostly does."""
        return len(self._gains) > 1 and self._gains[-1] < self._gains[-2]

    @property
    def summary(self) -> str:
        pages = f" from {count(self.wanted, 'page')}" if self.wanted > 1 else ""
        return count(len(self._harvest), "row") + pages

    def report(self, *, now: bool = False) -> None:
        self._harvest.report(self.summary, now=now)

    async def take(self, *, is_windowed: bool) -> None:
        """Keep the new rows of this page, scrolling through it if it draws only some."""
        before, self.is_windowed = self._trail.size, is_windowed
        if not self._trail.size:
            self._marks.append(_mark_of(self._body()))
        if is_windowed:
            await self._sweep()
        else:
            new = self._unseen(is_windowed=False)
            self._trail.extend(new.table.rows)
            await self._keep(new)
        self._gains.append(self._trail.size - before)

    def has_more(self, *, is_windowed: bool) -> bool:
        """The latest reading adds to this page."""
        return bool(self._unseen(is_windowed=is_windowed).table.rows)

    def arrival(self, *, is_windowed: bool, is_more: bool) -> Literal["new", "same", "seen"]:
        """What a click has brought. If that is new, the next page has begun."""
        reading = self._body()
        rows = reading.table.rows
        is_growth = is_windowed or self._cursor.is_continued or reading.is_addition
        if (
            is_growth
            or self._trail.additions(rows) is not None
            or (is_more and self._trail.overlap(rows))
        ):
            if not self.has_more(is_windowed=is_windowed):
                return "same"
        elif (mark := _mark_of(reading)) in self._marks:
            return "same" if mark == self._marks[-1] else "seen"
        else:
            self._trail = Trail()
        self.number += 1
        return "new"

    async def begin_again(self) -> None:
        """The pager has moved on to a page whose rows are just like those of another."""
        self.number, self._trail = self.number + 1, Trail()
        await self._cursor.read_whole()

    def table(self) -> Table:
        """Totals at the foot of one page of several would pass for those of all."""
        last = self._cursor.reading
        if (
            self.number == self.wanted == 1
            and last.foot > 0
            and self._body() is not last
            and not self._details
            and not self._step.max_rows
        ):
            self._harvest.add(last.part(-last.foot, None).table)
        return self._harvest.table()

    async def _sweep(self) -> None:
        if not self._trail.size:
            await self._cursor.move("top", is_windowed=True)
        elif not self._trail.is_placed:
            # It has grown so long that it has begun to drop its first rows.
            await self._cursor.move("finish", is_windowed=True)
        while True:
            new = await self._swept()
            if new.table.rows:
                self._trail.extend(new.table.rows, new.tops[-1])
                await self._keep(new)
                self.report()
            if self.is_full:
                return
            has_changed = await self._cursor.move("sweep", is_windowed=True)
            if not has_changed and not (await self._swept()).table.rows:
                return

    async def _swept(self) -> Reading:
        with suppress(GapError):
            return self._unseen(is_windowed=True)
        # What was drawn may have been the late answer to earlier scrolling.
        await self._cursor.move("wait", is_windowed=True)
        return self._unseen(is_windowed=True)

    def _body(self) -> Reading:
        """Without its footer, unless that is all there is to the table."""
        reading = self._cursor.reading
        is_all_foot = reading.foot == len(reading.table.rows) and not self._trail.size
        return reading.part(0, -reading.foot) if reading.foot and not is_all_foot else reading

    def _unseen(self, *, is_windowed: bool) -> Reading:
        reading = self._body()
        if not is_windowed:
            if self._cursor.is_continued or reading.is_addition or not self._trail.size:
                return reading
            if (places := self._trail.additions(reading.table.rows)) is not None:
                return reading.picked(places)
            # With no overlap, this page's rows have been drawn again with fresh figures.
            return reading.part(self._trail.overlap(reading.table.rows) or self._trail.size, None)
        reading = reading.picked(sorted(range(len(reading.tops)), key=reading.tops.__getitem__))
        return reading.part(self._trail.overlap_by_place(reading.table.rows, reading.tops), None)

    async def _keep(self, new: Reading) -> None:
        if not self.wanted:
            return
        if most := self._step.max_rows:
            new = new.part(0, most - len(self._harvest))
        if self._adds_links and any(new.links):
            rows = [[*row, link] for row, link in zip(new.table.rows, new.links, strict=True)]
            new = new._replace(table=Table([*new.table.columns, "Link"], rows))
        if not self._details:
            self._harvest.add(new.table)
            return
        for start in range(0, len(new.table.rows), ROWS_AT_ONCE):
            some = new.part(start, start + ROWS_AT_ONCE)
            try:
                self._harvest.add(await self._details.added_to(some.table, some.links))
            except StepError:
                self._harvest.add(new.part(start, None).table)
                raise
            self.report()


def _mark_of(reading: Reading) -> int:
    return hash(tuple(map(hash_of, reading.table.rows[:_MARKED_ROWS])))
