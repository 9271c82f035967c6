"""The main text of a page."""

from taskpilot.facts import Frame


def main_text(frames: list[Frame], *, markdown: bool) -> str:
    import trafilatura

    return trafilatura.extract(frames[0].markup, include_comments=False) or ""
