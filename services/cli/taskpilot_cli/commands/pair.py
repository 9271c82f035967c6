"""`taskpilot pair`."""

from argparse import Namespace

from taskpilot import TaskPilotError
from taskpilot.devices import PairingLink
from taskpilot_api.storage.home import Home
from taskpilot_cli.browser_launch import EXTENSION
from taskpilot_cli.connection import client_of
from taskpilot_cli.presence import Presence


def instructions(link: PairingLink) -> str:
    return (
        "To use your own Chrome, Edge, Brave or Arc:\n"
        "  1. Open chrome://extensions, turn on Developer mode, and “Load unpacked” from\n"
        f"     {EXTENSION}\n"
        f"  2. Open this link in that browser before {link.expires_at.astimezone():%H:%M}, "
        "and choose Connect:\n"
        f"     {link.url}"
    )


def main(_: Namespace) -> int:
    home = Home.from_environment()
    presence = Presence(home)
    with presence.door:
        server = presence.server()
    if not server or server.is_temporary:
        raise TaskPilotError("The server is not running; start it with “taskpilot up”.")
    print(instructions(client_of(home, server).pairing_link()))
    return 0
