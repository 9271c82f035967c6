import re
import threading

from playwright.sync_api import expect

from tests.support.program import eventually
from tests.support.site import PRICES, PRICES_CSV, table
from tests.support.user_browser import say


def button(popup, name):
    return popup.get_by_role("button", name=name, exact=True)


def test_a_sentence_typed_in_the_popup_downloads_the_table(user, site):
    popup = user.open_popup(site.page(PRICES))
    say(popup, "export the table to CSV")
    expect(popup.get_by_role("status")).to_contain_text("Done")
    expect(popup.get_by_role("cell")).to_have_text(["Tea", "3", "Crème, brûlée", "-5"])
    assert user.downloaded("prices-*.csv").read_bytes() == PRICES_CSV


def test_the_whole_result_is_copied_and_downloaded_though_only_part_is_shown(user, site):
    rows = [[f"&lt;b&gt;{number}", "=1"] for number in range(150)]
    popup = user.open_popup(site.page(table(*rows, head=["A", "B"]), title="Crème"))
    say(popup, "get the table")
    expect(popup.get_by_text("100 of 150 rows")).to_be_visible()
    expect(popup.get_by_role("cell").first).to_have_text("<b>0")

    popup.get_by_label("Format").select_option("CSV for Excel")
    button(popup, "Download").click()
    content = user.downloaded("crème-*.csv").read_text("utf-8")
    assert (content[:4], content.count("\n")) == ("\ufeffA,B", 151)
    button(popup, "Copy").click()
    expect(button(popup, "Copied")).to_be_visible()
    assert user.clipboard().endswith("<b>148\t'=1\n<b>149\t'=1")


def test_a_sentence_can_copy_and_take_a_screenshot(user, site):
    popup = user.open_popup(site.page(PRICES))
    say(popup, "take a screenshot and copy the table")
    expect(popup.get_by_alt_text("The tab as it was captured")).to_be_visible()
    assert user.downloaded("*.png").read_bytes().startswith(b"\x89PNG")
    assert user.clipboard() == "Item\tChange\nTea\t3\nCrème, brûlée\t-5"


def test_suggestions_fit_the_open_page(user, site):
    popup = user.open_popup(site.page("Write to kim@example.org"))
    expect(button(popup, "Get every email address")).to_be_visible()
    expect(button(popup, "Export the table to CSV")).to_have_count(0)
    assert user.worker.evaluate("chrome.commands.getAll()")[0]["shortcut"]

    button(user.open_popup(site.page(PRICES)), "Export the table to CSV").click()
    assert user.downloaded("*.csv").read_bytes() == PRICES_CSV


def test_it_all_works_from_the_keyboard_and_enter_twice_approves_nothing(user, site):
    target = site.page(PRICES)
    popup = user.open_popup(site.page("Start"))
    box = popup.get_by_role("textbox", name="Command")
    expect(box).to_be_focused()
    popup.keyboard.type(f"get the table from {target}\n")
    expect(popup.get_by_label("Approval")).to_contain_text(target)
    popup.keyboard.press("Enter")
    popup.keyboard.press("Tab")
    expect(button(popup, "Allow")).to_be_focused()
    assert target not in site.requests

    popup.keyboard.press("Enter")
    expect(popup.get_by_role("status")).to_contain_text("Done")
    expect(box).to_be_focused()
    for _ in ("Rows", "Attach", "Back", "Result", *("Rename", "Drop") * 2, "Copy", "Download"):
        popup.keyboard.press("Tab")
    popup.keyboard.press("Enter")
    assert user.downloaded("*.csv").read_bytes() == PRICES_CSV


def test_refusing_or_stopping_leaves_the_tab_where_it_was(user, site):
    held = threading.Event()
    start, target = site.page("Start"), site.page(PRICES, delay=held)
    popup = user.open_popup(start)
    say(popup, f"go to {target}")
    button(popup, "Don't allow").click()
    expect(popup.get_by_role("status")).to_have_text("Stopped")
    assert target not in site.requests

    say(popup, f"export the table from {target}")
    button(popup, "Allow").click()
    expect(popup.get_by_role("img", name="running")).to_be_visible()
    eventually(lambda: target in site.requests)
    button(popup, "Stop").click()
    expect(popup.get_by_role("status")).to_have_text("Stopped")
    tab = "chrome.tabs.query({active: true}).then(([tab]) => tab)"
    eventually(lambda: user.worker.evaluate(tab)["status"] == "complete")
    held.set()
    assert user.worker.evaluate(tab)["url"] == start


def test_a_run_goes_on_after_the_popup_closes_and_is_shown_on_return(user, site):
    held = threading.Event()
    target = site.page(PRICES, delay=held)
    popup = user.open_popup(site.page("Start"))
    say(popup, f"export the table from {target}")
    button(popup, "Allow").click()
    eventually(lambda: target in site.requests)
    user.close_popup()
    held.set()
    assert user.downloaded("*.csv").read_bytes() == PRICES_CSV
    eventually(lambda: user.worker.evaluate("chrome.action.getBadgeText({})") == "✓")

    popup = user.open_popup()
    expect(popup.get_by_role("status")).to_contain_text("Done")
    button(popup, "Back").click()
    popup.get_by_role("button", name=re.compile("^Done export the table")).click()
    expect(popup.get_by_role("cell").first).to_have_text("Tea")
    popup.get_by_role("textbox", name="Command").press("ArrowUp")
    expect(popup.get_by_role("textbox", name="Command")).to_have_value(
        f"export the table from {target}"
    )


def test_bad_input_gets_one_clear_sentence(user, site):
    popup = user.open_popup("chrome://version")
    expect(popup.get_by_text("may not use this kind of page")).to_be_visible()
    for sentence, cause in {
        "": "The command is empty",
        "juggle": "does not understand “juggle”",
        "go to data:text/html,hi": "not data: ones",
        "get the table": "may not use this kind of page",
        "take a screenshot": "may not use this kind of page",
    }.items():
        say(popup, sentence)
        expect(popup.get_by_role("heading", name=sentence).last).to_be_visible()
        expect(popup.get_by_role("alert")).to_contain_text(cause)
        expect(popup.get_by_role("textbox", name="Command")).to_have_value(sentence)

    say(popup, f"get the table from {site.page(PRICES)}")
    button(popup, "Allow").click()
    expect(popup.get_by_role("status")).to_contain_text("Done")


def test_a_local_file_in_the_tab_is_not_read(user, tmp_path):
    (tmp_path / "private.html").write_text(PRICES)
    popup = user.open_popup((tmp_path / "private.html").as_uri())
    say(popup, "get the table")
    expect(popup.get_by_role("alert")).to_contain_text("may not use this kind of page")


def test_the_popup_follows_the_systems_colours(user):
    popup = user.open_popup()
    for scheme, colour in {"light": "rgb(255, 255, 255)", "dark": "rgb(23, 23, 31)"}.items():
        popup.emulate_media(color_scheme=scheme)
        expect(popup.locator("body")).to_have_css("background-color", colour)
