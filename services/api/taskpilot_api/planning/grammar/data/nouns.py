"""What people call the things that pages list, and what they call those things' fields."""

import re

from parsy import Result

from taskpilot.actions import ExtractRows
from taskpilot_api.planning.grammar.guided import Guided, remembered, seq
from taskpilot_api.planning.grammar.spans import Span, typed
from taskpilot_api.planning.grammar.words import choice, maybe, phrase, word_set

_GENERIC = "row|result|item|entry|record|card|tile|hit|search result|list item|table row|line item"
_THINGS = (
    "product|listing|job|posting|vacancy|opening|position|role|post|article|story|headline|review"
    "|comment|reply|thread|topic|question|answer|tweet|message|testimonial|quote|event|session"
    "|talk|course|class|lesson|book|film|movie|show|episode|video|song|track|album|podcast|game"
    "|app|recipe|dish|restaurant|cafe|hotel|room|flight|trip|tour|property|house|home|apartment"
    "|flat|rental|car|vehicle|bike|laptop|deal|offer|ad|advert|auction|lot|plan|part|order"
    "|invoice|transaction|payment|expense|shipment|booking|reservation|appointment|ticket|issue"
    "|bug|task|project|repository|repo|commit|release|package|paper|publication|patent|grant"
    "|tender|contract|company|business|startup|brand|shop|store|supplier|vendor|seller|dealer"
    "|agency|school|university|clinic|location|branch|venue|city|country|customer|client|lead"
    "|contact|user|member|employee|candidate|applicant|student|author|speaker|attendee|exhibitor"
    "|sponsor|doctor|dentist|lawyer|agent|profile|follower|player|team|match|fixture|stock|coin"
    "|fund|tool|service|dataset|model|announcement|faq|blog post|forum post|news article"
    "|news story|news headline|customer review|user review|product review|job post|job opening"
    "|job offer|job vacancy|team member|staff member|pull request|support ticket|menu item"
    "|press release|forum thread|real estate listing|news item"
)
_FIELDS = (
    "name|title|price|cost|rating|score|date|time|year|description|summary|snippet|link|url|image"
    "|photo|thumbnail|email|phone|number|address|website|location|city|country|region|state"
    "|postcode|zip|code|sku|id|isbn|brand|category|type|status|author|company|employer|salary"
    "|amount|total|quantity|qty|stock|availability|size|weight|colour|color|age|department|owner"
    "|priority|discount|revenue|sale|profit|population|rank|duration|deadline|vote|point|view"
    "|like|star|balance|value|tag|genre|headline|note|volume|change|dimension|spec|ingredient"
    "|distance|mileage|area|customer|assignee|role|count|seller|budget|grade|fee|rate"
)
# Other rules read these, or they are no list on the page.
_NOT_ROWS = word_set(
    "pages tables lists grids links urls hyperlinks images pictures photos pics emails e-mails"
    " phones numbers pdfs files documents attachments columns fields details contents duplicates"
    " cookies passwords credentials secrets settings changes tabs ones others this its yours"
    " words characters sentences paragraphs headings headers tags instructions directions"
    " always thanks things points takeaways highlights bookmarks times lines"
)
_OTHER_LISTS = word_set("links urls images photos emails phones numbers tags")
_PLURAL = re.compile(r"[a-z][a-z-]+[^sui']s")
_SHOWS_ROWS = word_set(
    "scrape extract export crawl harvest page pages csv tsv xlsx excel spreadsheet json table grid"
    " rows column columns where whose sorted sort clipboard listed here count load"
)
# "Save the jobs" may be to bookmark them, and "find hotels" to go and look for some.
_KEEPS = word_set("save download")
_SEEKS = word_set("find want need like what what's is are me")
_DOCUMENTS = word_set("invoices statements receipts reports bills papers contracts tickets")
_DEFINITE = word_set("the all every each these those many")


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def said(tokens: Span) -> set[str]:
    return {piece.word for piece in tokens}


def is_about_rows(tokens: Span) -> bool:
    """Something in the sentence shows that it is about what the page lists."""
    return not _SHOWS_ROWS.isdisjoint(said(tokens))


_IRREGULAR = {"people": "people", "staff": "staff", "news": "news"}
one_kind = choice({noun: plural(noun) for noun in _THINGS.split("|")} | {"person": "people"})
_kinds = choice({plural(noun): plural(noun) for noun in _THINGS.split("|")} | _IRREGULAR)
_one_row = phrase(f"{_GENERIC}|one")
rows = phrase(
    "|".join(map(plural, _GENERIC.split("|")))
    + "|data|tabular data|table data|row data|ones|data rows"
)
_one_holder = _one_row | phrase("listing|posting|ad|profile")
_holders = rows | phrase("listings|postings|ads|profiles|info|information")

FIELDS = frozenset(form for field in _FIELDS.split("|") for form in (field, plural(field)))
PLURAL_FIELDS = FIELDS - set(_FIELDS.split("|"))
_MODIFIERS = frozenset(f"{_GENERIC}|{_THINGS}|{_FIELDS}|first|last|full|unit|due".split("|"))


def is_plain_field(name: str) -> bool:
    """As "prices" and "product names" are, whereas "Italian names" says which rows."""
    *modifiers, head = name.lower().split()
    return head in FIELDS and len(modifiers) < 2 and _MODIFIERS.issuperset(modifiers)


def is_another_list(name: str) -> bool:
    """As "email addresses" are, which are sought all over the page."""
    first, *rest = name.lower().split()
    return first in ("email", "phone", "image") or _OTHER_LISTS.issuperset([first, *rest])


def _noun(known: Guided, is_singular: bool) -> Guided:
    def match(tokens: Span, start: int) -> Result:
        found = known(tokens, start)
        if found.status and not found.value:
            return Result.success(found.index, ExtractRows())
        if found.status:
            items, end = found.value, found.index
        else:
            word = tokens[start].word if start < len(tokens) else ""
            items, end = plural(word) if is_singular and word.isalpha() else word, start + 1
            if not _PLURAL.fullmatch(items) or items in _NOT_ROWS or items in FIELDS:
                return found
        if _is_listed(items, found.status, tokens, start):
            return Result.success(end, ExtractRows(items=items))
        return Result.failure(start, "something that the page lists")

    return Guided(match)


def _is_listed(items: str, is_known: bool, tokens: Span, start: int) -> bool:
    before = said(tokens[:start])
    if "download" in before and items in _DOCUMENTS:
        return False
    if not is_known and start and tokens[start - 1].word in ("in", "for", "from", "to", "on"):
        # As in "for cats" and "in Leeds".
        return False
    if is_about_rows(tokens):
        return True
    if not is_known:
        # As in "the price of each kettle".
        return bool(before & FIELDS and before & {"each", "every", "all"})
    if typed(tokens[:start]).lower() in ("show", "show all") and len(tokens) == start + 1:
        # As likely a button.
        return False
    is_definite = before & _DEFINITE and "top" not in before
    return not before & _KEEPS and bool(is_definite or not before & _SEEKS)


things = remembered(
    _noun(
        rows.result("") | seq(one_kind, _holders).map(lambda pair: pair[0]) | _kinds,
        is_singular=False,
    )
)
"""As in "products", "job listings" and "rows"."""
thing = maybe("single") >> _noun(_one_row.result("") | one_kind << _one_holder.optional(), True)
owner = choice(
    {f"{noun}'s": ExtractRows(items=plural(noun)) for noun in _THINGS.split("|")}
    | {f"{noun}'s": ExtractRows() for noun in f"{_GENERIC}|one".split("|")}
)
known_things = _kinds | rows
