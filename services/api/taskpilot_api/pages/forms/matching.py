"""Which column fills which field: by name, then by meaning, then by a word in common."""

from collections import defaultdict
from collections.abc import Iterator

from taskpilot.fields import Entry, FrameFields
from taskpilot_api.pages.forms import headings
from taskpilot_api.pages.forms.choosing import Form, Offer, forms_in
from taskpilot_api.pages.forms.clues import caption_of
from taskpilot_api.pages.forms.headings import squashed
from taskpilot_api.pages.forms.ownership import said_of
from taskpilot_api.pages.forms.profile import Profile
from taskpilot_api.pages.forms.purposes import DETAILS, OTHER
from taskpilot_api.pages.forms.row import Row


def profile_in(row: Row) -> Profile:
    details = headings.details_in(tuple(row.cells))
    stated = {detail: _stated(row, detail, column) for detail, column in details.items()}
    names = [stated[part] for part in ("given-name", "family-name") if stated.get(part)]
    if len(names) == 1 and {"given-name", "family-name"} <= stated.keys():
        # Someone with one name gives it whole.
        return Profile({"name": names[0]} | stated)
    return Profile(stated)


def forms_for(row: Row, frames: list[FrameFields]) -> Iterator[Form]:
    """Each form, with its offers made from the row alone."""
    details = headings.details_in(tuple(row.cells))
    for form in forms_in(frames, profile_in(row)):
        named = _by_name(form.offers, list(row.cells))
        offers = [
            _from_row(offer, named.get(at), row, details) for at, offer in enumerate(form.offers)
        ]
        for column, members in _groups(offers, named).items():
            entries = _ticks(row, column, [offers[at] for at in members])
            for at, entry in zip(members, entries, strict=True):
                offers[at] = offers[at]._replace(entry=entry)
        for at, column in _loosely(offers, row, details).items():
            offers[at] = _given(offers[at], column, row)
        yield form._replace(offers=offers)


def _stated(row: Row, detail: str, column: str) -> str:
    dates = row.entry(column).dates if detail == "bday" else ()
    return dates[0] if dates else row.cells[column]


def _by_name(offers: list[Offer], columns: list[str]) -> dict[int, str]:
    """A second "Phone" column is called "Phone 2", and goes to the second field of that name."""
    names = {
        at: headings.names_of(offer.field)
        for at, offer in enumerate(offers)
        if offer.purpose != "trap" and offer.field.kind != "file"
    }
    left = {squashed(column): column for column in reversed(columns) if squashed(column)}
    named: dict[int, str] = {}
    for tier in zip(*names.values(), strict=True):
        sharing = defaultdict(list)
        for at, name in zip(names, tier, strict=True):
            if name and at not in named:
                sharing[name].append(at)
        for name, places in sharing.items():
            if name in left and all(offers[at].field.kind == "checkbox" for at in places):
                named |= dict.fromkeys(places, left.pop(name))
            for number, at in enumerate(places, 1):
                if (key := name if number == 1 else f"{name}{number}") in left:
                    named[at] = left.pop(key)
    for at in names:
        is_a_repeat = offers[at].field.kind == "password" and "repeat" in said_of(offers[at].field)
        if is_a_repeat and at - 1 in named and offers[at - 1].field.kind == "password":
            named.setdefault(at, named[at - 1])
    return named


def _from_row(offer: Offer, column: str | None, row: Row, details: dict[str, str]) -> Offer:
    sources = headings.sources_of(offer.purpose, details) if offer.purpose in DETAILS else ()
    # "Phone" beside a list of dialling codes wants only its piece of the number.
    is_a_piece = headings.whole_of(offer.purpose) or offer.purpose == "country"
    if column and not (is_a_piece and offer.entry and sources == (column,)):
        return _given(offer, column, row)
    has_value = any(row.cells[source] for source in sources)
    return offer._replace(columns=sources, entry=offer.entry if has_value else None)


def _given(offer: Offer, column: str, row: Row) -> Offer:
    """An empty cell leaves a field as the page has it, but in a column of ticks it is a no."""
    is_left = not row.cells[column] and offer.field.kind != "checkbox"
    return offer._replace(columns=(column,), entry=None if is_left else row.entry(column))


def _groups(offers: list[Offer], named: dict[int, str]) -> dict[str, list[int]]:
    """By column, the checkboxes that its cells choose among."""
    members = defaultdict(list)
    for at, column in named.items():
        if offers[at].field.kind == "checkbox":
            members[column].append(at)
    return {column: places for column, places in members.items() if len(places) > 1}


def _ticks(row: Row, column: str, boxes: list[Offer]) -> list[Entry | None]:
    """Nothing for any box, if the cell lists something that is not among them."""
    captions = [squashed(caption_of(box.field)) for box in boxes]
    entry = row.entry(column)
    is_one = squashed(entry.text) in captions or not entry.parts
    chosen = set(map(squashed, [entry.text] if is_one else entry.parts)) - {""}
    if not chosen <= set(captions):
        return [None] * len(boxes)
    return [Entry(text="", checked=caption in chosen, is_state=True) for caption in captions]


def _loosely(offers: list[Offer], row: Row, details: dict[str, str]) -> dict[int, str]:
    """Only where there is no second candidate, and neither is known to mean something else."""
    taken = {column for offer in offers for column in offer.columns} | set(details.values())
    free = {
        at: offer.field
        for at, offer in enumerate(offers)
        if not offer.columns
        and offer.field.kind != "file"
        and offer.purpose in (OTHER, "checkbox", "password")
    }
    suitors = defaultdict(list)
    for column in row.cells:
        if column not in taken and len(places := list(headings.mentions(free, column))) == 1:
            suitors[places[0]].append(column)
    return {at: columns[0] for at, columns in suitors.items() if len(columns) == 1}
