"""What surrounds a page's content: menus, banners, filters, controls and suggestions."""

import re

from lxml.html import HtmlElement

from taskpilot_api.pages.text.weights import HEADINGS, LABEL, PARAGRAPH, Weight, names

_SURE_ROLES = {"navigation", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar"}
_ROLES = {"banner", "complementary", "toolbar", "tooltip", "listbox", "radiogroup"}
_CONSENT = re.compile(r"\b(consent-?(banner|manager|sdk)|cookies?-?(banner|notice|bar|consent))\b")
_NAMED = re.compile(
    r"\b(breadcrumbs?|(?<!card-)(?<!item-)footer|masthead|sidebar|toc|toolbar|announcement|skip"
    r"|(site|global|top)-?(header|bar)|pagination|pager|cookies?|consent|gdpr|modal|popup|popover"
    r"|drawer|offcanvas|tooltip|newsletter|subscribe|login|mini-?cart|share|sharing|social|ads?"
    r"|advert\w*|filters?|facets?|refinements?|sort|sorter|swatch\w*|related|recommend\w*"
    r"|up-?sells?|cross-?sells?|recently|similar|signature|copyright|reactions?|transcript"
    r"|sr-only|visually-?hidden|screen-reader\w*|headerlink)\b"
)
_MENU = re.compile(r"\b(nav|navbar|navigation|(sub|mega)?menu|dropdown)\b")
_REMARKS = re.compile(r"\b(comments|comment-?list|reviews)\b")
_BUTTON = re.compile(r"\b(btn|button|cta)\b")
_PROMPT = re.compile(
    r"(?i)((read|learn|see|show|view|load|shop|buy) (more|all|now|details)|add to \w+"
    r"|quick (view|shop|add)|back to top|skip to|(log|sign) ?(in|up))\b"
)
_SUGGESTS = re.compile(
    r"(?i)(related|similar|recommended|recent|(most )?popular) (posts|articles|stories|videos)$"
    r"|(related|similar|recommended) (products|items|topics|for you)|recently viewed"
    r"|frequently bought|you (may|might) (also )?(like|be interested)|(customers|people) (who|also)"
    r"|(customer )?reviews$|on this page$|table of contents$"
)
_NOTICE = re.compile(r"(?i)©\s*\d{4}|all rights reserved")


def is_furniture(element: HtmlElement) -> bool:
    """By the page's own account, however large it is."""
    if element.tag == "footer":
        return next(element.iterancestors("article", "li", "blockquote"), None) is None
    return (
        element.tag in ("nav", "dialog")
        or element.get("role") in _SURE_ROLES
        or bool(_CONSENT.search(names(element)))
    )


def seems_furniture(element: HtmlElement, weight: Weight) -> bool:
    tag, role, name = element.tag, element.get("role"), names(element)
    if tag in ("aside", "label") or role in _ROLES or "data-fixed" in element.attrib:
        return True
    if (
        tag == "header"
        and next(element.iterancestors("main", "article", "section", "li"), None) is None
    ):
        return weight.links > 1
    if weight.text < LABEL and _is_control(element):
        # One that unfolds a section is its heading.
        return not element.xpath("parent::h2 | parent::h3 | parent::h4 | .//h2 | .//h3 | .//h4")
    if (tag in ("form", "fieldset") or role == "tablist") and not weight.prose:
        return weight.text < 5 * PARAGRAPH and not element.xpath(".//*[contains(@class, 'price')]")
    if weight.text < PARAGRAPH and _NOTICE.search(element.text or ""):
        return True
    # A restaurant has a menu too, and a list of questions drops down.
    is_menu = _MENU.search(name) and weight.linked > weight.text / 3
    return tag not in HEADINGS and bool(is_menu or _NAMED.search(name))


def holds_remarks(element: HtmlElement) -> bool:
    return bool(_REMARKS.search(names(element)))


def suggests(heading: HtmlElement) -> bool:
    return bool(_SUGGESTS.match(heading.text_content().strip()))


def _is_control(element: HtmlElement) -> bool:
    if "button" in (element.tag, element.get("role")):
        return True
    return element.tag == "a" and bool(
        _BUTTON.search(names(element)) or _PROMPT.match(element.text_content().strip())
    )
