"""Reshape the markup that would make an extractor lose or add text."""

import re
from collections import defaultdict

from lxml.html import HtmlElement

from taskpilot_api.pages.text.weights import ARTICLE, PARAGRAPH
from taskpilot_api.pages.text.writing import number_in

# Room beside a link for "Related:" or "Read more:".
_TEASER_LEAD = 14
_SHORTEST_TEASER = 20
_CALLOUT = re.compile(r"\b(admonition|callout|warning|caution|note|tip)\b")


def mend(page: HtmlElement, *, markdown: bool) -> None:
    _join_chunks(page)
    _drop_teasers(page)
    _unwrap_quotations(page)
    _number_steps(page, markdown)


def _length(element: HtmlElement) -> int:
    return len(" ".join(element.text_content().split()))


def _paragraphs(page: HtmlElement) -> list[HtmlElement]:
    return [paragraph for paragraph in page.iter("p") if _length(paragraph) > PARAGRAPH]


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
    if prose > ARTICLE and sum(map(_length, teasers)) < 2 * prose:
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


def unmask_manual(page: HtmlElement) -> None:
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
        first = number_in(steps, "start")
        items = steps.findall("li")
        is_flat = not steps.xpath(".//li//*[self::li or self::div or self::pre] | ancestor::li")
        if is_flat and (first != 1 or not markdown) and not steps.xpath("ancestor::nav"):
            steps.tag = "div"
            for number, item in enumerate(items, first):
                line = item[0] if len(item) and item[0].tag == "p" else item
                item.tag = "p" if line is item else "div"
                line.text = f"{number}. {line.text or ''}"
