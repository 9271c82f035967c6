"""People's names: which part a field wants, and the parts of a name."""

import re
from typing import NamedTuple

from taskpilot_api.pages.forms.purposes import BARE_NAMES, NAMES, OTHER
from taskpilot_api.pages.forms.slots import Slot, around, assign

_FAMILY_FIRST = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_KANA = re.compile("[\u3040-\u30ff]")
_PARTICLES = {
    "van", "von", "der", "den", "de", "del", "della", "di", "da", "do", "dos", "das", "du", "la",
    "le", "ter", "ten", "te", "zu", "bin", "ibn", "al", "el", "st.",
}  # fmt: skip
_SUFFIX = re.compile(r"(jr|sr)\.?|ii|iii|iv", re.IGNORECASE)
_TITLE = re.compile(r"^(mr|mrs|ms|miss|mx|dr|prof)\.?\s+(?=\S+\s)", re.IGNORECASE)


class Name(NamedTuple):
    given: str = ""
    middle: str = ""
    family: str = ""


def split_name(full: str) -> Name:
    """A name that cannot be split for certain, such as kanji with no space, gives no parts."""
    before, _, after = (part.strip() for part in full.partition(","))
    if before and after and not _SUFFIX.fullmatch(after):
        given, *middle = after.split()
        return Name(given, " ".join(middle), before)
    words = _TITLE.sub("", f"{before} {after}", count=1).split()
    if _FAMILY_FIRST.match(full):
        return _split_family_first(words)
    if len(words) < 2:
        return Name("".join(words))
    start = len(words) - (2 if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else 1)
    start = next((at for at in range(1, start) if words[at].lower() in _PARTICLES), start)
    return Name(words[0], " ".join(words[1:start]), " ".join(words[start:]))


def _split_family_first(words: list[str]) -> Name:
    if len(words) > 1:
        return Name(" ".join(words[1:]), "", words[0])
    # Nearly every Korean family name is one syllable, as is any in a name of two characters.
    if re.fullmatch("[\uac00-\ud7af]{2,3}|[\u3400-\u9fff]{2}", words[0]):
        return Name(words[0][1:], "", words[0][0])
    return Name()


def join_name(name: Name) -> str:
    if not (_FAMILY_FIRST.match(name.family) and _FAMILY_FIRST.match(name.given)):
        return " ".join(filter(None, name))
    is_japanese = len(name.family) > 1 or _KANA.search(name.given)
    return f"{name.family}{' ' if is_japanese else ''}{name.given}"


def settle_names(slots: list[Slot]) -> None:
    """A bare "Name" is the part that its neighbour leaves over, or else the whole."""
    for at, slot in enumerate(slots):
        if slot.purpose not in (*BARE_NAMES, "name"):
            continue
        reach = 2 if slot.purpose in BARE_NAMES else 1
        beside = [
            other.purpose
            for other in around(slots, at, reach)
            if other.says("phonetic") == slot.says("phonetic")
        ]
        if slot.says("username") and any(other.field.kind == "password" for other in slots):
            slot.purpose = "username"
        elif _is_first_of_two_boxes(slots, at):
            order = ["given-name", "family-name"]
            is_reversed = _FAMILY_FIRST.search(slot.field.label or slot.field.nearby)
            assign(slots[at:], *(reversed(order) if is_reversed else order))
        elif "family-name" in beside and "given-name" not in beside:
            slot.purpose = "given-name"
        elif "given-name" in beside and "family-name" not in beside:
            slot.purpose = "family-name"
        else:
            slot.purpose = "name"
    for slot in slots:
        if slot.says("phonetic"):
            slot.purpose = f"phonetic-{slot.purpose}" if slot.purpose in NAMES else OTHER


def _is_first_of_two_boxes(slots: list[Slot], at: int) -> bool:
    if at + 1 == len(slots):
        return False
    second = slots[at + 1]
    is_like_the_first = second.purpose in BARE_NAMES and second.field.name != slots[at].field.name
    return is_like_the_first and second.is_unlabelled and not slots[at].is_unlabelled
