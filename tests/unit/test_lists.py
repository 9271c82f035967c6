import json
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from taskpilot.facts import Frame
from taskpilot.tree import Notes, TreeNode
from taskpilot_api.pages.choosing import candidates
from taskpilot_api.pages.details import find_details
from taskpilot_api.pages.structured import Things

REFS = count(1)


def node(tag, children, classes="", is_block=True, notes=Notes()):  # noqa: B008
    return TreeNode(next(REFS), tag, 0, 0, classes, is_block, False, 16, list(children), notes)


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
