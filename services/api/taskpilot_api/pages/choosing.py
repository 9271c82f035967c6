"""Which of a page's tables and lists the user means."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from taskpilot.actions import ExtractRows
from taskpilot.facts import Frame
from taskpilot_api.errors import StepError
from taskpilot_api.pages.inventory import sources_in
from taskpilot_api.pages.lists.source import ListSource
from taskpilot_api.pages.lists.wishes import has_column
from taskpilot_api.pages.sources import Source
from taskpilot_api.pages.subjects import Subject, stems
from taskpilot_api.pages.tables import TableSource, is_empty
from taskpilot_api.wording import count, listed, quoted

_SAMPLE = 50


class Choice(NamedTuple):
    source: Source
    note: str
    """What the user should know of how it was chosen, if anything."""


def candidates(frames: list[Frame]) -> list[Source]:
    """Everything that holds rows, in page order. A `position` with no `shape` counts these."""
    return [source for frame in frames for source in sources_in(frame)]


def choose(frames: list[Frame], step: ExtractRows, columns: Sequence[str] = ()) -> Choice:
    """`columns` are those that the user goes on to name, which the right source will have."""
    sources = _of_shape(frames, step)
    noun = step.shape or ("list" if all(_shape(one) == "list" for one in sources) else "table")
    found = sources
    if not found:
        raise _nothing(step)
    for source in sources if columns else ():
        if isinstance(source, ListSource):
            source.rename_for(columns)
    if step.named:
        found = _named(found, step.named, noun)
    if step.position and step.position > len(found):
        raise StepError("not_found", f"This page has only {count(len(found), noun)}.")
    if step.position:
        chosen = found[max(step.position - 1, -1)]
    else:
        chosen = found[0] if step.named else _main(found, step, columns)
    if is_empty(chosen.first.table):
        raise StepError("not_found", f"The {chosen.shape} on this page has no rows.")
    peers = _counted([source for source in sources if _shape(source) == _shape(chosen)])
    peers = [one for one in peers if chosen.in_margins or not _is_side_list(one)]
    notes = []
    if chosen in peers and len(peers) > 1:
        notes.append(f"{_shape(chosen)} {peers.index(chosen) + 1} of {len(peers)}")
    if isinstance(chosen, ListSource) and chosen.guessed:
        notes.append(f"{listed(map(quoted, chosen.guessed))} told by looks alone")
    return Choice(chosen, "; ".join(notes))


def _shape(source: Source) -> str:
    """To a person, divs under a row of headings are a table."""
    return "table" if isinstance(source, ListSource) and source.has_head else source.shape


def _nothing(step: ExtractRows) -> StepError:
    return StepError("not_found", f"There is no {step.shape or 'table or list'} on this page.")


def _of_shape(frames: list[Frame], step: ExtractRows) -> list[Source]:
    sources = candidates(frames)
    if step.shape is None:
        return sources
    shaped = [source for source in sources if _shape(source) == step.shape]
    if step.position:
        return _counted(shaped)
    # People call a table a list, and cards a table, where the page has only the one.
    is_loose = step.shape == "list" or all(one.in_margins for one in shaped)
    return sources if is_loose else shaped


def _unions(sources: list[Source]) -> list[Source]:
    """Lists that run under several headings, and are also there part by part."""
    starts = Counter(ref for source in sources for ref in source.first.row_refs[:1])
    divided = (one for one in sources if isinstance(one, ListSource) and one.has_sections)
    return [one for one in divided if sum(starts[ref] for ref in one.first.row_refs) > 1]


def _counted(sources: list[Source]) -> list[Source]:
    """In the order in which a person would number them."""
    unions = _unions(sources)
    return sorted((source for source in sources if source not in unions), key=_is_side_list)


def _is_side_list(source: Source) -> bool:
    return source.in_margins and _shape(source) == "list"


def _without_parts(found: list[Source], subject: Subject) -> list[Source]:
    unions = _unions(found)
    rows = {ref for union in unions for ref in union.first.row_refs}
    return [
        one
        for one in found
        if rows.isdisjoint(one.first.row_refs[:1]) or one in unions or subject.singles_out(one)
    ]


def _main(found: list[Source], step: ExtractRows, columns: Sequence[str]) -> Source:
    subject = Subject(step.items or "")
    found = _without_parts(found, subject)
    central = [one for one in found if not one.in_margins or subject.is_named_by(one)]
    found = central or [one for one in found if isinstance(one, TableSource)]
    if not found:
        raise _nothing(step)

    def rank(source: Source) -> tuple[bool, bool, int, float]:
        evidence = subject.evidence(source)
        # "Related products" are asked for by both words, and not by "products".
        is_central = not source.in_margins or len(stems(step.items or "")) > 1
        weight = _weight(source) * evidence * (6 if _shape(source) == step.shape else 1)
        met = sum(has_column(source.first.table, name) for name in columns)
        return evidence > 0, is_central, met, weight

    best = max(found, key=rank)
    if not subject.evidence(best):
        there = _described(max(found, key=_weight))
        message = f"This page shows no list of {quoted(step.items or '')}, only {there}."
        raise StepError("not_found", message)
    return best


def _weight(source: Source) -> float:
    """Cells count for more the more that they hold, up to a line's worth."""
    table = source.first.table
    sample = table.rows[:_SAMPLE] or [table.columns]
    sizes = (min(len(cell), 60) for row in sample for cell in row if not cell.startswith("http"))
    weight = sum(size and 2 + size**0.5 for size in sizes) / len(sample) * max(len(table.rows), 1)
    if _shape(source) == "list":
        is_bare = len(set(table.columns) - {"Link", "Section"}) == 1
        is_evident = not {"Price", "Image", "Date"}.isdisjoint(table.columns)
        return float(weight * (0.3 if is_bare else 1.5 if is_evident else 1))
    has_head = not isinstance(source, TableSource) or source.has_head
    return float(weight * (2 + 2 / max(len(table.rows), 1) if has_head else 0.8))


def _described(source: Source) -> str:
    table = source.first.table
    name = f" called {quoted(source.names[0], 40)}" if source.names else ""
    columns = listed(quoted(column, 30) for column in table.columns[:6])
    return f"a {source.shape}{name} with {columns}"


def _named(found: list[Source], name: str, noun: str) -> list[Source]:
    """Prefer an exact name, then a name that holds the words, then columns that do."""
    wanted = stems(name) or {name}
    matches = (
        [one for one in found if any(wanted == stems(text) for text in one.names)]
        or [one for one in found if wanted <= stems(" ".join(one.names))]
        or [one for one in found if wanted <= stems(" ".join(one.first.table.columns))]
        or [
            one
            for one in found
            if isinstance(one, ListSource) and wanted <= stems(" ".join(one.words))
        ]
    )
    if not any(_shape(one) == noun for one in matches) and matches:
        noun = _shape(matches[0])
    matches = [one for one in matches if _shape(one) == noun]
    if len(matches) > 1:
        counted = _counted([one for one in found if _shape(one) == noun])
        places = [str(at) for at, source in enumerate(counted, 1) if source in matches][:10]
        if len(places) < 2:
            return matches[:1]
        positions, advice = listed(places), f"say which, as in “{noun} {places[0]}”"
        message = f"{noun.title()}s {positions} match {quoted(name)}; {advice}."
        raise StepError("ambiguous", message)
    if not matches:
        names = [quoted(one.names[0], 40) for one in found[:6] if one.names]
        there = f"; it has {listed(dict.fromkeys(names))}" if names else ""
        raise StepError("not_found", f"This page shows no {noun} called {quoted(name)}{there}.")
    return matches
