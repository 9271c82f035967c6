"""For example: "the main text", "this article", "all the text"."""

from taskpilot.actions import ReadPage
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.words import choice, determiners, maybe, phrase, this_page

_piece = phrase("article|post|blog post|story|news article|essay|document")
_text = phrase("text|content|contents|text content|body|body text")
# "every post" is a list.
_the = phrase("every|each").should_fail("one text") >> determiners
_of_piece = (phrase("of|from|in") >> _the >> _piece).optional(False)

_everything = choice(
    {"all|all of|all the|all of the|the whole|whole|the entire|entire|the full|full": True}
)
_main = (
    _the
    >> maybe("main|readable|plain|clean|main article")
    >> (_piece << _text.optional() | maybe("page") >> _text << _of_piece)
)
_whole = seq(_everything >> maybe("page|visible") >> _text, _of_piece).combine(
    lambda _, of_piece: ReadPage(whole=not of_piece)
)

subject = (
    _whole
    | (determiners >> phrase("visible text")).result(ReadPage(whole=True))
    | (_everything >> _piece << _text.optional() | _main).result(ReadPage())
    << maybe("without ads|without the ads|without the clutter")
)

_written = (
    _piece | _text | phrase("thread|discussion|blog|paper|report|email|message|docs|doc|guide")
)
this_text = (
    maybe("the|this|that")
    >> maybe("whole|entire|full|main|current|long")
    >> maybe("page")
    >> _written
    << (phrase("of|on|in") >> (this_page | _the >> _piece)).optional()
    | maybe("the whole|the entire|this whole|this entire") >> this_page
    | phrase("what") >> (this_page | phrase("this|it")) >> phrase("says|is about")
    | phrase("this|it|that|everything|what i'm reading") << (phrase("on") >> this_page).optional()
).result([]) + (phrase("at|on|from") >> address.times(1)).optional([]) | address.times(1)
"""The text to be summarised or translated, as the steps that lead to it."""
