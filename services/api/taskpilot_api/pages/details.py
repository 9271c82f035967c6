"""The fields of a page that is about one thing, such as a product or a job."""

from taskpilot.facts import Frame


def find_details(page: Frame) -> dict[str, str]:
    """Values as displayed, by name. The page has been asked for its tree and its JSON-LD."""
    return {"Title": page.title}
