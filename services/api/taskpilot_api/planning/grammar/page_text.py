"""For example: "the main text", "this article", "all the text"."""

from parsy import seq

from taskpilot.actions import ReadPage
from taskpilot_api.planning.grammar.words import choice, determiners, maybe, phrase

_piece = phrase("article|post|blog post|story|news article|essay|document")
_text = phrase("text|content|contents|text content|body|body text")
_of_piece = (phrase("of|from|in") >> determiners >> _piece).optional(False)

_everything = choice(
    {"all|all of|all the|all of the|the whole|whole|the entire|entire|the full|full": True}
)
_main = (
    determiners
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
