from playwright.sync_api import expect

from tests.support.routines import ORIGIN, Keeper, click, fill, target


def test_memory_is_viewed_added_to_and_deleted_in_settings(unpaired, start_server, tmp_path):
    (tmp_path / "home").mkdir()
    keeper = Keeper(tmp_path / "home/taskpilot.db")
    keeper.record("greet Ada", [fill("Name", "Ada"), click("<b>Send</b>")])
    keeper.keep_stand_in("", ORIGIN, click("Sign in"), target("Log in", "link"))
    keeper.database.close()
    server, page = start_server(), unpaired.tab
    settings = unpaired.worker.url.replace("background.js", "settings.html")
    page.goto(settings)
    expect(page.get_by_role("alert")).to_contain_text("this browser has none yet")
    unpaired.pair(server)
    page.goto(settings)

    box = page.get_by_label("New note")
    box.fill("My PIN is 1234")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not kept")
    expect(box).to_have_value("My PIN is 1234")
    box.fill("Sign off as <i>Ada</i>")
    box.press("Enter")
    expect(page.get_by_role("list", name="Notes")).to_contain_text("Sign off as <i>Ada</i>")

    page.get_by_text("Recorded on crm.test").click()
    expect(page.get_by_text("Click the “<b>Send</b>” button")).to_be_visible()
    page.get_by_role("button", name="Delete: greet {Name}").click()
    assert server.client.memory().routines
    page.get_by_role("button", name="Delete for good: greet {Name}").click()
    expect(page.get_by_role("list", name="Routines")).to_be_empty()

    page.get_by_role("button", name="Forget everything").click()
    page.get_by_role("button", name="Delete 2 items for good").click()
    expect(page.get_by_role("list", name="Stand-ins")).to_be_empty()
    assert not server.client.memory().notes
