"""Values as files, one format a module."""

from collections.abc import Callable
from typing import NamedTuple

from taskpilot.actions import ExportFormat
from taskpilot.values import Value
from taskpilot_api.exports import delimited, json, markdown, text, xlsx


class Format(NamedTuple):
    name: str
    suffix: str
    media_type: str
    render: Callable[[Value], bytes]


FORMATS: dict[ExportFormat, Format] = {
    "csv": Format("CSV", ".csv", "text/csv", delimited.render_csv),
    "tsv": Format("TSV", ".tsv", "text/tab-separated-values", delimited.render_tsv),
    "xlsx": Format("an Excel workbook", ".xlsx", xlsx.MEDIA_TYPE, xlsx.render),
    "json": Format("JSON", ".json", "application/json", json.render),
    "markdown": Format("Markdown", ".md", "text/markdown", markdown.render),
    "text": Format("text", ".txt", "text/plain", text.render),
}


def render(value: Value, format: ExportFormat, *, for_excel: bool = False) -> bytes:
    mark = "\ufeff" if for_excel and format in ("csv", "tsv") else ""
    return mark.encode() + FORMATS[format].render(value)
