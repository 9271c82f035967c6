"""Whether a page bears out what a model says of it."""

import re
import unicodedata
from collections.abc import Sequence

from taskpilot.actions import Finish
from taskpilot_api.wording import quoted

# A table clears a large page of its usual marks several times faster than an expression does.
_ASCII_MARKS = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_OTHER_MARKS = re.compile(r"[^\x00-\x7f\w]")
# These scripts put no spaces between words, so a quote may start or end at any character.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]")


_ASKS = re.compile(
    r"[?？؟]|\b(wh(at|o|om|ose|en|ere|ich|y|ether)|how|tell me|let me know|give me|show me"
    r"|find|check|look (up|for)|see if|(work|figure) out|compare|count|explain|describe|read)\b",
    re.IGNORECASE,
)


def asks_something(sentence: str) -> bool:
    """Any other errand is to do something, and words about it are not the deed."""
    return bool(_ASKS.search(sentence))


def folded(text: str) -> str:
    """Its words alone, each between spaces, as a model is careless with marks and case."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if not text.isascii():
        text = _UNSPACED.sub(r" \g<0> ", _OTHER_MARKS.sub(" ", text))
    return f" {b' '.join(text.encode().translate(_ASCII_MARKS).split()).decode()} "


def objection_to(finish: Finish, sights: Sequence[str], *, is_asked: bool = False) -> str | None:
    """`sights` are the folded pages that the run has seen, and the last is the present one."""
    quote, shown = folded(finish.evidence), quoted(finish.evidence)
    *earlier, now = sights
    if not quote.strip():
        return "`evidence` must quote words from the page."
    if finish.gone:
        if quote in now:
            return f"{shown} is still on the page."
        return None if any(quote in page for page in earlier) else f"No page has shown {shown}."
    if is_asked and any(quote in page for page in sights):
        return None
    if quote not in now:
        return f"The page does not show {shown}. Quote it exactly."
    # Words that the first page had may still be news on another.
    before = earlier[:1] + earlier[-1:]
    if before and all(p.count(quote) >= now.count(quote) for p in before):
        return f"{shown} was there before, so it shows no result."
    return None


def recurs(evidence: str, page: str, sentence: str) -> bool:
    """As for a replay, where a number that the user did not give, such as an order's, is new."""
    words, given = folded(evidence).split(), folded(sentence).split()
    varies = [word not in given and any(map(str.isdigit, word)) for word in words]
    if all(varies):
        return folded(evidence) in page
    parts = (r"(?=\S*\d)\S+" if free else word for word, free in zip(words, varies, strict=True))
    return bool(re.search(f" {' '.join(parts)} ", page))
