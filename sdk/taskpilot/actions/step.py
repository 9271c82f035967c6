"""What every action has in common."""

from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct

from taskpilot.capabilities import Capability

NAME_PATTERN = r"[a-z][a-z0-9_]{0,39}"
MAX_PAGES = 10_000
MAX_ROWS = 1_000_000

Name = Annotated[str, Meta(pattern=rf"^{NAME_PATTERN}$")]
Url = Annotated[str, Meta(max_length=8192)]
ExportFormat = Literal["csv", "tsv", "xlsx", "json", "markdown", "text"]
ScrollDirection = Literal["up", "down", "top", "bottom"]


class Traits(NamedTuple):
    capability: Capability | None
    runs_in: Literal["browser", "server"]
    produces_value: bool = False
    gate: str | None = None
    """If the user must approve it first, what they are asked to allow."""
    repeatable: bool = True
    """Doing it twice is harmless, so it may be retried when its outcome is unknown."""
    journaled: bool = False
    """The extension notes it before acting, so asking again never makes it happen twice."""
    needs_model: bool = False


READS = Traits(Capability.READ, "browser", produces_value=True)
MOVES = Traits(Capability.NAVIGATE, "browser", repeatable=False, journaled=True)
ACTS = Traits(Capability.ACT, "browser", repeatable=False, journaled=True)


class Step(
    Struct,
    tag_field="action",
    kw_only=True,
    frozen=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    traits: ClassVar[Traits]

    save_as: Name | None = None
    """Keeps the step's value in the scratchpad under this name."""
    optional: bool = False
    """The run goes on when this step fails."""

    @property
    def action(self) -> str:
        return str(self.__struct_config__.tag)
