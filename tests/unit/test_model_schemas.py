from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator as Validator
from msgspec import Meta, Struct

from taskpilot_api.llm.schemas import format_for
from taskpilot_api.tokens import estimate_tokens
from tests.support.consulting import Consultation
from tests.support.strict_modes import anthropic_complaint, openai_complaint

TEXT = {"type": "string"}
NAMED = {"type": "object", "properties": {"name": TEXT}, "required": ["name"]}
TREE = {"type": "object", "properties": {"under": {"type": "array", "items": {"$ref": "#"}}}}
SCHEMAS = [
    (NAMED, {"name": "Ada"}),
    ({"type": "array", "items": {"$ref": "#/$defs/a"}, "$defs": {"a": NAMED}}, [{"name": "Ada"}]),
    ({"$ref": "#/definitions/a", "definitions": {"a": NAMED}}, {"name": "Ada"}),
    ({"type": "object", "additionalProperties": {"type": "number"}}, {"tea": 3}),
    ({"type": "object"}, {"value": 1}),
    ({"type": "object", "properties": {"title": TEXT, "$ref": TEXT}}, {"title": "A"}),
    ({"type": ["string", "null"], "pattern": "^a", "maxLength": 3}, "ab"),
    ({"enum": ["a", 1, None]}, None),
    ({"allOf": [NAMED, {"required": ["age"]}]}, {"name": "Ada", "age": 3}),
    ({"type": "array", "prefixItems": [TEXT, {"type": "integer"}]}, ["a", 1]),
    ({"type": "array", "items": {"anyOf": [TEXT, {"$ref": "#"}]}}, ["a", ["b"]]),
    (TREE, {"under": [{"under": []}]}),
    ({"type": "object", "properties": {f"f{n}": TEXT for n in range(30)}}, {"f1": "a"}),
    ({}, [1]),
]


class Step(Struct):
    do: Literal["click", "fill"]
    on: Annotated[int, Meta(ge=1, description="Its number")] | None = None
    text: str | None = None


class Steps(Struct):
    steps: Annotated[list[Step], Meta(max_length=20)]


@pytest.mark.parametrize("wanted", ["compatible", "anthropic"])
def test_a_struct_is_asked_for_strictly(model_here, wanted):
    model_here.script({"steps": [{"do": "click", "on": 2, "text": None}]})
    assert Consultation(wanted).ask(shape=Steps, take=lambda reply: reply.steps) == [
        Step("click", 2)
    ]
    (request,) = model_here.requests
    assert request.is_anthropic or request.body["response_format"]["json_schema"]["strict"]
    on = request.schema["properties"]["steps"]["items"]["properties"]["on"]
    assert on["anyOf"][0] == {"type": "integer", "description": "Its number; minimum: 1"}


@pytest.mark.parametrize("wanted", ["compatible", "anthropic"])
@pytest.mark.parametrize(("schema", "value"), SCHEMAS)
def test_any_schema_of_a_users_can_be_asked_for(model_here, wanted, schema, value):
    form = format_for(schema)
    reply = {"value": value} if form.is_wrapped else value
    model_here.script(reply)
    assert Consultation(wanted).ask_json(schema) == value
    asked = model_here.requests[-1]
    assert asked.schema or form.text in asked.instructions
    Validator(asked.schema or form.schema).validate(reply)


def test_references_that_multiply_are_not_written_out():
    levels = {str(n): {"anyOf": [{"$ref": f"#/$defs/{n + 1}"}] * 30} for n in range(8)} | {
        "8": TEXT
    }
    assert format_for({"$ref": "#/$defs/0", "$defs": levels}).closed is None


def _object(fields):
    schemas, values = ({name: pair[side] for name, pair in fields.items()} for side in (0, 1))
    return st.lists(st.sampled_from(sorted(fields)), unique=True).map(
        lambda required: ({"type": "object", "properties": schemas, "required": required}, values)
    )


fitting_pairs = st.recursive(
    st.sampled_from([pair for pair in SCHEMAS if "$ref" not in str(pair[0])][:-2]),
    lambda inner: (
        inner.map(lambda pair: ({"type": "array", "items": pair[0], "minItems": 1}, [pair[1]]))
        | inner.map(lambda pair: ({"oneOf": [pair[0], {"const": True}]}, pair[1]))
        | st.dictionaries(st.sampled_from(["a", "type", "enum"]), inner, min_size=1).flatmap(
            _object
        )
    ),
    max_leaves=5,
)


@given(fitting_pairs)
def test_a_closed_schema_suits_the_vendors_and_allows_what_the_users_does(pair):
    schema, value = pair
    form = format_for(schema)
    reply = {"value": value} if form.is_wrapped else value
    Validator(form.schema).validate(reply)
    if form.closed:
        Validator(form.closed).validate(reply)
        wanted = {"schema": form.closed, "strict": not form.has_optional}
        chat = {"response_format": {"type": "json_schema", "json_schema": wanted}}
        assert not openai_complaint(chat)
        assert not anthropic_complaint({"messages": [], "output_config": {"format": wanted}})


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("The committee will meet again on Thursday to decide whether the bridge stays open.", 15),
        ('[12] textbox "Email address" required\n[13] button "Send"\n', 17),
        ("1 2 3 4 5 6 7 8 9", 17),
        ("委员会将于星期四再次开会，决定大桥是否继续开放。", 28),
    ],
)
def test_the_estimate_errs_high_but_not_far(text, counted):
    """The counts are cl100k's."""
    assert counted <= estimate_tokens(text) <= counted * 1.6


@given(st.text(), st.text())
def test_parts_that_fit_still_fit_when_joined(first, second):
    whole = estimate_tokens(first + second)
    assert estimate_tokens(first) <= whole <= estimate_tokens(first) + estimate_tokens(second)
