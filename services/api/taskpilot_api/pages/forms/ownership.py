"""Whether a field asks about the user, or about someone or something else."""

from taskpilot.fields import Field
from taskpilot_api.pages.forms.clues import caption_of
from taskpilot_api.pages.forms.reading import meanings_of


def said_of(field: Field) -> set[str]:
    """Every meaning in the field's caption and identifiers."""
    names = (meanings_of(name, is_identifier=True) for name in (field.name, field.id))
    return set(meanings_of(caption_of(field))).union(*names)


def is_for_a_stranger(field: Field, purpose: str | None, *, is_parcel: bool) -> bool:
    """A parcel's recipient is the user. A message's is not."""
    caption, said = set(meanings_of(caption_of(field))), said_of(field)
    if "stranger" in caption:
        return True
    if "own" in caption and "recipient" not in caption:
        return False
    if "own" not in said - caption or "recipient" in caption:
        said |= set(meanings_of(field.section))
        if "stranger" in said:
            return True
        return "recipient" in said and (
            not is_parcel or (purpose == "email" and "recipient" in caption)
        )
    return False
