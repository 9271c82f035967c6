"""From what a user did once, to a template in which every value is a parameter."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from taskpilot.actions import Action, Fill, Navigate, OpenTab, Secret
from taskpilot.memory import Parameter
from taskpilot.plan import ActionPlan
from taskpilot_api.errors import PlanError, ServiceError
from taskpilot_api.memory import holes
from taskpilot_api.memory.banners import with_optional_dismissals
from taskpilot_api.memory.matching import read
from taskpilot_api.memory.parts import CHOICES, Part, parts_of
from taskpilot_api.memory.privacy import holds_secret, types_secret, without_tokens
from taskpilot_api.memory.sentences import Sentence, Span, Words, words_in
from taskpilot_api.memory.sources import sources, stands_out
from taskpilot_api.memory.template import Hole, Slot, Template, Use
from taskpilot_api.planning.command import check_command
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_api.planning.validation import validated
from taskpilot_api.wording import quoted

# A value as short as this turns up elsewhere by chance.
_SHORT = 2
_VALUES = ("typed", "picked")


def recorded(name: str, steps: Sequence[Action]) -> Template:
    sentence = _callable_by(name)
    steps = with_optional_dismissals(name, steps)
    steps = validated(ActionPlan(tuple(map(_without_secret, steps)))).steps
    if holds_secret(name, steps):
        raise ServiceError(
            "That would keep a password, a key or a card number, so it is not saved."
        )
    parts = parts_of(steps)
    said = {
        part: sentence.typed(span)
        for span, part in sources(sentence, parts)
        if part.role in CHOICES and stands_out(sentence, span)
    }
    givers = [part for part in parts if part.role in _VALUES or part in said]
    parameters: list[Parameter] = []
    for part in givers:
        value = said.get(part, part.text)
        parameters.append(holes.parameter_for(part, steps[part.step], value, parameters))
    slots = _slots(sentence, parameters)
    in_sentence = {at for _, slot in slots for at in slot}
    found: list[Hole] = []
    for part in parts:
        values = {
            at: parameters[at].example
            for at, giver in enumerate(givers)
            if (giver.step <= part.step or at in in_sentence)
            and (giver in said or len(giver.text) > _SHORT)
        }
        if part.role in _VALUES:
            found.append(Hole(part.step, part.path, (Use(givers.index(part)),)))
        elif hole := _echo(part, values, is_said=part in said):
            found.append(hole)
    template = holes.assembled(sentence, slots, parameters, steps, found)
    template.shown()
    if read(template, sentence) is None:
        return holes.assembled(sentence, (), parameters, steps, found)
    return template


def _callable_by(name: str) -> Sentence:
    check_command(name)
    sentence = Sentence(name.strip())
    if not words_in(" ".join(sentence.keys)):
        raise ServiceError("Name the recording in words, such as “add a customer”.")
    with suppress(PlanError):
        plan_by_rules(name)
        raise ServiceError(
            f"TaskPilot's rules already have a meaning for {quoted(name)}, so it would never "
            "call the recording; give it another name."
        )
    return sentence


def _without_secret(step: Action) -> Action:
    if isinstance(step, Navigate | OpenTab):
        return replace(step, url=without_tokens(step.url))
    if isinstance(step, Fill) and types_secret(step):
        label = Words((step.target and step.target.name) or "").keys
        name = "_".join(key for key in label if key.isalnum())[:100]
        return replace(step, value=Secret(name or "password"))
    return step


def _echo(part: Part, values: dict[int, str], *, is_said: bool) -> Hole | None:
    """A result that was clicked for the name just searched for must follow the new name."""
    pieces = holes.pieces_of(part, values)
    uses = [at for at, piece in enumerate(pieces) if isinstance(piece, Use)]
    is_own_name = part.role == "button" and len(pieces) == 1 and not is_said
    if not uses or part.role == "label" or is_own_name:
        return None
    return Hole(
        part.step, part.path, pieces[uses[0] : uses[-1] + 1] if part.role == "row" else pieces
    )


def _slots(sentence: Sentence, parameters: Sequence[Parameter]) -> list[tuple[Span, Slot]]:
    slots = []
    for span, at in holes.spans_of(sentence, dict(enumerate(one.example for one in parameters))):
        example = parameters[at].example
        equal = tuple(at for at, other in enumerate(parameters) if other.example == example)
        if span[0] and (len(equal) == 1 or len(example) > _SHORT):
            slots.append((span, equal))
    return slots
