"""Whatever a locale writes is read rightly, or is known to have two readings."""

from contextlib import suppress
from datetime import date
from decimal import Decimal

from babel.dates import format_date
from babel.numbers import format_currency, format_decimal, format_percent
from hypothesis import given, settings
from hypothesis import strategies as st

from taskpilot import Table
from taskpilot.actions import Transform
from taskpilot.shaping import Condition, Order, Total
from taskpilot_api.data.series import series_of
from taskpilot_api.data.transform import transformed
from taskpilot_api.errors import StepError
from taskpilot_api.exports import render

WORDED = "en_US en_GB en_IN de_DE de_AT fr_FR es_ES es_MX it_IT nl_NL pt_BR pl_PL sv_SE ru_RU"
WORDED += " da_DK nb_NO cs_CZ tr_TR id_ID uk_UA ro_RO el_GR"
worded = st.sampled_from(WORDED.split())
locales = worded | st.sampled_from(["fi_FI", "hu_HU", "ja_JP", "zh_CN", "ko_KR", "hi_IN", "he_IL"])
units = st.lists(st.integers(-(10**9), 10**9) | st.integers(0, 20_000), min_size=1, max_size=5)
days = st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), min_size=1, max_size=4)


def series(cells):
    return series_of(Table(["X"], [[cell] for cell in cells]))[0]


@settings(max_examples=400)
@given(units, st.integers(0, 4), locales)
def test_numbers_read_back(units, places, locale):
    amounts = [Decimal(one).scaleb(-places) for one in units]
    pattern = f"#,##0.{'0' * places}".rstrip(".")
    readings = series(format_decimal(one, pattern, locale) for one in amounts).readings
    assert amounts in readings
    assert len(readings) == 1 or places in (0, 3)


@settings(max_examples=400)
@given(units, st.sampled_from(["USD", "EUR", "GBP", "INR", "CHF", "SEK"]), locales, st.booleans())
def test_money_reads_back(units, currency, locale, is_accounting):
    amounts = [Decimal(one).scaleb(-2) for one in units]
    style = "accounting" if is_accounting else "standard"
    column = series(format_currency(x, currency, locale=locale, format_type=style) for x in amounts)
    assert column.readings == [amounts]
    assert column.is_money


@given(units, locales)
def test_percentages_read_back(units, locale):
    cells = [format_percent(Decimal(one) / 100, locale=locale) for one in units]
    assert units in series(cells).readings


@settings(max_examples=400)
@given(days, worded, st.sampled_from(["short", "medium", "long", "full"]))
def test_dates_read_back(days, locale, length):
    readings = series(format_date(day, length, locale) for day in days).readings
    assert [day.isoformat() for day in days] in readings
    assert len(readings) == 1 or length in ("short", "medium")


pieces = st.sampled_from(
    [*"0159.,-+()/:% $€kmeTZ²", "999", "2031", "May", "kg", "Total", "٣", "pm"]
)
scraps = st.lists(pieces, min_size=1, max_size=7).map("".join)


@settings(max_examples=300)
@given(st.lists(st.lists(scraps, min_size=2, max_size=2), max_size=4), scraps)
def test_any_cells_give_an_answer_or_a_reason(rows, value):
    table = Table(["A", "B"], rows)
    assert render(table, "xlsx").startswith(b"PK")
    for step in (
        Transform(order=(Order("A"),)),
        *(Transform(where=(Condition(test, (value,), "A"),)) for test in ("is", "under")),
        *(Transform(total=Total(kind, "A")) for kind in ("sum", "average", "lowest")),
    ):
        with suppress(StepError):
            assert len(transformed(table, step).rows) <= max(len(rows), 1)
