"""What a cell is compared with. It stays as typed: "$30", "1.234,50", "In progress"."""

import re

from parsy import Result

from taskpilot_api.planning.grammar.data.columns import is_grammar
from taskpilot_api.planning.grammar.dates import MONTH, is_date
from taskpilot_api.planning.grammar.free_text import JUDGEMENTS
from taskpilot_api.planning.grammar.guided import Guided, remembered, seq
from taskpilot_api.planning.grammar.set_phrases import set_phrase
from taskpilot_api.planning.grammar.spans import Span, is_capitalised, typed
from taskpilot_api.planning.grammar.words import (
    choice,
    maybe,
    number,
    phrase,
    quotation,
    token,
    word_set,
)
from taskpilot_api.planning.references import COLUMN

_FIGURE = re.compile(rf"[-+−]?[A-Z]{{0,3}}[-$€£¥₹]?\.?\d\S*|{COLUMN.pattern}")
_MONTH = re.compile(rf"{MONTH}( \d{{4}})?", re.I)
_COUNT = re.compile(r"(\d{1,3}(?:,\d{3})+|\d{1,12})(k?)")
_RELATIVE = word_set("today tomorrow next past current mine null similar different")
_currency = phrase("$|€|£|¥|₹|usd|eur|gbp|chf")
_unit = _currency | phrase(
    "%|percent|dollars|dollar|bucks|euros|euro|pounds|quid|yen|kr|k|thousand|million|billion"
    "|kg|g|lb|lbs|km|miles|m|cm|mm|gb|mb|tb|ml|am|pm"
)
_fixed = set_phrase | phrase(
    "not started|out of stock|on sale|to do|in review|in transit|no|on|off"
)
_LONGEST_DATE = 7
_LONGEST_TEXT = 6


def _figure_end(tokens: Span, start: int) -> int:
    """Past the commas in "1,200" and "1.234,50"."""
    end = start + 1
    while (
        end + 1 < len(tokens)
        and tokens[end].text == ","
        and tokens[end - 1].end + 1 == tokens[end + 1].start
        and tokens[end + 1].word[:1].isdecimal()
    ):
        end += 2
    return end


def _read_date(tokens: Span, start: int) -> Result:
    for end in range(min(len(tokens), start + _LONGEST_DATE), start, -1):
        span = tokens[start:end]
        if (is_date(span) and span[0].word not in _RELATIVE) or _MONTH.fullmatch(typed(span)):
            return Result.success(end, typed(span))
    return Result.failure(start, "a date")


def _read_figure(tokens: Span, start: int) -> Result:
    at = start + _currency(tokens, start).status
    if at >= len(tokens) or not tokens[at].word or not _FIGURE.fullmatch(tokens[at].text):
        return Result.failure(start, "a number")
    end = _figure_end(tokens, at)
    while _unit(tokens, end).status:
        end += 1
    return Result.success(end, typed(tokens[start:end]))


def _read_count(tokens: Span, start: int) -> Result:
    end = _figure_end(tokens, start)
    if found := _COUNT.fullmatch(typed(tokens[start:end])):
        return Result.success(end, int(found[1].replace(",", "")) * (1000 if found[2] else 1))
    return Result.failure(start, "a number")


def _read_text(tokens: Span, start: int) -> Result:
    fixed = _fixed(tokens, start)
    end = fixed.index if fixed.status else start
    while end < min(len(tokens), start + _LONGEST_TEXT):
        # As in "Bank of America".
        joins = tokens[end].word == "of" and end > start and is_capitalised(tokens[end + 1 :][:1])
        if is_grammar(tokens, end) and not joins:
            break
        end = _figure_end(tokens, end) if tokens[end].word[-1].isdecimal() else end + 1
    span = tokens[start:end]
    if not span or any(piece.text in JUDGEMENTS or piece.text in _RELATIVE for piece in span):
        return Result.failure(start, "a value")
    return Result.success(end, typed(span))


date = remembered(Guided(_read_date))
quantity = remembered(
    date | Guided(_read_figure) | quotation | number.map(str) | phrase("zero").result("0")
)
text = remembered(quotation | date | Guided(_read_text))
count = remembered(
    Guided(_read_count)
    | choice({"twelve|a dozen": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40})
    | choice({"fifty": 50, "hundred|a hundred|one hundred": 100, "thousand|a thousand": 1000})
    | number
)
stretch = seq(count, phrase("to|through|thru|-|–") >> maybe("page|row") >> count) | token(
    lambda piece: re.fullmatch(r"(\d{1,9})[-–](\d{1,9})", piece.word)
).map(lambda found: [*map(int, found.groups())])
"""The first and the last of "2 to 4" and "2-4"."""
