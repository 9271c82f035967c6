"""A user's JSON Schema, made safe to use: bounded, self-contained, and with no slow pattern."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

import msgspec
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match
from pydantic_core import SchemaError, SchemaValidator, core_schema
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from taskpilot_api.errors import PlanError
from taskpilot_api.wording import quoted

Schema = dict[str, Any]

MOST_BYTES, MOST_DEPTH, MOST_SCHEMAS = 50_000, 16, 1_000
_DEEPEST_JSON = 4 * MOST_DEPTH
_LONGEST_MESSAGE = 200
_HOLD_ONE = "items additionalItems additionalProperties propertyNames contains not if then else"
_HOLD_SOME = "allOf anyOf oneOf prefixItems"
_HOLD_NAMED = ("properties", "dependentSchemas", "dependencies")
# Other keywords consult these. Any that is neither one of them nor a rule is dropped.
_COMPANIONS = ("then", "else", "minContains", "maxContains", "exclusiveMinimum", "exclusiveMaximum")
_UNSUPPORTED = "patternProperties unevaluatedProperties unevaluatedItems $dynamicRef $recursiveRef"
# What one part of a page cannot be held to, since the rest may supply it.
_OF_THE_WHOLE = "required dependentRequired dependencies minItems minProperties contains if not"
_extend: Callable[..., Any] = validators.extend


class UserSchema:
    """Raises `PlanError` for a schema that cannot be used."""

    def __init__(self, given: Schema) -> None:
        _check_size(given)
        self._dialect = dialect = _dialect_of(given)
        self._check(given, "$")
        self._targets: dict[str, Any] = {}
        # This registry has nothing else in it, and no way to fetch anything.
        root = Registry().with_resource("", DRAFT202012.create_resource(given))
        self._resolver, self._seen = root.resolver(), count(1)
        self.choices: list[Any] = []
        """The values that it offers, which a page need not spell out."""
        self.inlined: Schema = self._inline(given, "$", 1)
        strict = _extend(dialect, {"pattern": _pattern})
        lenient = dict.fromkeys(_OF_THE_WHOLE.split(), lambda *_: ())
        self._whole = strict(self.inlined, registry=Registry())
        self._partial = _extend(strict, lenient | {"oneOf": dialect.VALIDATORS["anyOf"]})(
            self.inlined, registry=Registry()
        )

    def fault_in(self, value: Any, *, is_whole: bool) -> ValidationError | None:
        validator = self._whole if is_whole else self._partial
        fault: ValidationError | None = best_match(validator.iter_errors(value))
        return fault

    def allows(self, value: Any, schema: Schema) -> bool:
        return bool(self._whole.evolve(schema=schema).is_valid(value))

    def _inline(self, schema: Any, path: str, depth: int) -> Any:
        if not isinstance(schema, dict):
            return schema
        if depth > MOST_DEPTH:
            raise _refusal(path, f"it is over {MOST_DEPTH} levels deep, or refers to itself")
        if next(self._seen) > MOST_SCHEMAS:
            raise _refusal("$", f"it has over {MOST_SCHEMAS:,} parts")
        if unsupported := schema.keys() & _UNSUPPORTED.split():
            raise _refusal(path, f"{min(unsupported)} is not supported")
        if "pattern" in schema:
            _check_pattern(schema["pattern"], path)
        self.choices += [schema["const"]] if "const" in schema else schema.get("enum", [])
        own = {
            key: _within(key, value, lambda one, at: self._inline(one, path + at, depth + 1))
            for key, value in schema.items()
            if key != "$ref" and (key in self._dialect.VALIDATORS or key in _COMPANIONS)
        }
        if "$ref" not in schema:
            return own
        target = self._inline(self._target(schema["$ref"], path), path, depth + 1)
        is_plain = isinstance(target, dict) and not own.keys() & target.keys()
        return target | own if is_plain else {"allOf": [target, own]}

    def _target(self, reference: Any, path: str) -> Any:
        if not isinstance(reference, str) or reference.partition("/")[0] != "#":
            raise _refusal(path, "a $ref must start with #/, as no other schema is ever fetched")
        if reference not in self._targets:
            try:
                self._targets[reference] = self._resolver.lookup(reference).contents
            except (Unresolvable, ValueError, TypeError, AttributeError):
                raise _refusal(path, f"the $ref {quoted(reference)} names no definition") from None
            # It may lie where the dialect expects no schema, and so has not looked.
            self._check(self._targets[reference], reference)
        return self._targets[reference]

    def _check(self, schema: Any, path: str) -> None:
        if fault := best_match(self._dialect(self._dialect.META_SCHEMA).iter_errors(schema)):
            raise _refusal(path + fault.json_path[1:], fault.message[:_LONGEST_MESSAGE])


def _dialect_of(schema: Schema) -> Any:
    try:
        dialect = validators.validator_for(schema, Draft202012Validator)
    except (ValueError, TypeError, AttributeError):
        raise _refusal("$", "$schema is not an address") from None
    if dialect is validators.Draft3Validator:
        raise _refusal("$", "draft 3 is not supported")
    return dialect


def _within(key: str, value: Any, change: Callable[[Any, str], Any]) -> Any:
    """A keyword's value, with each schema in it changed."""
    if key in _HOLD_NAMED and isinstance(value, dict):
        return {name: change(one, f".{key}.{name}") for name, one in value.items()}
    if key not in f"{_HOLD_ONE} {_HOLD_SOME}".split():
        return value
    if isinstance(value, list):
        return [change(one, f".{key}[{at}]") for at, one in enumerate(value)]
    return change(value, f".{key}")


def _check_size(schema: Schema) -> None:
    level: list[Any] = [schema]
    for _ in range(_DEEPEST_JSON):
        holders = (one.values() if isinstance(one, dict) else one for one in level)
        level = [one for some in holders for one in some if isinstance(one, dict | list)]
    if level:
        raise _refusal("$", f"it is over {MOST_DEPTH} levels deep")
    if len(msgspec.json.encode(schema)) > MOST_BYTES:
        raise _refusal("$", f"it is over the limit of {MOST_BYTES:,} bytes")


@lru_cache(maxsize=64)
def _matcher(pattern: str) -> SchemaValidator:
    """Rust's engine takes linear time, whereas `re` can be made to run for years."""
    return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))


def _check_pattern(pattern: str, path: str) -> None:
    try:
        _matcher(pattern)
    except SchemaError:
        cause = "is malformed or too large, or uses a look-around or a back-reference"
        raise _refusal(path, f"the pattern {quoted(str(pattern))} {cause}") from None


def _pattern(_: object, pattern: str, value: Any, __: object) -> Iterator[ValidationError]:
    if isinstance(value, str) and not _matcher(pattern).isinstance_python(value):
        yield ValidationError(f"{quoted(value)} does not match {quoted(pattern)}")


def _refusal(path: str, cause: str) -> PlanError:
    return PlanError(f"The schema cannot be used: at {path[:_LONGEST_MESSAGE]}, {cause}.")
