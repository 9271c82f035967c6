"""The main text of a page: trafilatura's, after mending the shapes that mislead it."""

import re
from collections.abc import Iterator
from copy import deepcopy

import trafilatura
from lxml import html
from lxml.html import HtmlElement

from taskpilot.facts import Frame
from taskpilot_api.exports.markdown import escaped
from taskpilot_api.pages.text.mending import ARTICLE, PARAGRAPH, mend

_PROSE_SHARE = 0.7
_LIST_MARK = re.compile(r"^\s*([-•*]|\d+\.) ")
_NOT_PROSE = (
    "//*[self::h1 or self::h2 or self::h3 or self::h4 or self::pre or self::figcaption"
    " or self::nav or self::footer"
    " or (contains(@class, 'caption') or contains(@class, 'byline')) and string-length() < 500]"
)


def main_text(frames: list[Frame], *, markdown: bool) -> str:
    return _fullest((html.document_fromstring(frame.markup) for frame in frames), markdown)


def prose(frames: list[Frame]) -> list[str]:
    """The lines of the main text that are not headings, captions, bylines or code."""
    pages = [html.document_fromstring(frame.markup) for frame in frames]
    for page in pages:
        for element in page.xpath(_NOT_PROSE):
            element.clear(keep_tail=True)
    lines = _fullest(iter(pages), markdown=False).splitlines()
    return [" ".join(_LIST_MARK.sub("", line).split()) for line in lines]


def _fullest(pages: Iterator[HtmlElement], markdown: bool) -> str:
    """A page that is only a shell around a frame has its text in that frame."""
    text = _extract(next(pages), markdown)
    if len(text) >= ARTICLE:
        return text
    return max([text, *(_extract(page, markdown) for page in pages)], key=len)


def _extract(page: HtmlElement, markdown: bool) -> str:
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
