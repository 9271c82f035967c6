"""Which sites a model may take data to. Only the user's own words add one."""

import re
from urllib.parse import unquote

from taskpilot.addresses import with_scheme
from taskpilot_api.errors import ServiceError
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.urls import origin_of

# The domain of an e-mail address names no site.
_ADDRESS = re.compile(
    r"(?<![\w@.+-])(?:https?://)?(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?![\w.+-]*@)", re.I
)
_HOLDS_AN_ADDRESS = re.compile(r"[/\\]{2}|https?:", re.I)
# Stands among a run's sources for the user's notes.
MEMORY = "memory"


class OutOfBoundsError(ServiceError):
    """With every gate approved in advance, nobody would see where the data went."""

    def __init__(self, deed: str, origin: str) -> None:
        super().__init__(
            f"The model wanted to {deed} {origin}, which your sentence does not name, so the run "
            "was stopped. To allow it, name that address, or approve the steps one by one."
        )


def users_words(run: RunRecord) -> str:
    replies = (reply for _, reply in run.errand.answers) if run.errand else ()
    return "\n".join([run.command, *replies])


def is_said(text: str, run: RunRecord) -> bool:
    return " ".join(text.casefold().split()) in " ".join(users_words(run).casefold().split())


def written_origins(words: str) -> list[str]:
    return list(filter(None, (origin_of(with_scheme(found)) for found in _ADDRESS.findall(words))))


def is_named(origin: str | None, run: RunRecord) -> bool:
    """It is where the run began, or the user wrote it, or a domain above it."""
    if not origin:
        return False
    host = _host(origin)
    homes = (origin_of(run.url), run.errand and run.errand.home)

    return any(host == _host(home) for home in homes if home) or any(
        f".{host}".endswith(f".{_host(one)}") for one in written_origins(users_words(run))
    )


def may_forward(url: str) -> bool:
    """A named site could be made to redirect to an address that this one carries."""
    return bool(_HOLDS_AN_ADDRESS.search(unquote(unquote(url.partition("://")[2]))))


def carries_data_across(text: str, origin: str, run: RunRecord) -> bool:
    """A model can disguise what it has read, so any text that is not the user's may hold it."""
    sources = run.errand.sources if run.errand else set()
    return not is_said(text, run) and bool(sources - {origin})


def _host(origin: str) -> str:
    return origin.partition("://")[2].removeprefix("www.")
