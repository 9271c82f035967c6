"""Whether a model's steps would be right again: on another day, and for other values."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from taskpilot.actions import Action, Ask, Click, Fill, Finish, Navigate, OpenTab, Remember
from taskpilot.targets import Target
from taskpilot_api.memory import words
from taskpilot_api.memory.furniture import is_furniture
from taskpilot_api.memory.holes import leftover
from taskpilot_api.memory.parts import CHOICES, Part, segments, target_of
from taskpilot_api.memory.places import is_id
from taskpilot_api.memory.sentences import Sentence, has_digit, is_in, unexplained, words_in
from taskpilot_api.memory.template import CASES, Hole, Template, Use, leaves
from taskpilot_api.wording import quoted

_PAGING = re.compile(r"page|p|per_?page|limit|size|offset|start|step|v", re.IGNORECASE)
_PROPER = re.compile(r"(?<!\S)[A-Z]\w{2,}")
_COUNT = re.compile(r"(?<=s) \(?\d+\)?$")
_SEARCHING = {"search", "query", "find", "filter", "q"}
_OFFERS = ("button", "link", "option", "picked")
_MENUS = ("navigation", "header", "footer", "sidebar")
_CHANGING = "what the sentence picks out may be something else next time"


class Judge:
    def __init__(self, sentence: Sentence, template: Template, parts: Sequence[Part]) -> None:
        self._sentence = sentence
        self._template = template
        self._parts = parts
        self._steps = [step for step in template.steps if not step.optional]
        self._holes = {(hole.step, hole.path): hole for hole in template.holes}
        pattern = template.pattern
        # The sentence's own words, as against its values. A last name is not the last of anything.
        self._said = words_in(
            " ".join(
                key
                for key, after in zip(pattern, (*pattern[1:], ""), strict=True)
                if isinstance(key, str) and not (key in words.ORDINALS and after == "name")
            )
        )
        self._names = {
            at
            for part in parts
            if part.role in (*CHOICES, "address") and (hole := self._hole(part))
            for at in hole.parameters
        }

    def _hole(self, part: Part) -> Hole | None:
        return self._holes.get((part.step, part.path))

    def _rest(self, part: Part) -> str:
        """What the part says apart from values."""
        return leftover(hole.pieces) if (hole := self._hole(part)) else part.text

    def _target(self, part: Part) -> Target:
        return target_of(self._template.steps[part.step]) or Target()

    def objection(self) -> str | None:
        """Why the steps could be wrong on another day, if they could."""
        steps, said = self._steps, self._said
        if said & words.CONDITIONS and not self._only_asks():
            return "the sentence has a condition"
        if any(isinstance(step, Remember) for step in steps):
            return "it made a note"
        # With a control such as "Mark all as read", it is the site that does the picking out.
        offered = words_in(" ".join(part.text for part in self._parts if part.role in _OFFERS))
        if said & words.RELATIVE - offered and any(map(_chooses, steps)):
            return _CHANGING
        if not all(map(self._is_placed_as_said, steps)):
            return "it chose something by a place that is not in the sentence"
        values = {example.casefold() for example in self._template.examples}
        is_shifting = (said | values) & (words.RELATIVE | words.SHIFTING)
        picks = [part for part in self._parts if part.role in ("link", "option", "picked")]
        if is_shifting and not all(self._hole(part) or self._is_named(part) for part in picks):
            return _CHANGING
        if is_shifting and any(map(_is_one_of_twins, steps)):
            return _CHANGING
        strays = (
            part
            for part in self._parts
            if not self._is_from_sentence(part) and (is_shifting or not self._is_furniture(part))
        )
        return next(map(_objection_to, strays), None)

    def _only_asks(self) -> bool:
        """Its one "when" or "if" opens a question, as in "when is it due" or "check if it is"."""
        keys = self._sentence.keys
        opening, *rest = list(dropwhile(words.ASKING.__contains__, keys)) or [""]
        if not isinstance(self._steps[-1], Ask) or words.CONDITIONS.intersection(rest):
            return False
        if opening == "when" and words.AUXILIARIES.intersection(rest[:1]):
            return True
        is_reported = opening != keys[0] and opening in ("when", "whether", "if")
        return is_reported and {"and", "then", ",", ";", "."}.isdisjoint(rest)

    def _is_furniture(self, part: Part) -> bool:
        return part.path[1:2] == ("within",) and is_furniture(self._target(part), self._said)

    def _is_placed_as_said(self, step: Action) -> bool:
        if not (target := target_of(step)):
            return True
        is_field = isinstance(step, Fill) and not isinstance(step.value, bool)
        row = target.within if target.within and target.within.kind == "row" else None
        places = {None if is_field else target.position, row.position if row else None} - {None}
        given = {int(key) if key.isdecimal() else words.ORDINALS.get(key) for key in self._said}
        return places <= given

    def _is_from_sentence(self, part: Part) -> bool:
        """Otherwise it came from the page, a note, or the model's own sums or calendar."""
        text, hole = self._sentence.text, self._hole(part)
        if is_in(text, part.text):
            return True
        if part.role == "typed" or (part.path[0] == "where" and has_digit(part.text)):
            return bool(hole) and not words_in(self._rest(part))
        if part.role == "address":
            ids = (one for one in segments(part.text) if not _PAGING.fullmatch(one.key))
            return all(is_in(text, one.text) for one in ids if is_id(one.text))
        return bool(hole) or not (
            part.role == "row" or (part.role == "link" and self._is_item(part))
        )

    def _is_item(self, part: Part) -> bool:
        """It names one of a site's things and not a control, and the sentence does not."""
        within, marks = self._target(part).within, self._target(part).marks
        if self._is_named(part) or words_in(part.text) & words.CONTROLS:
            return False
        if within and within.kind in _MENUS:
            return False
        is_found = any(self._searches(other) for other in self._parts if other.step < part.step)
        name = _COUNT.sub("", part.text) if marks and marks.region == "navigation" else part.text
        is_title = " " in name and not any(word[0].islower() for word in name.split())
        return is_found or is_title or has_digit(name)

    def _searches(self, part: Part) -> bool:
        if part.role == "address":
            return any(one.key in _SEARCHING for one in segments(part.text))
        target = self._target(part)
        is_box = target.role == "searchbox" or words_in(target.name or "") & _SEARCHING
        return part.role == "typed" and bool(is_box)

    def _is_named(self, part: Part) -> bool:
        """The sentence asks for this choice, whatever its values are."""
        target, name = self._target(part), re.findall(r"[^\W_]+", part.text.casefold())
        if name[:1] in (["yes"], ["no"]):
            asked = words_in(f"{target.name} {target.within and target.within.name}")
            return bool(asked & self._said - words.NOT_VALUES)
        # A box such as "I agree" is ticked for anyone.
        is_usual = part.role == "link" or target.role in ("checkbox", "field")
        if part.role != "picked" and is_usual and words.CONTROLS.intersection(name):
            return True
        telling = [word for word in name if word not in words.JOINERS | words.POINTERS]
        # A box may say what it does first and how last, as "Make repository private" does.
        if target.role == "checkbox" and self._said.intersection(telling[-1:]):
            return True
        return bool(telling) and (
            telling[0] in self._said
            or (telling[0] not in words.CONTROLS and not unexplained(telling[0], self._said))
        )

    def suits_other_values(self) -> bool:
        """Nothing in the steps follows from a value in a way that the holes do not show."""
        steps = self._steps
        is_narrowed = self._names or any(map(self._searches, self._parts))
        if is_narrowed and any(map(_is_one_of_twins, steps)):
            return False
        numbers = {str(leaf) for step in steps for _, leaf in leaves(step) if type(leaf) is int}
        return numbers.isdisjoint(self._template.examples) and all(map(self._follows, self._parts))

    def _follows(self, part: Part) -> bool:
        hole, rest = self._hole(part), self._rest(part)
        match part.role:
            case "typed" | "row" if not hole:
                return not self._is_piece_of_a_value(part.text)
            case "typed" if hole:
                return self._rebuilt(hole) == part.text
            case "picked" | "option" if not hole:
                return self._is_named(part)
            case "button" if not hole:
                return not self._is_item(part)
            case "button" if not words_in(rest) and not has_digit(part.text):
                return False
            case "label":
                return not hole or (part.path[-1] == "name" and hole.parameters <= self._names)
            case "address":
                return self._is_plain_address(part)
            case "echo":
                return self._is_telling(part)
        return not hole or not unexplained(rest, self._said)

    def _is_piece_of_a_value(self, text: str) -> bool:
        """As a user name is of an e-mail address, or a month of a date."""
        return any(is_in(example, text) for example in self._template.examples)

    def _is_telling(self, part: Part) -> bool:
        """Evidence about the first value would hold whatever became of another."""
        step, rest = self._template.steps[part.step], words_in(self._rest(part)) - self._said
        if not isinstance(step, Finish):
            return True
        if step.gone:
            return not (self._names and rest)
        examples = " ".join(self._template.examples)
        return rest.isdisjoint(words_in(" ".join(_PROPER.findall(examples))) - words.POINTERS)

    def _rebuilt(self, hole: Hole) -> str:
        examples = self._template.examples
        return "".join(
            CASES[piece.case](examples[piece.parameter]) if isinstance(piece, Use) else piece
            for piece in hole.pieces
        )

    def _is_plain_address(self, part: Part) -> bool:
        examples, hole = self._template.examples, self._hole(part)
        uses = [one.parameter for one in hole.pieces if isinstance(one, Use)] if hole else []
        filled = words_in(" ".join(examples[at] for at in uses))
        telling = {word for word in words_in(" ".join(examples)) if len(word) > 2}
        for segment in segments(part.text):
            rest = " ".join(words_in(segment.text) - filled)
            is_setting = segment.key and not _PAGING.fullmatch(segment.key)
            is_derived = any(word in rest for word in telling) or (
                is_id(rest) and self._is_piece_of_a_value(rest)
            )
            if is_derived or (is_setting and unexplained(rest, self._said)):
                return False
        # A number that is there twice may be a page's number as well.
        is_twice = any(uses.count(at) > 1 and examples[at].isdigit() for at in uses)
        return not is_twice and part.text not in examples


def _objection_to(stray: Part) -> str:
    if stray.role == "typed":
        return "it typed text that is not in the sentence"
    if stray.role == "address":
        return "it opened an address with an id that is not in the sentence"
    return f"it chose {quoted(stray.text)}, which is not in the sentence"


def _chooses(step: Action) -> bool:
    is_pick = isinstance(step, Fill) and (step.picks or isinstance(step.value, bool))
    return is_pick or isinstance(step, Click | Navigate | OpenTab)


def _is_one_of_twins(step: Action) -> bool:
    """It was told from its like by what stood beside it, which the sentence has no say in."""
    target = target_of(step) if isinstance(step, Click) else None
    return bool(target and target.marks and target.marks.nearby and not target.position)
