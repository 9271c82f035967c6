"""For example: "wait until Saved appears", "wait 3 seconds", "wait for the page to load"."""

import re
from operator import mul

from msgspec.structs import replace

from taskpilot.actions import WaitFor
from taskpilot.targets import Scope, Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.pronouns import UntilEnabled
from taskpilot_api.planning.grammar.spans import Span, ending, quoted_text, starting, whole
from taskpilot_api.planning.grammar.targets import target
from taskpilot_api.planning.grammar.words import choice, maybe, number, phrase, this_page, token

_UNITS = {"ms|milliseconds": 0.001, "s|sec|secs|second|seconds": 1, "min|mins|minute|minutes": 60}
_SCALES = {word: scale for words, scale in _UNITS.items() for word in words.split("|")}
_JOINED = re.compile(rf"(\d*\.?\d+)({'|'.join(_UNITS)})")
_STATES = ("is", "are", "has", "be", "becomes", "gets", "me", "to")

_decimal = token(lambda piece: re.fullmatch(r"\d*\.?\d+", piece.word)).map(lambda n: float(n[0]))
_count = _decimal | number | choice({"a|an": 1, "half a": 0.5, "a couple of": 2, "a few": 3})
_duration = seq(_count, choice(_UNITS)).combine(mul) | token(
    lambda piece: _JOINED.fullmatch(piece.word)
).map(lambda found: float(found[1]) * _SCALES[found[2]])
_until = phrase("for|until|till|til")
_loaded = (this_page | phrase("it|the results|the content|everything")) >> phrase(
    "to load|loads|has loaded|is loaded|to finish loading|finishes loading|is ready|load|to reload"
)
_is_gone = choice(
    {
        "appears|appear|to appear|shows|shows up|to show|to show up|is shown|is visible|loads"
        "|to load|is displayed|to be visible|to be shown|comes up|opens|to open|pops up": False,
        "disappears|disappear|to disappear|is gone|to be gone|goes away|to go away|to go|vanishes"
        "|to vanish|is hidden|closes|to close|is no longer visible|has gone": True,
    }
)
_enabled = phrase("is|becomes|to be|to become") >> phrase("enabled|clickable")
_busy = phrase("the") >> maybe("loading") >> phrase("spinner|loader|indicator|progress bar")
_dialog = phrase("the|a") >> phrase("dialog|dialog box|modal|popup|pop-up")
_seen = phrase("you see|the page says|it says|the page shows|the text|the message|the words")
_notice = phrase("message|text|banner|notice|label")
_limit = phrase("for up to|up to|for at most|at most") >> _duration


def _wait(_: bool, span: Span) -> list[WaitFor | UntilEnabled] | None:
    limit, span = starting(_limit, span)
    is_until, rest = starting(_until, span)
    if limit is None and (seconds := whole(_duration, rest)) is not None:
        return [WaitFor(seconds=seconds)]
    if not is_until:
        return None
    if whole(_loaded, rest):
        return [WaitFor(seconds=0)]
    label, is_enabled = ending(_enabled, rest)
    if is_enabled:
        button = _awaited(label)
        return [UntilEnabled(button)] if button and limit is None else None
    rest, is_gone = ending(_is_gone, rest)
    if is_gone and whole(_busy, rest):
        return [WaitFor(seconds=0)]
    is_seen, named = starting(_seen, rest)
    found = _awaited(named or rest)
    # "wait until noon" names no thing.
    is_thing = is_gone is not None or is_seen or span[0].word == "for" or quoted_text(rest)
    if not found or not is_thing:
        return None
    step = WaitFor(target=found, gone=bool(is_gone))
    return [step if limit is None else replace(step, seconds=limit)]


def _awaited(span: Span) -> Target | None:
    if whole(_dialog, span):
        return Target(within=Scope("dialog"))
    label, is_notice = ending(_notice, span)
    found = target(label if is_notice and len(label) > 1 else span, is_weak=True)
    # A spinner that is waited for is a sign of loading, not a field for numbers.
    if not found or found.role == "spinner" or any(piece.word in _STATES for piece in span):
        return None
    return found


clause = rule(phrase("wait|pause|sleep"), _wait)
