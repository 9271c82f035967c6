"""How far a read goes, from all that the sentence says of its rows."""

from typing import Any, Literal

from msgspec.structs import replace

from taskpilot.actions import MAX_PAGES, ExtractRows, Transform
from taskpilot.shaping import Column
from taskpilot_api.errors import DeclinedError, PlanError
from taskpilot_api.planning.grammar.data.parts import Extent, Reach, stages


def with_reach(read: ExtractRows, reaches: list[Reach], later: list[Any]) -> list[Any]:
    extents = {reach.extent for reach in reaches}
    read = _with_pages(read, reaches, extents)
    first = later[0] if later and isinstance(later[0], Transform) else Transform()
    is_cut_short = (first.keep or 0) > 0 and not (
        first.where or first.order or first.distinct is not None
    )
    if is_cut_short and "shown" not in extents:
        read, rest = replace(read, max_rows=first.keep), replace(first, keep=None)
        later = [rest] * bool(stages(rest)) + later[1:]
    # The cheapest of one page, or its count, is not the answer to a question about the list.
    is_a_question = any(isinstance(part, Transform) and (part.total or part.keep) for part in later)
    read = replace(read, follow=_follow(read, extents, is_a_question))
    details = [reach.details for reach in reaches if reach.details is not None]
    return _with_details(read, details, later) if details else [read, *later]


def _with_pages(
    read: ExtractRows, reaches: list[Reach], extents: set[Extent | None]
) -> ExtractRows:
    counts = {reach.pages for reach in reaches if reach.pages is not None}
    starts = {reach.first_page for reach in reaches if reach.first_page is not None}
    is_one_page = any(reach.first_page and reach.pages == 1 for reach in reaches)
    clashes = (
        len(counts) > 1 or len(starts) > 1,
        is_one_page and "pages" in extents,
        starts and "this page" in extents,
        "shown" in extents and (counts or extents & {"pages", "growth"}),
    )
    if any(clashes):
        raise PlanError("The command says two different things about which pages to read.")
    if starts and min(counts, default=1) < 1:
        raise PlanError("Name the lower page first, as in “pages 2 to 4”.")
    if not all(0 < number <= MAX_PAGES for number in counts | starts):
        raise PlanError(
            f"A page's number, and the number of pages, must be from 1 to {MAX_PAGES:,}."
        )
    return replace(read, first_page=min(starts, default=None), max_pages=min(counts, default=None))


def _follow(
    read: ExtractRows, extents: set[Extent | None], is_a_question: bool
) -> Literal["growth", "pages"] | None:
    if "pages" in extents or (read.max_pages and extents & {"all", "growth"}):
        return "pages"
    if "shown" in extents or read.max_pages:
        return None
    if "growth" in extents or ("this page" in extents and ("all" in extents or read.max_rows)):
        return "growth"
    is_whole = "all" in extents or (is_a_question and not read.max_rows)
    return "pages" if is_whole and "this page" not in extents else None


def _with_details(read: ExtractRows, details: list[tuple[str, ...]], later: list[Any]) -> list[Any]:
    names = tuple(name for fields in details for name in fields) if all(details) else ()
    steps: list[Any] = [replace(read, details=names)]
    for part in later:
        if isinstance(part, Transform) and part.columns:
            if not names:
                raise DeclinedError(
                    "With columns chosen, name the details too, as in “and its SKU”."
                )
            part = replace(part, columns=tuple(dict.fromkeys([*part.columns, *map(Column, names)])))
        steps.append(part)
    return steps
