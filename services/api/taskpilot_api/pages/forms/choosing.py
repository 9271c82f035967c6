"""Which forms to fill, and what to put in each of their fields."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from taskpilot.fields import Entry, Field, FrameFields
from taskpilot_api.pages.forms.classify import classify
from taskpilot_api.pages.forms.clues import CHOICES
from taskpilot_api.pages.forms.entries import entry_for
from taskpilot_api.pages.forms.profile import Profile
from taskpilot_api.pages.forms.purposes import DETAILS

# With fewer details than this, a form may have the cursor only because the page put it there.
_FEWEST_TO_HOLD_THE_CURSOR = 2


class Key(NamedTuple):
    """Names a field from one reading of the page to the next."""

    frame_id: int
    name: str
    occurrence: int


class Offer(NamedTuple):
    key: Key
    field: Field
    purpose: str
    entry: Entry | None
    """What the profile, or the row, has for it."""
    columns: tuple[str, ...] = ()
    """The row's columns that it is filled from."""


class Form(NamedTuple):
    frame: FrameFields
    offers: list[Offer]

    @property
    def details(self) -> set[str]:
        """Those that it would take now."""
        return {one.purpose for one in self.offers if one.entry and not one.field.is_filled}

    @property
    def known_details(self) -> set[str]:
        columns = {column for one in self.offers for column in one.columns}
        return columns or {one.purpose for one in self.offers if one.entry}

    @property
    def is_a_switcher(self) -> bool:
        """A list of countries by itself sets the site's edition, and may load another page."""
        return (
            len(self.offers) <= 3
            and self.known_details == {"country"}
            and all(one.field.kind in CHOICES for one in self.offers)
        )


def forms_in(frames: list[FrameFields], profile: Profile) -> Iterator[Form]:
    for frame in frames:
        grouped: dict[int, list[Field]] = {}
        for field in frame.fields:
            grouped.setdefault(field.form, []).append(field)
        seen: Counter[str] = Counter()
        for fields in grouped.values():
            offers = []
            for field, purpose in zip(fields, classify(fields), strict=True):
                name = field.name or field.label or field.id or field.nearby
                seen[name] += 1
                is_detail = purpose in DETAILS
                entry = entry_for(purpose, profile, field, frame.language) if is_detail else None
                offers.append(Offer(Key(frame.frame_id, name, seen[name]), field, purpose, entry))
            yield Form(frame, offers)


def main_form(forms: list[Form]) -> Form:
    """The one with the cursor, if it is a real candidate, or else the one that asks for most.

    What is filled already counts, so that asking twice does not move on to a lesser form.
    """

    def rank(form: Form) -> tuple[bool, int, bool, int]:
        size = len(form.known_details)
        has_cursor = any(one.field.is_focused for one in form.offers)
        is_candidate = size >= _FEWEST_TO_HOLD_THE_CURSOR and bool(form.details)
        return has_cursor and is_candidate, size, has_cursor and size > 0, len(form.offers)

    return max(forms, key=rank)


def same_forms(earlier: list[Form], now: list[Form]) -> list[Form]:
    """Forms are numbered afresh at each reading, so each is known again by its fields."""

    def shared(one: Form, other: Form) -> int:
        return len({offer.key for offer in one.offers} & {offer.key for offer in other.offers})

    found: list[Form] = []
    for old in earlier:
        heir = max(now, key=partial(shared, old), default=None)
        if heir and shared(old, heir) and heir not in found:
            found.append(heir)
    return found
