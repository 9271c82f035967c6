"""Actions that need a model, or serve one."""

from typing import Annotated, Any

from msgspec import Meta

from taskpilot.actions.step import (
    READS,
    Step,
    Traits,
)
from taskpilot.capabilities import Capability
from taskpilot.targets import Words


class Summarize(Step, tag="summarize", frozen=True):
    """A model's summary of the page; with no model, its most telling sentences as they stand."""

    traits = READS
    sentences: Annotated[int, Meta(ge=1, le=100)] | None = None
    words: Annotated[int, Meta(ge=10, le=5000)] | None = None
    bullets: bool = False


class Ask(Step, tag="ask", frozen=True):
    """Have a model answer a question from the page's text."""

    traits = READS._replace(needs_model=True)
    question: Annotated[str, Meta(min_length=1, max_length=2000)]


class GenerateReply(Step, tag="generate_reply", frozen=True):
    """Have a model draft a reply to the page's message, into its reply box. It is never sent."""

    traits = READS._replace(needs_model=True, repeatable=False)
    tone: Words | None = None
    instructions: Annotated[str, Meta(max_length=2000)] | None = None


class Translate(Step, tag="translate", frozen=True):
    """Have a model translate the page's main text."""

    traits = READS._replace(needs_model=True)
    language: Words


class ExtractData(Step, tag="extract_data", frozen=True):
    """Have a model read the page into JSON that fits `schema`, a JSON Schema."""

    traits = READS._replace(needs_model=True)
    schema: dict[str, Any]
    instructions: Annotated[str, Meta(max_length=2000)] | None = None


class Remember(Step, tag="remember", frozen=True):
    """Keep a note, in the user's own words, for a model that plans a later errand."""

    traits = Traits(Capability.REMEMBER, "server")
    text: Annotated[str, Meta(min_length=1, max_length=2000)]


class Finish(Step, tag="finish", frozen=True):
    """Check that the page shows `evidence` of the errand's result, or that it is `gone`."""

    traits = Traits(Capability.READ, "server")
    evidence: Annotated[str, Meta(min_length=1, max_length=500)]
    gone: bool = False
    answer: Annotated[str, Meta(max_length=10_000)] | None = None
    """What the user wanted to know. It becomes the run's result."""
