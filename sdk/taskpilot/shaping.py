"""The parts of a `transform`. A column is named as a person would, and matched by meaning."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from taskpilot.targets import Words

Test = Literal[
    "is", "contains", "starts_with", "ends_with", "under", "at_most", "over", "at_least", "is_empty"
]


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Condition(_Part, frozen=True):
    """Holds if the cell passes the test against any of the values. For dates, `under` is before."""

    test: Test
    values: Annotated[tuple[Words, ...], Meta(max_length=50)] = ()
    column: Words | None = None
    """With none, text is sought in every column, and "$30" compared with the one of money."""
    negated: bool = False


class Order(_Part, frozen=True):
    column: Words
    descending: bool = False


class Column(_Part, frozen=True):
    name: Words
    rename: Words | None = None


class Total(_Part, frozen=True):
    """One figure for all the rows, or one for each value of the column `by`."""

    kind: Literal["count", "sum", "average", "lowest", "highest"]
    column: Words | None = None
    by: Words | None = None
