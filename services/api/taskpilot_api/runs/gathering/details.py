"""Adding to each row the fields of the page that it links to."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from taskpilot.facts import Frame
from taskpilot.operations import VisitPages
from taskpilot.results import Failure
from taskpilot.values import Table
from taskpilot.yields import Visited
from taskpilot_api.data.columns import find_column
from taskpilot_api.data.headings import means
from taskpilot_api.errors import StepError
from taskpilot_api.pages.details import find_details
from taskpilot_api.runs.tab import Tab
from taskpilot_api.wording import count, listed, quoted

ROWS_AT_ONCE = 12
MAX_DETAIL_PAGES = 20_000

_MOST_COLUMNS = 200


class Details:
    def __init__(self, wanted: Sequence[str], tab: Tab) -> None:
        self._wanted = wanted
        self._tab = tab
        self._read: dict[str, dict[str, str]] = {}
        self._offered: dict[str, None] = {}
        self._headings: dict[str, str] = {}
        """What the pages call each field that is wanted."""
        self._own = Table([], [])
        self._faults: list[str] = []

    async def added_to(self, table: Table, links: Sequence[str]) -> Table:
        # Rows that differ only in the part of a page that they point at share that page.
        urls = [link if "#/" in link else link.partition("#")[0] for link in links]
        await self._visit([url for url in dict.fromkeys(urls) if url and url not in self._read])
        whole, self._own = Table(list(table.columns), []), table
        for row, url in zip(table.rows, urls or [""] * len(table.rows), strict=True):
            cells = dict(zip(table.columns, row, strict=True))
            cells |= self._beside(cells, self._read.get(url, {}))
            whole.extend(Table(list(cells), [list(cells.values())]))
        return whole

    def shortfall(self) -> str | None:
        if self._faults:
            pages = count(len(self._faults), "page")
            return f"{pages} of details could not be read: {self._faults[0]}"
        if not self._read:
            return "The rows have no links to open."
        unfound = (name for name in self._wanted if name not in self._headings)
        if missing := [quoted(name) for name in unfound if not _has_column(self._own, name)]:
            there = listed([quoted(name, 30) for name in self._offered][:15] or ["no fields"])
            return f"The rows' pages have no {listed(missing, 'or')}; they have {there}."
        return None

    async def _visit(self, urls: list[str]) -> None:
        if len(self._read) + len(urls) > MAX_DETAIL_PAGES:
            raise StepError("too_large", f"The limit is {MAX_DETAIL_PAGES:,} pages of details.")
        if not urls:
            return
        visited = await self._tab.perform(VisitPages(urls, ("tree", "json_ld")), Visited)
        for url, (page, failure) in zip(urls, visited.pages, strict=True):
            self._read[url] = await asyncio.to_thread(self._fields, page) if page else {}
            if failure:
                self._faults.append(failure.message)
        # A site that has begun to refuse should not be asked thousands of times more.
        if len(urls) == ROWS_AT_ONCE and (cause := _common_failure(visited)):
            raise StepError(cause.code, cause.message)

    def _fields(self, page: Frame) -> dict[str, str]:
        fields = find_details(page)
        self._offered |= dict.fromkeys(list(fields)[: max(_MOST_COLUMNS - len(self._offered), 0)])
        if not self._wanted:
            return {name: value for name, value in fields.items() if name in self._offered}
        table, picked = Table(list(fields), [list(fields.values())]), {}
        for name in self._wanted:
            with suppress(StepError):
                at = find_column(table, name)
                picked[self._headings.setdefault(name, table.columns[at])] = table.rows[0][at]
        return picked

    def _beside(self, own: dict[str, str], fields: dict[str, str]) -> dict[str, str]:
        """A field that was asked for replaces the row's own, which is often cut short."""
        if self._wanted:
            return fields
        return {
            f"{name} in full" if name in own else name: value
            for name, value in fields.items()
            if value != own.get(name) and not (means(name) == "name" and value in own.values())
        }


def _common_failure(visited: Visited) -> Failure | None:
    failures = [failure for _, failure in visited.pages]
    return failures[0] if all(failures) else None


def _has_column(table: Table, name: str) -> bool:
    with suppress(StepError):
        return find_column(table, name) >= 0
    return False
