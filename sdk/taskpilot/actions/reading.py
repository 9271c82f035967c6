"""Actions that read a page."""

from typing import Annotated, Literal

from msgspec import Meta

from taskpilot.actions.step import (
    MAX_PAGES,
    MAX_ROWS,
    READS,
    Step,
    Traits,
)
from taskpilot.capabilities import Capability
from taskpilot.targets import Position, Words


class ReadPage(Step, tag="read_page", frozen=True):
    """The page's main text, or with `whole` all the text that it shows."""

    traits = READS
    whole: bool = False
    markdown: bool = False


class ExtractRows(Step, tag="extract_rows", frozen=True):
    """The main table or list, or the one with this name or position (1 is first, -1 last)."""

    traits = READS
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
    traits = READS


class ExtractPhones(Step, tag="extract_phones", frozen=True):
    traits = READS


class ExtractLinks(Step, tag="extract_links", frozen=True):
    traits = READS
    scope: Literal["all", "internal", "external"] = "all"


class ExtractImages(Step, tag="extract_images", frozen=True):
    traits = READS


class ExtractMetadata(Step, tag="extract_metadata", frozen=True):
    """The page's metadata: all of it, or the fields with these names or prefixes (`og`)."""

    traits = READS
    fields: Annotated[tuple[Words, ...], Meta(max_length=50)] = ()


class Screenshot(Step, tag="screenshot", frozen=True):
    """Save the visible part of the tab, or the full page, as a PNG file."""

    traits = Traits(Capability.SCREENSHOT, "browser")
    filename: Words | None = None
    full_page: bool = False
