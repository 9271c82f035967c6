"""For example: "get every email", "read this page", "I want this table in Excel"."""

from taskpilot.actions import ReadPage
from taskpilot_api.planning.grammar import page_text, tables
from taskpilot_api.planning.grammar.formats import files
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.subjects import subjects
from taskpilot_api.planning.grammar.words import maybe, phrase, this_page

_get = phrase(
    "get|get me|grab|grab me|extract|scrape|collect|gather|fetch|pull|pull out|retrieve|harvest"
    "|find|find me|list|list out|show|show me|give me|tell me|display|return|pick out|parse"
    "|i want|i need|i'd like|i would like|what is|what's|what are|are there|is there"
    "|what|which|what's in|what is in"
)
_this = this_page.result([]) | phrase("this|it").result([])
# "Read the emails" is about messages, so this verb takes only text and tables.
_read = phrase("read|read out|read me") >> (
    (page_text.subject | tables.subject).bind(lambda read: place.map(lambda there: [*there, read]))
    | (this_page.result([]) | address.times(1)).map(lambda there: [*there, ReadPage()])
)

_says = (phrase("what does") >> this_page << phrase("say")).result([ReadPage()])

clause = (
    _says
    | (_get.optional() >> maybe("just|only") >> subjects | _read) + files.optional([])
    | _get.optional() >> _this + files
)
