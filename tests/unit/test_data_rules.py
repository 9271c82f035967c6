import time
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from taskpilot import ActionPlan
from taskpilot import actions as a
from taskpilot.shaping import Column, Condition, Order, Total
from taskpilot.targets import Target
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.labels import label
from taskpilot_api.planning.rules import plan_by_rules


def steps_of(sentence):
    return list(plan_by_rules(sentence).steps)


def rows(items=None, **rest):
    return a.ExtractRows(items=items, **rest)


def table(**rest):
    return a.ExtractRows(shape="table", **rest)


def shaped(*where, columns=(), **rest):
    return a.Transform(where=where, columns=tuple(map(Column, columns)), **rest)


def holds(column, test, *values, negated=False):
    return Condition(test, values, column, negated)


ALL, WHOLE = rows(follow="pages"), table(follow="pages")
PRODUCTS, ALL_PRODUCTS = rows("products"), rows("products", follow="pages")
CSV, COUNT = a.Export(format="csv"), Total("count")
OPEN, CHEAP = holds("status", "is", "Open"), holds(None, "under", "$30")
BY_PRICE, NEWEST = (Order("price"),), (Order("date", descending=True),)

PLANS = {
    "the products": [PRODUCTS],
    "fetch all job listings": [rows("jobs", follow="pages")],
    "every post in the feed": [rows("posts", follow="pages")],
    "get the list": [rows()],
    "get the second list": [rows(position=2, shape="list")],
    "get the Reviews list": [rows(named="Reviews", shape="list")],
    "give me the data in that grid": [table()],
    "scrape the kettles": [rows("kettles")],
    "get the whole table": [WHOLE],
    "get the Fares table from every page": [table(named="Fares", follow="pages")],
    "get all the products on this page": [rows("products", follow="growth")],
    "on this page, get all the products": [rows("products", follow="growth")],
    "get all the products on this site": [ALL_PRODUCTS],
    "get all the products on this page only": [PRODUCTS],
    "scroll to the end and extract the products": [rows("products", follow="growth")],
    "click Load more until it is gone and export to csv": [rows(follow="growth"), CSV],
    "keep clicking Next and get the table": [WHOLE],
    "load all the products, then extract the list": [ALL_PRODUCTS],
    "get the first 1,500 results": [rows(max_rows=1500)],
    "get the first 5 rows on this page": [rows(max_rows=5, follow="growth")],
    "get the first 5 visible rows": [rows(), shaped(keep=5)],
    "scrape 3 pages": [rows(max_pages=3)],
    "scrape pages 1 to 3": [rows(first_page=1, max_pages=3)],
    "get the table from the first 3 pages only": [table(first_page=1, max_pages=3)],
    "get pages 2 to 4 of the results": [rows(first_page=2, max_pages=3)],
    "get the table on page 3": [table(first_page=3, max_pages=1)],
    "go to the second page and get the table": [table(first_page=2, max_pages=1)],
    "get the table from page 5 onwards": [table(follow="pages", first_page=5)],
    "scrape 3 pages starting at page 5": [rows(follow="pages", first_page=5, max_pages=3)],
    "follow the Next link and get the table from each page": [WHOLE],
    "click Next and export the table from every page": [WHOLE, CSV],
    "use the Next button to get all the rows": [ALL],
    "get the table on each page and merge them into one CSV": [WHOLE, CSV],
    "scroll the feed until 80 posts are loaded": [rows("posts", follow="growth", max_rows=80)],
    "get rows 1 to 14": [rows(max_rows=14)],
    "get the virtualised grid with its headers": [table()],
    "get the table under the heading Fares": [table(named="Fares")],
    "how many are Closed": [ALL, shaped(holds(None, "is", "Closed"), total=COUNT)],
    "get the whole table, keep the Open ones and total the price": [
        WHOLE,
        shaped(holds(None, "is", "Open"), total=Total("sum", "price")),
    ],
    "get the products from the next 3 pages": [rows("products", max_pages=4)],
    "get the products from the next page": [a.NextPage(), PRODUCTS],
    "open each product and get its description and SKU": [
        rows("products", follow="pages", details=("description", "SKU"))
    ],
    "get the products including details from each one's page": [rows("products", details=())],
    "get the names of the products with the SKU from each product's page": [
        rows("products", details=("SKU",)),
        shaped(columns=["names", "SKU"]),
    ],
    "get the title and unit price for each product": [
        ALL_PRODUCTS,
        shaped(columns=["title", "unit price"]),
    ],
    "the text of every post on pages 1-4": [
        rows("posts", follow="pages", first_page=1, max_pages=4),
        shaped(columns=["text"]),
    ],
    "just the titles": [rows(), shaped(columns=["titles"])],
    "the first 3 product names": [rows(max_rows=3), shaped(columns=["product names"])],
    "get the products and the prices": [PRODUCTS],
    "get the table, only columns A and B": [table(), shaped(columns=["A", "B"])],
    "get the last column": [rows(), shaped(columns=["last column"])],
    "get the names without duplicates": [rows(), shaped(distinct=("names",), columns=["names"])],
    "get the table without the Notes column": [table(), shaped(without=("Notes",))],
    "get the table and rename Qty to Units": [table(), shaped(renames=(Column("Qty", "Units"),))],
    "remove duplicate rows by Email": [rows(), shaped(distinct=("Email",))],
    "get the first 5 products under $30": [ALL_PRODUCTS, shaped(CHEAP, keep=5)],
    "get the first 5 products and sort them by price": [
        rows("products", max_rows=5),
        shaped(order=BY_PRICE),
    ],
    "the 5 cheapest": [ALL, shaped(order=BY_PRICE, keep=5)],
    "the 5 cheapest on this page, newest first": [
        rows(),
        shaped(order=BY_PRICE, keep=5),
        shaped(order=NEWEST),
    ],
    "top 3 rows by Revenue": [ALL, shaped(order=(Order("Revenue", descending=True),), keep=3)],
    "sort the table by City, then by age oldest first": [
        table(),
        shaped(order=(Order("City"), Order("age", descending=True))),
    ],
    "get the titles and sort by price": [rows(), shaped(order=BY_PRICE, columns=["titles"])],
    "export the table to csv sorted by price": [table(), shaped(order=BY_PRICE), CSV],
    "filter the table by status Open and export the results": [table(), shaped(OPEN), CSV],
    "copy the rows where status is Open and export the table": [
        rows(),
        shaped(OPEN),
        a.CopyToClipboard(),
        table(),
        CSV,
    ],
    "how many rows have status Open": [ALL, shaped(OPEN, total=COUNT)],
    "how many products are on this page?": [PRODUCTS, shaped(total=COUNT)],
    "sum Amount by Region": [ALL, shaped(total=Total("sum", "Amount", "Region"))],
    "group the rows by City and count them": [ALL, shaped(total=Total("count", by="City"))],
    "all links containing pdf": [a.ExtractLinks(), shaped(holds(None, "contains", "pdf"))],
    "click Orders and count the rows": [a.Click(target=Target("Orders")), ALL, shaped(total=COUNT)],
    "summarise it in 3 bullets": [a.Summarize(sentences=3, bullets=True)],
    "save a 100-word summary": [a.Summarize(words=100), a.Export(format="text")],
    "read this page and sum it up": [a.Summarize()],
    "turn the page and get the table": [a.NextPage(), table()],
    "translate the article into welsh": [a.Translate(language="Welsh")],
    "write a warm, short reply": [a.GenerateReply(tone="warm, short")],
}


@pytest.mark.parametrize(("sentence", "steps"), PLANS.items())
def test_a_sentence_becomes_its_plan(sentence, steps):
    assert steps_of(sentence) == steps


CONDITIONS = {
    "where Ship To is not Bank of Peru": [holds("Ship To", "is", "Bank of Peru", negated=True)],
    "where status is not started": [holds("status", "is", "not started")],
    "where city is Lima, Oslo or Rome": [holds("city", "is", "Lima", "Oslo", "Rome")],
    'whose "and so" ends with "or not"': [holds("and so", "ends_with", "or not")],
    "where total>=1.234,50": [holds("total", "at_least", "1.234,50")],
    "where tax != 20%": [holds("tax", "is", "20%", negated=True)],
    "where due date is before March 3, 2026": [holds("due date", "under", "March 3, 2026")],
    "posted since 3 March 2026": [holds("date", "at_least", "3 March 2026")],
    "where age is between 18 and 30": [
        holds("age", "at_least", "18"),
        holds("age", "at_most", "30"),
    ],
    "where return is over 5% and share is 2": [
        holds("return", "over", "5%"),
        holds("share", "is", "2"),
    ],
    "that are not In Progress or paid": [holds(None, "is", "In Progress", "paid", negated=True)],
    "in the Sales department": [holds("department", "is", "Sales")],
    "with no email": [holds("email", "is_empty")],
    "cheaper than 9 euros": [holds("price", "under", "9 euros")],
    "rated 4 or more and under $30": [holds("rating", "at_least", "4"), CHEAP],
    "with over 100 reviews": [holds("reviews", "over", "100")],
    "where City is {Home town}": [holds("City", "is", "{Home town}")],
    "except those where a1 is x or b1 is y": [
        holds("a1", "is", "x", negated=True),
        holds("b1", "is", "y", negated=True),
    ],
}


@pytest.mark.parametrize(("words", "conditions"), CONDITIONS.items())
def test_a_condition_keeps_its_columns_and_values_as_typed(words, conditions):
    assert steps_of(f"export the rows {words} to CSV") == [rows(), shaped(*conditions), CSV]


def test_either_condition_will_do_after_or():
    either = shaped(OPEN, holds("price", "under", "5"), match="any")
    assert steps_of("rows where status is Open or price < 5") == [rows(), either]


def test_a_reply_takes_its_instructions_up_to_the_next_step():
    reply = a.GenerateReply(instructions="saying yes, and that I will call")
    sentence = "reply to this email saying yes, and that I will call, then copy it"
    assert steps_of(sentence) == [reply, a.CopyToClipboard()]


@pytest.mark.parametrize(
    "sentence",
    [
        "get the red products",
        "get jobs posted by Ada",
        "get the best hotels",
        "list the books by Orwell",
        "get the products on sale",
        "get the overdue invoices from the table",
        "export the products for cats",
        "export the jobs for doctors",
        "export the prices in Leeds",
        "get the products under $20 used",
        "sum up the comments",
        "get the kettles",
        "show all reviews",
        "draft a reply in the Comment box",
        "find hotels under $100",
        "find the cheapest flight",
        "get the table and the reviews",
        "get the emails from all pages",
        "get the rows from pages 2 and 5",
        "get the rows from this page and page 3",
        "get the table and go to page 3",
        "go to page 3 and get the table from all pages",
        "how many are cheap",
        "get the table and keep the red ones",
        "get the rows where x is 1 and verify total is 5",
        "get the rows where price is high",
        "get the rows where date is today",
        "get the rows where x is 1 and y is 2 or z is 3",
        "get the rows where x is 1 and the rows where x is 2",
        "get the table, sort by price and notify Sam",
        "get the table and remove the first row",
        "export the table to csv and sort by price",
        "delete the rows where status is Closed",
        "remove the rows where status is Closed",
        "sort by price",
        "rename Draft to Final and save",
        "save all the jobs",
        "download the price list",
        "what is the total price",
        "keep scrolling",
        "summarise the reviews",
        "summarise this page and sort by price",
        "translate hello to French",
    ],
)
def test_a_sentence_that_could_mean_something_else_is_declined(sentence):
    with pytest.raises(PlanError):
        plan_by_rules(sentence)


@pytest.mark.parametrize(
    ("sentence", "action"),
    [
        ("click next page", "click"),
        ("follow the Next link", "click"),
        ("follow the Next link and get all the rows on this page", "click"),
        ("click Next and scroll down 3 pages", "click"),
        ("click All products and get the names", "click"),
        ("remove the last row", "click"),
        ("download all the invoices", "download_file"),
        ("scroll to the bottom and get the emails", "scroll"),
    ],
)
def test_a_sentence_about_acting_still_acts(sentence, action):
    assert steps_of(sentence)[0].action == action


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("get the first 0 rows", "from 1 to 1,000,000"),
        ("get the 2,000,000 cheapest", "from 1 to 1,000,000"),
        ("scrape 20000 pages", "from 1 to 10,000"),
        ("summarise this in 5 words", "from 10 to 5,000 words"),
        ("get the visible rows from all pages", "two different things"),
        ("get the red products", "does not understand “red products”"),
        ("get the table and juggle the cats", "does not understand “juggle the cats”"),
        ("get the products that are in stock", "does not understand “stock”"),
        ("get the rows where", "needs more to go on"),
        ("scrape pages 4 to 2", "lower page first"),
        ("get rows 8 to 14", "cannot start at row 8"),
    ],
)
def test_a_refusal_names_its_cause(sentence, cause):
    with pytest.raises(PlanError, match=cause):
        plan_by_rules(sentence)


@pytest.mark.parametrize(
    ("sentence", "labels"),
    [
        (
            "the names of the 5 cheapest products where status is not Sold",
            [
                "Read the products from every page",
                "Keep rows where “status” is not “Sold”; sort by “price”; keep the first 5; "
                "keep “names”",
            ],
        ),
        ("the first 50 rows of table 2", ["Read table 2 (the first 50)"]),
        (
            "count the rows by City on 3 pages",
            ["Read the rows from up to 3 pages", "Count the rows for each “City”"],
        ),
        ("scrape pages 2-4", ["Read the rows from pages 2 to 4"]),
        ("the table on page 3", ["Read the table from page 3"]),
        ("the table from page 5 on", ["Read the table from page 5 onwards"]),
        ("the 3 key points", ["Summarise the page in 3 bullet points"]),
    ],
)
def test_labels_say_what_was_understood(sentence, labels):
    assert [*map(label, steps_of(sentence))] == labels


def test_after_other_steps_next_may_be_a_forms_button():
    steps = steps_of("tick Paid, click Next and get the table from all pages")
    assert steps[1:] == [a.Click(target=Target("Next")), WHOLE]


@seed(3)
@given(st.integers(1, 5000), st.integers(1, 5000), st.sampled_from(["-", " to ", " through page "]))
def test_a_range_of_pages_includes_both_ends(first, most, between):
    sentence = f"scrape pages {first}{between}{first + most - 1}"
    assert steps_of(sentence) == [rows(first_page=first, max_pages=most)]


@pytest.mark.parametrize(
    "filler", ["x is 1 and ", "a1 or ", "name, ", "sorted by x ", "1,", "all "]
)
@pytest.mark.parametrize(
    "start", ["get the rows where", "get the", "sort by", "count", "reply saying"]
)
def test_the_longest_sentence_is_answered_promptly(start, filler):
    began = time.process_time()
    with suppress(PlanError):
        plan_by_rules(f"{start} {filler * 2000}"[:1995] + " if")
    assert time.process_time() - began < 1


known = [*PLANS, *(f"get the rows {words}" for words in CONDITIONS)]
sentences = st.sampled_from(known)
vocabulary = st.sampled_from(sorted({word for sentence in known for word in sentence.split()}))


@seed(1)
@given(sentences, st.integers(0, 12), st.lists(vocabulary | st.text(max_size=3), max_size=3))
def test_any_change_gives_a_valid_plan_or_a_refusal(sentence, at, words):
    changed = sentence.split()
    changed[at : at + 1] = words
    with suppress(PlanError):
        plan = plan_by_rules(" ".join(changed))
        assert msgspec.json.decode(msgspec.json.encode(plan), type=ActionPlan) == plan
        assert all(map(label, plan.steps))


@pytest.mark.parametrize(
    "extra", ["unless it is big", "if you can", "but not the ads", "and delete it", "near my home"]
)
def test_words_that_no_rule_accounts_for_are_never_ignored(extra):
    for sentence in known:
        with pytest.raises(PlanError):
            plan_by_rules(f"{sentence} {extra}")


@seed(2)
@given(
    sentences,
    st.sampled_from(["please ", "Hey, could you "]),
    st.sampled_from(["", " please", ", thanks!"]),
)
def test_politeness_changes_nothing(sentence, before, after):
    assert plan_by_rules(before + sentence + after) == plan_by_rules(sentence)
