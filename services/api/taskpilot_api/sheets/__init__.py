"""Spreadsheets as people save them, read into named columns."""

from collections.abc import Collection

from taskpilot.series import MAX_ROW_FILE_BYTES, RowFile
from taskpilot_api.sheets.delimited import read_delimited
from taskpilot_api.sheets.layout import laid_out
from taskpilot_api.sheets.sheet import Grid, Sheet, SheetError

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(file: RowFile) -> bool:
    return file.content.startswith((_ZIP, _OLD_OFFICE))


def read_grid(file: RowFile, wanted: Collection[str] = ()) -> Grid:
    """The kind of file is known by its content, since names often lie."""
    if len(file.content) > MAX_ROW_FILE_BYTES:
        raise SheetError(f"{file.name} is over the limit of {MAX_ROW_FILE_BYTES // 2**20} MB.")
    if file.content.startswith(_OLD_OFFICE):
        raise SheetError(
            f"{file.name} is an old or password-protected workbook; save it as XLSX or CSV."
        )
    if is_workbook(file):
        from taskpilot_api.sheets.workbook import read_workbook

        return read_workbook(file, wanted)
    return read_delimited(file)


def read_sheet(file: RowFile, wanted: Collection[str] = ()) -> Sheet:
    """`wanted` are headings that it should have. They help to find the right sheet and row."""
    return laid_out(read_grid(file, wanted), wanted)
