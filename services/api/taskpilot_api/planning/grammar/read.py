"""For example: "get every email", "read this page", "I want this table in Excel"."""

from taskpilot.actions import ReadPage
from taskpilot_api.planning.grammar import page_text
from taskpilot_api.planning.grammar.data import selection
from taskpilot_api.planning.grammar.formats import files
from taskpilot_api.planning.grammar.guided import checked, peek, seq
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.subjects import delivered, subjects
from taskpilot_api.planning.grammar.words import maybe, phrase, this_page

_get = phrase(
    "get|get me|grab|grab me|extract|scrape|collect|gather|fetch|pull|pull out|retrieve|harvest"
    "|find|find me|list|list out|show|show me|give me|tell me|display|return|pick out|parse|gimme"
    "|crawl|capture|compile"
    "|i want|i need|i'd like|i would like|what is|what's|what are|are there|is there"
    "|what|which|what's in|what is in"
)
_this = this_page.result([]) | phrase("this|it").result([])
# "Read the emails" is about messages, so this verb takes only text and tables.
_read = phrase("read|read out|read me") >> (
    seq(page_text.subject, place).combine(lambda read, there: [*there, read])
    # "Read the reviews" is not a wish for rows.
    | checked(
        selection.subject,
        lambda parts: None if any(getattr(part, "items", None) for part in parts) else parts,
    )
    | (this_page.result([]) | address.times(1)).map(lambda there: [*there, ReadPage()])
)

_says = (phrase("what does") >> this_page << phrase("say")).result([ReadPage()])
_making = phrase("make|make me|create|build") >> peek(phrase("a table of|a list of"))
_as_a_table = phrase("into a table|in a table|as a table")
_tabulated = _making >> subjects | (_get | phrase("turn|put|convert")) >> subjects << _as_a_table

clause = (
    _says
    | delivered(_tabulated, files.optional([]))
    | delivered(
        maybe("only") >> _get.optional() >> maybe("just|only") >> subjects | _read,
        files.optional([]),
    )
    | _get.optional() >> delivered(_this, files)
)
