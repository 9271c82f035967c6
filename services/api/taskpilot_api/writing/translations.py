"""A translation of every block of a Markdown text. The layout never passes through the model."""

import asyncio
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from taskpilot_api.errors import StepError
from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.pages.forms.folding import is_unspaced
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.tokens import estimate_tokens
from taskpilot_api.writing.parts import groups, pieces
from taskpilot_api.writing.prompts import FENCED, each, fenced, require_room

_TRANSLATING = (
    "Translate numbered blocks of a web page. Give back every block under its number, in full:"
    " never shorten, merge, explain or answer one. Keep Markdown marks, `code` and the | between a"
    " table's cells. A block that is in the wanted language stays as it is." + FENCED
)
# A translation is as long as its original, and models write far less at once than they read.
_MOST_TOKENS = 1_500
_GROWTH = 4
_LAYOUT = re.compile(r"(?:\s|>|#+ |- |\d+\. )*")
_CODE_FENCE = re.compile(r"`{3,}$")
_LINK = re.compile(r"(?<!\\)\[((?:\\.|[^\[\]\\])*)\]\([^()\s]*\)")
_WORD, _MOST_KEPT = re.compile(r"[^\W\d_]+"), 0.9
_LEAST_SHARE, _SHORTEST_JUDGED, _UNSPACED_WEIGHT = 0.4, 60, 2.5


class Block(Struct):
    number: int
    text: str


class Blocks(Struct):
    blocks: list[Block]


class Translation(NamedTuple):
    text: str
    parts: int
    unchanged_parts: int


async def translate(model: Consultant, text: str, language: str, into: str) -> Translation:
    most = min(model.part_tokens, _MOST_TOKENS)
    lines = await asyncio.to_thread(lambda: list(_lines(text, most, language)))
    numbered = [f"[{n}] {one}" for n, one in enumerate((b for _, some in lines for b in some), 1)]
    parts = list(groups(numbered, most))
    prompts = [
        Prompt(
            "Translating",
            _TRANSLATING,
            fenced("\n".join(part)) + f"\n\nTranslate into {into}.",
            _GROWTH * most,
        )
        for part in parts
    ]
    require_room(model, prompts, estimate_tokens("\n".join(numbered)))
    originals = [dict(map(_unnumbered, part)) for part in parts]
    done = await each(
        range(len(parts)),
        lambda at: model.ask(prompts[at], Blocks, partial(_checked, originals[at])),
    )
    blocks = (block for part in done for block in part.values())
    written = (layout + " ".join([next(blocks) for _ in some]) for layout, some in lines)
    unchanged = sum(map(_is_unchanged, done, originals))
    if unchanged == len(parts):
        message = f"The text came back unchanged; it may be in {into} already."
        raise StepError("no_effect", message)
    return Translation("\n".join(written), len(parts), unchanged)


def _is_unchanged(given: dict[int, str], original: dict[int, str]) -> bool:
    """A weak model hands the text back with a sentence dropped or a word altered."""
    words, known = (_WORD.findall(" ".join(part.values())) for part in (given, original))
    return sum(map(set(known).__contains__, words)) >= _MOST_KEPT * len(words)


def _lines(text: str, most_tokens: int, language: str) -> Iterator[tuple[str, list[str]]]:
    """Each line as what stays, and the blocks to translate. Links keep only their words."""
    fence = None
    for line in text.split("\n"):
        words = _LAYOUT.sub("", line, count=1)
        if fence or _CODE_FENCE.match(words):
            fence = None if words == fence else fence or words
        elif any(map(str.isalpha, words)):
            blocks = pieces(_LINK.sub(r"\1", words), most_tokens, language)
            yield line.removesuffix(words), list(blocks)
            continue
        yield line, []


def _unnumbered(line: str) -> tuple[int, str]:
    number, _, text = line[1:].partition("] ")
    return int(number), text


def _checked(originals: dict[int, str], reply: Blocks) -> dict[int, str]:
    given = {block.number: " ".join(block.text.split()) for block in reply.blocks}
    if missing := [number for number in originals if not given.get(number)]:
        raise UnusableReplyError(f"The translation lacks block {missing[0]}.")
    if len(reply.blocks) > len(originals):
        raise UnusableReplyError("The translation has more blocks than the original.")
    for number, original in originals.items():
        length = _length(original)
        if length >= _SHORTEST_JUDGED and _length(given[number]) < _LEAST_SHARE * length:
            raise UnusableReplyError(f"The translation of block {number} is much too short.")
    return {number: given[number] for number in originals}


def _length(text: str) -> float:
    """Comparable between languages: a Chinese character says as much as a few letters. Thai has
    no spaces either, but is spelled out."""
    dense = sum(is_unspaced(letter) and letter > "\u0e7f" for letter in text)
    return len(text) + (_UNSPACED_WEIGHT - 1) * dense
