"""The main text of a page, whether it is an article, a discussion or any other kind."""

import re
from copy import deepcopy

from lxml import html

from taskpilot.facts import Frame
from taskpilot_api.pages.text.content import content_of
from taskpilot_api.pages.text.mending import unmask_manual
from taskpilot_api.pages.text.story import story_of
from taskpilot_api.pages.text.threads import is_forum, thread_in
from taskpilot_api.pages.text.weights import ARTICLE, HEADINGS, headline_of
from taskpilot_api.pages.text.writing import write

# lxml parses these, but refuses to put them back in a tree.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LIST_MARK = re.compile(r"^\s*([-•*]|\d+\.) ")
_NOT_PROSE = (
    "//*[self::h1 or self::h2 or self::h3 or self::h4 or self::pre or self::figcaption"
    # Some forums mark every post as a quotation.
    " or self::blockquote[not(contains(@class, 'post') or contains(@class, 'message'))]"
    " or (contains(@class, 'caption') or contains(@class, 'byline')) and string-length() < 500]"
)


def main_text(frames: list[Frame], *, markdown: bool) -> str:
    """A page that is only a shell around a frame has its text in that frame."""
    text = _extract(frames[0], markdown)
    if len(text) >= ARTICLE:
        return text
    return max([text, *(_extract(frame, markdown) for frame in frames[1:])], key=len)


def prose(frames: list[Frame]) -> list[str]:
    """The lines of the main text that are not headings, captions, bylines, quotations or code."""
    apart = {
        line
        for frame in frames
        for element in parse(frame).xpath(_NOT_PROSE)
        for line in _bare_lines(write(element, markdown=False))
    }
    return [line for line in _bare_lines(main_text(frames, markdown=False)) if line not in apart]


def shown_text(frames: list[Frame], *, links: bool = False) -> str:
    """All that the frames show, with headings marked, and if asked where each link leads."""
    texts = []
    for page in map(parse, frames):
        for heading in page.iter(*HEADINGS):
            heading.text = f"# {heading.text or ''}"
        for link in page.xpath("//a[starts-with(@href, 'http')]") if links else ():
            link.tail = f" <{link.get('href')}> {link.tail or ''}"
        texts.append(write(page.xpath("body")[0], markdown=False))
    return "\n".join(filter(None, texts))


def _bare_lines(text: str) -> list[str]:
    return [" ".join(_LIST_MARK.sub("", line).split()) for line in text.splitlines()]


def parse(frame: Frame) -> html.HtmlElement:
    return html.document_fromstring(_CONTROLS.sub(" ", frame.markup), ensure_head_body=True)


def _extract(frame: Frame, markdown: bool) -> str:
    page = parse(frame)
    unmask_manual(page)
    is_discussion = is_forum(page, frame.url)
    content = content_of(deepcopy(page), keeps_remarks=is_discussion)
    if is_discussion and (thread := thread_in(content, headline_of(page))) is not None:
        return write(thread, markdown=markdown)
    return (
        story_of(page, content, markdown=markdown)
        or write(content, markdown=markdown)
        or write(parse(frame).xpath("body")[0], markdown=markdown)
    )
