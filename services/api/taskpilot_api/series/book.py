"""One series' rows: their cells, what came of each, and the storing of both."""

import asyncio
from collections.abc import Iterable
from functools import cached_property

import sqlalchemy as sa
from msgspec.structs import replace

from taskpilot_api.pages.forms.row import Row, is_day_first
from taskpilot_api.series import ledger, repository
from taskpilot_api.series.record import RowRecord, SeriesRecord
from taskpilot_api.sheets.sheet import Sheet, heading_key
from taskpilot_api.storage.database import Database


class Book:
    def __init__(
        self, record: SeriesRecord, sheet: Sheet, database: Database, digest: ledger.Digest
    ) -> None:
        self.record = record
        self.sheet = sheet
        self.rows: list[RowRecord] = []
        self.earlier: dict[int, ledger.Earlier] = {}
        self._database = database
        self._digest = digest

    @cached_property
    def day_first(self) -> dict[str, bool]:
        orders = {
            column: is_day_first(line.cells[x] for line in self.sheet.rows)
            for x, column in enumerate(self.sheet.columns)
        }
        return {column: order for column, order in orders.items() if order is not None}

    @property
    def pending(self) -> list[int]:
        return [at for at, row in enumerate(self.rows) if row.status == "pending"]

    def row_at(self, position: int) -> Row:
        cells = dict(zip(self.sheet.columns, self.sheet.rows[position].cells, strict=True))
        return Row(cells, set(self.record.state.secret), self.day_first)

    async def recall(self) -> None:
        """Set out the rows, with the outcomes that stand from earlier series."""
        past = await self._database.run(repository.past_of, self.record)
        await asyncio.to_thread(self._set_out, past)

    def _set_out(self, past: list[tuple[SeriesRecord, list[RowRecord]]]) -> None:
        state = self.record.state
        known = {heading_key(column) for series, _ in past for column in series.state.secret}
        state.secret |= {column for column in state.columns if heading_key(column) in known}
        self.earlier = ledger.match(state, self.sheet.rows, past, self._digest)
        rows = []
        for number, cells in self.sheet.rows:
            row = RowRecord(series_id=self.record.id, number=number, cells=self._storable(cells))
            if (earlier := self.earlier.get(number)) and earlier.stands(state.resend):
                own = {"series_id": row.series_id, "number": number, "cells": row.cells}
                row = replace(earlier.row, **own, is_earlier=True)
            rows.append(row)
        self.rows = rows

    def _storable(self, cells: list[str]) -> list[str]:
        secret = self.record.state.secret
        pairs = zip(self.sheet.columns, cells, strict=True)
        return [self._digest(cell) if name in secret else cell for name, cell in pairs]

    async def open(self) -> None:
        """Store the rows, and take over the earlier ones that they match."""

        def store(db: sa.Connection) -> None:
            repository.save(db, self.record)
            repository.insert_rows(db, self.record.owner_id, self.rows)
            retired = (replace(one.row, is_current=False) for one in self.earlier.values())
            repository.save_rows(db, retired)

        await self._database.run(store)

    async def save(self, *rows: RowRecord) -> None:
        def store(db: sa.Connection) -> None:
            repository.save(db, self.record)
            repository.save_rows(db, rows)

        await asyncio.shield(self._database.run(store))

    async def conceal(self, columns: Iterable[str]) -> None:
        """A column can turn out to be secret, when its cell goes into a password field."""
        state = self.record.state
        if found := set(columns) - state.secret:
            state.secret |= found
            for row, line in zip(self.rows, self.sheet.rows, strict=False):
                row.cells = self._storable(line.cells)
            await self.save(*self.rows)
            await self._database.erase_overwritten()
