"""CSS selectors, where the text can be nothing else: "#total", "button.primary"."""

import re

from taskpilot_api.planning.grammar.spans import Span, quoted_text, starting, typed
from taskpilot_api.planning.grammar.words import choice

_TAG = r"(?:a|button|div|span|input|li|ul|form|select|nav|table|td|tr)"
_SELECTOR = re.compile(
    rf"""
    (?: [#.] (?![A-Z]+$) [A-Za-z_] [\w-]*
      | [a-z]* \[ [\w-]+ (?: [~|^$*]? = [^\]]+ )? \]
      | {_TAG} [#.:] (?! (?:com|org|net)\b ) [A-Za-z] [\w-]*
      | {_TAG} (?= \s* > \s* {_TAG} \b )
    ) (?: \s* > \s* \S+ | \s* [#.:\[] \S+ )*+
    """,
    re.VERBOSE,
)
_announcement = choice(
    {"selector|css selector|css|element matching|element with selector": "sure", "element": "maybe"}
)


def css_selector(span: Span) -> str | None:
    announced, rest = starting(_announcement, span)
    text = quoted_text(rest)
    if text and announced == "sure":
        return text
    # In quotation marks, "#general" is a name.
    if text and not announced and not typed(rest).startswith("`"):
        return None
    text = text or typed(rest)
    return text if _SELECTOR.fullmatch(text) else None
