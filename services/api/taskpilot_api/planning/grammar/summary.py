"""For example: "summarise this page", "tl;dr", "the key points in 3 bullets"."""

import re
from typing import Any

from taskpilot.actions import Summarize
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.grammar.data.operands import count
from taskpilot_api.planning.grammar.formats import files
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.page_text import this_text
from taskpilot_api.planning.grammar.spans import whole
from taskpilot_api.planning.grammar.tokens import tokenize
from taskpilot_api.planning.grammar.words import choice, comma, maybe, phrase, token

_Wish = dict[str, Any]

_SHORT, _LONG, _PARAGRAPH = {"sentences": 3}, {"sentences": 10}, {"sentences": 4}
_BULLETS = {"bullets": True}
_LIMITS = {"sentences": (1, 100), "words": (10, 5000)}
_HYPHENATED = re.compile(r"\w+-(sentence|line|word|bullet|point|paragraph)")

_unit = choice(
    {
        "sentences|sentence|lines|line": "sentences",
        "words|word": "words",
        "bullet points|bullet point|bullets|bullet|bulletpoints|bullet-points|points|point"
        "|key points|main points|dot points": "bullets",
        "paragraph|paragraphs": "paragraphs",
    }
)


def _sized(size: int, unit: str) -> _Wish:
    if unit == "paragraphs":
        return {"sentences": size * _PARAGRAPH["sentences"]}
    return {"sentences": size, **_BULLETS} if unit == "bullets" else {unit: size}


def _summary(*groups: list[_Wish]) -> Summarize:
    wishes = {key: value for group in groups for wish in group for key, value in wish.items()}
    if "words" in wishes:
        wishes.pop("sentences", None)
    for unit, (least, most) in _LIMITS.items():
        if not least <= wishes.get(unit, least) <= most:
            raise PlanError(f"A summary can have from {least} to {most:,} {unit}.")
    return Summarize(**wishes)


_count = count | choice({"a|a single": 1, "a couple of|a couple": 2, "a few": 3})
_size = seq(_count << maybe("short|brief|quick"), _unit).combine(_sized)
_hyphenated = token(
    lambda piece: (
        _HYPHENATED.fullmatch(piece.word) and whole(_size, tokenize(piece.word.replace("-", " ")))
    )
)
_about = maybe(
    "about|around|roughly|under|at most|up to|no more than|less than|fewer than|just|max"
)
_manner = (
    comma.optional()
    >> (
        maybe("in|into|as|to|with|using")
        >> _about
        >> _size
        << maybe("or less|or fewer|max|at most")
        | phrase("in|into|as|with|using")
        >> phrase(
            "bullet points|bullets|a list|a bulleted list|a bullet list|point form|bullet form"
        ).result(_BULLETS)
        | choice(
            {
                "briefly|in brief|in short|quickly|concisely|in a nutshell|keep it short"
                "|and keep it short": _SHORT,
                "in detail": _LONG,
                "for me": {},
            }
        )
    )
).many()
_adjective = (
    _size
    | _hyphenated
    | choice(
        {"short|brief|quick|concise|very short|little": _SHORT, "long|detailed|longer": _LONG}
        | {"bullet|bulleted|bullet point|bullet-point": _BULLETS, "executive": {}}
    )
)
_noun = choice(
    {
        "summary|summery|sumary|tl , dr|tldr|tl dr|gist|recap|synopsis|rundown|short version"
        "|main idea": {},
        "key points|main points|key takeaways|takeaways|main takeaways|main ideas|key ideas"
        "|most important points|important points|highlights|key facts": _BULLETS,
    }
)
_named = (
    maybe("the") >> maybe("top") >> seq(count.map(lambda size: {"sentences": size}), _noun)
    | maybe("a|an|the") >> _adjective.at_most(3) + _noun.times(1)
    | phrase("an overview|a quick overview|a brief overview").result([])
)
_of_text = (maybe("of|for|from|in|on") >> this_text).optional([])

subject = seq(_named, _manner, _of_text, _manner).combine(
    lambda named, manner, there, more: [*there, _summary(named, manner, more)]
)

_summarise = phrase(
    "summarise|summarize|summerize|summerise|sumarize|sumarise|summrize|sum up|recap|condense"
)
_verb = (
    seq(
        maybe("briefly").map(lambda is_brief: [_SHORT] * is_brief) << _summarise,
        this_text.optional([]),
    )
    | seq(phrase("sum|boil").result([]), this_text << phrase("up|down"))
    | seq(phrase("what is|what's|whats").result([_SHORT]), this_text << phrase("about"))
)

clause = (
    _summarise >> subject
    | seq(_verb, _manner).combine(lambda verb, manner: [*verb[1], _summary(verb[0], manner)])
    | phrase("write|write me|make|make me|create|generate|provide|produce|do") >> subject
) + files.optional([])
