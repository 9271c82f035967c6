"""How much text each element holds, counted in one pass."""

import re
from functools import lru_cache
from typing import NamedTuple

from lxml.html import HtmlElement

# Lengths in characters.
LABEL = 30
PARAGRAPH = 120
ARTICLE = 800
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "center", "details", "dialog", "div"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "main"),
    *("nav", "p", "pre", "section", "summary", "dd", "dl", "dt", "li", "ol", "ul"),
    *("caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"),
}


class Weight(NamedTuple):
    """In characters."""

    text: int
    linked: int
    prose: int
    """In paragraphs of some length."""
    links: int

    @property
    def plain(self) -> int:
        return self.text - self.linked


Weights = dict[HtmlElement, Weight]


def weigh(root: HtmlElement) -> Weights:
    weights: Weights = {}
    loose: dict[HtmlElement, int] = {}
    for element in reversed(list(root.iter())):
        text = run = len((element.text or "").strip())
        linked = prose = links = 0
        for child in element:
            inner, tail = weights[child], len((child.tail or "").strip())
            text += inner.text + tail
            run += loose[child] + tail
            linked += inner.linked
            prose += inner.prose
            links += inner.links
        if element.tag == "a" and element.get("href"):
            linked, prose, links, run = text, 0, int(text > 0), 0
        elif element.tag in BLOCKS:
            prose, run = prose + run * (run > PARAGRAPH), 0
        weights[element], loose[element] = Weight(text, linked, prose, links), run
    return weights


def headline_of(page: HtmlElement) -> HtmlElement | None:
    """The longest heading that the tab's title repeats, as the first may be the site's name."""
    title = " ".join(page.findtext("head/title", "").casefold().split())
    headings = {
        heading: text
        for heading in page.iter("h1", "h2")
        if (text := " ".join(heading.text_content().casefold().split()))
    }
    echoes = [
        one
        for one, text in headings.items()
        if text in title and (one.tag == "h1" or len(text) > len(title) / 3)
    ]
    first = next((one for one in headings if one.tag == "h1"), None)
    return max(echoes, key=lambda one: (len(headings[one]), one.tag == "h1"), default=first)


def names(element: HtmlElement) -> str:
    """What the markup calls an element, as lower-case words joined by hyphens."""
    return _words(" ".join(filter(None, map(element.get, ("class", "id", "data-testid")))))


@lru_cache(maxsize=4096)
def _words(names: str) -> str:
    # A utility such as "md:pt-[--header]", or a state such as "has-sidebar", names something else.
    own = re.sub(r"(?<!\S)(\S*[:\[]|(has|no|with|tag|category)-)\S*", "", names[:400])
    return re.sub(r"_+|(?<=[a-z])(?=[A-Z])", "-", own).lower()
