"""Where a command looks: "on this page", or "from example.com", which goes there first."""

from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.words import maybe, phrase, this_page

_within = maybe(
    "shown|listed|found|that are|that is|are|are there|you see|you can find|there are"
) >> phrase("on|in|from|of|off|off of|out of|at|for")

place = (
    _within >> (address.map(lambda step: [step]) | (this_page | phrase("here")).result([]))
    | phrase("here|are there|are here").result([])
).optional([])
