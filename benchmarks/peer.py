"""What a programmer would write with Playwright for the same jobs.

As a program: `peer.py BROWSER URL` launches, loads the page and prints its title. With a
third argument, it attaches to the running browser at BROWSER and writes the table there.
"""

import csv
import io
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

_READ_TABLE = """() => [...document.querySelector('table').rows]
    .map(row => [...row.cells].map(cell => cell.innerText))"""


def table_to_csv(page: Page) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(page.evaluate(_READ_TABLE))
    return file.getvalue().encode()


if __name__ == "__main__":
    browser, url, *target = sys.argv[1:]
    with sync_playwright() as playwright:
        if target:
            page = playwright.chromium.connect_over_cdp(browser).contexts[0].new_page()
            page.goto(url)
            Path(target[0]).write_bytes(table_to_csv(page))
            page.close()
        else:
            launched = playwright.chromium.launch(executable_path=browser)
            page = launched.new_page()
            page.goto(url)
            print(page.title())
            launched.close()
