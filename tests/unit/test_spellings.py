import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot_api.pages.forms.place_index import INDEX, built_index
from taskpilot_api.pages.moments import read_moment
from taskpilot_api.pages.spellings import spelled


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("USA", "United States"),
        ("uk", "United Kingdom"),
        ("Deutschland", "Germany"),
        ("Czech Republic", "Czechia"),
        ("TX", "Texas"),
        ("+44 20 7946 0958", "020 7946 0958"),
        ("+1 415 555 0132", "4155550132"),
    ],
)
def test_a_place_or_a_phone_number_has_other_spellings(text, other):
    assert other in spelled(text).spellings


@pytest.mark.parametrize(
    "text", ["Dana", "CA", "Georgia", "NO", "in", "us", "Virginia", "+12", "4155550132", "+1 2.50"]
)
def test_a_value_is_never_turned_into_another(text):
    assert spelled(text).spellings == ()


def test_only_a_choice_is_spelled_as_a_code():
    assert spelled("Ontario").codes == ("ON",)
    assert "JO" not in spelled("Jordan").spellings


def test_ordinary_values_load_no_library():
    script = (
        "import sys; from taskpilot_api.pages.spellings import spelled;"
        "[spelled(text) for text in ('Dana Reed', '42', 'a@example.org')];"
        "assert not {'babel', 'i18naddress', 'phonenumbers', 'dateparser'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_index_of_places_is_up_to_date():
    assert INDEX.read_text("utf-8") == built_index(), "see place_index.py for the command"


def test_lists_and_states_are_recognised():
    assert spelled("red, green and blue").parts == ("red", "green", "blue")
    assert [spelled(text).checked for text in ("Yes", "off", "maybe")] == [True, False, None]


@pytest.mark.parametrize(
    ("text", "dates", "time"),
    [
        ("03/04/2031", ("2031-04-03", "2031-03-04"), None),
        ("03.04.2031", ("2031-04-03",), None),
        ("2031年4月3日", ("2031-04-03",), None),
        ("3rd of April 2031 at 2:30 pm", ("2031-04-03",), "14:30"),
        ("3. März 2031", ("2031-03-03",), None),
        ("04/2031", ("2031-04",), None),
        ("12 am", (), "00:00"),
        ("noon", (), "12:00"),
        ("31/02/2031", (), None),
        ("25:00", (), None),
        ("May Street", (), None),
    ],
)
def test_dates_and_times_are_read_in_usual_spellings(text, dates, time):
    assert read_moment(text) == (dates, time)


@given(
    st.dates(date(1900, 1, 1), date(2099, 1, 1)), st.sampled_from(["%F", "%d.%m.%Y", "%m/%d/%Y"])
)
def test_a_written_date_is_among_its_readings(day, layout):
    assert day.isoformat() in read_moment(day.strftime(layout))[0]


@given(st.text(max_size=40))
def test_any_text_is_kept_as_typed(text):
    assert spelled(text).text == text
