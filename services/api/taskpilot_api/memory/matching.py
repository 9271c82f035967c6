"""Reading a sentence as a call of a routine."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice

from taskpilot_api.errors import PlanError
from taskpilot_api.memory.sentences import QUOTES, Sentence, Span, Words
from taskpilot_api.memory.slots import value_in
from taskpilot_api.memory.template import Slot, Template, placeholder
from taskpilot_api.sheets.sheet import heading_key
from taskpilot_api.wording import listed, quoted

Given = dict[int, str]
"""Values, by their parameter's place in the template."""

_SPARE_WORDS = 8


def read(template: Template, sentence: Sentence, end: int | None = None) -> Given | None:
    """What the sentence gives, if its first `end` words fit the template in exactly one way."""
    pattern, keys = template.pattern, sentence.keys[:end]

    @cache
    def readings(part: int, at: int) -> list[tuple[tuple[Slot, str], ...]]:
        while part < len(pattern) and isinstance(pattern[part], str):
            if keys[at : at + 1] != [pattern[part]]:
                return []
            part, at = part + 1, at + 1
        slot = pattern[part] if part < len(pattern) else ""
        if isinstance(slot, str):
            return [()] if at == len(keys) else []
        ways = (
            ((slot, value), *rest)
            for stop, value in _values(template, slot[0], sentence, (at, len(keys)))
            for rest in readings(part + 1, stop)
        )
        return list(islice(ways, 2))

    if len(found := readings(0, 0)) != 1:
        return None
    given: Given = {}
    for slot, value in found[0]:
        for at in slot if value != placeholder(template.parameters[slot[0]]) else ():
            # Values that were equal cannot be told apart in the steps, so they must be again.
            if given.setdefault(at, value) != value:
                return None
    return given


def _values(
    template: Template, which: int, sentence: Sentence, within: Span
) -> Iterator[tuple[int, str]]:
    """Each value of the parameter that could start the span, with where it stops."""
    parameter, (start, end) = template.parameters[which], within
    stops: Iterable[int] = range(start + 1, end + 1)
    if start < end and sentence.keys[start] in QUOTES:
        stops = (at for at in stops if sentence.keys[at - 1] in QUOTES)
    is_typed = template.is_typed(which)
    is_sought = any(
        hole.path[0] == "target" and which in hole.parameters for hole in template.holes
    )
    for stop in islice(stops, 2 * len(Words(parameter.example).keys) + _SPARE_WORDS):
        if sentence.typed((start, stop)) == placeholder(parameter):
            yield stop, placeholder(parameter)
        elif value := value_in(
            sentence, (start, stop), parameter, is_typed=is_typed, is_sought=is_sought
        ):
            yield stop, value


def read_with_tail(template: Template, sentence: Sentence) -> tuple[Given, Given] | None:
    """What the sentence gives, and what a tail such as `with Name Bob and Age 7` does."""
    for start, after in sentence.find(["with"]):
        end = start - (sentence.keys[start - 1] == ",")
        tail = _tail(template, sentence, after)
        if tail and (given := read(template, sentence, end)) is not None:
            return given, tail
    given = read(template, sentence)
    return None if given is None else (given, {})


def _tail(template: Template, sentence: Sentence, at: int) -> Given | None:
    keys = sentence.keys
    names = [Words(parameter.name).keys for parameter in template.parameters]
    tail: Given = {}

    def named_at(at: int) -> int | None:
        fitting = [one for one, name in enumerate(names) if keys[at : at + len(name)] == name]
        return max(fitting, key=lambda one: len(names[one]), default=None)

    def past_joiner(at: int) -> int:
        at += keys[at : at + 1] == [","]
        return at + (keys[at : at + 1] == ["and"])

    while at < len(keys):
        if (which := named_at(at)) is None or which in tail:
            return None
        at += len(names[which])
        at += keys[at : at + 1] in ([":"], ["="])
        values = (
            (stop, value)
            for stop, value in _values(template, which, sentence, (at, len(keys)))
            if stop == len(keys)
            or (past_joiner(stop) > stop and named_at(past_joiner(stop)) is not None)
        )
        if not (first := next(values, None)):
            return None
        at, tail[which] = past_joiner(first[0]), first[1]
    return tail


def by_name(template: Template, values: Mapping[str, str]) -> Given:
    places = {heading_key(one.name): at for at, one in enumerate(template.parameters)}
    if unknown := [quoted(name) for name in values if heading_key(name) not in places]:
        known = [quoted(one.name) for one in template.parameters]
        has = f"it has {listed(known)}" if known else "it has none"
        raise PlanError(
            f"The routine {quoted(template.sentence)} has no parameter "
            f"{listed(unknown, 'or')}; {has}."
        )
    return {places[heading_key(name)]: value for name, value in values.items()}


def completed(
    template: Template, said: Given, named: Given, *, has_defaults: bool = False
) -> list[str]:
    """Every parameter's value. As defaults, the old ones serve all together or not at all."""
    examples = template.examples
    is_unchanged = all(value == examples[at] for at, value in said.items())
    if (
        has_defaults
        and is_unchanged
        and any(named.get(at, value) != value for at, value in said.items())
    ):
        # The sentence only says which routine is meant, and its values are the old ones.
        said = {}
    given = said | named
    if has_defaults and all(value == examples[at] for at, value in given.items()):
        return examples
    if missing := [one for at, one in enumerate(template.parameters) if at not in given]:
        raise PlanError(
            f"The routine {quoted(template.sentence)} also needs "
            f"{listed(quoted(one.name) for one in missing)}, so that new values are not mixed "
            f"with old ones such as {quoted(missing[0].example)}."
        )
    return [given[at] for at in range(len(examples))]
