"""Row files, address lists and profiles, as people save them."""

import csv
import io
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from taskpilot import RowFile
from taskpilot_api.sheets import read_sheet, workbook
from taskpilot_api.sheets.addresses import addresses_in
from taskpilot_api.sheets.details import details_in
from taskpilot_api.sheets.sheet import SheetError


def file(content):
    return RowFile("rows", content.encode() if isinstance(content, str) else content)


def table(content, wanted=()):
    sheet = read_sheet(file(content), wanted)
    return [sheet.columns, *(line.cells for line in sheet.rows)]


def xlsx(write):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        write(book)
    return content.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffName,Sum\r\nAda,"1,5"\r\nBo,2\r\n',
        "Name;Sum\nAda;1,5\nBo;2",
        "sep=|\nName|Sum\nAda|1,5\nBo|2",
        "Orders, by name\n\nName\tSum\nAda\t1,5\n\nBo\t2\n\n",
        ";Orders;;\n; Name ;Sum;\n;;;\n;Ada ; 1,5;\n; Name ;Sum;\n;Bo;2;",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    assert table(text) == [["Name", "Sum"], ["Ada", "1,5"], ["Bo", "2"]]


@given(
    st.lists(
        st.lists(st.text('ab1 ,;\t"\né', max_size=6).map("x{}x".format), min_size=3, max_size=3),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
)
def test_any_cells_come_back_as_they_were_written(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["A", "B", "C"], *rows])
    assert table(text.getvalue(), ["a"])[1:] == rows


def test_stacked_headings_one_column_repeated_headings_and_short_rows():
    assert table("Who,,What\nName,Town,Sum\nAda,Cork,1")[0] == ["Name", "Town", "Sum"]
    assert table("Note\na;b\nc") == [["Note"], ["a;b"], ["c"]]
    assert table('Tel,TEL,Town\n\'+44 20 7946,="01"\n1,2,Cork') == [
        ["Tel", "Tel 2", "Town"],
        ["+44 20 7946", "01", ""],
        ["1", "2", "Cork"],
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Sum\nAda,1\nTotal,1", "Row 3 .* total"),
        ("Name,Sum\nAda,1\nBo,2\n\nAs of Monday", "Row 5 .* note"),
        ("Name,Mass\n,kg\nAda,1", "Row 2 .* units"),
        ("Name,Town\nAda,Cork\nLind, Bo,Leith\nCy,Rome", "Row 3 .* more cells"),
        ('Name,Town\n"Ada,Cork\nBo,Leith', "Row 2 .* quotation"),
        ("Ada,ada@example.com\nBo,bo@example.com", "add a row of headings"),
        ("Name\nZoë".encode("cp1252"), "not UTF-8 text, at line 2"),
        (b"PK\x03\x04 and no more", "damaged"),
        ("n\n" + "1\n" * 51_000, "50,000 rows"),
        (xlsx(lambda book: book.add_worksheet().write("XFD9", 1)), "200 columns"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_doubtful_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(SheetError, match=cause):
        table(content)


def test_a_workbook_is_not_unzipped_past_the_limit(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNZIPPED_BYTES", 2**20)
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(2**21))
    with pytest.raises(SheetError, match="unzips to over"):
        table(content.getvalue())


def test_a_workbooks_cells_are_as_the_user_sees_them():
    cells = [
        (1234, "00000", "01234"),
        (2025550143, "(000) 000-0000", "(202) 555-0143"),
        (0.1 + 0.2, "General", "0.3"),
        (1234.5, "[$€-407]#,##0.00", "1234.50"),
        (0.15, "0%", "15%"),
        (4e12, "General", "4000000000000"),
        (date(2030, 2, 1), "dd/mm/yyyy", "2030-02-01"),
        (datetime.fromisoformat("2030-02-01 09:30"), "d mmm yy h:mm", "2030-02-01 09:30"),
        (True, "General", "TRUE"),
    ]

    def write(book):
        book.add_worksheet("Cover").write_column("A1", ["Orders", "For the sales team"])
        sheet = book.add_worksheet("Data")
        for x, (value, code, _) in enumerate(cells, 1):
            sheet.write_column(2, x, [f"H{x}", "filtered out"])
            sheet.write(4, x, value, book.add_format({"num_format": code}))
        sheet.set_row(3, options={"hidden": True})

    sheet = read_sheet(file(xlsx(write)))
    assert sheet.rows == [(5, [shown for *_, shown in cells])]
    assert sheet.notes[:2] == [
        "1 hidden row left out.",
        "The sheet “Data” is used, and not “Cover”.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# Pages\r\nhttps://a.test/?x=1,2 \r\n\r\nb.test",
        'URL\n"https://a.test/?x=1,2"\n"b.test"',
        "Pages\nName;Link;Logo\nA;https://a.test/?x=1,2;https://c.test\nB;b.test;",
    ],
)
def test_addresses_are_found_in_a_list_or_a_column(text):
    assert addresses_in(file(text))[0] == ["https://a.test/?x=1,2", "b.test"]


def test_two_columns_of_addresses_are_not_guessed_between():
    with pytest.raises(SheetError, match="“From” and “To”"):
        addresses_in(file("From,To\nhttps://a.test,https://b.test"))


def test_a_profile_keeps_its_numbers_and_names_its_faults():
    assert details_in(file('\ufeff{" Zip": 90210, "tel": null}')) == {"Zip": "90210"}
    for text, cause in (('{\n"a": "b",,}', "line 2"), ('{"a": "1", "A": "2"}', "“A” twice")):
        with pytest.raises(SheetError, match=cause):
            details_in(file(text))
