"""Find a browser that loads extensions from its command line, as Google Chrome does not."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

_ON_PATH = ("chromium", "chromium-browser", "brave-browser", "microsoft-edge")
_MAC_APPS = ("Chromium", "Brave Browser", "Microsoft Edge")
_IN_PLAYWRIGHT = ("chrome-linux*/chrome", "chrome-win*/chrome.exe", "*/*.app/Contents/MacOS/*")


def find_browser() -> str | None:
    if named := os.environ.get("TASKPILOT_BROWSER"):
        return shutil.which(named)
    return next(filter(None, map(shutil.which, _candidates())), None)


def why_no_browser() -> str:
    if named := os.environ.get("TASKPILOT_BROWSER"):
        return f"TASKPILOT_BROWSER names {named}, which is not a program that can be run."
    return (
        f"No browser was found; install Chromium, run “{sys.executable} -m playwright install "
        "chromium”, or set TASKPILOT_BROWSER to Chromium's path."
    )


def _candidates() -> Iterator[str]:
    # A snap may not read the hidden folder that the profile and the extension are in.
    if not Path("/snap/bin/chromium").exists():
        yield from _ON_PATH[:2]
    cache = os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or user_cache_path(
        "ms-playwright", appauthor=False, opinion=False
    )
    for program in _IN_PLAYWRIGHT:
        yield from sorted(map(str, Path(cache).glob(f"chromium-*/{program}")), reverse=True)
    yield from _ON_PATH[2:]
    yield from (f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _MAC_APPS)


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


if __name__ == "__main__":
    sys.exit(find_browser() is None)
