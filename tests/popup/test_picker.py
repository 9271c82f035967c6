from playwright.sync_api import expect

from tests.support.lists import HEAD, linked, rows
from tests.support.program import eventually
from tests.support.site import table
from tests.support.user_browser import say

CARDS = "".join(
    f"<div class=card><h3>{name}</h3><p class=price>£{price}.00</p><p>In stock in {town}</p></div>"
    for name, price, town in (("Tea", 3, "Leith"), ("Jam", 4, "Cork"), ("Oil", 9, "Bari"))
)
PAGE = f"<h2>Sizes</h2>{table(*rows(12), head=HEAD)}<h2>Offers</h2><section>{CARDS}</section>"


def marked(tab):
    """The text of what lies under each mark."""
    return tab.evaluate(
        """() => Array.from(document.querySelectorAll("html > [popover] > *"), (mark) => {
            const { top } = mark.getBoundingClientRect();
            const parts = Array.from(document.querySelectorAll("table, .card"));
            const under = parts.find((part) => Math.abs(part.getBoundingClientRect().top - top) < 1);
            return under.querySelector("th, h3").textContent;
        })"""
    )


def test_hovering_marks_what_was_found_and_another_can_be_chosen_reshaped_and_saved(user, site):
    popup = user.open_popup(site.page(PAGE))
    say(popup, "get the table")
    result = popup.get_by_role("region", name="Result")
    popup.get_by_role("button", name="Choose another table or list").click()
    result.hover()
    eventually(lambda: marked(user.tab) == ["Item"])

    offers = popup.get_by_role("list", name="Tables and lists").get_by_role("button", name="Offers")
    offers.hover()
    eventually(lambda: marked(user.tab) == ["Tea", "Jam", "Oil"])
    offers.click()
    expect(result.get_by_role("cell", name="£4.00")).to_be_visible()

    result.get_by_role("textbox").first.fill("=Food, or drink")
    result.get_by_role("button", name="Drop").last.click()
    popup.get_by_role("button", name="Drop Price").click()
    popup.get_by_role("button", name="Keep Price").click()
    popup.get_by_role("button", name="Download").click()
    assert user.downloaded("*.csv").read_text().splitlines() == [
        '"\'=Food, or drink",Price',
        "Tea,£3.00",
        "Jam,£4.00",
        "Oil,£9.00",
    ]


def test_closing_the_popup_takes_the_marks_away(user, site):
    popup = user.open_popup(site.page(PAGE))
    say(popup, "get the table")
    popup.get_by_role("button", name="Choose another table or list").wait_for()
    popup.get_by_role("region", name="Result").hover()
    eventually(lambda: marked(user.tab))
    user.close_popup()
    eventually(lambda: not marked(user.tab))


def test_a_table_that_was_not_found_by_name_can_be_picked(user, site):
    popup = user.open_popup(site.page(PAGE))
    say(popup, "get the Fares table")
    popup.get_by_role("button", name="Choose a table or list").click()
    popup.get_by_role("button", name="Sizes").click()
    expect(popup.get_by_role("cell", name="Item 11")).to_be_visible()


def test_a_long_read_shows_its_progress_and_keeps_its_rows_when_stopped(user, site):
    popup = user.open_popup(site.pages(*linked(3, 3), last={"delay": 5})[0])
    say(popup, "get the table from all pages")
    expect(popup.get_by_role("list", name="Steps")).to_contain_text("3 rows")
    popup.get_by_role("button", name="Stop").click()
    expect(popup.get_by_role("cell", name="Item 2")).to_be_visible()


def test_a_list_is_marked_even_if_a_column_took_the_users_word(user, site):
    popup = user.open_popup(site.page(f"<section>{CARDS}</section>"))
    say(popup, "get the topic and price of the products")
    popup.get_by_role("button", name="Choose another table or list").wait_for()
    expect(popup.get_by_role("textbox", name="Rename Topic")).to_be_visible()
    popup.get_by_role("region", name="Result").hover()
    eventually(lambda: marked(user.tab) == ["Tea", "Jam", "Oil"])
