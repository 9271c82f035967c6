"""What one control says of where it leads, by its words, its arrow and its markup."""

import re

from taskpilot.surroundings import Control, ControlGroup
from taskpilot_api.pages.forms.folding import folded
from taskpilot_api.pages.pagers import addresses, words

# Beyond this many elements out from a list, a control is about the page as a whole.
NEAR = 4

_ONWARD_SIGN = re.compile(
    r"[>›»→⇒▶►▸❯〉⟩＞≫⟶➔➜🡢]{1,2}|-+>|chevron_right|navigate_next|arrow_forward"
)
_TO_THE_END = re.compile(r"»|>>|≫|››")
_BACK_SIGN = re.compile(r"[<‹«←◀◄❮〈⟨＜]{1,2}")
_MARKED_NEXT = re.compile(
    r"(?i)next(?!js|gen|-?ui)|(?:chevron|arrow|angle|caret)[-_ ]?(?:right|forward)"
)
_MARKED_OTHER = re.compile(r"(?i)prev|last|first|double|jump")
_LEAPS = re.compile(r"\d (?:pages|seiten|paginas|pagine)\b")
_MARKED_MORE = re.compile(r"(?i)(?:load|show)[-_]?more")


def asks_for_more(control: Control) -> float:
    """How plainly, on the scale of `says_next`."""
    said = folded(control.text or control.label)
    if control.is_before or words.EARLIER.fullmatch(said):
        return 7 if words.EARLIER.fullmatch(said) and control.distance <= NEAR else 0
    if words.MORE.fullmatch(said) and " " in said:
        return 7 if control.distance <= NEAR else 8 * (control.distance <= 2 * NEAR)
    is_marked = _MARKED_MORE.search(control.marks) and (not said or "load" in said)
    return 5 if control.distance <= NEAR and (words.MORE.fullmatch(said) or is_marked) else 0


def says_next(control: Control, group: ControlGroup, following: Control | None) -> float:
    """7 for the word itself, down to 0. `following` is the next page's number, if one is shown."""
    text, label = folded(control.text), folded(control.label)
    if _LEAPS.search(f"{text} {label}") or (following and _part_ways(control, following)):
        return 0
    if words.NEXT.fullmatch(text) or (words.NEXT.fullmatch(label) and not text.isdecimal()):
        return 7
    if leads_back(control) or words.LAST.fullmatch(text) or words.LAST.fullmatch(label):
        return 0
    if words.OLDER.fullmatch(text):
        return 5
    is_sign = _ONWARD_SIGN.fullmatch(control.text.replace(" ", "")) is not None
    if following and following.url and control.url:
        return 5 if is_sign and control.url == following.url else 0
    if "rel next" in control.marks or words.STARTS_WITH_NEXT.fullmatch(text):
        return 3.5
    if _MARKED_OTHER.search(control.marks.replace("prevnext", "")) or (text and not is_sign):
        return 0
    if _TO_THE_END.fullmatch(control.text) and (following or _has_single_sign(group)):
        return 0
    is_marked = _MARKED_NEXT.search(control.marks) is not None
    return 4 if is_sign and is_marked else 3 if is_sign or is_marked else 0


def is_placed_as_next(control: Control, group: ControlGroup, here: str, number: int | None) -> bool:
    """It says little, but stands or leads where Next would. `number` is this page's."""
    if control.text in ("...", "…"):
        numbers = [one for one in group.controls if one.text.isdecimal() or one is control]
        return (
            bool(number)
            and numbers[-1] is control
            and all(int(one.text) <= (number or 0) for one in numbers[:-1])
        )
    if control.url and len(control.text) <= 1:
        is_one_on = addresses.page_number(control.url) == (addresses.page_number(here) or 1) + 1
        return is_one_on and addresses.is_sibling(control.url, here)
    if control.text or control.label or control.url:
        return False
    icons = [one for one in group.controls if not one.text and not one.is_doubtful]
    is_counted = words.ONE_OF.fullmatch(group.text) or words.PAGE_OF.search(group.text)
    return bool(is_counted) and len(icons) in (2, 4) and icons[len(icons) // 2] is control


def leads_back(control: Control) -> bool:
    said = folded(control.text) or folded(control.label)
    return bool(words.PREVIOUS.fullmatch(said) or _BACK_SIGN.fullmatch(control.text))


def _part_ways(control: Control, following: Control) -> bool:
    """Some pagers' Next leads to the next ten numbers."""
    numbers = {addresses.page_number(one.url) for one in (control, following)}
    return None not in numbers and len(numbers) > 1


def _has_single_sign(group: ControlGroup) -> bool:
    signs = (one.text for one in group.controls if _ONWARD_SIGN.fullmatch(one.text))
    return not all(map(_TO_THE_END.fullmatch, signs))
