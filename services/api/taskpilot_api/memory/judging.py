"""Whether a model's steps would be right again: on another day, and for other values."""

import re
from collections.abc import Iterable, Sequence

from taskpilot.actions import Action, Click, Fill, Finish, Navigate, OpenTab, Remember
from taskpilot_api.memory import words
from taskpilot_api.memory.holes import leftover
from taskpilot_api.memory.parts import CHOICES, Part, segments, target_of
from taskpilot_api.memory.places import is_id
from taskpilot_api.memory.sentences import Sentence, has_digit, words_in
from taskpilot_api.memory.template import CASES, Hole, Path, Template, Use, leaves

_ANY_PAGE_SAYS = words.CONTROLS | words.JOINERS | words.POINTERS
_PAGING = re.compile(r"page|p|per_?page|limit|size|offset|start", re.IGNORECASE)
_REFERENCE = re.compile(r"#\w*\d\S*|\S*\d[\d:/.-]{2,}\d\S*")


def will_last(sentence: Sentence, template: Template, parts: Sequence[Part]) -> bool:
    said, steps = _own_words(template), template.steps
    if said & words.CONDITIONS or any(isinstance(step, Remember) for step in steps):
        return False
    if said & words.RELATIVE and any(map(_chooses, steps)):
        return False
    if not all(_is_placed_as_said(step, said) for step in steps):
        return False
    holes = _holes_by_place(template)
    for part in parts:
        hole = holes.get((part.step, part.path))
        if not _is_from_sentence(part, hole, sentence):
            return False
        is_pick = part.role in ("link", "option", "picked")
        if is_pick and said & words.SHIFTING and not hole and _unexplained(part.text, said):
            return False
    return True


def _own_words(template: Template) -> set[str]:
    """Those of the sentence that are not values. A last name is not the last of anything."""
    pattern = template.pattern
    own = {
        key
        for key, after in zip(pattern, (*pattern[1:], ""), strict=True)
        if isinstance(key, str) and not (key in words.ORDINALS and after == "name")
    }
    return own | words_in(" ".join(own))


def _holes_by_place(template: Template) -> dict[tuple[int, Path], Hole]:
    return {(hole.step, hole.path): hole for hole in template.holes}


def _chooses(step: Action) -> bool:
    is_pick = isinstance(step, Fill) and (step.picks or isinstance(step.value, bool))
    return is_pick or isinstance(step, Click | Navigate | OpenTab)


def _is_placed_as_said(step: Action, said: set[str]) -> bool:
    if not (target := target_of(step)):
        return True
    is_field = isinstance(step, Fill) and not isinstance(step.value, bool)
    row = target.within if target.within and target.within.kind == "row" else None
    places = {None if is_field else target.position, row.position if row else None} - {None}
    numbers = {int(key) for key in said if key.isdecimal()}
    return places <= numbers | {words.ORDINALS.get(key) for key in said}


def _is_from_sentence(part: Part, hole: Hole | None, sentence: Sentence) -> bool:
    """Otherwise it came from the page, a note, or the model's own sums or calendar."""

    def is_said(text: str) -> bool:
        whole = rf"(?<![a-z\d]){re.escape(' '.join(text.casefold().split()))}(?![a-z\d])"
        return bool(re.search(whole, " ".join(sentence.text.casefold().split())))

    if part.role == "typed" or (part.path[0] == "where" and has_digit(part.text)):
        return is_said(part.text) or bool(hole and not words_in(leftover(hole.pieces)))
    if part.role == "row":
        return bool(hole) or is_said(part.text)
    if part.role == "address" and not is_said(part.text):
        ids = (one for one in segments(part.text) if not _PAGING.fullmatch(one.key))
        return all(is_said(one.text) for one in ids if is_id(one.text))
    return True


def suits_other_values(template: Template, parts: Sequence[Part]) -> bool:
    """Nothing in the steps follows from a value in a way that the holes do not show."""
    said, holes = _own_words(template), _holes_by_place(template)
    roles = {(part.step, part.path): part.role for part in parts}
    naming = [hole for place, hole in holes.items() if roles[place] in (*CHOICES, "address")]
    names = {at for hole in naming for at in hole.parameters}
    first_use = min((hole.step for hole in template.holes), default=0)
    numbers = {
        str(leaf) for step in template.steps for _, leaf in leaves(step) if type(leaf) is int
    }
    if numbers & set(template.examples):
        return False
    return all(
        _follows(part, holes.get((part.step, part.path)), template, said, names)
        for part in parts
        # Until a value is used, every run sees the same links.
        if part.role != "link" or part.step >= first_use
    )


def _follows(
    part: Part, hole: Hole | None, template: Template, said: set[str], names: set[int]
) -> bool:
    """`names` are the parameters by which something is chosen."""
    step, rest = template.steps[part.step], leftover(hole.pieces) if hole else part.text
    match part.role:
        case "typed":
            return not hole or _rebuilds(hole, template, part.text)
        case "picked" | "row":
            return not words_in(rest) - said
        case "option":
            return not _unexplained(rest, said) and _is_named_choice(step, hole, rest, said)
        case "link":
            return not _unexplained(rest, said)
        case "button":
            is_whole = not words_in(rest) and not has_digit(part.text)
            return not hole or not (is_whole or _unexplained(rest, said))
        case "label":
            return not hole or (part.path[-1] == "name" and hole.parameters <= names)
        case "address":
            return _is_plain_address(part, hole, template, said)
        case "echo":
            # Another row's details would be missing from the page whatever had happened.
            return not (isinstance(step, Finish) and step.gone and names and words_in(rest) - said)


def _rebuilds(hole: Hole, template: Template, text: str) -> bool:
    rebuilt = (
        CASES[piece.case](template.examples[piece.parameter]) if isinstance(piece, Use) else piece
        for piece in hole.pieces
    )
    return "".join(rebuilt) == text and not words_in(leftover(hole.pieces))


def _is_named_choice(step: Action, hole: Hole | None, rest: str, said: set[str]) -> bool:
    """A box such as "I agree" is ticked for anyone, but a Yes or a No may depend on whom."""
    target = target_of(step)
    return bool(hole or words_in(rest) & said or (target and target.role == "checkbox"))


def _is_plain_address(part: Part, hole: Hole | None, template: Template, said: set[str]) -> bool:
    values = words_in(" ".join(template.examples))
    texts = [one.text for one in segments(part.text) if not _PAGING.fullmatch(one.key)]
    uses = [piece.parameter for piece in hole.pieces if isinstance(piece, Use)] if hole else []
    filled = words_in(" ".join(template.examples[at] for at in uses))
    rest = words_in(" ".join(texts)) - filled
    return (
        len(uses) == len(set(uses))
        and not rest & values
        and part.text not in template.examples
        and not _unexplained(" ".join(rest), said)
    )


def _unexplained(name: str, said: Iterable[str]) -> set[str]:
    """The words of a name that are neither the sentence's nor those of any site's controls."""
    stems = {word.removesuffix("s") for word in words_in(" ".join(said))}
    return {word for word in words_in(name) - _ANY_PAGE_SAYS if word.removesuffix("s") not in stems}


def lasting_evidence(finish: Finish, sentence: Sentence) -> str:
    """Without a reference number or a time, which the next run will not be given."""
    cuts = [
        found for found in _REFERENCE.finditer(finish.evidence) if not _is_said(found, sentence)
    ]
    edges = [0, *(edge for cut in cuts for edge in cut.span()), len(finish.evidence)]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    longest = max((finish.evidence[start:end].strip(" ,:(") for start, end in pairs), key=len)
    return longest if cuts and not finish.gone and len(words_in(longest)) > 1 else finish.evidence


def _is_said(reference: re.Match[str], sentence: Sentence) -> bool:
    return words_in(reference[0]) <= words_in(sentence.text)
