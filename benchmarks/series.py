"""Sending a form once for each row of a spreadsheet."""

from benchmarks.bench import Bench
from benchmarks.harness import Race
from taskpilot import RowFile, RunRequest, SeriesRequest
from tests.support.site import form

_FIELDS = ("Name", "Email", "Company", "City", "Postcode")


def each_row(bench: Bench, count: int) -> Race:
    site, client = bench.site, bench.server.client
    url = site.page(
        form("".join(f"<p><label>{name} <input name={name}></label>" for name in _FIELDS))
    )
    rows = [
        (f"Guest {n}", f"g{n}@example.com", f"Firm {n}", "Leith", f"EH{n} 6QQ")
        for n in range(count)
    ]
    file = RowFile("rows.csv", "\n".join(map(",".join, [_FIELDS, *rows])).encode())
    expected = [dict(zip(_FIELDS, row, strict=True)) for row in rows]

    def ours() -> list[dict[str, str]]:
        run = RunRequest(command="fill the form and submit", url=url, approve_all=True)
        client.await_series(client.start_series(SeriesRequest(run, file, "all")).id)
        return site.posts

    def theirs() -> list[dict[str, str]]:
        with bench.peer.new_page() as page:
            for row in expected:
                page.goto(url)
                for name, value in row.items():
                    page.fill(f"[name={name}]", value)
                with page.expect_navigation():
                    page.click("button")
        return site.posts

    return Race(
        f"5-field form for each of {count} rows: SDK", ours, theirs, expected, site.posts.clear
    )
