"""What a programmer would write with Playwright for the same jobs.

As a program: `peer.py BROWSER URL` launches, loads the page and prints its title. With a
third argument, it attaches to the running browser at BROWSER, and either does the job of that
name or writes the table to that file.
"""

import csv
import io
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

_READ_TABLE = """() => [...document.querySelector('table').rows]
    .map(row => [...row.cells].map(cell => cell.innerText))"""


DETAILS = {
    "First name": "Ines",
    "Last name": "Marlow",
    "Email": "ines@example.com",
    "Company": "Marlow Maps",
    "Role": "Surveyor",
    "Street": "4 Quay Row",
    "City": "Leith",
    "Postcode": "EH6 6QU",
    "Website": "example.com",
    "Notes": "Ring twice",
}


def fill_form(page: Page) -> None:
    for name, value in DETAILS.items():
        page.fill(f"[name='{name}']", value)
    page.click("button")
    page.wait_for_selector("h1")


def click(page: Page) -> None:
    page.click("button")
    page.wait_for_selector("#note")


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
            if job := {"fill_form": fill_form, "click": click}.get(target[0]):
                job(page)
            else:
                Path(target[0]).write_bytes(table_to_csv(page))
            page.close()
        else:
            launched = playwright.chromium.launch(executable_path=browser)
            page = launched.new_page()
            page.goto(url)
            print(page.title())
            launched.close()
