"""Which addresses a run may load. extension/src/common/urls.ts makes the same check."""

from ada_url import URL

from taskpilot_api.errors import StepError
from taskpilot_api.wording import quoted


def web_url(text: str) -> URL:
    """Parse `text` as a browser would, and refuse all but plain http(s) addresses."""
    try:
        url = URL(text)
    except ValueError:
        message = f"{quoted(text)} is not a web address; one looks like https://example.com/page."
        raise StepError("forbidden_url", message) from None
    if url.protocol not in ("http:", "https:"):
        message = f"TaskPilot opens only http and https addresses, not {url.protocol} ones."
        raise StepError("forbidden_url", message)
    if url.username or url.password:
        message = "TaskPilot does not open addresses that hold a user name or password."
        raise StepError("forbidden_url", message)
    return url


def origin_of(text: str) -> str | None:
    try:
        return web_url(text).origin
    except StepError:
        return None
