"""Clicks that only put away a cookie banner or a pop-up, which the next run may not be shown."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from taskpilot.actions import Action, Click, Finish, Navigate, OpenTab, Scroll, WaitFor
from taskpilot.targets import Marks, Target
from taskpilot_api.memory import words
from taskpilot_api.memory.sentences import words_in

_ANSWER = r"(i )?(accept|agree|allow|reject|refuse|decline|deny|understand)"
_NECESSARY = r"(strictly )?(necessary|essential|required)"
_OF_COOKIES = re.compile(
    rf"({_ANSWER}|use|only) .*cookies( only)?"
    rf"|({_ANSWER} |use )?(only {_NECESSARY}|{_NECESSARY} only)"
)
_WHOLESALE = re.compile(
    rf"{_ANSWER} all|alle (akzeptieren|ablehnen)|tout (accepter|refuser)|(aceptar|rechazar) tod\w+"
)
_DECLINING = re.compile(r"no thank(s| you)\b.*|not now|(maybe|remind me) later|got it")
_CLOSING = re.compile(r"(close|dismiss)( (this )?(dialog|modal|pop ?up|banner))?|[x×✕✖]")
_AGREEING = re.compile(rf"{_ANSWER}( (and )?(close|continue))?|ok(ay)?")
_CONSENT = re.compile(r"cookie|gdpr|your privacy|consent.?(banner|manager|notice)", re.IGNORECASE)
_PROMOTION = re.compile(r"newsletter|mailing list|subscribe|\d+% off", re.IGNORECASE)
_OPENS_NOTHING = (Navigate, OpenTab, Scroll, WaitFor)


def with_optional_dismissals(command: str, steps: Sequence[Action]) -> list[Action]:
    """The last thing done is never one of them, as it is what the routine is for."""
    has_evidence = bool(steps) and isinstance(steps[-1], Finish) and not steps[-1].answer
    last, said = len(steps) - 1 - has_evidence, words_in(command)
    marked: list[Action] = []
    is_unprompted = True
    for at, step in enumerate(steps):
        is_dismissal = (
            at < last
            and isinstance(step, Click)
            and _dismisses(step.target, said, is_unprompted=is_unprompted)
        )
        is_unprompted &= is_dismissal or isinstance(step, _OPENS_NOTHING)
        marked.append(replace(step, optional=True) if is_dismissal else step)
    return marked


def _dismisses(target: Target, said: set[str], *, is_unprompted: bool) -> bool:
    """A dialog that follows a click may be that click's confirmation, so it takes more proof."""
    marks, within = target.marks or Marks(""), target.within
    name = " ".join(re.findall(r"[^\W_]+|[×✕✖]", (target.name or "").casefold()))
    around = f"{marks.heading} {marks.id} {marks.test_id} {marks.row} {within and within.name}"
    is_consent = bool(_CONSENT.search(around))
    is_notice = is_consent or bool(_PROMOTION.search(around))
    is_dialog = "dialog" in (marks.region, within and within.kind)
    # A banner's prose may be taken for a row, but a short name is that of a thing in a list.
    if within and within.kind == "row" and not is_dialog:
        is_prose = words_in(marks.row or "") & (words.POINTERS | words.JOINERS)
        if not (is_notice and is_prose):
            return False
    if _OF_COOKIES.fullmatch(name):
        return True
    if not target.name or words_in(name) & said - words.NOT_VALUES:
        return False
    if _WHOLESALE.fullmatch(name):
        return is_consent or (is_unprompted and (is_dialog or not marks.form))
    if _DECLINING.fullmatch(name):
        return is_notice or is_dialog
    if _CLOSING.fullmatch(name):
        return is_notice or (is_dialog and is_unprompted)
    if _AGREEING.fullmatch(name):
        return is_consent or (is_dialog and is_unprompted)
    return is_consent and is_dialog and is_unprompted
