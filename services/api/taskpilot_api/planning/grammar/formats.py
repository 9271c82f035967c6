"""File formats and names: "to CSV for Excel", "as prices.xlsx"."""

import re
from typing import NamedTuple

from taskpilot.actions import ExportFormat
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.tokens import Token
from taskpilot_api.planning.grammar.words import also, choice, maybe, phrase, quotation, token

_BY_SUFFIX: dict[str, ExportFormat] = {
    "csv": "csv",
    "tsv": "tsv",
    "xlsx": "xlsx",
    "json": "json",
    "md": "markdown",
    "txt": "text",
}


class Save(NamedTuple):
    """An export whose format may be left to follow from what is being saved."""

    format: ExportFormat | None = None
    for_excel: bool = False
    filename: str | None = None


def _named_file(piece: Token) -> Save | None:
    found = re.fullmatch(r"[^/\\]+\.(\w+)", piece.text)
    if found and (format := _BY_SUFFIX.get(found[1].lower())):
        return Save(format, filename=piece.text)
    return None


def _stem(name: str) -> Save:
    return Save(filename=name)


def _with_name(format: ExportFormat | None, for_excel: bool, named: Save) -> Save | None:
    if format and named.format and format != named.format:
        return None
    return Save(format or named.format, for_excel, named.filename)


format_name = choice(
    {
        "csv|.csv|comma separated|comma-separated": "csv",
        "tsv|.tsv|tab separated|tab-separated": "tsv",
        "xlsx|.xlsx|xls|excel|spreadsheet|workbook|microsoft excel": "xlsx",
        "json|.json": "json",
        "markdown|md|.md": "markdown",
        "text|txt|.txt|plain text|plaintext": "text",
    }
) << maybe("file|format|spreadsheet|sheet|workbook|document|table|values")
as_ = maybe(",") >> phrase("to|as|in|into") >> maybe("a|an|one|a single")

_for_excel = maybe("for excel|for use in excel|that opens in excel|that excel can open")
_file = token(_named_file)
_bare_name = token(lambda piece: piece.text if re.fullmatch(r"[\w-]+", piece.text) else None)
_literal_name = _file | quotation.map(_stem)
# After "as", a bare word is a format.
_name = phrase("as") >> _literal_name | phrase("called|named|and name it|and call it") >> (
    _literal_name | _bare_name.map(_stem)
)
_described = seq(
    phrase("excel csv|excel-friendly csv|excel-compatible csv") << maybe("file")
).result(("csv", True)) | seq(format_name | phrase("file").result(None), _for_excel)
_one = _file | seq(_described, _name.optional(Save())).combine(
    lambda kind, named: _with_name(kind[0], kind[1], named)
)

files = as_ >> _one.sep_by(also >> as_.optional(), min=1) | phrase("for excel").result(
    [Save("xlsx")]
)
