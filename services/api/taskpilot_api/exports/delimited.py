"""CSV and TSV."""

import csv
import io

from taskpilot.values import Value
from taskpilot_api.exports.cells import as_table, neutralised


def render_csv(value: Value) -> bytes:
    return _render(value, ",")


def render_tsv(value: Value) -> bytes:
    return _render(value, "\t")


def _render(value: Value, delimiter: str) -> bytes:
    table = as_table(value)
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(neutralised(table.columns))
    writer.writerows(map(neutralised, table.rows))
    return file.getvalue().encode()
