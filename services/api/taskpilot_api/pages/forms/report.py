"""What became of each field, in words that never repeat a value."""

from typing import NamedTuple

from taskpilot.fields import Field
from taskpilot.values import Table
from taskpilot_api.pages.forms.choosing import Form, Offer
from taskpilot_api.pages.forms.clues import caption_of
from taskpilot_api.pages.forms.profile import Profile
from taskpilot_api.pages.forms.progress import Attempt, Progress
from taskpilot_api.pages.forms.purposes import DETAILS, FORBIDDEN
from taskpilot_api.wording import count, listed, quoted

_MOST_NAMED = 6
_FILLED, _KEPT, _EMPTY = "Filled", "Kept", "Left empty"


class Line(NamedTuple):
    field: str
    outcome: str
    note: str


def lines_for(forms: list[Form], progress: Progress) -> list[Line]:
    return [_line(offer, progress) for form in forms for offer in form.offers]


def name_of(field: Field) -> str:
    return caption_of(field).strip(" *:：")[:80] or field.name or field.id or "Unnamed field"


def _line(offer: Offer, progress: Progress) -> Line:
    field, purpose = offer.field, offer.purpose
    name = name_of(field)
    attempt = progress.attempts.get(offer.key)
    if attempt and not attempt.fault:
        if progress.is_undone(offer):
            return Line(name, _EMPTY, "The page took the value out again")
        return Line(name, _FILLED, f"Your {DETAILS[attempt.offer.purpose]}")
    if attempt:
        return Line(name, _EMPTY, _refusal(attempt))
    if field.is_filled:
        return Line(name, _KEPT, "It was filled already")
    if purpose not in DETAILS:
        return Line(name, _EMPTY, FORBIDDEN.get(purpose, "It asks for nothing that a profile has"))
    if offer.entry:
        return Line(name, _EMPTY, "It appeared too late, as the form kept changing")
    return Line(name, _EMPTY, f"Your profile has no {DETAILS[purpose]}")


def _refusal(attempt: Attempt) -> str:
    entry, fault = attempt.offer.entry, attempt.fault or ""
    refusal = f"It did not take your {DETAILS[attempt.offer.purpose]}"
    if not entry or not entry.is_private:
        return refusal
    # The browser's own complaints can quote what was typed.
    is_quoted = any(way.lower() in fault.lower() for way in (entry.text, *entry.spellings))
    return refusal if is_quoted else f"{refusal}: {fault.rstrip('.')}"


def has_filled(lines: list[Line]) -> bool:
    return any(line.outcome == _FILLED for line in lines)


def table_of(lines: list[Line]) -> Table:
    return Table(["Field", "Outcome", "Detail or reason"], [list(line) for line in lines])


def summary_of(lines: list[Line], profile: Profile) -> str:
    filled, kept, empty = (
        [line.field for line in lines if line.outcome == one] for one in (_FILLED, _KEPT, _EMPTY)
    )
    parts = [f"Filled {count(len(filled), 'field')}"]
    if kept:
        parts.append(f"kept {len(kept)} as {'it was' if len(kept) == 1 else 'they were'}")
    if empty:
        parts.append(f"left {len(empty)} empty: {listed_briefly(empty)}")
    if profile.unknown_keys:
        parts.append(f"did not understand {listed_briefly(profile.unknown_keys)} in your profile")
    return "; ".join(parts)


def why_nothing(forms: list[Form], progress: Progress) -> str:
    offers = [offer for form in forms for offer in form.offers]
    if refused := [_line(one, progress) for one in offers if one.key in progress.attempts]:
        causes = "; ".join(f"{quoted(line.field, 40)}: {line.note}" for line in refused[:3])
        return f"No field kept its value. {causes}."
    asked = [one for one in offers if one.purpose in DETAILS]
    if lacking := dict.fromkeys(DETAILS[one.purpose] for one in asked if not one.field.is_filled):
        return f"Nothing was filled: your profile has no {listed(lacking, 'or')}."
    if asked:
        return "Nothing was filled: the fields for your details are filled already."
    names = [_line(one, progress).field for one in offers]
    there = f"; it has {listed_briefly(names)}" if names else ""
    return f"No form on this page asks for a detail of yours{there}."


def why_unusable(profile: Profile) -> str:
    if not profile.unknown_keys:
        return "Your profile is empty."
    return (
        f"TaskPilot does not understand {listed_briefly(profile.unknown_keys)} in your profile; "
        "use keys such as name, email, tel, address-line1 and postal-code."
    )


def listed_briefly(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(quoted(name, 40) for name in names[:_MOST_NAMED]) + more
