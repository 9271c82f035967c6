"""The vocabulary of a plan. Each action is declared here once, with its traits."""

from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct

from taskpilot.capabilities import Capability

NAME_PATTERN = r"[a-z][a-z0-9_]{0,39}"

Name = Annotated[str, Meta(pattern=rf"^{NAME_PATTERN}$")]
Words = Annotated[str, Meta(min_length=1, max_length=200)]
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


_READS = Traits(Capability.READ, "browser", produces_value=True)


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


class Navigate(Step, tag="navigate", frozen=True):
    """Load an address in the run's tab. It may hold `{{name}}` or `{{name.Column}}`."""

    traits = Traits(Capability.NAVIGATE, "browser", gate="Leave this page for another address")
    url: Url


class Scroll(Step, tag="scroll", frozen=True):
    traits = Traits(Capability.SCROLL, "browser", repeatable=False)
    direction: ScrollDirection
    amount: Annotated[float, Meta(gt=0, le=1_000_000)] = 1
    unit: Literal["screens", "pixels"] = "screens"


class ReadPage(Step, tag="read_page", frozen=True):
    """The page's main text, or with `whole` all the text that it shows."""

    traits = _READS
    whole: bool = False
    markdown: bool = False


class ExtractRows(Step, tag="extract_rows", frozen=True):
    """The page's main table, or the one with this name or position (1 is first, -1 last)."""

    traits = _READS
    named: Words | None = None
    position: Annotated[int, Meta(ge=-1, le=1000)] | None = None


class ExtractEmails(Step, tag="extract_emails", frozen=True):
    traits = _READS


class ExtractPhones(Step, tag="extract_phones", frozen=True):
    traits = _READS


class ExtractLinks(Step, tag="extract_links", frozen=True):
    traits = _READS
    scope: Literal["all", "internal", "external"] = "all"


class ExtractImages(Step, tag="extract_images", frozen=True):
    traits = _READS


class ExtractMetadata(Step, tag="extract_metadata", frozen=True):
    """The page's metadata: all of it, or the fields with these names or prefixes (`og`)."""

    traits = _READS
    fields: Annotated[tuple[Words, ...], Meta(max_length=50)] = ()


class Screenshot(Step, tag="screenshot", frozen=True):
    """Save the visible part of the tab as a PNG file."""

    traits = Traits(Capability.SCREENSHOT, "browser")
    filename: Words | None = None


class Combine(Step, tag="combine", frozen=True):
    """Stack named tables into one. A name whose optional step failed is passed over."""

    traits = Traits(None, "server", produces_value=True)
    sources: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=20)]


class Export(Step, tag="export", frozen=True):
    """Save the value named `source`, or else the latest one, as a file."""

    traits = Traits(Capability.SAVE_FILES, "server", repeatable=False)
    format: ExportFormat
    source: Name | None = None
    filename: Words | None = None
    for_excel: bool = False
    """Starts CSV and TSV with a byte-order mark, without which Excel garbles accents."""


class CopyToClipboard(Step, tag="copy_to_clipboard", frozen=True):
    """Copy the value named `source`, or else the latest one. Tables paste into cells."""

    traits = Traits(Capability.CLIPBOARD, "server")
    source: Name | None = None
    format: Literal["csv", "tsv", "json", "markdown", "text"] = "text"


Action = (
    Navigate
    | Scroll
    | ReadPage
    | ExtractRows
    | ExtractEmails
    | ExtractPhones
    | ExtractLinks
    | ExtractImages
    | ExtractMetadata
    | Screenshot
    | Combine
    | Export
    | CopyToClipboard
)
