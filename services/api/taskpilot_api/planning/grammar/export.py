"""For example: "export the table to CSV", "save it as prices.xlsx"."""

from parsy import seq

from taskpilot_api.planning.grammar.formats import Save, files, format_name
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.subjects import subjects
from taskpilot_api.planning.grammar.words import maybe, phrase, this_page

it = phrase("it|them|that|this|those|these|both|them all|the result")

_save = phrase("export|save|download|dump")
# These say nothing of a file unless a format follows.
_convert = phrase("convert|turn|put|write|store|output")
_what = subjects | (this_page | it.optional()) >> place
_file_of = maybe("me") >> phrase("a|an") >> format_name.map(Save) << phrase("of|from|with|out of")

clause = (
    _save >> _what + files.optional([Save()])
    | _convert >> _what + files
    | seq((_save | phrase("make|create|generate|give|get")) >> _file_of, _what).combine(
        lambda file, what: [*what, file]
    )
)
