"""For example: "press Escape", "press Ctrl+A in Notes", "hit Tab twice"."""

import re
from typing import Literal

from msgspec.structs import replace

from taskpilot.actions import Press
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.lists import series
from taskpilot_api.planning.grammar.spans import Span, after, cuts, ending, quoted_text, typed
from taskpilot_api.planning.grammar.targets import target
from taskpilot_api.planning.grammar.words import phrase, repeats

_MODIFIERS: dict[Literal["Control", "Alt", "Shift", "Meta"], tuple[str, ...]] = {
    "Control": ("ctrl", "control", "ctl"),
    "Alt": ("alt", "option"),
    "Shift": ("shift",),
    "Meta": ("cmd", "command", "meta", "⌘"),
}
_ARROWS = {
    spelling: f"Arrow{way.title()}"
    for way in ("up", "down", "left", "right")
    for spelling in (way, f"{way}arrow", f"arrow{way}")
}
_KEYS = {
    **{
        name.lower(): name for name in ("Enter", "Tab", "Escape", "Backspace", "PageUp", "PageDown")
    },
    **{f"f{n}": f"F{n}" for n in range(1, 13)},
    "return": "Enter",
    "esc": "Escape",
    "space": " ",
    "spacebar": " ",
    "del": "Delete",
    **_ARROWS,
}
# These are buttons as often as keys, so they count only in a chord or before "key".
_DOUBTFUL_KEYS = {name.lower(): name for name in ("Delete", "Home", "End", "Insert")}
_CHORD_PART = re.compile(
    rf"({'|'.join(map('|'.join, _MODIFIERS.values()))})(?: *[+-] *| +)(?=\S)", re.I
)

_the = phrase("the")
_key = phrase("key|keys|on the keyboard|key on the keyboard")
_in = phrase("in|on|inside|into")


def _chord(span: Span) -> Press | None:
    span, is_key = ending(_key, after(_the, span))
    text, modifiers = quoted_text(span) or typed(span), set()
    while found := _CHORD_PART.match(text):
        modifiers.add(found[1].lower())
        text = text[found.end() :]
    spelling = re.sub(r"(?<=\w)[ -](?=\w)", "", text.lower())
    key = _KEYS.get(spelling)
    if not key and (is_key or modifiers):
        key = _DOUBTFUL_KEYS.get(spelling) or (spelling if len(spelling) == 1 else None)
    if not key:
        return None
    held = (name for name, spellings in _MODIFIERS.items() if modifiers.intersection(spellings))
    return Press(key=key, modifiers=tuple(held))


def _repeated(span: Span) -> list[Press] | None:
    span, count = ending(repeats, span)
    step = _chord(span)
    return [step] * (count or 1) if step else None


def _presses(span: Span) -> list[Press] | None:
    for keys, _, place in cuts(_in, span):
        if (steps := _repeated(keys)) and (found := target(place)):
            # After the first Tab, the cursor has moved on.
            return [replace(steps[0], target=found), *steps[1:]]
    return _repeated(span)


clause = rule(phrase("press|hit|push|tap"), lambda _, span: series(span, _presses))
