"""What the races share."""

from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import BrowserContext

from tests.support.models import ScriptedModel
from tests.support.program import Server
from tests.support.site import Site
from tests.support.user_browser import UserBrowser


@dataclass
class Bench:
    folder: Path
    site: Site
    model: ScriptedModel
    server: Server
    user: UserBrowser
    peer: BrowserContext
    peer_endpoint: str
