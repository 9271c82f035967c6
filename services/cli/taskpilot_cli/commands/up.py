"""`taskpilot up`."""

from argparse import Namespace
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from taskpilot import __version__
from taskpilot_api.errors import StepError
from taskpilot_api.storage.home import Home
from taskpilot_cli.browser_search import has_screen
from taskpilot_cli.commands.pair import instructions
from taskpilot_cli.host import Host, hosting
from taskpilot_cli.presence import Presence

if TYPE_CHECKING:
    from taskpilot_api.services import Services


def main(arguments: Namespace) -> int:
    home = Home.from_environment()
    presence = Presence(home)
    with suppress(KeyboardInterrupt), ExitStack() as held:
        with presence.door:
            host = held.enter_context(hosting(home, presence, arguments.port, is_temporary=False))
        about_browser = "" if arguments.no_browser else f"\n{_open_browser(host)}\n"

        from taskpilot_cli.serving import serve

        async def welcome(services: "Services") -> None:
            from taskpilot_api.accounts.service import LOCAL_USER

            link = await services.accounts.pairing_link(LOCAL_USER, host.url)
            print(
                f"TaskPilot {__version__} is running at {host.url} (Ctrl+C stops it).\n"
                f"{about_browser}\n{instructions(link)}\n\n"
                f"API reference: {host.url}/docs\nAPI token:     {home.token}",
                flush=True,
            )

        serve(host, welcome)
    return 0


def _open_browser(host: Host) -> str:
    if not has_screen():
        return "There is no screen, so no browser was opened; “taskpilot run” still works."
    try:
        host.browser.start(show=True, url=f"{host.url}/demo")
    except StepError as error:
        return str(error)
    return "A browser is opening on a demo page. Press Alt+Shift+K there and say what you want."
