"""How far a run has got that a model plans or mends, or that replays a routine."""

from msgspec import Struct

from taskpilot.targets import Target


class Errand(Struct, kw_only=True):
    routine_id: str | None = None
    is_recorded: bool = False
    lead_in: int = 0
    """How many steps come before the routine's own."""
    is_open: bool = False
    """A model is to plan on when the steps run out."""
    home: str | None = None
    """The origin that the starting address led to."""
    sources: set[str] = set()
    """The origins whose content a model has been shown."""
    answers: list[tuple[str, str]] = []
    """The model's questions, each with the user's reply."""
    notes: str = ""
    is_repeatable: bool = True
    choices: set[str] = set()
    """The names of the boxes and lists on the pages that were filled in."""
    choices_made: set[str] = set()
    memory_note: str | None = None
    stalls: int = 0
    replaced: dict[int, Target] = {}
    """By step, the target that the page did not have."""
    mended: set[int] = set()
    """The steps that a model has been asked to repair."""
