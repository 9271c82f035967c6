"""Recording a job in a user's browser, and running it again from the popup."""

from playwright.sync_api import Page, expect

from tests.support.user_browser import UserBrowser, allow


def record(user: UserBrowser, url: str) -> Page:
    user.open_popup(url).get_by_role("button", name="Record").click()
    return recorded(user.tab, user)


def recorded(tab: Page, user: UserBrowser | None = None) -> Page:
    """Wait for the sign, as a person is slower than the recorder's entry into a page."""
    tab.get_by_text("TaskPilot is recording").wait_for()
    if user:
        user.close_popup()
    return tab


def stop(user: UserBrowser) -> list[str]:
    user.open_popup().get_by_role("button", name="Stop").click()
    return reviewed(user.popup)


def reviewed(popup: Page) -> list[str]:
    expect(popup.get_by_role("status")).to_contain_text(", from ")
    lines = popup.get_by_role("list", name="Steps").get_by_role("listitem").all_text_contents()
    return [line.strip() for line in lines]


def save(popup: Page, name: str) -> None:
    popup.get_by_label("Name of the job").fill(name)
    popup.get_by_role("button", name="Save", exact=True).click()
    expect(popup.get_by_text("saved", exact=True)).to_be_visible()


def replay(user: UserBrowser, url: str, name: str, values: dict[str, str]) -> str:
    """`values` are by the recorded ones that they replace. Gives how the run ended."""
    user.close_popup()
    user.tab.bring_to_front()
    popup = user.open_popup(url)
    popup.locator("summary", has_text=name).click()
    form = popup.get_by_role("form", name=name)
    for box in form.get_by_role("textbox").all():
        box.fill(values.get(box.input_value(), box.input_value()))
    form.get_by_role("button", name="Run").click()
    ended = popup.locator("b.succeeded, b.failed")
    while True:
        ended.or_(popup.get_by_role("region", name="Approval")).first.wait_for()
        if ended.count():
            return " ".join([ended.inner_text(), *popup.get_by_role("alert").all_inner_texts()])
        card = popup.get_by_role("region", name="Approval").element_handle()
        allow(popup)
        card.wait_for_element_state("hidden")
