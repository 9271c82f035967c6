"""Finding the column that the user's word means, where the page gives it no such name.

People ask for what they see. So a word that names no column is taken for the one column that could
be meant, and never for one of several.
"""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from statistics import fmean

from taskpilot.values import Table
from taskpilot_api.data.columns import find_column
from taskpilot_api.data.headings import means, terms
from taskpilot_api.errors import StepError
from taskpilot_api.pages.lists.boxes import word_set
from taskpilot_api.pages.lists.columns import Column
from taskpilot_api.pages.lists.meanings import look_of, words_of
from taskpilot_api.pages.lists.naming import PLAIN

_BODIES = word_set("text body content comment review answer quote message definition preview bio")
_HEADS = word_set("subject term question heading topic")
_PEOPLE = word_set("author sender reviewer user username poster speaker instructor artist host")
# In the order in which items show them.
_PROPER_NAMES = ("role", "company", "brand", "venue", "location")
_OTHER_NAMES = {
    "time": ("Duration", "Date"),
    "length": ("Duration",),
    "label": ("Tags",),
    "mileage": ("Miles",),
    "position": ("Role",),
    "location": ("Address", "Venue"),
    "venue": ("Location",),
    "address": ("Location",),
} | dict.fromkeys(_PEOPLE, ("Author",))
_PERSON = re.compile(r"@\S+|[a-z][\w.-]*|\w+[_.\d]\w*|[^\W\da-z]\S*( \S+){0,2} [^\W\da-z]\S*")


def granted(wishes: Sequence[str], named: dict[str, Column], table: Table) -> dict[str, str]:
    """For each wish that no column's name meets, the name of the column that is meant."""
    met = {wish: name for wish in wishes if (name := _met_by(wish, table))}
    # "Role" can mean a job's title, but not beside a person's name.
    unmet = [w for w in wishes if w not in met or (_word(w) == "role" and _is_shared(w, met))]
    taken = {name for wish, name in met.items() if wish not in unmet}
    free = {name: column for name, column in named.items() if name not in taken}
    meant: dict[str, str] = {}
    for wish in unmet:
        if name := _only(wish, free, next(iter(named), "")):
            meant[wish] = name
            del free[name]
    return meant | _by_elimination([wish for wish in unmet if wish not in meant], free)


def has_column(table: Table, name: str) -> bool:
    try:
        find_column(table, name)
    except StepError as error:
        return error.code == "ambiguous"
    return True


def _met_by(wish: str, table: Table) -> str:
    try:
        name = table.columns[find_column(table, wish)]
    except StepError as error:
        return wish if error.code == "ambiguous" else ""
    return "" if _is_plain(name) and _word(wish) in _BODIES else name


def _is_shared(wish: str, met: dict[str, str]) -> bool:
    return list(met.values()).count(met[wish]) > 1


def _word(wish: str) -> str:
    """The one word that it comes down to: "review text" is text, and "employer" a company."""
    words = terms(wish)
    if words <= _BODIES:
        return "text"
    if "role" in words or words == {"job", "title"}:
        return "role"
    return means(wish) or " ".join(sorted(words - {"name"}))


def _is_plain(name: str) -> bool:
    return name.partition(" ")[0] == PLAIN


def _is_vague(name: str) -> bool:
    """A class that several values share, as for "Company 2", says little of any but the first."""
    return _is_plain(name) or name == "Description" or name[-1].isdigit()


def _only(wish: str, free: dict[str, Column], first: str) -> str:
    word = _word(wish)
    if word == "text":
        bodies = [name for name in free if _is_plain(name) or means(name) == "description"]
        longest = max(bodies, key=lambda name: _size(free[name]), default="")
        return longest or (first if first in free and _size(free[first]) > 40 else "")
    if word in _HEADS:
        return next((name for name in free if means(name) == "name" or _is_plain(name)), "")
    tests: list[Callable[[str], bool]] = [
        lambda name: name in _OTHER_NAMES.get(word, ()),
        lambda name: name != first and terms(wish) <= _markup(free[name]),
    ]
    if word == "description":
        tests.append(lambda name: _is_plain(name) and _are_phrases(free[name]))
    if word == "price":
        tests.append(lambda name: name.startswith("Number") and _are_sums(free[name]))
    if word in _PEOPLE:
        tests += [
            lambda name: _is_plain(name) and _are_people(free[name]),
            lambda name: name in ("Name", "Title") and _are_people(free[name]),
        ]
    fitting = next(filter(None, (list(filter(test, free)) for test in tests)), [])
    return fitting[0] if len(fitting) == 1 else ""


def _by_elimination(wishes: list[str], free: dict[str, Column]) -> dict[str, str]:
    """Companies, brands and places look alike, so only their number and order can tell."""
    words = {_word(wish): wish for wish in wishes}
    wanted = [words[word] for word in _PROPER_NAMES if word in words]
    names = [name for name in free if _is_vague(name) and _are_proper_names(free[name])]
    return dict(zip(wanted, names, strict=True)) if len(wanted) == len(names) else {}


def _size(column: Column) -> float:
    return fmean(len(value.text) for value in column.examples)


def _markup(column: Column) -> frozenset[str]:
    """The words on a column's elements, and on those around them that hold nothing else."""
    box = column.examples[0].box
    own = takewhile(lambda outer: outer.size == box.size, box.outwards())
    icons = (f"{icon.notes.label} {' '.join(words_of(icon))}" for icon in box.elements)
    return terms(" ".join([*(word for one in own for word in words_of(one)), *icons]))


def _are_people(column: Column) -> bool:
    """A lone capitalised word could be anything, so most must be full names or handles."""
    texts = [value.text for value in column.examples]
    is_person = [_PERSON.fullmatch(text) is not None for text in texts]
    could_be = (one or text.isalpha() for one, text in zip(is_person, texts, strict=True))
    return fmean(is_person) >= 0.5 and fmean(could_be) > 0.8 and _are_proper_names(column, 0)


def _are_phrases(column: Column) -> bool:
    return _size(column) > 15 and len({value.text for value in column.examples}) > 1


def _are_sums(column: Column) -> bool:
    """With no sign of a currency, only decimals tell a price from a count or a rank."""
    texts = [value.text for value in column.examples]
    return any(re.fullmatch(r"\d+[.,]\d\d", text) for text in texts)


def _are_proper_names(column: Column, capitals: float = 0.7) -> bool:
    texts = [value.text for value in column.examples]
    is_name = (len(text) < 60 and look_of(text) in ("", "Company", "Location") for text in texts)
    is_capital = (text[0].isalpha() and not text[0].islower() for text in texts)
    return len(set(texts)) > 1 and fmean(is_name) > 0.8 and fmean(is_capital) >= capitals
