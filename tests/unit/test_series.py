"""What a cell can do to a plan, which steps send a row, and which rows were sent before."""

from collections import Counter
from datetime import UTC, datetime
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.actions import Export, Fill, Navigate
from taskpilot.fields import Field, FrameFields
from taskpilot.targets import Target
from taskpilot_api.pages.forms.matching import forms_for
from taskpilot_api.pages.forms.row import Row, is_day_first
from taskpilot_api.planning.references import templates
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_api.series import ledger
from taskpilot_api.series.commits import committing_steps
from taskpilot_api.series.placeholders import CellError, filled_step
from taskpilot_api.series.record import RowRecord, SeriesRecord, State
from taskpilot_api.sheets.sheet import Line

CELLS = st.lists(st.sampled_from([*'a/?#&%@:\\"é ', "{{x}}", "{c}"]), min_size=1, max_size=9)


@given(CELLS.map("".join))
def test_a_cell_stays_in_its_place(cell):
    address = filled_step(Navigate("https://a.test/p/{C}?q={c}"), {"c": cell})
    parts = urlsplit(address.url)
    assert (parts.netloc, unquote(parts.path), parts.path.count("/")) == ("a.test", f"/p/{cell}", 2)
    assert parse_qs(parts.query) == {"q": [cell]}
    assert filled_step(Fill("{c}", Target("Name")), {"c": cell}) == Fill(cell, Target("Name"))
    assert not templates(address)
    assert not templates(filled_step(Export("csv", filename="{c}"), {"c": cell}))


@pytest.mark.parametrize(
    ("step", "cell"),
    [
        (Navigate("https://a.test/p/{c}"), ".."),
        (Navigate("https://a.test/{c}"), ""),
        (Fill("{c}"), ""),
    ],
)
def test_a_cell_that_would_lead_elsewhere_fails_its_row(step, cell):
    with pytest.raises(CellError):
        filled_step(step, {"c": cell})


@pytest.mark.parametrize(
    ("sentence", "steps"),
    [
        ("click New, fill the form and submit", {2}),
        ("type {x} into Name and click Add and get the table", {1}),
        ("type {x} into Track and submit and get the table", {1}),
        ("click Follow", {0}),
        ("search for {x} and get the table", set()),
        ("type {x} into Order, click View and get the table", set()),
        ("click Details and read the page", set()),
    ],
)
def test_which_steps_send_a_row(sentence, steps):
    assert committing_steps(plan_by_rules(sentence).steps, is_own_sentence=True) == steps


def state(columns, used):
    given = {"command": "", "url": "", "file_name": "", "total": 0, "needs_supplies": False}
    return State(**given, resend="none", columns=columns, used=set(used), secret=set())


def matched(old, sent, new, lines):
    now = datetime.now(UTC)
    series = SeriesRecord(id="", owner_id="", device_id="", errand="", state=old, created_at=now)
    rows = [RowRecord(series_id="", number=n, cells=c, sent="yes") for n, c in enumerate(sent)]
    return ledger.match(new, [Line(*line) for line in enumerate(lines)], [(series, rows)], str)


PAIRS = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("ab")), max_size=12)


@given(PAIRS, PAIRS)
def test_each_sending_accounts_for_exactly_one_row_like_it(sent, rows):
    old, new = state(["X", "Y"], "XY"), state(["Memo", "y", "x"], "xy")
    found = matched(old, list(map(list, sent)), new, [["seen", y, x] for x, y in rows])
    assert Counter(rows[number] for number in found) == Counter(sent) & Counter(rows)


def test_a_renamed_column_is_the_same_but_a_shared_one_is_not_enough():
    old, sent = state(["Surname", "Town"], ["Surname", "Town"]), [["Byron", "Cork"]]
    new = state(["Last name", "Town"], ["Last name", "Town"])
    assert list(matched(old, sent, new, [["Lind", "Cork"], ["Byron", "Cork"]])) == [1]


def test_one_plain_date_settles_the_order_of_its_column():
    assert is_day_first(["01/02/2030", "25/03/2030"]) is True
    assert is_day_first(["01/02/2030", "3/25/2030"]) is False
    assert is_day_first(["01/02/2030"]) is None
    assert Row({"Due": "01/02/2030"}).entry("Due").dates == ()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ({"first_name": "Ada", "Surname": "Byron"}, {"Your name": "Ada Byron"}),
        ({"E-mail": "a@b.test"}, {"Email": "a@b.test", "Confirm email": "a@b.test"}),
        ({"Email": "a@b.test"}, {"Friend's email": None}),
        ({"Manager email": "m@b.test", "E-mail": "a@b.test"}, {"Your email": "a@b.test"}),
        ({"Billing city": "Cork", "Shipping city": "Leith"}, {"Town": None}),
        ({"Product name": "Tea"}, {"First name": None, "Last name": None}),
        ({"Name": "Ada"}, {"Company name": None}),
        ({"ZIP": "01234", "Ref": "7"}, {"Postleitzahl": "01234", "Ref (optional)": "7"}),
        ({"Date": "x"}, {"Start date": None, "End date": None}),
    ],
)
def test_a_column_goes_only_to_a_field_that_asks_for_it(cells, values):
    fields = [Field(ref=at, form=0, kind="text", label=label) for at, label in enumerate(values)]
    frame = FrameFields(frame_id=0, url="", language="en", is_withheld=False, fields=fields)
    (form,) = forms_for(Row(cells), [frame])
    assert {one.field.label: one.entry and one.entry.text for one in form.offers} == values


def test_a_phone_number_is_split_beside_a_list_of_dialling_codes():
    fields = [
        Field(ref=0, form=0, kind="select", name="cc", options=["+1", "+44"]),
        Field(ref=1, form=0, kind="tel", label="Phone"),
    ]
    frame = FrameFields(frame_id=0, url="", language="en", is_withheld=False, fields=fields)
    (form,) = forms_for(Row({"Phone": "+44 20 7946 0000"}), [frame])
    assert [offer.entry.text for offer in form.offers] == ["+44", "2079460000"]
