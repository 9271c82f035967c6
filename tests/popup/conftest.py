import pytest
from playwright.sync_api import expect

from tests.support.user_browser import UserBrowser

expect.set_options(timeout=15_000)


@pytest.fixture
def unpaired(playwright, tmp_path):
    browser = UserBrowser(playwright.chromium, tmp_path / "profile")
    yield browser
    browser.close()


@pytest.fixture
def user(unpaired, server):
    unpaired.device_id = unpaired.pair(server)
    return unpaired
