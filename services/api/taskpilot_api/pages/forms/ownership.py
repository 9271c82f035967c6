"""Whether a field asks about the user, or about someone or something else."""

from taskpilot.fields import Field
from taskpilot_api.pages.forms.clues import caption_of
from taskpilot_api.pages.forms.folding import words_of
from taskpilot_api.pages.forms.reading import meanings_of

_MOST_WORDS_OF_A_HEADING = 6


def said_of(field: Field) -> set[str]:
    """Every meaning in the field's caption and identifiers."""
    names = (meanings_of(name, is_identifier=True) for name in (field.name, field.id))
    return set(meanings_of(caption_of(field))).union(*names)


def is_for_a_stranger(field: Field, purpose: str | None, *, is_parcel: bool) -> bool:
    """A parcel's recipient is the user. A message's is not."""
    caption, said = set(meanings_of(caption_of(field))), said_of(field)
    if "recipient" in caption and purpose == "email":
        return True
    if caption.isdisjoint({"stranger", "recipient"}):
        if "own" in said:
            return False
        if len(words_of(field.section)) <= _MOST_WORDS_OF_A_HEADING:
            said.update(meanings_of(field.section))
    return "stranger" in said or ("recipient" in said and not is_parcel)
