"""Time very long tables from page to file, on a real server: `python -m benchmarks.large`."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.reading import stock_rows
from taskpilot import RunRequest
from tests.support.program import Server
from tests.support.site import Site, table

_SIZES, _ROWS_A_PAGE = (10_000, 100_000), 1_000


@contextmanager
def _memory_of(server: Server) -> Iterator[list[int]]:
    process, samples, is_over = psutil.Process(server.process.pid), [0], threading.Event()

    def sample() -> None:
        while not is_over.wait(0.02):
            samples.append(process.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        is_over.set()


def _address(site: Site, size: int, a_page: int) -> str:
    head, *rows = stock_rows(size)
    bodies = [
        table(*rows[start : start + a_page], head=head)
        + f'<a href="?page={start // a_page + 2}">Next</a>' * (start + a_page < size)
        for start in range(0, size, a_page)
    ]
    return site.pages(*bodies)[0]


def _measure(url: str, size: int, format: str) -> str:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        server = Server(Path(folder))
        try:
            server.client.run(RunRequest(command="get the page title", url=f"{server.url}/demo"))
            with _memory_of(server) as samples:
                began = time.perf_counter()
                sentence = f"export the table from all pages to {format}"
                run = server.client.run(RunRequest(command=sentence, url=url))
                seconds = time.perf_counter() - began
        finally:
            server.stop()
    if run.error or run.result_size != size:
        raise SystemExit(run.error or f"{run.result_size} rows came, of {size}.")
    return f"{seconds:.1f} s, {max(samples) / 2**20:.0f} MB"


def main() -> None:
    site = Site()
    print(f"| Job | {' | '.join(f'{size:,} rows' for size in _SIZES)} |\n|---|--:|--:|")
    for layout, a_page in ((f"pages of {_ROWS_A_PAGE:,}", _ROWS_A_PAGE), ("one page", _SIZES[-1])):
        urls = {size: _address(site, size, a_page) for size in _SIZES}
        for format in ("CSV", "XLSX"):
            figures = (_measure(url, size, format) for size, url in urls.items())
            print(f"| {format}, from {layout} | {' | '.join(figures)} |", flush=True)
    site.close()


if __name__ == "__main__":
    main()
