"""For example: "accept the cookies", "dismiss the cookie banner", "close the signup popup"."""

from msgspec.structs import replace

from taskpilot.actions import Click
from taskpilot.targets import Scope, Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.scopes import region
from taskpilot_api.planning.grammar.spans import Span, after
from taskpilot_api.planning.grammar.targets import target
from taskpilot_api.planning.grammar.words import choice, maybe, phrase

_COOKIES = Scope("dialog", "cookie")
_notice = phrase("cookie|cookies|cookie consent") >> phrase(
    "banner|notice|popup|pop-up|dialog|bar|message|prompt|warning"
)
_answer = choice(
    {
        "accept": Target("Accept"),
        "accept all": Target("Accept", literal="Accept all"),
        "allow": Target("Accept", literal="Allow"),
        "allow all": Target("Accept", literal="Allow all"),
        "reject|refuse": Target("Reject"),
        "reject all|refuse all": Target("Reject", literal="Reject all"),
        "decline": Target("Reject", literal="Decline"),
        "decline all": Target("Reject", literal="Decline all"),
    }
)
_closing = phrase("close|dismiss")
_by_clicking = phrase("by clicking|by pressing|with|using") << maybe("on")


def _click_in(dialog: Scope, button: Target) -> list[Click]:
    return [Click(target=replace(button, within=dialog))]


def _close(_: bool, span: Span) -> list[Click] | None:
    means = after(_by_clicking, span)
    found = Target("Close") if not span else target(means) if len(means) < len(span) else None
    return _click_in(Scope("dialog"), found) if found else None


def _close_named(_: bool, span: Span) -> list[Click] | None:
    found = region(span)
    is_named = found and found.kind == "dialog" and found.name and not found.position
    # "the confirmation dialog" may be the browser's own.
    is_own = any(piece.word in ("browser", "confirm", "confirmation") for piece in span)
    return _click_in(found, Target("Close")) if found and is_named and not is_own else None


_cookie_button = (_answer << maybe("the") << (_notice | phrase("cookies"))) | (
    _closing >> maybe("the") >> _notice
).result(Target("Close"))

clause = (
    _cookie_button.map(lambda button: _click_in(_COOKIES, button))
    | rule(phrase("close the|close this") >> phrase("dialog|dialog box|modal|popup|pop-up"), _close)
    | rule(_closing, _close_named)
)
