"""Parsers that know which words they can start with, so that most alternatives are never tried."""

from collections.abc import Callable
from functools import cache
from typing import Any

from parsy import Parser, Result

from taskpilot_api.planning.grammar.tokens import Token, Tokens

Match = Callable[[list[Token], int], Result]
Openers = frozenset[str] | None

_NOTHING: frozenset[str] = frozenset()


@cache
def miss(at: int) -> Result:
    """Nearly every try at a phrase fails, and making the failure anew would be most of its cost."""
    return Result.failure(at, "a phrase")


class Guided(Parser):  # type: ignore[misc]
    """Whatever it consumes starts with one of `openers`, or with any word if that is None."""

    def __init__(self, match: Match, openers: Openers = None, may_be_empty: bool = False) -> None:
        super().__init__(match)
        self.openers, self.may_be_empty = openers, may_be_empty

    def map(self, change: Callable[[Any], Any]) -> "Guided":
        match = self.wrapped_fn

        def mapped(tokens: list[Token], start: int) -> Result:
            found = match(tokens, start)
            if not found.status:
                return found
            return Result(True, found.index, change(found.value), found.furthest, found.expected)

        return Guided(mapped, self.openers, self.may_be_empty)

    def combine(self, change: Callable[..., Any]) -> "Guided":
        return self.map(lambda values: change(*values))

    def result(self, value: Any) -> "Guided":
        return self.map(lambda _: value)

    def times(self, min: int, max: float | None = None) -> "Guided":
        if (min, max) == (1, None):
            return self.map(lambda value: [value])
        return Guided(
            super().times(min, max).wrapped_fn, self.openers, self.may_be_empty or not min
        )

    def optional(self, default: Any = None) -> "Guided":
        return alt(self, success(default))

    def at_most(self, n: int) -> "Guided":
        return self.times(0, n)

    def should_fail(self, description: str) -> "Guided":
        return Guided(super().should_fail(description).wrapped_fn, _NOTHING, may_be_empty=True)

    def then(self, other: Parser) -> "Guided":
        return _chained((self, other), lambda values: values[1])

    def skip(self, other: Parser) -> "Guided":
        return _chained((self, other), lambda values: values[0])

    __rshift__, __lshift__ = then, skip

    def __add__(self, other: Parser) -> "Guided":
        return _chained((self, other), lambda values: values[0] + values[1])

    def __or__(self, other: Parser) -> "Guided":
        return alt(self, other)


def _guided(parser: Parser) -> Guided:
    return parser if isinstance(parser, Guided) else Guided(parser.wrapped_fn, may_be_empty=True)


def _openers(parsers: list[Guided]) -> Openers:
    known = [parser.openers for parser in parsers if parser.openers is not None]
    return _NOTHING.union(*known) if len(known) == len(parsers) else None


def _guard(parser: Guided) -> tuple[Openers, Match]:
    return None if parser.may_be_empty else parser.openers, parser.wrapped_fn


def success(value: Any) -> Guided:
    return Guided(lambda _, start: Result(True, start, value, -1, _NOTHING), _NOTHING, True)


def peek(parser: Guided) -> Guided:
    """It is always followed by a parser that consumes what it saw."""

    def match(tokens: list[Token], start: int) -> Result:
        found = parser(tokens, start)
        return Result.success(start, found.value) if found.status else found

    return Guided(match, parser.openers, parser.may_be_empty)


def seq(*parsers: Parser) -> Guided:
    return _chained(parsers, list)


def _chained(parsers: tuple[Parser, ...], join: Callable[[list[Any]], Any]) -> Guided:
    parts = [*map(_guided, parsers)]
    matches = [part.wrapped_fn for part in parts]

    def match(tokens: list[Token], at: int) -> Result:
        values, furthest, expected = [], -1, _NOTHING
        for part in matches:
            found = part(tokens, at)
            if found.furthest >= furthest:
                expected = (
                    found.expected | expected if found.furthest == furthest else found.expected
                )
                furthest = found.furthest
            if not found.status:
                return Result(False, -1, None, furthest, expected)
            values.append(found.value)
            at = found.index
        return Result(True, at, join(values), furthest, expected)

    needed = [at for at, part in enumerate(parts) if not part.may_be_empty]
    return Guided(match, _openers(parts[: needed[0] + 1] if needed else parts), not needed)


def alt(*parsers: Parser) -> Guided:
    """The first that matches."""
    return _choosing(parsers, takes_first=True)


def longest(*parsers: Parser) -> Guided:
    """The one that reads furthest, or the first of those that do."""
    return _choosing(parsers, takes_first=False)


def _choosing(parsers: tuple[Parser, ...], takes_first: bool) -> Guided:
    options = [*map(_guided, parsers)]
    guards = [*map(_guard, options)]

    def match(tokens: list[Token], start: int) -> Result:
        word = tokens[start].word if start < len(tokens) else None
        best = None
        for openers, option in guards:
            if openers is None or word in openers:
                found = option(tokens, start)
                if best is None:
                    best = found
                else:
                    best = (
                        found.aggregate(best) if found.index > best.index else best.aggregate(found)
                    )
                if takes_first and found.status:
                    break
        return best or miss(start)

    return Guided(match, _openers(options), any(option.may_be_empty for option in options))


def checked(parser: Parser, read: Callable[[Any], Any]) -> Guided:
    """Match where `read` makes something of what `parser` found."""
    inner = _guided(parser)

    def match(tokens: list[Token], start: int) -> Result:
        found = inner(tokens, start)
        if not found.status:
            return found
        value = read(found.value)
        return miss(start) if value is None else Result.success(found.index, value).aggregate(found)

    return Guided(match, inner.openers, inner.may_be_empty)


def when(is_so: Callable[[Any, list[Token], int], object], parser: Guided) -> Guided:
    """Match only if what was found, the whole sentence and the place in it pass the test."""

    def match(tokens: list[Token], start: int) -> Result:
        found = parser(tokens, start)
        return found if not found.status or is_so(found.value, tokens, start) else miss(start)

    return Guided(match, parser.openers, parser.may_be_empty)


def all_or_nothing(parser: Guided) -> Guided:
    """Free words read far before they fail, which would put the blame on the wrong ones."""

    def match(tokens: list[Token], start: int) -> Result:
        found = parser(tokens, start)
        return Result.success(found.index, found.value) if found.status else miss(start)

    return Guided(match, parser.openers, parser.may_be_empty)


def remembered(parser: Guided) -> Guided:
    """For one that several alternatives start with."""

    def match(tokens: list[Token], start: int) -> Result:
        readings = tokens.readings if isinstance(tokens, Tokens) else {}
        if (parser, start) not in readings:
            readings[parser, start] = parser.wrapped_fn(tokens, start)
        return readings[parser, start]

    return Guided(match, parser.openers, parser.may_be_empty)
