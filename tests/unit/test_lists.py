import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taskpilot.actions import ExtractRows
from taskpilot.facts import Frame
from taskpilot.tree import NO_NOTES, Notes, TreeNode
from taskpilot_api.pages.choosing import candidates, choose
from taskpilot_api.pages.details import find_details
from taskpilot_api.pages.lists import stencils
from taskpilot_api.pages.structured import Things

REFS = count(1)


def node(tag, children, classes="", is_block=True, notes=NO_NOTES):
    return TreeNode(next(REFS), tag, 0, 0, classes, is_block, False, 16, 0, list(children), notes)


def page(*children, json_ld=()):
    tree = node("body", children)
    return Frame(url="https://example.com/", language="en", tree=tree, json_ld=list(json_ld))


FIELDS = {
    "Badge": lambda n: ("span", "Sale"),
    "Name": lambda n: ("h3", f"Lamp {'ABCDEFGH'[n]}"),
    "Description": lambda n: ("p", f"It gives {n + 2} kinds of light."),
    "Date": lambda n: ("p", f"{n + 1} May 2031"),
    "Price": lambda n: ("p", f"${n}.50"),
}


@given(st.lists(st.sets(st.sampled_from(["Badge", "Description", "Date"])), min_size=3, max_size=8))
def test_values_stay_in_their_columns_whichever_are_missing(gaps):
    cards = [
        {name: field(n) for name, field in FIELDS.items() if name not in missing}
        for n, missing in enumerate(gaps)
    ]
    drawn = (node("div", (node(tag, [text]) for tag, text in c.values()), "card") for c in cards)
    [source] = candidates([page(*drawn)])
    table = source.first.table
    rows = [{k: v for k, v in zip(table.columns, row, strict=True) if v} for row in table.rows]
    assert rows == [{name: text for name, (_, text) in card.items()} for card in cards]


def cards(*rows):
    """The first text of each is its heading, and the others have classes that say nothing."""
    return [
        node(
            "div",
            (
                node("p" if x else "h3", [text], f"x{'abcd'[x]}")
                for x, text in enumerate(row.split("|"))
            ),
            "card",
        )
        for row in rows
    ]


JOBS = ("Cook|Acme|Leeds", "Clerk|Birch|York", "Guard|Cedar|Hull")
POSTS = (
    "Ida Holm|Seen by few|It boils fast and is quiet.",
    "raj_9|Seen by all|The lid came off at once.",
)


@pytest.mark.parametrize(
    ("rows", "wishes", "columns"),
    [
        (JOBS, ["location", "employer"], ["Name", "Employer", "Location"]),
        (JOBS, ["company"], ["Name", "Text", "Text 2"]),
        (JOBS, ["weight", "author"], ["Name", "Text", "Text 2"]),
        (POSTS, ["author", "text"], ["Author", "Text 2", "Text"]),
        (POSTS, ["name", "author"], ["Name", "Text", "Description"]),
    ],
)
def test_a_word_names_the_only_column_that_it_could_mean(rows, wishes, columns):
    frame = page(*cards(*rows))
    source = choose([frame], ExtractRows(), wishes).source
    assert source.first.table.columns == source.read([frame]).table.columns == columns


def test_only_lists_outside_the_margins_are_counted():
    aside = node("aside", [node("div", cards(*POSTS))])
    choice = choose([page(aside, node("main", cards(*JOBS)))], ExtractRows())
    assert not choice.note


PARTS = [
    lambda n: node("p", [f"${n}.50"]),
    lambda n: node("p", ["Sold out" if n % 9 else "Free"]),
    lambda n: node("p", [f"Roast: no. {n}" if n % 7 else f"Grind: {n}"], "a"),
    lambda n: node("p", [f"Town {n % 3} · {n % 28 + 1} May 2031"], "b"),
    lambda n: node("p", ["$", node("b", [str(n)], "", False), node("sup", ["99"], "", False)], "c"),
    lambda n: node("p", [node("a", [f"{{t{x}}}"], "tag", False) for x in range(n % 4)], "tags"),
    lambda n: node("i", [], f"stars-{n % 5}"),
    lambda n: node("img", [], notes=Notes(image=f"/{n}.png" if n % 11 else "/spinner.gif")),
    lambda n: node(
        "a", ["Read more" if n < 100 else "Part two"], notes=Notes(link=f"http://a/{n}")
    ),
]


@settings(max_examples=25, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PARTS), unique=True, max_size=4), min_size=1, max_size=3))
def test_stencils_give_the_rows_that_reading_in_full_would(builds):
    def card(n):
        parts = (part(n) for part in PARTS if part in builds[n % len(builds)])
        return node("li", [node("h3", [f"Lamp no {n}"]), *parts])

    def rows():
        tables = (source.first.table for source in candidates([frame]))
        return [sorted(filter(None, row)) for table in tables for row in table.rows]

    frame = page(node("ul", map(card, range(130))))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stencils, "WORKED_OUT", 130)
        in_full = rows()
    assert rows() == in_full


TEXTS = st.sampled_from(
    ["", " ", " · ", "\u200b", ":", "Size:", "by", "$5", "99", "★", "Was", "Oak", "It is a word."]
)
TREES = st.recursive(
    TEXTS,
    lambda inner: st.builds(
        lambda tag, kids, times, *rest: node(tag, kids * times, *rest),
        st.sampled_from(
            [
                "div",
                "p",
                "a",
                "b",
                "h2",
                "ul",
                "li",
                "dt",
                "dd",
                "br",
                "table",
                "tr",
                "td",
                "th",
                "time",
            ]
        ),
        st.lists(inner, max_size=3),
        st.integers(1, 3),
        st.sampled_from(["", "price", "star", "head", "tags"]),
        st.booleans(),
        st.sampled_from([Notes(), Notes(link="https://example.com/a"), Notes(image="x.png")]),
    ),
    max_leaves=12,
)


@given(st.lists(TREES, max_size=3))
def test_any_tree_gives_whole_tables_that_can_be_read_again(trees):
    frame = page(*trees * 3)
    assert all(find_details(frame).values())
    for source in candidates([frame]):
        reading = source.read([frame])
        assert (
            reading.table.columns[: len(source.first.table.columns)] == source.first.table.columns
        )
        assert len(set(reading.table.columns)) == len(reading.table.columns)
        assert {len(row) for row in reading.table.rows} == {len(reading.table.columns)}
        assert len(reading.tops) == len(reading.links) == len(reading.table.rows)


KEYS = st.sampled_from(["@type", "@graph", "item", "name", "url", "offers", "price", "address"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@given(JSON)
def test_json_ld_of_any_form_gives_only_text(value):
    product = {"@type": "Product", "name": "Lamp", "offers": [{"price": 4}], "brand": value}
    things = Things(page(json_ld=[json.dumps(value), "[" * 5000, json.dumps(product)]))
    assert things.about("", "lamp")["Price"] == "4"
    assert all(isinstance(text, str) for one in things.all for text in one.properties.values())
