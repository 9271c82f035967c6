"""For example: "copy the table", "copy all links to the clipboard"."""

from taskpilot.actions import CopyToClipboard, ReadPage
from taskpilot_api.planning.grammar.export import it
from taskpilot_api.planning.grammar.formats import as_, format_name
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.subjects import subjects
from taskpilot_api.planning.grammar.words import maybe, phrase, this_page

_clipboard = phrase("to|into|onto|on|in") >> maybe("the|my") >> phrase("clipboard")
_what = maybe("only|just") >> subjects | this_page.result([ReadPage()]) | it.optional().result([])
_to_paste = (
    phrase("so i can paste it|so that i can paste it|to paste|for pasting")
    >> (as_ >> phrase("excel|spreadsheet|sheets|google sheets")).optional()
)
_format = (as_ >> format_name).optional("text")

clause = (
    seq(phrase("copy") >> _what << _clipboard.optional(), _format << _clipboard.optional())
    | seq(phrase("put|save|export|send") >> _what << _clipboard, _format)
).combine(lambda what, format: [*what, CopyToClipboard(format=format)]) << _to_paste.optional()
