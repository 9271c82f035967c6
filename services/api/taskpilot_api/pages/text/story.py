"""An article's text. trafilatura sheds its clutter, but would shed much of any other page."""

import re
from collections import Counter

from lxml.html import HtmlElement

from taskpilot_api.exports.markdown import escaped
from taskpilot_api.pages.text.mending import mend
from taskpilot_api.pages.text.weights import (
    ARTICLE,
    HEADINGS,
    PARAGRAPH,
    Weights,
    headline_of,
    names,
    weigh,
)

_BYLINE = re.compile(r"\b(date|byline|author|published|dateline|timestamp)\b")
_PRICE = re.compile(r"\bprice\b")
# In elements, between a headline and its byline.
_NEAR = 60
# This many headings that are links make a list of articles.
_INDEX = 4
_ONE_RUN = 0.55
_NEARLY_ALL = 0.78


def story_of(page: HtmlElement, content: HtmlElement, *, markdown: bool) -> str:
    """Empty if the page is no article. `content` is the page without its furniture."""
    weights = weigh(content)
    bylines = _bylines(page)
    is_signed = min(bylines, default=_NEAR) < _NEAR
    run = _longest_run(content, weights)
    # A listing is mostly links, so a mere blurb may be most of its other text.
    is_one_run = run > max(_ONE_RUN * weights[content].plain, 2 * PARAGRAPH)
    titles = [weights[heading] for heading in content.iter(*HEADINGS[1:])]
    is_index = sum(title.linked > title.plain for title in titles) >= _INDEX
    if is_index and not is_one_run and run < ARTICLE:
        return ""
    has_prices_or_code = any(
        weight.text and (one.tag == "pre" or _PRICE.search(names(one)))
        for one, weight in weights.items()
    )
    if not (is_signed and is_one_run if has_prices_or_code else bylines or is_one_run):
        return ""

    story = _extract(page, markdown)
    prose = sum(size for size in map(len, story.splitlines()) if size > PARAGRAPH)
    if (is_signed and prose > ARTICLE) or (bylines and is_one_run and prose > len(story) / 2):
        return story
    told, shown = _words(story), _words(" ".join(content.itertext()))
    return story if (told & shown).total() > _NEARLY_ALL * shown.total() else ""


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


def _bylines(page: HtmlElement) -> list[int]:
    """How many elements lie between the headline and each date or author."""
    elements = list(page.iter())
    headline = headline_of(page)
    start = 0 if headline is None else elements.index(headline)
    return [
        abs(place - start)
        for place, one in enumerate(elements)
        if one.tag == "time"
        or (one.tag != "body" and _BYLINE.search(f"{names(one)} {one.get('itemprop')}"))
    ]


def _longest_run(content: HtmlElement, weights: Weights) -> int:
    """The most text in the paragraphs of one container, or of like ones within an <article>."""
    runs: Counter[tuple[object, ...]] = Counter()
    for holder in content.xpath("descendant-or-self::*[p or br]"):
        article = next(holder.iterancestors("article"), holder)
        runs[article, holder.get("class") or holder] += sum(
            weights[part].plain + len(part.tail or "") for part in holder.iterchildren("p", "br")
        )
    return max(runs.values(), default=0)


def _extract(page: HtmlElement, markdown: bool) -> str:
    import trafilatura

    headline = headline_of(page)
    title = "" if headline is None else " ".join(headline.text_content().split())
    mend(page, markdown=markdown)
    text = trafilatura.extract(
        page,
        include_comments=False,
        favor_precision=True,
        include_links=markdown,
        output_format="markdown" if markdown else "txt",
    )
    if text and markdown and title and not re.search(r"(?m)^# ", text):
        return f"# {escaped(title)}\n\n{text}"
    return text or ""
