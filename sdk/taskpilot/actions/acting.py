"""Actions that change a page."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from taskpilot.actions.step import (
    ACTS,
    Step,
    Traits,
)
from taskpilot.capabilities import Capability
from taskpilot.targets import Scope, Target, Words


class Click(Step, tag="click", frozen=True):
    traits = ACTS
    target: Target
    manner: Literal["single", "double", "right"] = "single"
    dialog: Literal["accept", "dismiss"] | None = None
    """The answer if the page asks to confirm. Accepting needs approval either way."""
    reply: Words | None = None
    """What to type if the page prompts for text."""
    expands: bool | None = None
    """The click is to open or close a section, and is not made if that is so already."""


class Secret(Struct, tag="secret", tag_field="from", frozen=True, forbid_unknown_fields=True):
    """A value that the extension holds for one origin."""

    name: Words


class Detail(Struct, tag="profile", tag_field="from", frozen=True, forbid_unknown_fields=True):
    """A value from the user's profile, by its HTML autocomplete token."""

    name: Words


class Concealed(Struct, tag="concealed", tag_field="from", frozen=True):
    """Stands in history for what was typed into a password field."""


class Fill(Step, tag="fill", frozen=True):
    """Set any kind of field. With no target, pick the option of this name or type at the cursor."""

    traits = Traits(Capability.ACT, "browser")
    value: Annotated[str, Meta(max_length=100_000)] | bool | Secret | Detail | Concealed
    target: Target | None = None
    picks: bool = False
    """The value is one of the page's options, and is not to be left as typed text."""


class FillForm(Step, tag="fill_form", frozen=True):
    """Fill the main form, or `every` one, from the usual profile or the one of this name."""

    traits = Traits(Capability.PROFILE, "browser")
    profile: Words | None = None
    within: Scope | None = None
    every: bool = False


class Submit(Step, tag="submit", frozen=True):
    """Submit the form that was last filled, or else the page's only one."""

    traits = ACTS._replace(gate="Submit the form")
    within: Scope | None = None


class Press(Step, tag="press", frozen=True):
    """Press a key, named as in `KeyboardEvent.key`, on the target or at the cursor."""

    traits = ACTS
    key: Annotated[str, Meta(min_length=1, max_length=20)]
    modifiers: tuple[Literal["Control", "Alt", "Shift", "Meta"], ...] = ()
    target: Target | None = None


class Hover(Step, tag="hover", frozen=True):
    traits = Traits(Capability.ACT, "browser")
    target: Target


class UploadFile(Step, tag="upload_file", frozen=True):
    """Give the run's attachments, or the one of this name, to a file field or a drop zone."""

    traits = ACTS._replace(capability=Capability.UPLOAD, gate="Give a file to the site")
    target: Target | None = None
    file: Words | None = None


class DownloadFile(Step, tag="download_file", frozen=True):
    """Download what the target leads to, or `every` match. `suffixes` keeps only such files."""

    traits = ACTS._replace(capability=Capability.SAVE_FILES, gate="Download from the site")
    target: Target = Target()
    suffixes: Annotated[tuple[Words, ...], Meta(max_length=20)] = ()
    every: bool = False
