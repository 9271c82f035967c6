"""A user's own browser with the extension installed, driven by Playwright."""

import json
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, Page

from taskpilot_cli.browser_launch import EXTENSION
from taskpilot_cli.browser_search import find_browser
from tests.support.program import LOOPBACK_ONLY, Server, eventually


class UserBrowser:
    def __init__(self, chromium: BrowserType, folder: Path) -> None:
        self._chromium = chromium
        self._watcher: Browser | None = None
        self.downloads = folder / "downloads"
        (folder / "Default").mkdir(parents=True)
        preferences = {"download": {"default_directory": str(self.downloads)}}
        (folder / "Default/Preferences").write_text(json.dumps(preferences))
        self.context = chromium.launch_persistent_context(
            folder,
            executable_path=find_browser(),
            no_viewport=True,
            ignore_default_args=["--disable-extensions"],
            args=[
                f"--load-extension={EXTENSION}",
                "--remote-debugging-port=0",
                "--window-size=1280,900",
                "--screen-info={1600x1200}",
                LOOPBACK_ONLY,
            ],
        )
        self.tab = self.context.pages[0]
        workers = self.context.service_workers
        self.worker = workers[0] if workers else self.context.wait_for_event("serviceworker")
        self._port = (folder / "DevToolsActivePort").read_text().split()[0]

    def pair(self, server: Server) -> str:
        """Pair as a user does, and give the device's id."""
        self.tab.goto(server.client.pairing_link().url, wait_until="commit")
        self.tab.get_by_role("button", name="Connect").click()
        self.tab.get_by_role("heading", name="Connected").wait_for()
        return eventually(lambda: (last := server.client.devices()[-1]).online and last.id)

    def open_popup(self, url: str | None = None) -> Page:
        """Open the toolbar's own popup, over `url` if one is given."""
        self.close_popup()
        if url:
            self.tab.goto(url)
        self.worker.evaluate("chrome.action.openPopup()")
        # Playwright notices a toolbar popup only if it is open when Playwright connects.
        self._watcher = self._chromium.connect_over_cdp(f"http://127.0.0.1:{self._port}")
        # Playwright would otherwise rename downloads and move them to a folder of its own.
        session = self._watcher.new_browser_cdp_session()
        session.send("Browser.setDownloadBehavior", {"behavior": "default"})
        self.popup = next(
            page for page in self._watcher.contexts[0].pages if page.url.endswith("/popup.html")
        )
        self.popup.set_default_timeout(15_000)
        return self.popup

    def close_popup(self) -> None:
        if self._watcher:
            if not self.popup.is_closed():
                self.popup.close()
            self._watcher.close()
            self._watcher = None

    def stop_worker(self) -> None:
        session = self.context.new_cdp_session(self.tab)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")

    def downloaded(self, pattern: str) -> Path:
        # Chromium reserves the name with an empty file.
        return eventually(
            lambda: next((one for one in self.downloads.glob(pattern) if one.stat().st_size), None)
        )

    def clipboard(self) -> str:
        self.close_popup()
        self.tab.set_content("<textarea></textarea>")
        self.tab.locator("textarea").press("ControlOrMeta+V")
        return self.tab.locator("textarea").input_value()

    def close(self) -> None:
        self.close_popup()
        self.context.close()


def say(popup: Page, sentence: str) -> None:
    box = popup.get_by_role("textbox", name="Command")
    box.fill(sentence)
    box.press("Enter")


def allow(popup: Page) -> None:
    popup.get_by_role("button", name="Allow", exact=True).click()
