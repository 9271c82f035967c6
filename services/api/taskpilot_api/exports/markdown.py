"""Markdown, in which a page's own text never becomes markup."""

import re

from taskpilot.values import Table, Value

_INLINE_MARKUP = re.compile(r"[\\`*\[\]<|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_MARKUP = re.compile(r"^(\s*\d*)((?<=\d)[.)](?=\s)|(?<!\d)[#>+=-])", re.MULTILINE)


def render(value: Value) -> bytes:
    if isinstance(value, Table):
        rule = "|" + " --- |" * len(value.columns)
        text = "\n".join([_row(value.columns), rule, *map(_row, value.rows)])
    elif value.is_markdown:
        text = value.text
    else:
        paragraphs = "\n\n".join(filter(None, map(str.strip, value.text.splitlines())))
        text = with_plain_starts(escaped(paragraphs))
    return f"{text}\n".encode()


def escaped(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", text)


def with_plain_starts(lines: str) -> str:
    """No line opens a heading, a quotation or a list."""
    return _BLOCK_MARKUP.sub(r"\1\\\2", lines)


def _row(cells: list[str]) -> str:
    return "| " + " | ".join("<br>".join(escaped(cell).splitlines()) for cell in cells) + " |"
