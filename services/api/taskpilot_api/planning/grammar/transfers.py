"""For example: "attach the file to Photo", "download every PDF"."""

import re

from msgspec.structs import replace

from taskpilot.actions import DownloadFile, UploadFile
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.lists import each, split
from taskpilot_api.planning.grammar.roles import LOOSE_ROLES
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    before,
    cuts,
    ending,
    starting,
    whole,
)
from taskpilot_api.planning.grammar.targets import target
from taskpilot_api.planning.grammar.words import choice, maybe, ordinal, phrase, this_page, token
from taskpilot_api.planning.references import COLUMN

_FILE_NAME = re.compile(rf"[^/\\]+\.[A-Za-z]\w{{1,4}}|{COLUMN.pattern}")

_the = phrase("the|my|this|that|these")
_file = phrase("file|files|attachment|attachments|document|documents")
_sort = phrase("cv|resume|résumé|photo|picture|image|pdf|cover letter|receipt")
_attached = phrase("it|them|this") << _file.optional() | (
    _the.optional() >> maybe("attached") >> _file << maybe("i attached")
    | _the.optional() >> phrase("attached") >> _sort
)
_file_name = token(lambda piece: piece.text if _FILE_NAME.fullmatch(piece.text) else None)
_named_file = (_the.optional() >> maybe("attached") >> _file.optional()) >> _file_name
_onto = phrase("to|as|in|into|on|onto|under|for|using|via")
_zone = phrase(
    "drop zone|dropzone|drop area|upload area|upload zone|file input|file field|page|form"
)
_here = phrase("here") | phrase("on|from|in|linked on|linked from") >> this_page


def _attachment(span: Span) -> UploadFile | None:
    if name := whole(_named_file, span):
        return UploadFile(file=name)
    return UploadFile() if whole(_attached, span) or whole(_sort, after(_the, span)) else None


def _upload(needs_place: bool, span: Span) -> list[UploadFile] | None:
    for thing, _, place in cuts(_onto, span):
        if step := _attachment(thing):
            label = before(_zone, after(_the, place))
            found = target(label, is_weak=True)
            if found and found.role in LOOSE_ROLES and found.literal:
                found = Target(found.literal, within=found.within)
            return [UploadFile(file=step.file, target=found)] if found or not label else None
    step = _attachment(before(_here, span))
    return [step] if step and not needs_place else None


_kind = choice(
    {
        "pdf|pdfs|.pdf|pdf's": ("pdf",),
        "csv|csvs|.csv": ("csv",),
        "zip|zips|.zip": ("zip",),
        "excel|spreadsheets|xlsx|.xlsx": ("xlsx", "xls"),
        "word|docx|.docx": ("docx", "doc"),
        "powerpoint|pptx|.pptx": ("pptx", "ppt"),
        "mp3|mp3s|.mp3": ("mp3",),
    }
)
_kind_of_file = _kind << maybe("file|files|document|documents|link|links|version")
_every = phrase("all|all the|all of the|every|each|all these")
_as_kind = phrase("as|in") >> maybe("a|an") >> _kind_of_file
_PLURAL = re.compile(r"[a-z]{3,}[^su]s")
# Left to the rules that read a page.
_page_content = phrase("page|results|products|rows|data|tables|list|everything|it|video|videos")


def _download(_: bool, span: Span) -> list[DownloadFile] | None:
    is_every, span = starting(_every, before(_here, span))
    if not span or (span[0].word == "my" and is_every):
        return None
    span = after(_the, span)
    if kinds := each(split(span), lambda piece: whole(_kind_of_file, piece)):
        suffixes = tuple(suffix for kind in kinds for suffix in kind)
        is_plural = span[-1].word.endswith("s")
        return [DownloadFile(suffixes=suffixes, every=bool(is_every or is_plural))]
    if whole(_file, span):
        return [DownloadFile(every=bool(is_every) or span[0].word.endswith("s"))]
    label, kind = ending(_as_kind, span)
    if not kind:
        label, kind = ending(_kind_of_file, span)
    label = before(_file, label) or label
    position = whole(ordinal, label)
    found = Target(position=position) if position else _source(label, bool(is_every))
    return (
        [DownloadFile(target=found, suffixes=kind or (), every=bool(is_every))] if found else None
    )


def _source(span: Span, is_every: bool) -> Target | None:
    if not span or ending(_page_content, span)[1]:
        return None
    if is_every and len(span) == 1 and _PLURAL.fullmatch(span[0].word):
        return Target(span[0].text[:-1])
    position, rest = starting(ordinal, span)
    if position and position > 0 and len(rest) == 1 and span[0].text.islower():
        found = target(rest, is_weak=True)
        return found and replace(found, position=position)
    return target(span, is_weak=True)


clause = rule(choice({"upload|attach": False, "drop|drag|drag and drop": True}), _upload) | rule(
    phrase("download"), _download
)
