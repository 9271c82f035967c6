import pytest

from taskpilot import RunRequest
from taskpilot.actions import ExtractRows, Transform
from taskpilot.plan import ActionPlan
from taskpilot.shaping import Column
from tests.support.site import on_another_site, table


def product(name, sku, extra=""):
    return f"""<nav><a href=/>Home</a></nav><main><h1>{name}</h1>
    <dl><dt>SKU<dd>{sku}<dt>Weight<dd>2 kg</dl>{extra}</main>"""


def listing(*links):
    rows = ([f'<a href="{url}">{name}</a>', "£3"] for name, url in links)
    return table(*rows, head=["Item", "Price"])


@pytest.fixture
def carry_out(server, site):
    def carry_out(url, *steps, **options):
        return server.client.run(RunRequest(plan=ActionPlan(steps), url=url, **options))

    return carry_out


def test_each_rows_page_adds_the_fields_asked_for_across_pages(carry_out, site):
    links = [(f"Jam {n}", site.page(product(f"Jam {n}", f"J-{n}"))) for n in range(15)]
    urls = site.pages(listing(*links[:13]) + '<a href="?page=2">Next</a>', listing(*links[13:]))
    done = carry_out(urls[0], ExtractRows(follow="pages", details=("sku",)))
    assert (done.status, done.final_url) == ("succeeded", urls[1])
    assert done.result.columns == ["Item", "Price", "SKU"]
    assert done.result.rows == [[f"Jam {n}", "£3", f"J-{n}"] for n in range(15)]
    assert all(site.requests.count(url) == 1 for _, url in links)


def test_cards_gain_every_field_and_stay_aligned(carry_out, site):
    pages = [product("Tea", "T-1"), product("Jam", "J-2", "<p>Colour: red"), product("Oil", "O-3")]
    cards = "".join(
        f'<div class=card><h3><a href="{site.page(page)}">{name}</a></h3><p class=price>£3</p></div>'
        for name, page in zip(("Tea", "Jam", "Oil"), pages, strict=True)
    )
    result = carry_out(site.page(cards), ExtractRows(details=())).result
    columns = dict(zip(result.columns, zip(*result.rows, strict=True), strict=True))
    assert (columns["SKU"], columns["Colour"]) == (("T-1", "J-2", "O-3"), ("", "red", ""))


def test_a_page_that_fails_leaves_its_cells_empty_and_is_reported(carry_out, site):
    links = [("Tea", site.page(product("Tea", "T-1"))), ("Jam", site.page("Oops", status=500))]
    done = carry_out(site.page(listing(*links)), ExtractRows(details=("SKU",)))
    assert (done.status, done.result.rows) == ("failed", [["Tea", "£3", "T-1"], ["Jam", "£3", ""]])
    assert "1 page of details could not be read" in done.error
    assert "HTTP 500" in done.error


def test_a_field_that_no_page_has_is_named_with_those_that_they_do(carry_out, site):
    url = site.page(listing(("Tea", site.page(product("Tea", "T-1")))))
    error = carry_out(url, ExtractRows(details=("barcode",))).error
    assert "have no “barcode”" in error
    assert "“SKU”" in error


def test_links_to_another_site_are_opened_only_once_approved(carry_out, server, site):
    page = site.page(product("Tea", "T-1"))
    asking = carry_out(
        site.page(listing(("Tea", on_another_site(page)))), ExtractRows(details=("SKU",))
    )
    assert (asking.status, page in site.requests) == ("awaiting_confirmation", False)
    assert server.client.approve(asking.id, asking.approval.id).result.rows == [
        ["Tea", "£3", "T-1"]
    ]


def test_a_link_that_deletes_is_not_taken_for_the_rows_own(carry_out, site):
    danger, page = site.page("Deleted"), site.page(product("Tea", "T-1"))
    body = table(
        [f'<a href="{danger}">Delete</a>', f'<a href="{page}">Tea</a>'], head=["Action", "Item"]
    )
    columns = (Column("item"), Column("URL"))
    done = carry_out(site.page(body), ExtractRows(details=("SKU",)), Transform(columns=columns))
    assert (done.result.rows, danger in site.requests) == ([["Tea", page]], False)
