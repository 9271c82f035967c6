"""Whether a page bears out what a model says of it."""

import re
import unicodedata
from collections.abc import Sequence

from taskpilot.actions import Action, Fill, Finish
from taskpilot.capabilities import Capability
from taskpilot_api.wording import quoted

# A table clears a large page of its usual marks several times faster than an expression does.
_ASCII_MARKS = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_OTHER_MARKS = re.compile(r"[^\x00-\x7f\w]")
# These scripts put no spaces between words, so a quote may start or end at any character.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]")


_TYPED = re.compile(r'(textbox "[^"\n]*") = "[^"]*"')
_OFFERED = re.compile(r' hint "[^"]*"| options: .*')
_ENDS_A_CLAUSE = re.compile(r"[\n\t|\"]|[.,;:!?](?!\w)")
# A letter, so that folding keeps it, and one that no page is likely to have.
_BREAK = "ǂ"
_DENIAL = re.compile(
    r" (no|not|never|t|cannot|unable|failed|without|nicht|keine?|pas|aucune?|non)( \S+){0,3}$"
)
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


def times_shown(evidence: str, page: str, steps: Sequence[Action], given: str | None = None) -> int:
    """How often the page says it, and not its opposite, after these steps.

    With `given`, a replay's sentence, any other number may have changed, as an order's does.
    """
    acts = [step for step in steps if step.traits.capability == Capability.ACT]
    # Text that is still in its box after a click has not been taken.
    if acts and not isinstance(acts[-1], Fill):
        page = _TYPED.sub(r"\1", page)
    words = folded(evidence).split()
    fixed = set(folded(evidence if given is None else given).split())
    varies = [word not in fixed and any(map(str.isdigit, word)) for word in words]
    parts = [
        r"(?=\S*\d)\S+" if is_free and not all(varies) else re.escape(word)
        for word, is_free in zip(words, varies, strict=True)
    ]
    text = folded(_ENDS_A_CLAUSE.sub(f" {_BREAK} ", _OFFERED.sub("", page)))
    starts = (
        found.start() for found in re.finditer(f" {f'(?: {_BREAK})* '.join(parts)}(?= )", text)
    )
    before = (text[max(at - 60, 0) : at].rpartition(_BREAK)[2] for at in starts)
    return sum(not _DENIAL.search(clause) for clause in before) if words else 0


def objection_to(
    finish: Finish, sights: Sequence[str], steps: Sequence[Action], *, is_asked: bool = False
) -> str | None:
    """`sights` are the pages that the run has seen, and the last is the present one."""
    quote, shown = folded(finish.evidence), quoted(finish.evidence)
    if not quote.strip():
        return "`evidence` must quote words from the page."
    if is_asked and any(quote in folded(page) for page in reversed(sights)):
        return None
    *earlier, now = sights
    times = times_shown(finish.evidence, now, steps)
    if finish.gone:
        if times:
            return f"{shown} is still on the page."
        return None if any(quote in folded(p) for p in earlier) else f"No page has shown {shown}."
    if not times:
        if quote in folded(now):
            return f"{shown} is only in a field, or is denied. Quote what the page itself says."
        return f"The page does not show {shown}. Quote it exactly."
    # Words that the first page had may still be news on another.
    before = earlier[:1] + earlier[-1:]
    if before and all(times_shown(finish.evidence, page, steps) >= times for page in before):
        return f"{shown} was there before, so it shows no result."
    return None


def is_an_echo(evidence: str, sentence: str) -> bool:
    """It only repeats the user's words, which a page may have shown all along."""
    return set(folded(evidence).split()) <= set(folded(sentence).split())
