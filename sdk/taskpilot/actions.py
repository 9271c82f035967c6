"""The vocabulary of a plan. Each action is declared here once, with its traits."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct

from taskpilot.capabilities import Capability
from taskpilot.shaping import Column, Condition, Order, Total
from taskpilot.targets import Position, Scope, Target, Words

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


_READS = Traits(Capability.READ, "browser", produces_value=True)
_MOVES = Traits(Capability.NAVIGATE, "browser", repeatable=False, journaled=True)
_ACTS = Traits(Capability.ACT, "browser", repeatable=False, journaled=True)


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


class GoBack(Step, tag="go_back", frozen=True):
    traits = _MOVES
    forward: bool = False


class Reload(Step, tag="reload", frozen=True):
    traits = _MOVES


class NextPage(Step, tag="next_page", frozen=True):
    """Use the page's own Next link, Next button or page numbers."""

    traits = _MOVES._replace(journaled=False)


class OpenTab(Step, tag="open_tab", frozen=True):
    """Load an address in a new tab, where the run goes on."""

    traits = _MOVES._replace(gate="Open another address in a new tab")
    url: Url


class SwitchTab(Step, tag="switch_tab", frozen=True):
    """Go on in the tab with this title, address or place; with neither, the one used before."""

    traits = _MOVES
    named: Words | None = None
    position: Position | None = None


class CloseTab(Step, tag="close_tab", frozen=True):
    """Close a tab that the run opened, and go on in the one used before."""

    traits = _MOVES


class WaitFor(Step, tag="wait_for", frozen=True):
    """Wait up to `seconds` for `target` to show or be `gone`. With no target, wait them out."""

    traits = Traits(Capability.READ, "browser")
    target: Target | None = None
    gone: bool = False
    seconds: Annotated[float, Meta(ge=0, le=240)] = 30


class Click(Step, tag="click", frozen=True):
    traits = _ACTS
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

    traits = _ACTS._replace(gate="Submit the form")
    within: Scope | None = None


class Press(Step, tag="press", frozen=True):
    """Press a key, named as in `KeyboardEvent.key`, on the target or at the cursor."""

    traits = _ACTS
    key: Annotated[str, Meta(min_length=1, max_length=20)]
    modifiers: tuple[Literal["Control", "Alt", "Shift", "Meta"], ...] = ()
    target: Target | None = None


class Hover(Step, tag="hover", frozen=True):
    traits = Traits(Capability.ACT, "browser")
    target: Target


class UploadFile(Step, tag="upload_file", frozen=True):
    """Give the run's attachments, or the one of this name, to a file field or a drop zone."""

    traits = _ACTS._replace(capability=Capability.UPLOAD, gate="Give a file to the site")
    target: Target | None = None
    file: Words | None = None


class DownloadFile(Step, tag="download_file", frozen=True):
    """Download what the target leads to, or `every` match. `suffixes` keeps only such files."""

    traits = _ACTS._replace(capability=Capability.SAVE_FILES, gate="Download from the site")
    target: Target = Target()
    suffixes: Annotated[tuple[Words, ...], Meta(max_length=20)] = ()
    every: bool = False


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
    """The main table or list, or the one with this name or position (1 is first, -1 last)."""

    traits = _READS
    named: Words | None = None
    position: Position | None = None
    shape: Literal["table", "list"] | None = None
    """What `position` counts, and what is preferred. A grid is a table, and cards are a list."""
    items: Words | None = None
    """What the rows are, such as "products". It guides the choice, and need not be on the page."""
    follow: Literal["growth", "pages"] | None = None
    """Go on as the page grows (load-more, infinite scroll), or over its further pages as well."""
    first_page: Annotated[int, Meta(ge=1, le=MAX_PAGES)] | None = None
    """Start at this page. Otherwise `max_pages` counts from the one that is shown."""
    max_pages: Annotated[int, Meta(ge=1, le=MAX_PAGES)] | None = None
    max_rows: Annotated[int, Meta(ge=1, le=MAX_ROWS)] | None = None
    """Each of these three implies following pages, unless `follow` says otherwise."""
    details: Annotated[tuple[Words, ...], Meta(max_length=50)] | None = None
    """Open each row's link, and add these fields from that page; if empty, all that it has."""

    @property
    def reach(self) -> Literal["growth", "pages"] | None:
        return self.follow or (
            "pages" if self.first_page or self.max_pages or self.max_rows else None
        )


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
    """Save the visible part of the tab, or the full page, as a PNG file."""

    traits = Traits(Capability.SCREENSHOT, "browser")
    filename: Words | None = None
    full_page: bool = False


class Combine(Step, tag="combine", frozen=True):
    """Stack named tables into one. A name whose optional step failed is passed over."""

    traits = Traits(None, "server", produces_value=True)
    sources: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=20)]


class Transform(Step, tag="transform", frozen=True):
    """Reshape the table named `source`, or else the latest. The parts apply in this order."""

    traits = Traits(None, "server", produces_value=True)
    source: Name | None = None
    where: Annotated[tuple[Condition, ...], Meta(max_length=20)] = ()
    match: Literal["all", "any"] = "all"
    distinct: Annotated[tuple[Words, ...], Meta(max_length=50)] | None = None
    """Keep the first of the rows that agree in these columns; if empty, in all of them."""
    order: Annotated[tuple[Order, ...], Meta(max_length=10)] = ()
    keep: Annotated[int, Meta(ge=-MAX_ROWS, le=MAX_ROWS)] | None = None
    """Keep the first so many rows, or if negative the last."""
    columns: Annotated[tuple[Column, ...], Meta(max_length=1000)] = ()
    """Keep only these, in this order."""
    without: Annotated[tuple[Words, ...], Meta(max_length=50)] = ()
    renames: Annotated[tuple[Column, ...], Meta(max_length=50)] = ()
    total: Total | None = None

    @property
    def columns_named(self) -> list[str]:
        names = [
            *(part.column for part in self.where),
            *(self.distinct or ()),
            *(part.column for part in self.order),
            *(part.name for part in (*self.columns, *self.renames)),
            *self.without,
            *((self.total.column, self.total.by) if self.total else ()),
        ]
        return list(dict.fromkeys(filter(None, names)))


class Summarize(Step, tag="summarize", frozen=True):
    """The page's most telling sentences, as they stand in it."""

    traits = _READS
    sentences: Annotated[int, Meta(ge=1, le=100)] | None = None
    words: Annotated[int, Meta(ge=10, le=5000)] | None = None
    bullets: bool = False


class GenerateReply(Step, tag="generate_reply", frozen=True):
    """Have a model draft a reply to the message on the page. It is never sent."""

    traits = _READS._replace(needs_model=True)
    tone: Words | None = None
    instructions: Annotated[str, Meta(max_length=2000)] | None = None


class Translate(Step, tag="translate", frozen=True):
    """Have a model translate the page's main text."""

    traits = _READS._replace(needs_model=True)
    language: Words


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
    | GoBack
    | Reload
    | NextPage
    | OpenTab
    | SwitchTab
    | CloseTab
    | WaitFor
    | Click
    | Fill
    | FillForm
    | Submit
    | Press
    | Hover
    | UploadFile
    | DownloadFile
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
    | Transform
    | Summarize
    | GenerateReply
    | Translate
    | Export
    | CopyToClipboard
)


def columns_named(following: Sequence[Action]) -> list[str]:
    """The columns that the steps after a read take its rows to have."""
    return following[0].columns_named if following and isinstance(following[0], Transform) else []
