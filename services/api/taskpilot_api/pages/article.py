"""The main text of a page: trafilatura's, after mending the shapes that mislead it."""

import re
from copy import deepcopy

import trafilatura
from lxml import html
from lxml.html import HtmlElement

from taskpilot.facts import Frame
from taskpilot_api.exports.markdown import escaped
from taskpilot_api.pages.mending import ARTICLE, PARAGRAPH, mend

_PROSE_SHARE = 0.7


def main_text(frames: list[Frame], *, markdown: bool) -> str:
    """A page that is only a shell around a frame has its text in that frame."""
    text = _extract(frames[0].markup, markdown)
    if len(text) >= ARTICLE:
        return text
    return max([text, *(_extract(frame.markup, markdown) for frame in frames[1:])], key=len)


def _extract(markup: str, markdown: bool) -> str:
    page = html.document_fromstring(markup)
    mend(page, markdown=markdown)
    headline = next((" ".join(h1.text_content().split()) for h1 in page.iter("h1")), "")

    def extract(tree: HtmlElement, *, is_strict: bool) -> str:
        text = trafilatura.extract(
            tree,
            include_comments=False,
            favor_precision=is_strict,
            favor_recall=not is_strict,
            include_links=markdown,
            output_format="markdown" if markdown else "txt",
        )
        if text and markdown and headline and not re.search(r"(?m)^# ", text):
            return f"# {escaped(headline)}\n\n{text}"
        return text or ""

    # Strictness sheds an article's clutter, but would shed much of a listing or a manual.
    generous = extract(deepcopy(page), is_strict=False)
    prose = sum(size for size in map(len, generous.splitlines()) if size > PARAGRAPH)
    if prose < _PROSE_SHARE * len(generous):
        return generous
    strict = extract(page, is_strict=True)
    return strict if len(strict) >= 0.9 * prose else generous
