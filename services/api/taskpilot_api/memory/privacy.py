"""What memory must never hold."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from taskpilot.actions import Action, Concealed, Fill, Navigate, OpenTab
from taskpilot.runs import MASK
from taskpilot_api.memory.template import leaves
from taskpilot_api.runs.passwords import sounds_secret
from taskpilot_api.runs.secrecy.shapes import has_card_or_key

_PAIR = re.compile(r"(?<=[?&#;])([^?&#;=]+)=([^&#]*)&?")
_GRANTING = re.compile(r"key|sig|auth|sess|sid|code|state|nonce|jwt|[cx]srf|ticket|token", re.I)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[a-z])[\w.~+/=-]{24,}", re.IGNORECASE)
_SHORTEST_GRANT = 8


def without_tokens(url: str) -> str:
    def kept(pair: re.Match[str]) -> str:
        key, value = unquote(pair[1]), unquote(pair[2])
        is_grant = _GRANTING.search(key) and len(value) >= _SHORTEST_GRANT
        return "" if is_grant or sounds_secret(key) or _RANDOM.fullmatch(value) else pair[0]

    cleaned = _PAIR.sub(kept, url)
    return url if cleaned == url else re.sub(r"[?&#;]+(?=#|$)", "", cleaned)


def types_secret(step: Action) -> bool:
    if not isinstance(step, Fill) or not isinstance(step.value, str | Concealed):
        return False
    if isinstance(step.value, Concealed) or MASK in step.value or has_card_or_key(step.value):
        return True
    names = (step.target.name, step.target.literal, step.target.selector) if step.target else ()
    return bool(step.value) and not step.picks and sounds_secret(" ".join(filter(None, names)))


def holds_secret(sentence: str, steps: Sequence[Action]) -> bool:
    texts = [leaf for step in steps for _, leaf in leaves(step) if isinstance(leaf, str)]
    urls = [step.url for step in steps if isinstance(step, Navigate | OpenTab)]
    urls += re.findall(r"https?://\S+", " ".join([sentence, *texts]))
    is_prompted = sounds_secret(sentence) and any(getattr(step, "reply", None) for step in steps)
    return (
        is_prompted
        or any(map(types_secret, steps))
        or any(map(has_card_or_key, [sentence, *texts]))
        or any(without_tokens(url) != url for url in urls)
    )
