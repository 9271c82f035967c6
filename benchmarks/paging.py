"""Reading a list over several pages, as it scrolls, and as cards."""

import json
from collections.abc import Callable, Iterator

from playwright.sync_api import Page

from benchmarks.bench import Bench
from benchmarks.harness import Race
from benchmarks.reading import stock_rows
from taskpilot import RunRequest
from taskpilot.values import Table
from tests.support.site import table

Rows = list[list[str]]

ALL_PAGES = "get the table from all pages"
_ROWS_A_PAGE = 20
_READ_ROWS = "(rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.innerText))"
_READ_TILES = "(all) => all.map((one) => ['h3', 'p'].map((at) => one.querySelector(at).innerText))"
_BY_SCRIPT = """<table><thead><tr><th>%s<tbody></table><button id=next>Next</button><script>
const pages = %s; let at = 0;
function draw() {
  document.querySelector("tbody").innerHTML = pages[at];
  next.disabled = at === pages.length - 1;
}
next.onclick = () => { at++; draw() }; draw()</script>"""


def _split(pages: int) -> tuple[list[str], list[Rows]]:
    head, *rows = stock_rows(pages * _ROWS_A_PAGE)
    return head, [rows[at : at + _ROWS_A_PAGE] for at in range(0, len(rows), _ROWS_A_PAGE)]


def _by_links(page: Page) -> Rows:
    rows: Rows = page.eval_on_selector_all("tr:has(td)", _READ_ROWS)
    while (onward := page.locator("a.next")).count():
        with page.expect_navigation(wait_until="domcontentloaded"):
            onward.click()
        rows += page.eval_on_selector_all("tr:has(td)", _READ_ROWS)
    return rows


def _by_button(page: Page) -> Rows:
    rows: Rows = page.eval_on_selector_all("tbody tr", _READ_ROWS)
    while (onward := page.locator("#next")).is_enabled():
        onward.click()
        rows += page.eval_on_selector_all("tbody tr", _READ_ROWS)
    return rows


def _race(
    bench: Bench, name: str, sentence: str, url: str, script: Callable[[Page], Rows], expected: Rows
) -> Race:
    def ours() -> Rows | None:
        result = bench.server.client.run(RunRequest(command=sentence, url=url)).result
        return result.rows if isinstance(result, Table) else None

    def theirs() -> Rows:
        with bench.peer.new_page() as page:
            page.goto(url)
            return script(page)

    return Race(f"{name}: SDK, new tab", ours, theirs, expected)


def linked_pages(bench: Bench, count: int) -> Race:
    head, pages = _split(count)
    bodies = [
        table(*rows, head=head)
        + f'<a class=next href="?page={number + 1}">Next</a>' * (number < count)
        for number, rows in enumerate(pages, 1)
    ]
    url, expected = bench.site.pages(*bodies)[0], [row for rows in pages for row in rows]
    return _race(bench, f"{count}-page table, by links", ALL_PAGES, url, _by_links, expected)


def scripted_pages(bench: Bench, count: int) -> Race:
    head, pages = _split(count)
    bodies = ["".join(f"<tr><td>{'<td>'.join(row)}" for row in rows) for rows in pages]
    url = bench.site.page(_BY_SCRIPT % ("<th>".join(head), json.dumps(bodies)))
    expected = [row for rows in pages for row in rows]
    return _race(bench, f"{count}-page table, by a button", ALL_PAGES, url, _by_button, expected)


def cards(bench: Bench, count: int) -> Race:
    expected = [[f"{name} {item}", price] for item, name, _, price, *_ in stock_rows(count)[1:]]
    url = bench.site.page(
        "".join(
            f"<div class=tile><h3>{name}</h3><p>{price}</p><button>Add</button></div>"
            for name, price in expected
        )
    )

    def script(page: Page) -> Rows:
        rows: Rows = page.eval_on_selector_all(".tile", _READ_TILES)
        return rows

    return _race(bench, f"{count:,} cards", "get the products", url, script, expected)


def races(bench: Bench) -> Iterator[Race]:
    for count in (5, 30):
        yield linked_pages(bench, count)
    yield scripted_pages(bench, 5)
    for count in (48, 2_000):
        yield cards(bench, count)
