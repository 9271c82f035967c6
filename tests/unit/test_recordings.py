"""From gestures to steps."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from taskpilot import actions
from taskpilot.actions import Click, Fill, Press, Secret
from taskpilot.plan import ActionPlan
from taskpilot.recordings import (
    Answered,
    Arrived,
    Changed,
    Clicked,
    Followed,
    Keeping,
    Missed,
    Pressed,
    Recording,
    TabClosed,
    TabOpened,
    Touch,
    TouchedField,
    Uploaded,
)
from taskpilot.targets import Target
from taskpilot_api.errors import PlanError
from taskpilot_api.recordings.review import kept_steps, review
from taskpilot_api.recordings.steps import entries_of

URL = "https://shop.test/"
KINDS = ("text", "lines", "list", "select", "state", "scale")
FIELDS = [TouchedField(id, Target(kind), kind) for id, kind in enumerate(KINDS)]
TEXT, LINES, LIST, _, STATE, _ = FIELDS
SAVE, OTHER = Target("Save", "button"), Target("Other", "link")
STEERING = Followed("steering")


def recording(*gestures):
    timed = [replace(gesture, at=at) for at, gesture in enumerate(gestures)]
    return Recording(URL, 0, {"0": "Home"}, timed)


def steps(*gestures):
    return entries_of(recording(*gestures))


def typed(field, value):
    return Changed(field, value, is_typed=True)


def clicked(field, place="face", text="", several=False, looks="control"):
    return Clicked(OTHER, looks=looks, touch=Touch(field, place, text, several))


def pressed(field, key, option=""):
    return Pressed(key, (), field.target, Touch(field, "option" if option else "face", option))


def picked(field, value):
    return Fill(value, field.target, picks=True)


ENTER = Press("Enter", target=TEXT.target)
CASES = {
    "Enter, and not the click that it causes": (
        [typed(TEXT, "a"), pressed(TEXT, "Enter"), Clicked(SAVE, "key"), STEERING],
        [Fill("a", TEXT.target), ENTER],
    ),
    "a box that the page empties once it is sent": (
        [typed(TEXT, "a"), clicked(TEXT, "beside"), Changed(TEXT), typed(TEXT, "b")],
        [Fill("a", TEXT.target), Click(OTHER), Fill("b", TEXT.target)],
    ),
    "Enter that sends a message": (
        [typed(LINES, "a"), pressed(LINES, "Enter"), Changed(LINES)],
        [Fill("a", LINES.target), Press("Enter", target=LINES.target)],
    ),
    "Enter that starts a line": (
        [typed(LINES, "a"), pressed(LINES, "Enter"), Changed(LINES, "a\n"), typed(LINES, "a\nb")],
        [Fill("a\nb", LINES.target)],
    ),
    "a list that is searched": (
        [
            clicked(LIST, "beside", looks="plain"),
            typed(LIST, "pl"),
            pressed(LIST, "Enter", "Plum"),
            Changed(LIST, shown=("Plum",)),
        ],
        [picked(LIST, "Plum")],
    ),
    "a suggestion that is chosen and sent with one key": (
        [pressed(TEXT, "ArrowDown"), Changed(TEXT, "Plum"), pressed(TEXT, "Enter"), STEERING],
        [picked(TEXT, "Plum"), ENTER],
    ),
    "a suggestion that leads elsewhere": (
        [typed(TEXT, "Rome"), clicked(TEXT, "option", "Rome hotels"), Changed(TEXT, "Rome")],
        [Fill("Rome", TEXT.target), Click(OTHER)],
    ),
    "a menu, which shows no value": (
        [clicked(LIST), clicked(LIST, "option", "Archive"), Changed(LIST, shown=("Actions",))],
        [Click(OTHER), Click(OTHER)],
    ),
    "several options, one taken back": (
        [one for name in "ABCB" for one in (clicked(LIST, "option", name, True), Changed(LIST))],
        [picked(LIST, "A, C")],
    ),
    "a calendar behind its button": (
        [clicked(TEXT, "beside"), *[clicked(TEXT, "calendar")] * 3, Changed(TEXT, "1/2/2030")],
        [Fill("1/2/2030", TEXT.target)],
    ),
    "a label": ([clicked(STATE), Changed(STATE, True)], [Fill(True, STATE.target)]),
    "a button reached by keys": (
        [Pressed("ArrowDown", (), OTHER), Pressed(" ", (), SAVE), Clicked(SAVE, "key")],
        [Click(SAVE)],
    ),
    "text that answers a click, and text that does not": (
        [Clicked(SAVE, looks="plain"), Clicked(OTHER, looks="plain"), Followed("reaction")],
        [Click(OTHER)],
    ),
    "a page's own Back button": (
        [Clicked(SAVE), STEERING, Arrived("history", 1), Arrived("history", 2)],
        [Click(SAVE), actions.GoBack()],
    ),
    "a link opened aside, used and closed": (
        [
            Clicked(OTHER, "new_tab"),
            TabOpened(URL, tab=1),
            Clicked(SAVE),
            Clicked(SAVE, tab=1),
            TabClosed(tab=1),
            Clicked(OTHER),
        ],
        [Click(SAVE), actions.OpenTab(URL), Click(SAVE), actions.CloseTab(), Click(OTHER)],
    ),
    "a download through a tab that closes": (
        [
            Clicked(OTHER),
            Missed("other_tab", tab=1),
            TabOpened(URL, tab=1),
            Followed("download"),
            TabClosed(tab=1),
            Clicked(SAVE),
        ],
        [actions.DownloadFile(OTHER), Click(SAVE)],
    ),
    "two files": (
        [Clicked(SAVE), Followed("chooser"), Uploaded(SAVE, ("a",)), Uploaded(OTHER, ("b",))],
        [actions.UploadFile(SAVE, "a"), actions.UploadFile(OTHER, "b")],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_gestures_become_steps(case):
    gestures, expected = CASES[case]
    assert steps(*gestures) == expected


@pytest.mark.parametrize(
    ("gestures", "cause"),
    [([Missed("canvas")], "no steps"), ([Clicked(SAVE)] * 103, "at most 100 steps; drop 2 more")],
)
def test_what_cannot_be_a_routine_is_refused(gestures, cause):
    with pytest.raises(PlanError, match=cause):
        kept_steps(Keeping(recording(*gestures), "a job", frozenset([0])))


fields, words = st.sampled_from(FIELDS), st.sampled_from(["", "a", "Plum", "Plum\npie"])
places = st.sampled_from(["face", "beside", "option", "calendar", "floating"])
touches = st.none() | st.builds(Touch, fields, places, words, st.booleans())
keys = st.sampled_from(["Enter", "Escape", "ArrowDown", " ", "Tab", "s"])
tabs = st.integers(0, 2)
gestures = st.lists(
    st.one_of(
        st.builds(Clicked, st.just(OTHER), button=..., looks=..., touch=touches, tab=tabs),
        st.builds(Pressed, keys, touch=touches, tab=tabs),
        st.builds(Changed, fields, words | st.booleans() | st.lists(words), is_typed=..., tab=tabs),
        st.builds(Arrived, page=tabs, url=st.just(URL), tab=tabs),
        st.builds(TabOpened, st.just(URL), by_page=..., tab=tabs),
        st.builds(Answered, reply=st.none() | words),
        *(st.builds(kind, tab=tabs) for kind in (Followed, TabClosed, Missed)),
    ),
    max_size=25,
)


@settings(max_examples=60)
@given(gestures, st.randoms())
def test_any_gestures_in_any_order_of_arrival_make_one_valid_plan(some, random):
    whole = recording(*some, Clicked(SAVE))
    kept = kept_steps(Keeping(whole, "a job"))
    assert msgspec.json.decode(msgspec.json.encode({"steps": kept}), type=ActionPlan)
    assert kept[-1] == Click(SAVE)
    assert len(kept) == sum(line.is_step for line in review(whole))
    shuffled = random.sample(whole.gestures, len(whole.gestures))
    assert review(replace(whole, gestures=shuffled)) == review(whole)


@settings(max_examples=60)
@given(gestures)
def test_nothing_that_cannot_be_replayed_goes_unsaid(some):
    said = {entry.what for entry in steps(*some) if isinstance(entry, Missed)}
    assert said | {"other_tab"} == {one.what for one in some if isinstance(one, Missed)} | {
        "other_tab"
    }


@given(st.lists(st.text() | st.none()), st.text(), st.booleans())
def test_typing_is_one_fill_of_the_final_value(drafts, final, is_secret):
    edits = [clicked(TEXT) if draft is None else typed(TEXT, draft) for draft in drafts]
    last = replace(typed(TEXT, final), secret="pin" if is_secret else None)
    assert steps(*edits, last) == [Fill(Secret("pin") if is_secret else final, TEXT.target)]
