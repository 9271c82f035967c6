"""Where a reply goes: its box, or the control that opens one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from taskpilot.facts import Frame
from taskpilot.fields import Field, FrameFields
from taskpilot.tree import TreeNode
from taskpilot_api.errors import StepError
from taskpilot_api.pages.forms.folding import folded
from taskpilot_api.urls import origin_of
from taskpilot_api.wording import listed, quoted

_REPLY = (
    "reply|respond|answer|antworten|beantworten|repondre|responder|rispondi|beantwoorden|svara"
    "|odpowiedz|ответить|返信|回复|回覆|답장"
)
_OPENS = re.compile(rf"(write a |leave a )?({_REPLY})( to (this )?(message|sender|thread))?")
_FOR_A_REPLY = re.compile(rf"{_REPLY}|response|antwort|reponse|respuesta|resposta|risposta|ответ")
_FOR_A_MESSAGE = re.compile(
    r"message|\bmsg|comment|chat|compose|nachricht|kommentar|mensaje|mensagem|messaggio|comentario"
    r"|bericht|reactie|сообщени|комментари|メッセージ|コメント|消息|评论|메시지|댓글"
)
_FOR_ANOTHER_THING = re.compile(
    r"search|such[eb]|busca|recherch|filter|captcha|subject|betreff|address|signature|\bbio\b"
    r"|\b(internal|private|notes?|feedback|survey|code|security|secret)\b"
)
# A line of its own is not asked for these, however its form is named.
_A_DETAIL = re.compile(r"\b(name|author|e ?mail|url|website|phone|title|to|b?cc)$")
_SENDS_ON_ENTER = re.compile(
    r"chat|\benter\b.{0,12}(send|post|new line)|(type|write|send) a message"
)
_BESIDE, _NAMED, _NAMED_FOR_A_REPLY, _FOCUSED = 1, 2, 4, 8


class Box(NamedTuple):
    frame_id: int
    field: Field

    @property
    def is_one_line(self) -> bool:
        """In a chat, a line break may send what comes before it."""
        words = f"{_names(self.field)} {_beside(self.field)} {folded(self.field.following)}"
        is_channel = re.match(r"\w+ [#@]", self.name)
        return self.field.kind == "text" or bool(is_channel or _SENDS_ON_ENTER.search(words))

    @property
    def name(self) -> str:
        field = self.field
        return field.label or field.placeholder or field.nearby or field.section or field.name


def reply_box(frames: list[FrameFields], origin: str | None) -> Box | None:
    """The box that the cursor is in, or else the one that is most plainly named for a reply."""
    boxes = [
        Box(frame.frame_id, field)
        for frame in frames
        if not frame.is_withheld and origin_of(frame.url) == origin
        for field in frame.fields
    ]
    merits = [_merit(box.field) for box in boxes]
    if not (highest := max(merits, default=0)):
        return None
    best = [box for box, merit in zip(boxes, merits, strict=True) if merit == highest]
    if len(best) > 1:
        names = list(dict.fromkeys(quoted(box.name, 40) for box in best if box.name))[:3]
        raise StepError(
            "ambiguous",
            f"{len(best)} boxes could take the reply{f' ({listed(names)})' if names else ''}; "
            "click in the one to use, and try again.",
        )
    return best[0]


def _names(field: Field) -> str:
    return folded(" ".join((field.label, field.placeholder, field.title, field.name, field.id)))


def _beside(field: Field) -> str:
    return folded(" ".join((field.nearby, field.section, field.form_names, field.classes)))


def _merit(field: Field) -> int:
    names = _names(field)
    if field.kind not in ("textarea", "text") or "search" in field.form_names.lower():
        return 0
    if _FOR_ANOTHER_THING.search(names or folded(field.nearby)) or field.name == "q":
        return 0
    is_reply = _FOR_A_REPLY.search(names)
    named = _NAMED_FOR_A_REPLY if is_reply else _NAMED if _FOR_A_MESSAGE.search(names) else 0
    is_detail = any(_A_DETAIL.search(folded(name)) for name in (field.label, field.name, field.id))
    if field.kind == "text" and (is_detail or not named):
        return 0
    beside = _beside(field)
    is_near = bool(_FOR_A_REPLY.search(beside) or _FOR_A_MESSAGE.search(beside))
    return 1 + named + _BESIDE * is_near + _FOCUSED * field.is_focused


def reply_controls(frames: list[Frame], origin: str | None) -> list[tuple[int, int]]:
    """Each plain Reply, by its frame and `ref`. A form's button may send, so it is not plain."""
    controls = [
        (frame.frame_id, control)
        for frame in frames
        if frame.controls and frame.tree and origin_of(frame.url) == origin
        for in_forms in [set(_buttons_in_forms(frame.tree))]
        for group in frame.controls.groups
        for control in group.controls
        if not control.is_disabled
        and control.ref not in in_forms
        and (not control.url or origin_of(control.url) == origin)
        and _OPENS.fullmatch(folded(control.text) or folded(control.label))
    ]
    # A mail often has an icon above it as well as a button below.
    worded = [(frame_id, control) for frame_id, control in controls if folded(control.text)]
    return [(frame_id, control.ref) for frame_id, control in worded or controls]


def _buttons_in_forms(node: TreeNode, is_in_form: bool = False) -> Iterator[int]:
    if is_in_form and node.tag in ("button", "input"):
        yield node.ref
    for child in node.children:
        if isinstance(child, TreeNode):
            yield from _buttons_in_forms(child, is_in_form or node.tag == "form")
