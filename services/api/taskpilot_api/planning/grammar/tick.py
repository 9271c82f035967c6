"""For example: "tick Remember me", "uncheck A and B", "turn off Dark mode"."""

from msgspec.structs import replace

from taskpilot.actions import Fill
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.lists import each, items
from taskpilot_api.planning.grammar.spans import Span, ending, stands_out, whole
from taskpilot_api.planning.grammar.targets import is_evident, is_owned, target
from taskpilot_api.planning.grammar.words import choice, maybe, ordinal, phrase

boxes = phrase("boxes|checkboxes|check boxes|options")
_box = phrase("checkbox|check box")
_place = maybe("the") >> ordinal
_terms = (
    phrase("accept|agree to")
    >> maybe("the")
    >> phrase("terms|terms and conditions|terms of service|terms of use")
)
_state = choice({"on": True, "off": False})
_tickedness = maybe("is|are|stays") >> choice({"ticked|checked": True, "unticked|unchecked": False})
# After "check", these begin a look at something, not a tick.
_looked_at = phrase(
    "out|in|weather|status|price|prices|availability|email|emails|mail|inbox|messages|balance"
    "|spelling|grammar|stock|news|time|notifications|flight|order|reviews|today's|current"
)


def ticked(state: bool, span: Span, is_weak: bool = False) -> Fill | None:
    found = target(span, is_weak=is_weak and span[0].word != "i")
    if not found or span[0].text == "my":
        return None
    if found.role in ("field", "option", "button"):
        found = replace(found, role="checkbox" if found.role == "field" else None)
    elif found.role not in ("checkbox", "radio") and found.role:
        if not found.literal or not found.name or (is_weak and not stands_out(span)):
            return None
        found = Target(found.literal, within=found.within)
    return Fill(value=state, target=found) if found.name or found.role or found.selector else None


def _tick(state: bool, span: Span, is_weak: bool = False) -> list[Fill] | None:
    listed, is_plural = ending(boxes, span)
    pieces = items(listed if is_plural else span)
    # "the Parts and Labour box" has one noun for one box.
    if not is_plural and len(pieces) > 1 and span[0].word == "the":
        first, last = target(pieces[0]), target(pieces[-1])
        if first and last and last.role and not first.role:
            pieces = [span]
    if is_plural and len(pieces) == 1:
        return None
    if is_plural and (places := each(pieces, lambda piece: whole(_place, piece))):
        return [Fill(value=state, target=Target(role="checkbox", position=at)) for at in places]
    return each(pieces, lambda piece: ticked(state, piece, is_weak and not is_plural))


def _check(_: bool, span: Span) -> list[Fill] | None:
    fills = _tick(True, span, is_weak=True)
    if not fills or not fills[0].target:
        return None
    is_plain = not is_evident(fills[0].target, span) and not ending(boxes, span)[1]
    is_look = is_plain and (span[0].word == "the" or _looked_at(span, 0).status)
    return None if is_look or (is_owned(span) and not fills[0].target.role) else fills


def _turn(_: bool, span: Span) -> list[Fill] | None:
    """As in "turn Dark mode off"."""
    rest, state = ending(_state, span)
    return None if state is None or not rest else _tick(state, rest, is_weak=True)


def _keep(_: bool, span: Span) -> list[Fill] | None:
    """As in "make sure Gift wrap is ticked"."""
    rest, state = ending(_tickedness, span)
    # "make sure the bags are checked" is not about a box.
    fills = _tick(state, rest) if state is not None and rest else None
    return fills if fills and fills[0].target and is_evident(fills[0].target, rest) else None


def _mark(state: bool, span: Span) -> list[Fill] | None:
    """Only a box: "mark Invoice 4 as paid" is an errand."""
    return _tick(state, span) if ending(_box, span)[1] else None


_switching = choice(
    {
        "turn on|switch on|toggle on|enable": True,
        "turn off|switch off|toggle off|disable": False,
    }
)
_ticking = choice(
    {"tick|check off|tick off": True, "untick|uncheck|un-check|un-tick|deselect|unselect": False}
)

clause = (
    rule(_ticking, _tick)
    | rule(phrase("check"), _check)
    | rule(_switching, lambda state, span: _tick(state, span, is_weak=True))
    | rule(phrase("turn|switch|toggle"), _turn)
    | rule(phrase("make sure|make sure that|ensure|ensure that|leave|keep"), _keep)
    | rule(choice({"mark": True, "unmark": False}), _mark)
    | _terms.result([Fill(value=True, target=Target("terms", "checkbox"))])
)
