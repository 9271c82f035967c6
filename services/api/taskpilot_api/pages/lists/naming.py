"""What to call a list's columns, and which of them are not data."""

import re
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from taskpilot_api.pages.lists.boxes import word_set
from taskpilot_api.pages.lists.columns import Column
from taskpilot_api.pages.lists.meanings import is_sentence, look_of, words_in
from taskpilot_api.pages.lists.values import Value

PLAIN = "Text"
"""The name of a column of which nothing is known."""

_TITLES = ("Name", "Title")
# These looks are surer than a class, which may be named for what it usually holds.
_SURE_LOOKS = ("Email", "Discount")
_ADDRESSES = {
    "Author": re.compile(r"/(authors?|users?|u|members?|profiles?)[/?.]"),
    "Company": re.compile(r"/(compan(y|ies)|employers?)/"),
    "Brand": re.compile(r"/(brands?|vendors?)[/?]"),
    "Tags": re.compile(r"/(tags?|tagged|label)/"),
    "Category": re.compile(r"/(categor(y|ies)|genres?)/"),
    "Email": re.compile("^mailto:"),
    "Phone": re.compile("^tel:"),
}
_DULL_WORDS = word_set(
    "text txt item card cell col column row value val label content body inner wrap wrapper box"
    " container info meta data field link list left right center top bottom small large big bold"
    " muted light dark primary secondary block inline flex grid first last odd even active css jsx"
    " span div main detail details truncate uppercase italic underline rounded hidden grow shrink"
    " relative absolute clearfix font normal medium line clamp style root typography nofollow"
    " noopener noreferrer bookmark external sep header black white gray grey module"
)
_ROLES = word_set(
    "manager director engineer officer head lead founder co-founder ceo cto cfo coo vp president"
    " professor lecturer assistant associate analyst designer developer coordinator specialist"
    " administrator technician consultant partner editor researcher scientist chair secretary"
)
_COUNT_NAMES = {"replie": "Replies", "reply": "Replies", "rating": "Reviews"}


def is_idle(column: Column) -> bool:
    """A call to action: the same few words on buttons, or on links that lead to each item."""
    examples = column.examples
    texts = {re.sub(r"\d+", "", value.text) for value in examples}
    if column.clue.label or column.clue.in_heading or look_of(examples[0].text):
        return False
    if all(value.in_button for value in examples):
        return len(texts) <= max(len(examples) / 2, 1)
    links = {value.link for value in examples if value.is_link}
    is_scripted = len(examples) > 2 and any(
        link.startswith("javascript:") or not link for link in links
    )
    return len({value.text for value in examples}) == 1 and (len(links) > 1 or is_scripted)


def title_among(columns: list[Column], rows: int) -> Column | None:
    """The column that says which item each row is."""

    def promise(column: Column) -> float:
        clue, examples = column.clue, column.examples
        size = fmean(len(value.text) for value in examples)
        is_other = clue.meaning not in ("", *_TITLES) or _look(column) or _by_address(column)
        return (
            4 * column.filled / rows
            + 8 * len({value.text for value in examples}) / len(examples)
            + 3 * clue.in_heading
            + 2.5 * (clue.meaning in _TITLES)
            + 1.5 * len({value.link for value in examples} - {""}) / len(examples)
            + clue.font[0]
            + clue.font[1] / 8
            - 5 * bool(is_other)
            - 2 * (size > 120 or size < 3)
            - 0.7 * min(worded.index(column), 4)
        )

    # In a post, a few plain words beside the author are a rank or a place.
    is_by_someone = "Author" in map(name_of, columns[:3]) and any(map(_is_long, columns))

    def may_be(column: Column) -> bool:
        is_marked = column.clue.in_heading or column.clue.meaning in _TITLES
        is_linked = column.examples[0].is_link
        is_vague = not column.clue.meaning or (is_linked and column.clue.meaning == "Description")
        texts = {value.text for value in column.examples}
        is_worded = is_vague and _look(column) in ("", "Company") and "@" not in min(texts)
        is_rank = is_by_someone and not is_linked and len(texts) < len(column.examples) / 2
        if column.clue.label or is_rank or (is_by_someone and column.clue.meaning == "Author"):
            return False
        is_constant = rows > 2 and len(texts) == 1
        return is_marked or (is_worded and not is_constant and (is_linked or not _is_long(column)))

    if len(columns) == 1 and not _look(columns[0]) and not _is_long(columns[0]):
        return columns[0]
    worded = list(filter(may_be, columns))
    return max(worded, key=promise, default=None)


def title_name(column: Column, others: Iterable[str]) -> str:
    """Things and people have names, and writings and jobs have titles."""
    if fmean(value.text.endswith(("?", "？")) for value in column.examples) > 0.7:
        return "Question"
    names = set(others)
    if "Price" in names:
        return "Name"
    is_writing = not names.isdisjoint(
        ("Date", "Author", "Company", "Salary", "Job type", "Website")
    )
    is_long = fmean(value.text.count(" ") for value in column.examples) > 3
    return column.clue.meaning if column.clue.meaning in _TITLES else _TITLES[is_writing or is_long]


def name_of(column: Column) -> str:
    """Empty if nothing says what it holds."""
    clue, look = column.clue, _look(column)
    if clue.meaning == "Rating" and all(value.text[0] == "(" for value in column.examples):
        return "Reviews"
    if clue.label:
        label = column.examples[0].label
        is_wage = label == "Price" and _hinted(column) == "Salary"
        return "Salary" if is_wage else label[0].upper() + label[1:]
    if look.startswith("#"):
        unit, look = look[1:], ""
        if len(unit) > 2 and unit.isascii() and clue.meaning in ("", "Rating", "Comments", "Score"):
            return _COUNT_NAMES.get(unit) or f"{unit.title()}s"
    if look in _SURE_LOOKS or (clue.meaning, look) in (("Time", "Date"), ("Author", "Date")):
        return look
    if _is_long(column) and clue.meaning not in ("Address", "Tags", "Subtitle", "Shipping"):
        return "Description"
    if clue.meaning == "Price":
        return "Price note"
    if clue.meaning not in ("", "Subtitle", *_TITLES):
        return clue.meaning
    if look not in ("", "Number"):
        return look
    named = _by_address(column) or _by_class(column) or _hinted(column)
    return named or ("Role" if _are_roles(column) else look)


def _are_roles(column: Column) -> bool:
    words = (value.text.lower().split() for value in column.examples)
    return fmean(not _ROLES.isdisjoint(one) for one in words) >= 0.4


def _look(column: Column) -> str:
    looks = Counter(look_of(value.text) for value in column.examples)
    if looks["Date"]:
        # What came today shows only its time.
        looks["Date"] += looks.pop("Time", 0)
    look, times = looks.most_common(1)[0]
    return look if times > len(column.examples) / 2 else ""


def _hinted(column: Column) -> str:
    """Only some places, firms and wages can be told by their looks, and they speak for the rest."""
    looks = Counter(look_of(value.text) for value in column.examples)
    hints = ("Location", "Company", "Salary", "Status")
    return next((hint for hint in hints if looks[hint] >= len(column.examples) / 5), "")


def _is_long(column: Column) -> bool:
    return fmean(is_sentence(value.text) or len(value.text) > 80 for value in column.examples) > 0.5


def _by_address(column: Column) -> str:
    names = set(map(name_by_address, column.examples))
    return names.pop() if len(names) == 1 else ""


def name_by_address(value: Value) -> str:
    """A link to a company's page is a company, unless it heads the item."""
    if not value.is_link or (value.in_heading and value.meaning != "Subtitle"):
        return ""
    return next((name for name, path in _ADDRESSES.items() if path.search(value.link)), "")


def _by_class(column: Column) -> str:
    """The last word of a class or a field's name, unless it is hashed or only about looks."""
    box = column.examples[0].box
    for token in f"{box.notes.field} {box.classes}".split()[:2]:
        word = (words_in(token) or ("",))[-1]
        is_word = re.fullmatch(r"(?=.*[aeiouy])(?!.*[^aeiouy]{4})[a-z]{4,14}", word)
        is_hashed = re.search(r"\d|^(sc|css)-|[A-Z].?[A-Z]", token)
        if is_word and not is_hashed and word not in _DULL_WORDS:
            return word.title()
    return ""
