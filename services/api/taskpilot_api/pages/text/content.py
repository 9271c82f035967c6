"""A page's content: what is left when its furniture is taken away."""

from collections.abc import Callable

from lxml.html import HtmlElement

from taskpilot_api.pages.text import furniture
from taskpilot_api.pages.text.weights import (
    BLOCKS,
    HEADINGS,
    LABEL,
    PARAGRAPH,
    Weights,
    headline_of,
    weigh,
)

_MAIN = "//main | //*[@role='main']"
_TILE_PARTS = ".//img | .//h2[a] | .//h3[a] | .//a//h2 | .//a//h3"


def content_of(page: HtmlElement, *, keeps_remarks: bool) -> HtmlElement:
    """The page is changed."""
    headline = headline_of(page)
    landmarks = page.xpath(_MAIN) + ([] if headline is None else [headline])
    spine = {outer for landmark in landmarks for outer in (landmark, *landmark.iterancestors())}
    _prune(page, lambda one: one not in spine and furniture.is_furniture(one))
    weights = weigh(page)
    region = _region(page, headline, weights)
    whole = weights[region]

    def is_unwanted(element: HtmlElement) -> bool:
        weight = weights[element]
        if element in spine or not weight.text:
            return False
        # A wrapper may be named for the furniture that it makes room for.
        is_most_plain_text = weight.plain > whole.plain / 2 and weight.text > whole.text / 4
        is_bulk = is_most_plain_text or (region.tag != "body" and weight.text > 0.7 * whole.text)
        if furniture.holds_remarks(element):
            return not keeps_remarks and (not is_bulk or whole.prose - weight.prose > 2 * PARAGRAPH)
        return not is_bulk and furniture.seems_furniture(element, weight)

    _prune(region, is_unwanted)
    weights = weigh(page)
    _drop_suggestions(region, weights)
    menus = _menus(region, weights)
    # Links are the content of a page that has little else.
    if sum(weights[menu].text for menu in menus) < 0.7 * weights[region].text:
        for menu in menus:
            _blank(menu)
    if headline is not None and region in headline.iterancestors():
        _start_at(headline, region, weights)
    return region


def _region(page: HtmlElement, headline: HtmlElement | None, weights: Weights) -> HtmlElement:
    """What the page calls its main part, unless that holds too little to be believed."""
    body: HtmlElement = page.xpath("body")[0]
    mains: list[HtmlElement] = page.xpath(_MAIN)
    titled = [one for one in mains if headline is None or one in headline.iterancestors()]
    main = max(titled or mains, key=lambda one: weights[one].text, default=body)
    share = 0.1 if titled else 0.6
    return main if weights[main].text > share * weights[body].text else body


def _prune(root: HtmlElement, is_unwanted: Callable[[HtmlElement], bool]) -> None:
    for part in _parts(root):
        if is_unwanted(part):
            _blank(part)
        elif len(part) and part.tag not in ("pre", "code"):
            _prune(part, is_unwanted)


def _blank(element: HtmlElement) -> None:
    """Removal would join its tail to the text before, which is slow in a long run of them."""
    element.clear(keep_tail=True)


def _parts(element: HtmlElement) -> list[HtmlElement]:
    """Without the words of a sentence, which stay whatever they are called."""
    own = sum(len((text or "").strip()) for text in (element.text, *(one.tail for one in element)))
    is_sentence = own > LABEL and element.tag not in HEADINGS
    return [part for part in element if not is_sentence or part.tag in BLOCKS]


def _drop_suggestions(region: HtmlElement, weights: Weights) -> None:
    """A heading that offers other things goes, with what follows it up to the next of its rank."""
    for heading in list(region.iter(*HEADINGS[1:])):
        if not furniture.suggests(heading):
            continue
        lone = (
            one
            for one in heading.iterancestors()
            if weights[one].text <= weights[heading].text + LABEL
        )
        start = [heading, *lone][-1]
        ranks = HEADINGS[: HEADINGS.index(heading.tag) + 1]
        section = [start]
        for sibling in start.itersiblings():
            # A heading that is a link is the title of one of those things.
            if any(not one.xpath("ancestor::a | .//a") for one in sibling.iter(*ranks)):
                break
            section.append(sibling)
        if sum(weights[one].text for one in section) < 0.7 * weights[region].text:
            for one in section:
                _blank(one)


def _menus(region: HtmlElement, weights: Weights) -> list[HtmlElement]:
    """Runs of short links. With pictures or headings they are a collection's tiles."""
    menus, waiting = [], list(region)
    while waiting:
        element = waiting.pop()
        weight = weights[element]
        if weight.links < 3 or element.tag in ("p", "table"):
            continue
        is_short_links = 0.85 * weight.text < weight.linked < LABEL * weight.links
        if is_short_links and 2 * len(element.xpath(_TILE_PARTS)) < weight.links:
            menus.append(element)
        else:
            waiting.extend(element)
    return menus


def _start_at(headline: HtmlElement, region: HtmlElement, weights: Weights) -> None:
    """What comes before the headline belongs to the site, unless the headline comes late."""
    line = [headline, *headline.iterancestors()]
    before = [
        one for outer in line[: line.index(region)] for one in outer.itersiblings(preceding=True)
    ]
    is_slight = sum(weights[one].plain for one in before) < 0.25 * weights[region].plain
    if is_slight and sum(weights[one].text for one in before) < 0.5 * weights[region].text:
        for one in before:
            _blank(one)
