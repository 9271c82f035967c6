"""The main text of a page: trafilatura's, after mending the shapes that mislead it."""

import re
from collections import defaultdict
from copy import deepcopy

import trafilatura
from lxml import html
from lxml.html import HtmlElement

from taskpilot.facts import Frame
from taskpilot_api.exports.markdown import escaped

_PARAGRAPH = 120
_ARTICLE = 800
# Room beside a link for "Related:" or "Read more:".
_TEASER_LEAD = 14
_SHORTEST_TEASER = 20
_PROSE_SHARE = 0.7
_CALLOUT = re.compile(r"\b(admonition|callout|warning|caution|note|tip)\b")


def main_text(frames: list[Frame], *, markdown: bool) -> str:
    """A page that is only a shell around a frame has its text in that frame."""
    text = _extract(frames[0].markup, markdown)
    if len(text) >= _ARTICLE:
        return text
    return max([text, *(_extract(frame.markup, markdown) for frame in frames[1:])], key=len)


def _extract(markup: str, markdown: bool) -> str:
    page = html.document_fromstring(markup)
    _join_chunks(page)
    _drop_teasers(page)
    _unwrap_quotations(page)
    _unmask_manual(page)
    _number_steps(page, markdown)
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
    prose = sum(size for size in map(len, generous.splitlines()) if size > _PARAGRAPH)
    if prose < _PROSE_SHARE * len(generous):
        return generous
    strict = extract(page, is_strict=True)
    return strict if len(strict) >= 0.9 * prose else generous


def _length(element: HtmlElement) -> int:
    return len(" ".join(element.text_content().split()))


def _paragraphs(page: HtmlElement) -> list[HtmlElement]:
    return [paragraph for paragraph in page.iter("p") if _length(paragraph) > _PARAGRAPH]


def _join_chunks(page: HtmlElement) -> None:
    """Sites cut an article into like containers to put adverts between; only one would be read."""
    holders = {paragraph.getparent() for paragraph in _paragraphs(page)}
    alike: defaultdict[tuple[object, ...], list[HtmlElement]] = defaultdict(list)
    # Text is never moved past a heading that lies between two containers.
    section = 0
    for element in page.iter():
        if element.tag in ("h2", "h3"):
            section += holders.isdisjoint(element.iterancestors())
        elif element in holders and element.get("class") and len(element.findall("p")) > 1:
            line = [element, *element.iterancestors()]
            article = next((outer for outer in line if outer.tag == "article"), None)
            if article is not None:
                alike[article, section, *(outer.get("class") for outer in line)].append(element)
    for first, *others in alike.values():
        for other in others:
            first.extend(list(other))


def _drop_teasers(page: HtmlElement) -> None:
    """In an article, a line that is all link points at some other story."""
    prose = sum(map(_length, _paragraphs(page)))
    teasers = []
    for line in page.iter("p", "li", "h2", "h3", "h4", "h5"):
        linked = sum(_length(link) for link in line.iter("a") if "#" not in link.get("href", "#"))
        is_all_link = linked >= _SHORTEST_TEASER and _length(line) - linked <= _TEASER_LEAD
        if is_all_link and next(line.iterancestors("blockquote", "table"), None) is None:
            teasers.append(line)
    if prose > _ARTICLE and sum(map(_length, teasers)) < 2 * prose:
        for teaser in teasers:
            teaser.drop_tree()


def _unwrap_quotations(page: HtmlElement) -> None:
    """A quoted post belongs to the text, though its wrapper is named like a widget."""
    for quotation in page.iter("blockquote"):
        size = _length(quotation)
        for element in [quotation, *quotation.iterancestors("div", "figure")]:
            if _length(element) > size:
                break
            element.attrib.pop("class", "")


def _unmask_manual(page: HtmlElement) -> None:
    """A manual's section on cookies, or its boxed warning, is not a cookie banner or a sidebar."""
    echoes = [
        section
        for section in page.iter("section", "div")
        if section.get("id")
        and (heading := section.xpath("h1 | h2 | h3 | h4"))
        and re.findall(r"\w+", heading[0].text_content().lower())
        == section.get("id", "").split("-")
    ]
    # One such id is a coincidence, as with a blog's comments. Several are a generator's habit.
    for section in echoes if len(echoes) > 2 else ():
        del section.attrib["id"]
    for box in page.iter("aside"):
        if _CALLOUT.search(f"{box.get('class')} {box.get('role')}"):
            box.tag = "p" if not len(box) else "div"
            box.attrib.clear()


def _number_steps(page: HtmlElement, markdown: bool) -> None:
    """trafilatura gives numbered items as bullets in text, and from 1 in Markdown."""
    for steps in list(page.iter("ol")):
        start = steps.get("start", "")
        first = int(start) if re.fullmatch(r"\d{1,6}", start) else 1
        items = steps.findall("li")
        is_flat = not steps.xpath(".//li//*[self::li or self::div or self::pre] | ancestor::li")
        if is_flat and (first != 1 or not markdown) and not steps.xpath("ancestor::nav"):
            steps.tag = "div"
            for number, item in enumerate(items, first):
                line = item[0] if len(item) and item[0].tag == "p" else item
                item.tag = "p" if line is item else "div"
                line.text = f"{number}. {line.text or ''}"
