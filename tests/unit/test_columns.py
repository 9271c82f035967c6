import pytest

from taskpilot import Table
from taskpilot_api.data.columns import find_column
from taskpilot_api.errors import StepError

CARDS = "Title|Old price|Price|Link|Image|Description|Rating|Date"


def found(name, headings, row=None):
    columns = headings.split("|")
    return columns[find_column(Table(columns, [row.split("|")] if row else []), name)]


@pytest.mark.parametrize(
    ("name", "headings", "column"),
    [
        ("prenom", "Nom|Prénom", "Prénom"),
        ("email", "Name|E-Mail:", "E-Mail:"),
        ("cities", "City|Country", "City"),
        ("addresses", "Address|Email address", "Address"),
        ("unit price", "unitPrice|total_price", "unitPrice"),
        ("change", "Change %|Change", "Change"),
        ("#", "#|Team", "#"),
        ("price", "Item|Unit price (EUR)", "Unit price (EUR)"),
        ("price", "Regular price|Sale price", "Sale price"),
        ("price", "Was|Cost", "Cost"),
        ("price", "Price (old)|Price (incl. VAT)", "Price (incl. VAT)"),
        ("price", "Artikel|Preis pro Stück", "Preis pro Stück"),
        ("price", "商品名|価格", "価格"),
        ("product name", "Name|Brand", "Name"),
        ("company name", "Name|Company", "Company"),
        ("name", "Title|Author name", "Title"),
        ("name", "Company name|City", "Company name"),
        ("product", "Product ID|Product name", "Product name"),
        ("job title", "Title|Employer", "Title"),
        ("company", "Title|Employer", "Employer"),
        ("id", "Order ID|Customer", "Order ID"),
        ("date", "Order|Delivery date", "Delivery date"),
        ("qty", "Quantity|Price", "Quantity"),
        ("url", "Image URL|Link", "Link"),
        ("names", CARDS, "Title"),
        ("cost", CARDS, "Price"),
        ("current price", CARDS, "Price"),
        ("original price", CARDS, "Old price"),
        ("photo", CARDS, "Image"),
        ("image url", CARDS, "Image"),
        ("stars", CARDS, "Rating"),
        ("date posted", CARDS, "Date"),
        ("pirce", CARDS, "Price"),
        ("descripton", CARDS, "Description"),
        ("column 2", CARDS, "Old price"),
        ("the third column", CARDS, "Price"),
        ("last column", CARDS, "Date"),
    ],
)
def test_a_column_is_found_by_its_heading(name, headings, column):
    assert found(name, headings) == column


@pytest.mark.parametrize(
    ("name", "column"), [("price", "Fare"), ("date", "Leaves"), ("email", "Who"), ("url", "More")]
)
def test_a_column_is_found_by_what_it_holds(name, column):
    row = "€12,50|€2|3 May 2031|a@example.org|https://example.org/a|https://example.org/a.png"
    assert found(name, "Fare|Tax|Leaves|Who|More|Logo", row) == column


@pytest.mark.parametrize(
    ("name", "headings"),
    [
        ("price", "Name|Old price"),
        ("price", "Name|Was"),
        ("price", "Name|RRP"),
        ("price", "Name|Price change"),
        ("price", "Name|Shipping cost"),
        ("price", "Name|Salary"),
        ("old price", "Name|Price"),
        ("shipping cost", "Name|Cost"),
        ("author name", "Name|Price"),
        ("link", "Name|Image URL"),
        ("address", "Name|Email address"),
        ("date", "Name|Posted by"),
        ("rating", "Name|Rating count"),
        ("height", "Name|Weight"),
        ("county", "Name|Country"),
        ("prize", "Name|Price"),
        ("end date", "Name|Start date"),
        ("2024", "Name|2025"),
        ("column 3", "Name|Price"),
    ],
)
def test_a_near_miss_is_not_taken(name, headings):
    with pytest.raises(StepError, match="only “Name” and") as raised:
        found(name, headings, "Mug|$5")
    assert raised.value.code == "not_found"


@pytest.mark.parametrize(
    ("name", "headings"),
    [
        ("name", "First name|Last name"),
        ("price", "Price (EUR)|Price (USD)"),
        ("price", "Adult|Child"),
    ],
)
def test_two_equally_good_columns_are_named(name, headings):
    with pytest.raises(StepError) as raised:
        found(name, headings, "$5|$3")
    assert raised.value.code == "ambiguous"
    assert all(heading in str(raised.value) for heading in headings.split("|"))
