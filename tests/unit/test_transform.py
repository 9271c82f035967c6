from datetime import timedelta

import pytest

from taskpilot import Table
from taskpilot.actions import Transform
from taskpilot.shaping import Column, Condition, Order, Total
from taskpilot_api.data.transform import reshape, transformed
from taskpilot_api.errors import StepError
from taskpilot_api.pages.moments import today


def table(*lines):
    columns, *rows = (line.split("|") for line in lines)
    return Table(columns, rows)


def column(cells, heading="X"):
    return table(heading, *cells.split("|"))


def firsts(source, **parts):
    return "|".join(row[0] for row in transformed(source, Transform(**parts)).rows)


def where(test, *values, column=None, negated=False):
    return (Condition(test, values, column, negated),)


SHOP = table(
    "Name|Old price|Price|Town|Added",
    "Crème pot|$30.00|$19.99|Köln|2031-03-04",
    "Mug||$5.00|York|2031-04-01",
    "Pan|$1,500.00|$1,200.00|koln|2030-12-31",
    "Lid|||York|",
    "Urn||Ask us|Bath|2031-03-31",
)


@pytest.mark.parametrize(
    ("conditions", "names"),
    [
        (where("under", "20", column="cost"), "Crème pot|Mug"),
        (where("under", "$19.99"), "Mug"),
        (where("at_most", "19,99", column="price"), "Crème pot|Mug"),
        (where("over", "1,000 dollars"), "Pan"),
        (where("under", "20", column="price", negated=True), "Pan"),
        (where("is", "5", column="price"), "Mug"),
        (where("is", "KOLN", "bath", column="city"), "Crème pot|Pan|Urn"),
        (where("is", "york", column="town", negated=True), "Crème pot|Pan|Urn"),
        (where("contains", "creme  POT"), "Crème pot"),
        (where("is_empty", column="price"), "Lid"),
        (where("is", "March 2031", column="date"), "Crème pot|Urn"),
        (where("over", "March 2031"), "Mug"),
        (where("under", "2031", column="added"), "Pan"),
        (where("over", "5000", column="price"), ""),
    ],
)
def test_rows_are_filtered(conditions, names):
    assert firsts(SHOP, where=conditions) == names


def test_conditions_hold_together_or_apart():
    both = where("is", "York") + where("over", "$10")
    assert firsts(SHOP, where=both) == ""
    assert firsts(SHOP, where=both, match="any") == "Crème pot|Mug|Pan|Lid"


def test_a_heading_is_not_taken_for_a_value_that_no_row_has():
    with pytest.raises(StepError, match="“Paid” is a column"):
        reshape(table("Id|Paid", "a|Yes", "b|No"), Transform(where=where("is", "paid")))


def test_the_summary_counts_cells_that_could_not_be_read():
    summary = reshape(SHOP, Transform(where=where("under", "$20"))).summary
    assert summary == "2 of 5 rows; 2 had no readable “Price”, such as “Ask us”"


@pytest.mark.parametrize(
    "cells",
    [
        "(1,200.00)|−3|Free|$0.50|$12|1.2k|3M",
        "9,5 €|12,- €|999,00 €|1.234 €|1 300,10 €",
        "₹999|₹12,345|₹1,23,456|₹2 lakh",
        "CHF 12.50|CHF 1'250.00",
        "-2.5%|+0.4%|11%",
        "900 B|12 KB|1.5 MB|2 GB",
        "45m|1h 30m|2h",
        "950|1.2k|3m",
        "3 out of 5|4.5 out of 5 stars",
        "1 review|20 reviews|1,100 reviews",
        "$40-$45|$900 - $1.2k|$50k – $70k|$100,000",
        "12/01/2031|03/04/2031|25/04/2031",
        "01/12/2031|04/03/2031|04/25/2031",
        "3. Dezember 2030|1 févr. 2031|Mar 3, 2031|3 de abril de 2031",
        "9:05 am|12:00 pm|1:30 pm",
        "2031-03-04T10:00:00+02:00|2031-03-04T09:00:00Z",
        "2 months ago|30+ days ago|Posted 3 days ago|yesterday",
        "apple|Éclair|item 2|Item 10",
        "1.2.9|1.2.10|1.10.0",
        "2 Oak Road|10 Ash Lane|11 Elm Close",
        "3:45|45:10|1:02:03",
        "3d ago|2h ago|5 mins ago",
        "Mo., 04.01.2031|Di., 25.02.2031 (late)",
        "Dec '30|Jan '31",
        "(9)|(120 reviews)",
        "999 Kč|1 299 Kč",
        "19€99|20 €|35€10",
        "Sale price $9.99|US $12.99|$15 + tax",
        "$9 an hour|$25-30/hr|$40 per hour",
        "3 in stock|22 in stock",
        "Low|Medium|High",
        "1.250|2.500|10.125",
    ],
)
def test_cells_sort_by_their_worth_and_blanks_go_last(cells):
    rising = cells.split("|")
    source = column("|".join(["N/A", *rising[1:], rising[0]]))
    assert firsts(source, order=(Order("X"),)) == f"{cells}|N/A"
    assert firsts(source, order=(Order("X", True),)) == "|".join([*rising[::-1], "N/A"])


def test_a_sort_is_stable_and_has_several_keys():
    source = table("Id|Team|Score", "a|B|1", "b|A|1", "c|B|2", "d|A|1")
    assert firsts(source, order=(Order("score", True),)) == "c|a|b|d"
    assert firsts(source, order=(Order("team"), Order("score", True)), keep=-3) == "d|c|a"


def test_dates_with_no_year_are_in_the_season_around_today():
    days = [f"{today() + timedelta(away):%b %d}" for away in (-70, 0, 70)]
    assert firsts(column("|".join(days[::-1])), order=(Order("X"),)) == "|".join(days)


@pytest.mark.parametrize(
    ("cells", "kind", "figure"),
    [
        ("0.1|0.2", "sum", "0.3"),
        ("$1,200.50|($0.50)|Free|", "sum", "$1,200.00"),
        ("1.234,50 €|999,50 €", "sum", "2.234,00 €"),
        ("₹1,23,456|₹9,00,000", "sum", "₹10,23,456"),
        ("$5|7|-$20", "sum", "-$8"),
        ("1.5 kg|2 kg|250 g", "sum", "3.75 kg"),
        ("$1.2M|$300k", "sum", "$1,500,000"),
        ("1.234|2.345", "sum", "3.579"),
        ("$1|$2|$2", "average", "$1.67"),
        ("10%|20%", "average", "15%"),
        ("$9.50|$10|n/a", "highest", "$10"),
        ("3 May 2031|1 June 2031", "lowest", "3 May 2031"),
        ("a||b", "count", "2"),
    ],
)
def test_a_total_is_exact_and_in_the_style_of_its_column(cells, kind, figure):
    assert firsts(column(cells), total=Total(kind, "X")) == figure


def test_groups_may_each_have_their_own_currency():
    source = table("Currency|Amount", "EUR|1.50", "USD|2.00", "EUR|3.00")
    result = transformed(source, Transform(total=Total("sum", by="currency")))
    assert result == table("Currency|Total Amount", "EUR|4.50 EUR", "USD|2.00 USD")
    with pytest.raises(StepError, match="mixes currencies"):
        transformed(source, Transform(columns=(Column("amount"),), total=Total("sum")))


@pytest.mark.parametrize(
    ("source", "parts", "message"),
    [
        (column("1.234|2.5|3,5"), {"where": where("over", "5")}, "“X”, “1.234” could have"),
        (column("03/04/2031|04/03/2031"), {"order": (Order("X"),)}, "day or its month first"),
        (column("2031-03-20"), {"where": where("over", "03/04/2031")}, "“03/04/2031” could"),
        (column("1.250|2.500", "Quantity"), {"where": where("over", "5")}, "could have"),
        (column("$5|€6"), {"order": (Order("X"),)}, "“\\$5” and “€6”"),
        (column("$5/mo|$50/yr"), {"total": Total("sum")}, "mixes"),
        (column("£20 an hour|£45,000 per annum"), {"order": (Order("X"),)}, "mixes"),
        (column("5 kg|6 m"), {"total": Total("highest")}, "mixes"),
        (column("5 kg|600 g"), {"where": where("over", "5")}, "with the column's unit"),
        (column("€5|€6"), {"where": where("under", "$30")}, "cannot be compared"),
        (column("5|6", "Price (EUR)"), {"where": where("under", "$30")}, "cannot be compared"),
        (SHOP, {"total": Total("sum", "town")}, "holds no numbers"),
        (SHOP, {"total": Total("sum", "added")}, "holds dates"),
        (SHOP, {"where": where("over", "lots", column="price")}, "is not a number"),
        (table("A|B", "1|2"), {"where": where("over", "1")}, "“A” or “B”"),
        (column("a"), {"without": ("X",)}, "no columns"),
    ],
)
def test_what_cannot_be_answered_is_refused(source, parts, message):
    with pytest.raises(StepError, match=message):
        transformed(source, Transform(**parts))


def test_a_doubt_that_changes_nothing_is_no_obstacle():
    dates = column("03/04/2031|05/06/2030")
    assert firsts(dates, where=where("is", "2031")) == "03/04/2031"
    assert firsts(dates, order=(Order("X"),)) == "05/06/2030|03/04/2031"


def test_other_columns_settle_how_one_is_written():
    source = table("A|B|Von|Bis", "1.234|0,5|03/04/2031|25/04/2031")
    assert firsts(source, where=where("over", "1000", column="A")) == "1.234"
    assert firsts(source, where=where("is", "April 2031", column="Von")) == "1.234"
    source = table("Region|2031", "City of York|202,800")
    assert firsts(source, where=where("over", "1000")) == "City of York"


def test_a_value_is_converted_to_the_unit_of_the_heading():
    assert firsts(column("0.4|2", "Weight (kg)"), where=where("under", "500 g")) == "0.4"
    assert firsts(column("4|900", "Sales ($m)"), where=where("over", "$0.5 billion")) == "900"


def test_a_code_is_only_ever_its_text():
    assert firsts(column("007|7|070"), where=where("is", "7", column="X")) == "7"
    assert (
        firsts(column("1.1|1.10", "Version"), where=where("is", "1.1", column="version")) == "1.1"
    )


SALES = table("Area|Sales", "a|1", "b|2", "North total|3", "c|4", "Subtotal|4", "Total|7")


def test_a_tables_own_totals_are_not_counted_twice():
    result, summary = reshape(SALES, Transform(total=Total("sum")))
    assert (result.rows, summary) == ([["7"]], "7 from 3 rows; 3 total rows left out")
    assert firsts(SALES, total=Total("count")) == "3"
    assert firsts(SALES, order=(Order("sales", True),), keep=1) == "c"
    assert firsts(SALES, order=(Order("sales", True),)) == "c|b|a|North total|Subtotal|Total"
    assert firsts(SALES, where=where("is", "total")) == "Total"


def test_a_total_with_words_beside_it_is_known_by_adding_up():
    source = table("Item|Note|Cost", "a|x|$1", "b|y|$2", "Total|2 items|$3")
    assert firsts(source, total=Total("sum")) == "$3"


def test_a_name_is_not_taken_for_a_total():
    source = table("Name|Sales", "Acme|5", "Total|9", "Zeta|1", "Total Recall|2")
    assert firsts(source, total=Total("sum")) == "17"


def test_a_section_heading_is_not_a_row():
    source = table("Name|Kind|Price", "Hot|Hot|Hot", "Tea|Leaf|$2", "Cocoa|Bean|$3")
    assert firsts(source, total=Total("count")) == "2"


def test_duplicates_go_but_blanks_are_not_duplicates():
    source = table("Id|Email", "a|x@example.org", "b|X@example.org", "c|", "d|", "d|")
    assert firsts(source, distinct=("email",)) == "a|c|d|d"
    assert firsts(source, distinct=()) == "a|b|c|d"


def test_columns_are_chosen_dropped_and_renamed():
    step = Transform(columns=(Column("price", "Name"), Column("title")), keep=1)
    assert transformed(SHOP, step) == table("Name|Name 2", "$19.99|Crème pot")
    step = Transform(without=("was", "date"), renames=(Column("city", "Where"),))
    assert transformed(SHOP, step).columns == ["Name", "Price", "Where"]


def test_a_table_with_no_rows_stays_one():
    empty, step = (
        table("Price"),
        {"where": where("over", "5", column="price"), "order": (Order("price"),)},
    )
    assert firsts(empty, **step) == ""
    assert firsts(empty, **step, total=Total("sum", "price")) == "0"
