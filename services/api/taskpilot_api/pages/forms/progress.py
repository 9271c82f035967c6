"""Filling in passes: a choice such as the country can change, empty or add other fields."""

from collections.abc import Iterable
from typing import NamedTuple

from taskpilot.fields import Field
from taskpilot_api.pages.forms.choosing import Form, Key, Offer
from taskpilot_api.pages.forms.clues import is_choice
from taskpilot_api.pages.forms.entries import international_entry
from taskpilot_api.pages.forms.profile import Profile


class Attempt(NamedTuple):
    offer: Offer
    fault: str | None


class Progress:
    """What has been tried in each field so far."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.attempts: dict[Key, Attempt] = {}
        self._refilled: set[Key] = set()

    def due(self, forms: Iterable[Form]) -> list[Offer]:
        """The fields to set next. The country and dialling code go first: others depend on them."""
        offers = [one for form in forms for one in self._offers(form) if self._is_due(one)]
        return [one for one in offers if _leads(one)] or offers

    def _offers(self, form: Form) -> list[Offer]:
        """Beside another country's dialling code, a number is right only with its own in front."""
        tried = (self.attempts.get(one.key) for one in form.offers)
        if not any(one and one.fault and one.offer.purpose == "tel-country-code" for one in tried):
            return form.offers
        return [
            one._replace(entry=international_entry(self._profile))
            if one.purpose == "tel-national"
            else one
            for one in form.offers
        ]

    def note(self, offer: Offer, fault: str | None) -> None:
        if offer.key in self.attempts:
            self._refilled.add(offer.key)
        self.attempts[offer.key] = Attempt(offer, fault)

    def is_undone(self, offer: Offer) -> bool:
        """It took its value, and a later reading finds that the page has taken it out."""
        attempt = self.attempts.get(offer.key)
        if (
            not attempt
            or attempt.fault
            or attempt.offer.field is offer.field
            or offer.field.is_filled
            or offer.field.kind in ("checkbox", "other")
        ):
            return False
        # A list's preset choice does not count as filled, even when it is the one that was wanted.
        # Nor does a dialling code, which looks like the start of an empty mask.
        if offer.field.kind != "radio" and (_leads(offer) or is_choice(offer.field)):
            return offer.field.options != attempt.offer.field.options
        return True

    def _is_due(self, offer: Offer) -> bool:
        # A row's value replaces what a field holds, but a profile's does not.
        is_kept = offer.field.is_filled and not offer.columns
        if not offer.entry or is_kept or offer.key in self._refilled:
            return False
        attempt = self.attempts.get(offer.key)
        if not attempt:
            return True
        if attempt.fault:
            return _terms(offer.field) != _terms(attempt.offer.field)
        return self.is_undone(offer)


def _leads(offer: Offer) -> bool:
    return offer.purpose == "tel-country-code" or (
        offer.purpose == "country" and is_choice(offer.field)
    )


def may_change_others(offer: Offer) -> bool:
    is_chosen = _leads(offer) or is_choice(offer.field) or offer.field.kind == "checkbox"
    return is_chosen or offer.purpose.startswith("postal-code")


def _terms(field: Field) -> tuple[object, ...]:
    return field.kind, field.options, field.pattern, field.max_length
