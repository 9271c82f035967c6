"""One list in the run's tab, as it is moved through."""

import asyncio
from operator import itemgetter
from typing import NamedTuple

from taskpilot.facts import Frame
from taskpilot.operations import ListMove, MoveList, Observe, Sense, SurveyList
from taskpilot.surroundings import Control, ListPlace, Surroundings
from taskpilot.yields import ListMoved, ListSurveyed, Observed
from taskpilot_api.errors import StepError
from taskpilot_api.pages.pagers.choosing import Pager, find_pager
from taskpilot_api.pages.pagers.words import NOTHING_FOUND
from taskpilot_api.pages.sources import Reading, Source
from taskpilot_api.pages.tables import is_empty
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.tab import Tab

LIST_SENSES: tuple[Sense, ...] = ("tree", "json_ld")


class View(NamedTuple):
    facts: Surroundings
    pager: Pager


class Cursor:
    def __init__(self, source: Source, tab: Tab, table_senses: tuple[Sense, ...]) -> None:
        self.reading = source.first
        self.is_continued = False
        """The reading holds only the rows that follow those of the one before."""
        self._source = source
        self._tab = tab
        self._place = _place_of(source.first)
        self._senses = LIST_SENSES if source.shape == "list" else table_senses

    async def survey(self, assumed_page: int) -> View:
        facts = await self._surroundings()
        return View(facts, find_pager(facts, assumed_page))

    async def _surroundings(self) -> Surroundings:
        try:
            return (await self._tab.perform(SurveyList(self._place), ListSurveyed)).surroundings
        except StepError as error:
            if error.code != "page_changed":
                raise
        # A page may draw its list anew, as when its scripts take over from the server's markup.
        await self.read_whole()
        return (await self._tab.perform(SurveyList(self._place), ListSurveyed)).surroundings

    async def move(
        self, move: ListMove, control: Control | None = None, *, is_windowed: bool = False
    ) -> bool:
        """Gives whether the page changed the list. Raises `not_found` if the list has gone."""
        move = "follow" if control and control.url else move
        operation = MoveList(
            self._place, move, self._senses, control.ref if control else None, is_windowed
        )
        moved = await self._tab.perform(operation, ListMoved)
        reading = await asyncio.to_thread(self._source.read, moved.frames)
        if moved.is_continued:
            self._continue(reading)
        elif reading and reading.table.rows and not is_empty(reading.table):
            self._arrive(reading._replace(tops=[top + moved.scrolled for top in reading.tops]))
        else:
            await self.read_whole()
        return moved.has_changed

    def _continue(self, reading: Reading | None) -> None:
        """A list's reading starts with the last row of the one before."""
        refs, last = (reading.row_refs if reading else ()), self._place.last_row
        known = refs.index(last) + 1 if last is not None and last in refs else 0
        self.reading = reading.part(known, None) if reading else self.reading.part(0, 0)
        self.is_continued = True
        if refs:
            self._place = ListPlace(
                self._place.frame_id, self._place.ref, self._place.first_row, refs[-1]
            )

    def _arrive(self, reading: Reading) -> None:
        self.reading, self.is_continued, self._place = reading, False, _place_of(reading)

    async def says_nothing_was_found(self) -> bool:
        observed = await self._tab.perform(Observe(("text",)), Observed)
        return any(NOTHING_FOUND.search(frame.text) for frame in observed.frames)

    async def read_whole(self) -> None:
        def read(frames: list[Frame]) -> Reading:
            reading = self._source.read(frames)
            if not reading or is_empty(reading.table):
                raise StepError("not_found", "The page that came holds no rows of this list.")
            return reading

        observe = Observe(self._senses)
        facts = await self._tab.perform(observe, Observed)
        self._arrive(await look_until(read, facts, observe, self._tab))


def _place_of(reading: Reading) -> ListPlace:
    rows = [
        ref
        for _, ref in sorted(zip(reading.tops, reading.row_refs, strict=False), key=itemgetter(0))
    ]
    return ListPlace(reading.frame_id, reading.ref, *(rows[:1] + rows[-1:]))
