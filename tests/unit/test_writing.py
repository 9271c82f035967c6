import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.actions import Ask, Remember
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_api.tokens import estimate_tokens
from taskpilot_api.writing.merging import merged
from taskpilot_api.writing.parts import cut
from taskpilot_api.writing.readings import reply_shape
from taskpilot_api.writing.schemas import UserSchema
from taskpilot_api.writing.shapes import completed
from taskpilot_api.writing.source import Source


@pytest.mark.parametrize(
    ("command", "step", "later"),
    [
        ("ask: who signed it?", Ask(question="who signed it?"), []),
        ("ask: is it in stock? Then copy the answer", Ask(question="is it in stock"), ["copy"]),
        ("who wrote this article and save it", Ask(question="who wrote this article"), ["export"]),
        ("on this page, what is the deadline?", Ask(question="what is the deadline?"), []),
        ("according to the text, who won", Ask(question="according to the text, who won"), []),
        ("does this page mention dogs", Ask(question="does this page mention dogs"), []),
        ("remember that I take a window seat", Remember(text="I take a window seat"), []),
        ("Remember: to pay, use my card. Thanks", Remember(text="to pay, use my card"), []),
    ],
)
def test_questions_and_notes(command, step, later):
    first, *rest = plan_by_rules(command).steps
    assert (first, [one.action.partition("_")[0] for one in rest]) == (step, later)


@pytest.mark.parametrize(
    "command",
    [
        "what is the weather in Oslo?",
        "what does the page about shipping say",
        "what does this page say about refunds and click Refund",
        "is the lamp on this page cheaper elsewhere?",
        "do the quiz on this page",
        "ask the seller if it is available",
        "ask:",
        "remember me",
        "remember to pay the bill",
        "remember that number for later",
        "remember that I like tea and click Save",
        "draft a reply and press Enter",
        "draft a reply and click Go",
    ],
)
def test_what_may_need_more_is_declined(command):
    with pytest.raises(PlanError):
        plan_by_rules(command)


PIECES = st.sampled_from(["# Title\n", "\n", "A word. ", "a | b\n", "語" * 30, "x" * 150, " "])


@given(st.lists(PIECES, max_size=60).map("".join), st.integers(10, 80))
def test_parts_fit_and_lose_nothing(text, most):
    parts = cut(text, most)
    assert "".join("".join(part.text for part in parts).split()) == "".join(text.split())
    assert all(estimate_tokens(part.text) <= most for part in parts)


def test_a_part_ends_before_a_heading():
    text = "\n".join(["# One", *["some words"] * 8, "# Two", *["some words"] * 8])
    assert [part.text.split("\n")[0] for part in cut(text, 45)] == ["# One", "# Two"]


@pytest.mark.parametrize(
    ("text", "there", "absent"),
    [
        (
            "It costs $1,299.50 or 12,5 €",
            [1299.5, 12.5, "costs $1,299.50"],
            [1299, 50, 125, "cost"],
        ),
        ("₹1,23,456 for 3 120-litre tubs", [123456, 3, 120], [23]),
        ("The café’s “best” offer", ["the cafe's best", "CAFÉ"], ["caf", "best cafe"]),
        ("返金は14日以内です", ["14日以内", 14], ["4日以内"]),
    ],
)
def test_what_counts_as_being_on_the_page(text, there, absent):
    assert [one for one in there + absent if Source(text).has(one)] == there


def test_a_quote_must_say_something():
    source = Source("Refunds, less postage, are paid in May.")
    assert source.has_quote("Refunds … are paid")
    assert not source.has_quote("…")


def test_only_what_the_seam_shows_is_taken_for_a_repeat():
    fee, whole = {"what": "Fee"}, {"what": "Fee", "sum": 5}
    assert merged([fee], [whole], Source("Fee")) == [whole]
    assert merged([whole], [whole], Source("Rent | 900")) == [whole, whole]
    assert merged([whole] * 3, [whole] * 3, Source("Fee | 5\nFee | 5")) == [whole] * 4


def doubling(levels):
    both = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 9} for n in range(levels)}
    return {"$ref": "#/$defs/d0", "$defs": both | {f"d{levels}": {}}}


def nested(levels):
    schema = {}
    for _ in range(levels):
        schema = {"items": schema}
    return schema


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ({"properties": {"a": {"type": "text"}}}, "at $.properties.a.type"),
        ({"$ref": "#/$defs/gone"}, "names no definition"),
        ({"$ref": "other.json"}, "no other schema is ever fetched"),
        ({"$ref": "#/default", "default": {"enum": 3}}, "at #/default.enum"),
        ({"$schema": "http://[x"}, "not an address"),
        ({"items": {"$ref": "#"}}, "refers to itself"),
        ({"pattern": "(?=a)b"}, "look-around"),
        ({"patternProperties": {"(a+)+$": {}}}, "patternProperties is not supported"),
        ({"description": "x" * 60_000}, "50,000 bytes"),
        (doubling(6), "1,000 parts"),
        (nested(5000), "levels deep"),
    ],
)
def test_a_schema_that_cannot_be_used(schema, cause):
    with pytest.raises(PlanError) as refusal:
        UserSchema(schema)
    assert cause in str(refusal.value)


def test_no_pattern_can_hang_the_server():
    inner = {"$schema": "http://json-schema.org/draft-07/schema#", "pattern": "^(a+)+$"}
    schema, began = UserSchema({"items": inner}), time.process_time()
    assert schema.fault_in(["a" * 5000 + "!"], is_whole=True)
    assert not schema.fault_in(["aaa"], is_whole=True)
    assert time.process_time() - began < 1


def test_gaps_are_filled_only_as_the_schema_allows():
    fields = {"tags": {"type": "array"}, "note": {"type": "string"}, "name": {"type": "string"}}
    fields["size"] = {"anyOf": [{"type": "integer"}, {"type": "null"}]}
    schema = UserSchema({"allOf": [{"properties": fields}, {"required": ["tags"]}]})
    assert completed({"name": "A"}, schema.inlined, schema) == {
        "tags": [],
        "name": "A",
        "size": None,
    }


KEYWORDS = (
    "type properties items $ref $defs a allOf anyOf enum const pattern required not $id $schema "
    "definitions prefixItems dependencies dependentSchemas additionalItems multipleOf"
)
VALUES = [
    "object",
    "array",
    "a",
    "#",
    "#/$defs/a",
    "#/properties",
    "#/definitions/a",
    1,
    True,
    None,
]
JSON = st.recursive(
    st.sampled_from([*VALUES, "http://json-schema.org/draft-07/schema#"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYWORDS.split()), inner)
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(KEYWORDS.split()), JSON, max_size=3), JSON)
def test_any_schema_is_usable_or_clearly_refused(given_schema, value):
    try:
        schema = UserSchema(given_schema)
    except PlanError:
        return
    assert reply_shape(schema)["required"] == ["data", "derived"]
    if not schema.fault_in(completed(value, schema.inlined, schema), is_whole=True):
        assert not schema.fault_in(completed(value, schema.inlined, schema), is_whole=False)
