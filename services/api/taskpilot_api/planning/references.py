"""How a step names a value in the scratchpad: by `source`, or as `{{name.Column}}` in text."""

import re

from taskpilot.actions import NAME_PATTERN, Action, Combine, CopyToClipboard, Export, Transform

PLACEHOLDER = re.compile(rf"\{{\{{({NAME_PATTERN})(?:\.([^{{}}]+))?\}}\}}")
COLUMN = re.compile(r"(?<!\{)\{([^{}\n]+)\}(?!\})")
"""As in `{First name}`, which each row of a spreadsheet fills in."""
_TEMPLATE_FIELDS = ("url", "filename")


def masked(text: str) -> str:
    """With each `{column}` as one plain word of the same length."""
    return COLUMN.sub(lambda found: "x" * len(found[0]), text)


def templates(step: Action) -> dict[str, str]:
    """The step's fields that hold a placeholder."""
    texts = {field: getattr(step, field, None) or "" for field in _TEMPLATE_FIELDS}
    return {field: text for field, text in texts.items() if PLACEHOLDER.search(text)}


def names_used(step: Action) -> set[str]:
    names = {name for text in templates(step).values() for name, _ in PLACEHOLDER.findall(text)}
    if isinstance(step, Combine):
        names.update(step.sources)
    elif isinstance(step, Export | CopyToClipboard | Transform) and step.source:
        names.add(step.source)
    return names
