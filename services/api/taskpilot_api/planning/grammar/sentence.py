"""Clauses joined into a sentence, with the politeness around them."""

from parsy import alt

from taskpilot_api.planning.grammar import clipboard, export, navigate, read, screenshot, scroll
from taskpilot_api.planning.grammar.words import phrase

_opening = phrase(
    "please|pls|plz|kindly|just|now|first|hey|hi|ok|okay|taskpilot|quickly|,"
    "|can you|could you|would you|will you|can i|could i|help me|let's|go ahead and"
    "|i want to|i need to|i'd like to|i would like to|i want you to|i need you to|i'd like you to"
).many()
_closing = phrase("please|pls|plz|thanks|thank you|thx|for me|now|too|as well")
_joiner = _closing.many() >> phrase(
    ",|and|&|then|also|after that|afterwards|finally|next"
).at_least(1)

# Where two clauses start alike, the one that reads further comes first.
_clause = alt(*(part.clause for part in (screenshot, scroll, navigate, clipboard, export, read)))

# As in "on example.com, get the emails".
_setting = (phrase("on|from|at") >> navigate.address.times(1) << _opening).optional([])

sentence = (_opening >> _setting + _clause).sep_by(_joiner, min=1).map(
    lambda clauses: [part for clause in clauses for part in clause]
) << (_closing | phrase(",")).many()
