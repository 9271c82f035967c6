"""Whether a table or list holds the things that the user asked for, such as "reviews"."""

import re
from collections.abc import Callable
from statistics import fmean

from taskpilot.values import Table
from taskpilot_api.pages.lists.source import ListSource
from taskpilot_api.pages.sources import Source

_ANYTHING = "item result row entry record card tile listing data thing"
_KINDS = {
    "goods": "product good deal offer",
    "reviews": "review testimonial comment reply feedback",
    "jobs": "job vacancy position opening role career",
    "writings": "article post story headline new blog",
    "people": "people person member staff employee speaker team contact",
}
_SAMPLE = 30


def stems(text: str) -> set[str]:
    words = re.findall(r"\w+", text.casefold())
    return {re.sub(r"(?<=..)ies$", "y", word).removesuffix("s") for word in words}


class Subject:
    def __init__(self, items: str) -> None:
        self._words = stems(items) - stems(_ANYTHING)
        noun = stems(items.split()[-1]) if items.split() else set()
        self._kind = next((kind for kind, words in _KINDS.items() if noun & stems(words)), "")
        self._alike = stems(_KINDS.get(self._kind, "")) | (noun & self._words)

    def is_named_by(self, source: Source) -> bool:
        is_within = bool(self._words) and self._words <= stems(" ".join(source.names))
        return is_within or self.singles_out(source)

    def singles_out(self, source: Source) -> bool:
        """Its name says no more than was asked: "Sales" for "sales jobs", but not the reverse."""
        names = (stems(name) - {"all", "our"} for name in source.names)
        return any(name and name <= self._words for name in names)

    def evidence(self, source: Source) -> float:
        """A factor on the source's weight, which is 0 if it plainly holds something else."""
        table = source.first.table
        is_list = isinstance(source, ListSource)
        markup = source.words if isinstance(source, ListSource) else table.columns
        is_headed = not self._alike.isdisjoint(stems(" ".join(source.names)))
        is_marked = not self._alike.isdisjoint(stems(" ".join(markup)))
        verdict = _VERDICTS[self._kind](table) if self._kind else None
        if verdict is False and not (is_headed or (is_marked and not is_list)):
            return 0
        factors = (20, self.is_named_by(source)), (3, is_headed), (5, is_marked), (5, verdict)
        score = 1.0
        for factor, holds in factors:
            score *= factor if holds else 1
        return score


def _has(table: Table, names: str) -> bool:
    return not stems(names).isdisjoint(stems(" ".join(table.columns)))


def _words_in_cells(table: Table) -> list[float]:
    columns = zip(*table.rows[:_SAMPLE], strict=True)
    return [fmean(len(cell.split()) for cell in column) for column in columns] or [0]


def _are_goods(table: Table) -> bool | None:
    if _has(table, "price sku"):
        return True
    is_headlines = _words_in_cells(table)[0] >= 4 and set(table.columns) <= {
        "Name",
        "Title",
        "Link",
    }
    is_dated = _has(table, "date") and "Title" in table.columns
    return False if is_headlines or is_dated or _has(table, "author salary") else None


def _are_reviews(table: Table) -> bool | None:
    if _has(table, "price salary"):
        return False
    if _has(table, "rating author"):
        return True
    return None if max(_words_in_cells(table)) >= 4 else False


def _are_jobs(table: Table) -> bool | None:
    if _has(table, "salary company") or "Job type" in table.columns:
        return True
    is_goods = _has(table, "price") and not _has(table, "location")
    return False if is_goods or _has(table, "author") else None


def _are_writings(table: Table) -> bool | None:
    return False if _has(table, "price salary") else _has(table, "date author") or None


def _are_people(table: Table) -> bool | None:
    return False if _has(table, "price") else _has(table, "email phone role") or None


# True or False where the columns leave no doubt.
_VERDICTS: dict[str, Callable[[Table], bool | None]] = {
    "goods": _are_goods,
    "reviews": _are_reviews,
    "jobs": _are_jobs,
    "writings": _are_writings,
    "people": _are_people,
}
