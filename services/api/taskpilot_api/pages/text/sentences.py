"""Where a paragraph's sentences end. In doubt two stay together, as half of one would mislead."""

import re

_STOP = re.compile(
    r"[.!?…][\"'”“’»)\]]{0,3}(?= (\S))|[。！？؟۔।॥።։]+[\"”»」』）]{0,3}|[\"“”„«»「」]"
)
_ABBREVIATION = re.compile(
    r"\b(?:[^\W\d_]|Mrs?|Ms|Dr|Dra|Prof|Sra?|Jr|St|Mt|Ft|Gen|Gov|Sens?|Reps?|Rev|Lt|Col|Sgt|Capt|Mme"
    r"|Nos?|Nr|[Ff]ig|[Vv]ol|Inc|Ltd|Co|Corp|Bros|Dept|Ave|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
    r"|vs|cf|ca|pp|al|approx|bzw|vgl|ggf)\.$"
)
_ORDINAL = re.compile(r"(?<![\d.,:])\d\d?\.$")
_DOTTED_ORDINALS = ("cs", "da", "de", "et", "fi", "hr", "hu", "nb", "no", "pl", "sk", "sl", "tr")
_LOOK_BACK = 10


def split(paragraph: str, language: str) -> list[str]:
    """A quotation of several sentences counts as one, so that it keeps its speaker."""
    sentences, start, quotes = [], 0, 0
    for stop in _STOP.finditer(paragraph):
        marks = count_quotes(stop[0])
        quotes += marks
        if quotes % 2 or marks == len(stop[0]):
            continue
        ending = paragraph[max(start, stop.end() - _LOOK_BACK) : stop.end()]
        goes_on = stop[1] and (
            stop[1].islower()
            or _ABBREVIATION.search(ending)
            or (language.startswith(_DOTTED_ORDINALS) and _ORDINAL.search(ending))
        )
        if not goes_on and not ending.endswith("」"):
            sentences.append(paragraph[start : stop.end()].strip())
            start = stop.end()
    return list(filter(None, [*sentences, paragraph[start:].strip()]))


def count_quotes(text: str) -> int:
    return sum(map(text.count, '"“”„«»「」'))
