"""Start Chromium on TaskPilot's profile, with the extension loaded and already paired."""

import ctypes
import hashlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

from taskpilot_api.storage.home import write_private

EXTENSION = Path(__file__).parent / "extension"

_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-sync",
    # The WebUI ones draw parts of the toolbar in a renderer that takes most of a second to start.
    "--disable-features=Translate,OptimizationHints,MediaRouter,WebUIOmniboxPopup,"
    "WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton",
    # The system's keyring would ask to be unlocked, with nobody there to answer.
    "--password-store=basic",
    "--use-mock-keychain",
    "--window-size=1280,900",
)
_HEADLESS_FLAGS = ("--headless", "--disable-gpu", "--mute-audio")
_PR_SET_PDEATHSIG = 1


def launch(
    program: str, folder: Path, pairing: dict[str, str], *, show: bool, url: str
) -> subprocess.Popen[bytes]:
    extension, profile = folder / "extension", folder / "profile"
    _forget_older_worker(extension, profile)
    shutil.rmtree(extension, ignore_errors=True)
    shutil.copytree(EXTENSION, extension, copy_function=shutil.copyfile)
    write_private(extension / "paired.json", json.dumps(pairing).encode())
    if not show:
        _dismiss_dialogs(extension / "manifest.json")
    _set_preferences(profile, extension, folder / "downloads")

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    command = [
        program,
        f"--user-data-dir={profile}",
        f"--load-extension={extension}",
        *_FLAGS,
        *(() if show else _HEADLESS_FLAGS),
        *(("--no-sandbox",) if is_root else ()),
        *shlex.split(os.environ.get("TASKPILOT_BROWSER_ARGS", "")),
        url,
    ]
    die_with_server = None
    if sys.platform == "linux":
        die_with_server = partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, signal.SIGTERM)
    with (folder / "browser.log").open("wb") as log:
        return subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, preexec_fn=die_with_server
        )


def _forget_older_worker(extension: Path, profile: Path) -> None:
    """The browser would go on running its cached copy. Sites register their workers afresh."""
    last = extension / "background.js"
    if not last.exists() or last.read_bytes() != (EXTENSION / "background.js").read_bytes():
        for cache in ("Database", "ScriptCache"):
            shutil.rmtree(profile / "Default/Service Worker" / cache, ignore_errors=True)


def _dismiss_dialogs(manifest: Path) -> None:
    script = {
        "js": ["unattended.js"],
        "matches": ["<all_urls>"],
        "all_frames": True,
        "run_at": "document_start",
        "world": "MAIN",
    }
    manifest.write_text(
        json.dumps(json.loads(manifest.read_bytes()) | {"content_scripts": [script]})
    )


def _set_preferences(profile: Path, extension: Path, downloads: Path) -> None:
    # An unpacked extension's id is a digest of its path.
    digits = hashlib.sha256(os.fsencode(extension)).hexdigest()[:32]
    extension_id = "".join(chr(ord("a") + int(digit, 16)) for digit in digits)
    file = profile / "Default/Preferences"
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    preferences = json.loads(file.read_bytes()) if file.exists() else {}
    preferences.setdefault("extensions", {}).setdefault("pinned_extensions", [extension_id])
    # With nobody to answer, a question about a download would hold it up for ever.
    preferences["download"] = {"default_directory": str(downloads), "prompt_for_download": False}
    allowed = preferences.setdefault("profile", {}).setdefault("default_content_setting_values", {})
    allowed["automatic_downloads"] = 1
    write_private(file, json.dumps(preferences).encode())
