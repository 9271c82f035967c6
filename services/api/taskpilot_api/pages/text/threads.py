"""A discussion's posts, each under its author's name."""

import re
from collections import Counter
from copy import deepcopy
from urllib.parse import urlsplit

from lxml.html import HtmlElement, builder

from taskpilot_api.pages.text.weights import Weights, names, weigh

_BODY = re.compile(
    r"\b(post|message|msg|comment|comm|reply|answer|question|topic)-?(body|content|text|message)\b"
    r"(?!-(wrap|foot|head|cell))|\bcooked\b|\busertext-body"
)
_BARE_BODY = re.compile(r"(?<!\S)(message|content|post)(?!\S)")
_AUTHOR = re.compile(r"\b(author|user-?name|poster|nickname)(?!-(?!name|link))")
_LONGEST_NAME = 40
_ADDRESS = re.compile(
    r"forum|^(community|discuss\w*)\.|showthread|viewtopic"
    r"|/(threads?|topic|t|questions|comments|discussions?)/"
)
_SCHEMA = "//@itemtype[contains(., 'DiscussionForumPosting') or contains(., 'QAPage')]"


def is_forum(page: HtmlElement, url: str) -> bool:
    address = urlsplit(url.lower())
    return bool(_ADDRESS.search(f"{address.hostname}{address.path}") or page.xpath(_SCHEMA))


def thread_in(region: HtmlElement, headline: HtmlElement | None) -> HtmlElement | None:
    weights = weigh(region)
    posts = [post for part in region for post in _posts(part, weights)]
    if len(posts) < 2 or sum(weights[post].text for post in posts) < 0.35 * weights[region].text:
        return None
    shared = Counter(outer for post in posts for outer in post.iterancestors())
    # Where there are answers, comments are remarks in their margin.
    answers = [post for post in posts if "comment" not in _name(post)]
    if sum(bool(_BODY.search(names(post))) for post in answers) > 1:
        posts = answers
    thread = builder.DIV(builder.H1("" if headline is None else headline.text_content()))
    for post in posts:
        if author := _author(post, shared):
            thread.append(builder.P(builder.B(f"{author}:")))
        elif post is not posts[0]:
            thread.append(builder.P("—"))
        thread.append(builder.DIV(body := deepcopy(post)))
        body.tail = None
    return thread


def _name(post: HtmlElement) -> str:
    return " ".join(map(names, post.xpath(". | ..")))


def _posts(element: HtmlElement, weights: Weights) -> list[HtmlElement]:
    """Of nested bodies the inner is the post, unless it is as small a part as a quotation."""
    size = weights[element].text
    if not size or (element.tag == "blockquote" and not _BODY.search(names(element))):
        return []
    inner = [post for part in element for post in _posts(part, weights)]
    if len(inner) > 1 or (inner and weights[inner[0]].text > 0.2 * size):
        return inner
    name = names(element)
    is_body = element.get("itemprop") == "text" or _BODY.search(name) or _BARE_BODY.search(name)
    return [element] if is_body and element.tag not in ("table", "tbody") else inner


def _author(post: HtmlElement, shared: Counter[HtmlElement]) -> str:
    frame = [post, *(outer for outer in post.iterancestors() if shared[outer] == 1)][-1]
    inside = set(post.iter())
    for element in frame.iter():
        if element not in inside and _AUTHOR.search(f"{names(element)} {element.get('itemprop')}"):
            labels = (one.text_content().strip() for one in (*element.iter("a"), element))
            name = next((label for label in labels if len(label) > 1), "")
            if 0 < len(name) <= _LONGEST_NAME:
                return name
    return ""
