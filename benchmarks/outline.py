"""Describing a page for a model, against Playwright's ARIA snapshot of the same page."""

import random
from collections.abc import Iterator
from contextlib import closing

from benchmarks.bench import Bench
from benchmarks.harness import Race
from benchmarks.outline_portal import filler, portal
from benchmarks.reading import stock_rows
from taskpilot_api.pages.outline.view import outline_of
from tests.support.outlines import Observer
from tests.support.site import form, table

_MENU = f"<nav><ul>{''.join(f'<li><a href=/part/{n}>Part {n}</a>' for n in range(30))}</ul></nav>"


def article(sections: int) -> str:
    """Each section has 40 links."""
    pick = random.Random(sections)

    def sentence() -> str:
        link = f"<a href=/wiki/{filler(pick, 1)}>{filler(pick, 2)}</a>"
        note = f"<sup><a href=#note><span>[</span>{pick.randrange(400)}<span>]</span></a></sup>"
        return f"{filler(pick, 9)} {link} <i>{filler(pick, 2)}</i> {filler(pick, 6)}.{note} "

    paragraphs = [f"<p>{''.join(sentence() for _ in range(4))}" for _ in range(sections * 5)]
    paragraphs[len(paragraphs) * 2 // 3] += "The <a href=/lighthouse>lighthouse</a> opened in 1874."
    body = "".join(
        f"<h2>{filler(pick, 2)}</h2>{''.join(paragraphs[at : at + 5])}"
        for at in range(0, len(paragraphs), 5)
    )
    return f"{_MENU}<main><h1>Harbour</h1>{body}</main>"


def stock(size: int) -> str:
    head, *rows = stock_rows(size)
    controls = "<button>Edit</button> <button>Delete</button>"
    return _MENU + table(*([*row, controls] for row in rows), head=[*head, "Actions"])


def shop(size: int) -> str:
    pick = random.Random(size)
    cards = "".join(
        f"<div class=card><a href=/item/{n}><img alt='Photo {n}' width=120 height=90></a>"
        f"<div><h3><a href=/item/{n}>Lamp {n} {filler(pick, 3)}</a></h3><p>{filler(pick, 10)}</p>"
        f"<div class=price><b>${pick.randrange(900)}</b> <s>$999</s></div>"
        "<button><span>Add to basket</span></button></div></div>"
        for n in range(size)
    )
    styles = "<style>main{display:grid;grid-template-columns:repeat(4,1fr)}</style>"
    return f"{styles}{_MENU}<main>{cards}</main>"


def questions(size: int) -> str:
    kinds = [
        "<input id=q{0}>",
        "<input id=q{0} type=email required>",
        "<select id=q{0}><option>Yes<option>No<option>Sometimes</select>",
        "<input id=q{0} type=checkbox>",
        "<textarea id=q{0}></textarea>",
    ]
    return form(
        "".join(
            f"<div><label for=q{n}>Question {n}</label> {kinds[n % 5].format(n)}</div>"
            for n in range(size)
        )
    )


def pages() -> Iterator[tuple[str, str, str, str]]:
    """A name, the markup, a task, and what both descriptions must hold."""
    yield "article, 4,000 links", article(100), "when did the lighthouse open?", "1874"
    yield "table, 2,000 rows", stock(2000), "delete item SKU001234", "SKU001234"
    yield "shop, 1,000 cards", shop(1000), "add lamp 765 to the basket", "Lamp 765"
    yield "portal, 200 unlike sections", portal(200), "when is the last ferry?", "23:40"
    yield "form, 500 fields", questions(500), "answer question 432 with No", "Question 432"
    yield "table, 20 rows", stock(20), "delete item SKU000012", "SKU000012"
    yield "form, 10 fields", questions(10), "answer question 7 with No", "Question 7"


def describing(
    bench: Bench, observer: Observer, name: str, markup: str, task: str, needed: str
) -> Race:
    """Ours is timed from the command on the extension's socket to the finished text."""
    url, page = bench.site.page(markup), bench.peer.pages[0]
    bench.user.tab.goto(url)
    page.goto(url)

    def ours() -> bool:
        return needed in outline_of(observer.frames(), task).text

    def theirs() -> bool:
        return needed in page.locator("body").aria_snapshot()

    return Race(f"Outline: {name}", ours, theirs, True)


def races(bench: Bench) -> Iterator[Race]:
    bench.user.close_popup()
    with closing(Observer(bench.user)) as observer:
        for page in pages():
            yield describing(bench, observer, *page)
