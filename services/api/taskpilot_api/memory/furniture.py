"""Telling a row of a page's fixed layout from a row of its data."""

from taskpilot.targets import Target
from taskpilot_api.memory.sentences import stems, words_in

_RECORDS = ("tr", "li", "article", "keyed")
_CAPTIONS = ("label", "legend")
_BARS = ("navigation", "header", "footer")
_FIELDS = ("field", "textbox", "searchbox", "dropdown", "checkbox", "radio", "slider", "spinner")


def is_furniture(target: Target, said: set[str]) -> bool:
    """Its row only says where it lies, and was no choice among others.

    A lack of `twins` does not show that: they are counted within the row.
    """
    marks = target.marks
    if not (marks and marks.row and target.name) or marks.twins or marks.column:
        return False
    box, *holders = (marks.layout or "").split() or [""]
    if box in _RECORDS:
        return False
    if marks.region in _BARS and target.role in ("link", "tab", "menuitem"):
        return True
    is_captioned = any(at == marks.cell and tag in _CAPTIONS for at, tag in enumerate(holders))
    if is_captioned and target.role in _FIELDS:
        return True
    # An id is the page's only one, so a list's rows have them numbered or made from their names.
    if marks.id and not any(word in marks.id.casefold() for word in words_in(marks.row)):
        return True
    # As "Labels" is, beside "New Label".
    return set() < stems([marks.row]) <= stems(said) & stems([target.name])
