"""Prices: those set in pieces, and which of an item's is the one to pay."""

import re
from collections.abc import Iterator

from taskpilot_api.pages.lists.boxes import Box, Run
from taskpilot_api.pages.lists.meanings import MONEY, kind_of, look_of, words_of
from taskpilot_api.pages.lists.values import Value

FORMER = re.compile(r"(was|rrp|msrp|list price|original price|before|statt|uvp)\b", re.I)

_CENTS = re.compile(r"(\D{0,4}\d[\d.,]*)\0+(\d\d\0*\D{0,4})")
_ABOUT_PRICE = re.compile(r"pri[cx]|preis|pre[cçz]|cen[aą]|цена|価格|价格|^now$", re.I)
_USUAL = frozenset({"regular", "old", "original", "previous", "compare"})
_WAS_AND_NOW = re.compile(rf"was:? ({MONEY.pattern})\W+now:? ({MONEY.pattern})\W*", re.I)


def one_price(parts: Run) -> str:
    """A price that is set in pieces. Raised cents stand for a decimal point."""
    boxes = [inner for part in parts if isinstance(part, Box) for inner in part.walk()]
    if not boxes or len(boxes) > 8 or any(box.notes.is_struck for box in boxes):
        return ""
    marked = "\0".join(_texts(parts)).strip("\0 ")
    if cents := _CENTS.fullmatch(marked):
        whole = cents[1].rstrip(".,")
        point = "," if "." in whole or cents[1].endswith(",") else "."
        marked = whole + point + cents[2]
    elif re.search(r"\d[\0 ]*\0[\0 ]*\d", marked):
        return ""
    text = " ".join(marked.replace("\0", "").split())
    return text if MONEY.fullmatch(text) else ""


def _texts(parts: Run) -> Iterator[str]:
    for part in parts:
        yield from [part] if isinstance(part, str) else _texts(part.parts)


def with_prices_parted(values: list[Value]) -> Iterator[Value]:
    for value in values:
        if both := _WAS_AND_NOW.fullmatch(value.text):
            yield from (value.saying(both[1], "Old price"), value.saying(both[2], "Price"))
        else:
            yield value


def mark_prices(values: list[Value]) -> None:
    """The price to pay goes in one column, however a sale changes the markup around it."""
    prices = [value for value in values if _is_price(value)]
    for value in prices:
        is_usual = not _USUAL.isdisjoint(words_of(value.box)) or "regular" in value.label.lower()
        # A shop may keep the class of an old price on its only one.
        is_old = value.meaning == "Old price" and (len(prices) > 1 or any(map(_is_sum, values)))
        is_former = is_old or value.is_struck or FORMER.match(value.label or value.text)
        if is_former or (is_usual and _is_undercut(value, prices)):
            value.label = "Old price"
    current = [value for value in prices if value.label != "Old price"]
    if prices and not current:
        # Beside an old price, another sum is the new one, whatever the shop calls it.
        current = [one for one in values if one.label not in ("", "Old price") and _is_sum(one)][:1]
    if best := max(current, key=_prominence, default=None):
        for value in current:
            value.label = "Price" if value is best else ""


def _prominence(price: Value) -> tuple[bool, int, bool]:
    """A price by weight or by the month is set smaller than the one to pay."""
    font_size = max(box.node.font_size for box in price.box.walk())
    return price.meaning == "Price", font_size, "/" not in price.text


def _is_sum(value: Value) -> bool:
    is_extra = look_of(f"{value.label} {value.text}") in ("Discount", "Shipping")
    return value.meaning in ("", "Price") and not is_extra and look_of(value.text) == "Price"


def _is_undercut(value: Value, prices: list[Value]) -> bool:
    return any(other.text != value.text and not other.is_struck for other in prices)


def _is_price(value: Value) -> bool:
    is_priced = value.meaning in ("Price", "Old price") or value.label.count(" ") == 0
    is_current = _ABOUT_PRICE.search(value.label) and (is_priced or "sale" in value.label.lower())
    if value.label and not is_current and not FORMER.match(value.label):
        return False
    if value.meaning in ("Price", "Old price"):
        is_figure = MONEY.search(value.text) or look_of(value.text) == "Number"
        return look_of(value.text) not in ("Discount", "Shipping") and bool(
            is_figure or kind_of(value.text) == "Price"
        )
    is_named = value.meaning in ("Salary", "Shipping", "Discount", "Unit price", "Name", "Title")
    return not is_named and kind_of(value.text) == "Price"
