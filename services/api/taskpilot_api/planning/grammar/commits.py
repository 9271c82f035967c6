"""The step that ends a job: "and save", "then place the order", "and add it to the basket"."""

from parsy import Result

from taskpilot.actions import Click, Submit
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.context import Commit
from taskpilot_api.planning.grammar.formats import Save
from taskpilot_api.planning.grammar.guided import Guided
from taskpilot_api.planning.grammar.spans import Span, typed
from taskpilot_api.planning.grammar.words import choice, maybe, phrase

bare = phrase(
    "save|save changes|continue|proceed|log in|login|sign in|signin|sign up"
    "|register|confirm|apply|send|search|subscribe|publish|finish|update|create|pay"
    "|save and continue|save and close|save and exit|verify"
)
_it = phrase("it|the form|this form|the changes|my changes")
_the = phrase("the|my|this")
_SENT = (
    "message|reply|email|comment|request|enquiry|inquiry|feedback|review|order|ticket|report"
    "|invitation|invite|survey|answer|answers|response|registration|booking|claim"
)
# Only what a form is itself about: "save the table" is an export and "post the link" an errand.
_OBJECTS = {
    "save": "settings|preferences|profile|draft|edits|address|event|note|record|entry|task",
    "confirm": "booking|order|reservation|purchase|payment|appointment|selection|choice|deletion",
    "post": "comment|reply|message|review|answer|question",
    "publish": "post|article|page|draft",
    "create": "account|ticket|issue|event|task|project",
    "update": "profile|settings|address|record",
    "apply": "filter|filters|coupon|code|promo code|discount|voucher|settings",
    "complete": "order|purchase|booking|registration",
    "run": "code|query|script",
}
_cart = choice({name: name for name in ("cart", "basket", "bag")})


def _click(name: str) -> Commit:
    return Commit(Click(target=Target(name)))


worded = (
    choice(
        {
            f"{verb} {article} {thing}": _click(verb)
            for verb, objects in _OBJECTS.items()
            for article in ("the", "my")
            for thing in objects.split("|")
        }
        | {f"{verb} it": _click(verb) for verb in ("post", "run", "apply", "publish")}
        | {"place order|place the order|place my order": _click("place order")}
        | {"check out|checkout": _click("checkout"), "go to the next step": _click("Next")}
    )
    | (phrase("send|submit") >> _the >> phrase(_SENT)).result(Commit(Submit()))
    | (phrase("add to|add it to") >> _the.optional() >> maybe("shopping") >> _cart).map(
        lambda cart: _click(f"add to {cart}")
    )
    | (phrase("update") >> _the >> _cart).result(_click("update"))
    | (phrase("go to|proceed to|continue to") >> maybe("the") >> phrase("checkout")).result(
        _click("checkout")
    )
)


def _read_bare(tokens: Span, start: int) -> Result:
    found = bare(tokens, start)
    if not found.status:
        return found
    name = typed(tokens[start : found.index])
    thing = _it(tokens, found.index)
    commit = _click(name)
    if name.lower() == "save":
        commit = commit._replace(otherwise=Save())
    elif name.lower() == "send" and thing.status:
        commit = Commit(Submit(), may_be_first=True)
    return Result.success(thing.index if thing.status else found.index, commit)


clause = (worded | Guided(_read_bare, bare.openers)).times(1)
