import csv
import io
import json
import re
from datetime import datetime, time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from taskpilot import Table, Text
from taskpilot_api.errors import StepError
from taskpilot_api.exports import render
from taskpilot_api.exports.names import file_name

awkward = st.text(st.sampled_from("=+-@\t\r\n,;\"' |<>*_`[]()!#&\\.15aé緑"), max_size=8)


def column(*cells):
    return Table(["Cell"], [[cell] for cell in cells])


def read_back(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode(), newline=""), delimiter=delimiter))


def worksheet(value):
    return openpyxl.load_workbook(io.BytesIO(render(value, "xlsx"))).active


@pytest.mark.parametrize(
    "cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\tx", "\rx", " =1", "＝1", "-", "+12025550143"]
)
@pytest.mark.parametrize("format", ["csv", "tsv"])
def test_a_cell_that_would_run_is_neutralised_in_rows_and_headings(cell, format):
    content = render(Table([cell], [[cell]]), format)
    assert read_back(content, "," if format == "csv" else "\t") == [[f"'{cell}"]] * 2


@pytest.mark.parametrize(
    "cell", ["-5", "+5", "-0.75", "-1,250.00", "-3%", "-$4.50", "-1e-3", "a=b"]
)
def test_numbers_and_ordinary_text_are_left_alone(cell):
    assert read_back(render(column(cell), "csv"))[1] == [cell]


@given(st.lists(st.tuples(awkward, awkward).map(list), max_size=4))
def test_csv_reads_back_whole_and_holds_no_formula(rows):
    _, *got = read_back(render(Table(["A", "B"], rows), "csv"))
    for written, cell in zip(sum(got, []), sum(rows, []), strict=True):  # noqa: RUF017
        assert written in (cell, f"'{cell}")
        assert not re.match(r"[=+\-@\t\r]", written) or re.fullmatch(r"[+-][\d.,]+", written)


def test_only_a_file_for_excel_has_a_byte_order_mark():
    assert render(column("é"), "csv", for_excel=True) == "\ufeffCell\r\né\r\n".encode()
    assert render(column("é"), "csv") == "Cell\r\né\r\n".encode()
    assert render(column("é"), "json", for_excel=True).startswith(b"[")


def test_a_workbook_has_numbers_and_strings_but_no_formulas():
    texts = ["=1+1", "{=A1}", "https://example.com", "<r><t>a</t></r>", "<r>&</r>"]
    sheet = worksheet(column("-5", "1.50", *texts))
    assert [cell.value for cell in sheet["A"]] == ["Cell", -5, 1.5, *texts]
    assert {cell.data_type for cell in sheet["A"]} == {"s", "n"}
    assert [sheet["A2"].number_format, sheet["A3"].number_format] == ["0", "0.00"]


@pytest.mark.parametrize("code", ["02134", "4111111111111111", "12.500"])
def test_a_column_of_codes_or_ambiguous_numbers_stays_text_in_a_workbook(code):
    assert [cell.value for cell in worksheet(column("97301", code))["A"]] == ["Cell", "97301", code]


def typed(heading, *cells):
    sheet = worksheet(Table([heading], [[cell] for cell in cells]))
    return [(cell.value, cell.number_format) for cell in sheet["A"][1:]]


@pytest.mark.parametrize(
    ("cell", "value", "format"),
    [
        ("$1,234.50", 1234.5, '"$"#,##0.00'),
        ("1.234,50 €", 1234.5, '#,##0.00" €"'),
        ("(£5)", -5, '"£"0;("£"0)'),
        ("$1.2M", 1_200_000, '"$"#,##0'),
        ("12,5 %", 0.125, "0.0%"),
        ("−0,75", -0.75, "0.00"),
        ("12 kg", 12, '0" kg"'),
        ("1,234", 1234, "#,##0"),
        ("2031", 2031, "0"),
        ("3 March 2031", datetime.fromisoformat("2031-03-03"), "yyyy-mm-dd"),
        ("3/25/2031 2:30 pm", datetime.fromisoformat("2031-03-25T14:30"), "yyyy-mm-dd hh:mm"),
        ("09:15", time(9, 15), "hh:mm"),
    ],
)
def test_a_workbook_types_a_cell_and_keeps_its_look(cell, value, format):
    assert typed("Value", cell, "n/a") == [(value, format), ("n/a", "General")]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("ZIP", "97301|10001"),
        ("Billing PLZ", "80331"),
        ("Kod pocztowy", "31042"),
        ("Phone", "555 123 456"),
        ("Contact", "4155550132|2025550143"),
        ("Contact", "+12025550143"),
        ("Order no.", "100234"),
        ("Product", "1234567890123"),
        ("Views", "12345678901234567890"),
        ("Version", "1.10|2.0"),
        ("Build", "1.10|1.2.10"),
        ("Title", "1984"),
        ("Day", "03/04/2031|05/06/2031"),
        ("Day", "3 March|2 days ago|1 May 1850|2031-03-04T10:00Z"),
        ("Score", "3/4|2-1|1/2"),
        ("Price", "From $5|Free|$5 - $9|$5/mo"),
        ("Notes", "2,3|(4)|see above|none|later"),
        ("Season", "2010-11|2011-12|2012-13"),
        ("Part", "0004-03|5551-12"),
        ("Screen", "4K|8K"),
    ],
)
def test_what_a_number_would_spoil_stays_text_in_a_workbook(heading, cells):
    assert [value for value, _ in typed(heading, *cells.split("|"))] == cells.split("|")


def test_a_cell_too_long_for_excel_is_refused_not_cut():
    with pytest.raises(StepError, match="export it as CSV"):
        render(column("x" * 40_000), "xlsx")


def test_json_keys_each_row_by_column():
    assert json.loads(render(column("=1"), "json")) == [{"Cell": "=1"}]
    assert json.loads(render(Text("Hi", False), "json")) == {"text": "Hi"}


def test_text_goes_into_a_spreadsheet_a_paragraph_to_a_row():
    assert read_back(render(Text("One\n\n=Two", False), "csv")) == [["Text"], ["One"], ["'=Two"]]


@given(awkward, awkward)
def test_a_pages_text_never_becomes_markdown_markup(one, other):
    parser = MarkdownIt().enable(["table", "strikethrough"])

    def tags(value):
        return set(re.findall(r"<(\w+)", parser.render(render(value, "markdown").decode())))

    table = Table(["A", "B"], [[one, other]])
    assert tags(table) - {"br"} == {"table", "thead", "tbody", "tr", "th", "td"}
    assert tags(Text(f"{one}\n{other}", False)) <= {"p"}


@given(st.none() | st.text(), st.text())
def test_a_file_name_is_always_one_safe_name(wanted, title):
    name = file_name(wanted, title, ".csv")
    assert re.fullmatch(r'[^.\-<>:"/\\|?*\x00-\x1f][^<>:"/\\|?*\x00-\x1f]*\.csv', name)
    assert len(name.encode()) < 250


def test_a_file_is_named_as_asked_or_after_its_page():
    assert file_name("Q3 prices.CSV", "", ".csv") == "Q3 prices.csv"
    assert file_name("nul", "", ".csv") == "_nul.csv"
    assert re.fullmatch(r"tea-stock-\d{4}-\d\d-\d\d\.md", file_name(None, "Tea | Stock", ".md"))
