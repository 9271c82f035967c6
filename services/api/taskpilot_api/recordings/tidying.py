"""The browser reports one deed as several events. Here each is left as one gesture."""

from collections.abc import Iterable

from msgspec.structs import replace

from taskpilot.recordings import Changed, Clicked, Followed, Gesture, Pressed, TouchedField
from taskpilot.targets import Target

STEERING = Followed("steering")
_MOVES_FOCUS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End")


def tidied(gestures: Iterable[Gesture]) -> list[Gesture]:
    kept: list[Gesture] = []
    for gesture in sorted(gestures, key=lambda one: one.at):
        at = _latest_deed(kept)
        latest = kept[at] if at >= 0 else None
        match gesture, latest:
            case Followed(by="reaction"), Clicked(touch=touch) as click:
                # A box that only opens something else is a button.
                is_button = touch and touch.place == "face"
                looks = "inviting" if click.looks == "plain" else click.looks
                kept[at] = replace(click, looks=looks, touch=None if is_button else touch)
            case Followed(by="slip"), Clicked():
                del kept[at]
            case Followed(by="chooser"), Clicked() | Pressed(key="Enter" | " ", touch=None):
                kept[at] = gesture
            case Followed(by="steering"), Clicked(looks="plain") as click:
                kept[at] = replace(click, looks="inviting")
                kept.append(gesture)
            case Clicked(button="key"), Pressed(key="Enter", touch=touch) if touch:
                kept.append(replace(STEERING, at=gesture.at, tab=gesture.tab))
            case (Clicked(button="key"), _) | (Pressed(key="Enter" | " ", touch=None), _):
                while kept and _only_leads_to(gesture, kept[-1]):
                    kept.pop()
                kept.append(gesture)
            case Changed(field=TouchedField(kind="select", target=button)), Clicked(touch=None):
                kept = [*_without_choosing(kept[: at + 1], button), *kept[at + 1 :]]
                kept.append(gesture)
            case _:
                kept.append(gesture)
    return kept


def _without_choosing(gestures: list[Gesture], button: Target) -> list[Gesture]:
    """A button came to show the last click's item, so that and the way to it only set its value."""
    for at in reversed(range(len(gestures) - 1)):
        match gestures[at]:
            case Clicked(target=Target(name=button.name, role=button.role), touch=None):
                return gestures[:at]
            case Pressed():
                continue
        break
    return gestures


def _latest_deed(gestures: list[Gesture]) -> int:
    at = len(gestures) - 1
    while at >= 0 and _is_aftermath(gestures[at]):
        at -= 1
    return at


def _is_aftermath(gesture: Gesture) -> bool:
    if isinstance(gesture, Changed):
        return not gesture.is_typed
    return isinstance(gesture, Followed) and gesture.by == "double"


def _only_leads_to(deed: Gesture, earlier: Gesture) -> bool:
    """A control is found by its name, so the keys that reached or clicked it can go."""
    if not isinstance(earlier, Pressed) or earlier.touch:
        return False
    is_same = isinstance(deed, Clicked) and earlier.key in ("Enter", " ")
    return is_same or earlier.key in _MOVES_FOCUS
