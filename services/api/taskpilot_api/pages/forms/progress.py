"""Filling in passes: a choice such as the country can change, empty or add other fields."""

from collections.abc import Iterable
from typing import NamedTuple

from taskpilot.fields import Field
from taskpilot_api.pages.forms.choosing import Form, Key, Offer
from taskpilot_api.pages.forms.clues import is_choice


class Attempt(NamedTuple):
    offer: Offer
    fault: str | None


class Progress:
    """What has been tried in each field so far."""

    def __init__(self) -> None:
        self.attempts: dict[Key, Attempt] = {}
        self._refilled: set[Key] = set()

    def due(self, forms: Iterable[Form]) -> list[Offer]:
        """The fields to set next. A country goes alone, as the rest may depend on it."""
        offers = [one for form in forms for one in form.offers if self._is_due(one)]
        countries = [one for one in offers if one.purpose == "country" and is_choice(one.field)]
        return countries or offers

    def note(self, offer: Offer, fault: str | None) -> None:
        if offer.key in self.attempts:
            self._refilled.add(offer.key)
        self.attempts[offer.key] = Attempt(offer, fault)

    def is_undone(self, offer: Offer) -> bool:
        """It took its value, and a later reading finds that the page has taken it out."""
        attempt = self.attempts.get(offer.key)
        if not attempt or attempt.fault or attempt.offer is offer or offer.field.is_filled:
            return False
        # A list's preset choice does not count as filled, even when it is the one that was wanted.
        if offer.field.kind in ("select", "combobox") or offer.field.has_suggestions:
            return offer.field.options != attempt.offer.field.options
        return True

    def _is_due(self, offer: Offer) -> bool:
        if not offer.entry or offer.field.is_filled or offer.key in self._refilled:
            return False
        attempt = self.attempts.get(offer.key)
        if not attempt:
            return True
        if attempt.fault:
            return _terms(offer.field) != _terms(attempt.offer.field)
        return self.is_undone(offer)


def may_change_others(offer: Offer) -> bool:
    return is_choice(offer.field) or offer.purpose.startswith("postal-code")


def _terms(field: Field) -> tuple[object, ...]:
    return field.kind, field.options, field.pattern, field.max_length
