"""For example: "go to example.com"."""

import re

from taskpilot.actions import Navigate
from taskpilot.addresses import with_scheme
from taskpilot_api.planning.grammar.tokens import Token
from taskpilot_api.planning.grammar.words import maybe, phrase, token
from taskpilot_api.planning.references import COLUMN, masked

# Forbidden schemes are recognised too, so that validation can say what is wrong with them.
_ABSOLUTE = re.compile(r"[a-z][a-z\d+.-]*://|(javascript|data|file|about|blob|view-source):", re.I)
_FILE_NAME = re.compile(
    r"[^/]*\.([ct]sv|xlsx?|docx?|pptx?|json|md|txt|pdf|png|jpe?g|gif|svg|html?|xml|zip|js|py)", re.I
)
_ADDRESS_COLUMN = re.compile(r"\{[^{}]*(url|link|site|domain|page)\}\S*", re.I)


def _address(piece: Token) -> Navigate | None:
    if _ADDRESS_COLUMN.fullmatch(piece.text):
        return Navigate(url=piece.text)
    plain = masked(piece.text)
    url = plain if _FILE_NAME.fullmatch(plain) else with_scheme(plain)
    return Navigate(url=url.removesuffix(plain) + piece.text) if _ABSOLUTE.match(url) else None


address = token(_address)
_go = phrase(
    "go to|goto|go over to|go on|navigate to|browse to|head to|head over to|take me to"
    "|bring me to|jump to|visit|open|open up|load|pull up|bring up"
)

_column = token(lambda piece: Navigate(url=piece.text) if COLUMN.fullmatch(piece.text) else None)

clause = (
    _go >> maybe("the page|the site|the website|the url|url|the address") >> address
    # "open {Name}" is as likely a click.
    | phrase("go to|navigate to|browse to|visit") >> _column
).times(1)
