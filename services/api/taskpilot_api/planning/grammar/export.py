"""For example: "export the table to CSV", "save it as prices.xlsx"."""

from taskpilot_api.planning.grammar.formats import Save, files, format_name
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.subjects import delivered, subjects
from taskpilot_api.planning.grammar.words import maybe, phrase, this_page

it = phrase(
    "it|them|that|this|those|these|both|them all|the result|all of them|everything|all of it"
)

_save = phrase("export|save|download|dump")
# These say nothing of a file unless a format follows.
_convert = phrase("convert|turn|put|write|store|output|combine|merge")
_what = maybe("only|just") >> subjects | (this_page | it.optional()) >> place
_file_of = (
    maybe("me")
    >> phrase("a|an")
    >> format_name.map(Save)
    << phrase("of|from|with|out of|containing|listing")
)

clause = (
    _save >> delivered(_what, files.optional([Save()]))
    | _convert >> delivered(_what, files)
    | seq((_save | phrase("make|create|generate|give|get")) >> _file_of, _what).combine(
        lambda file, what: [*what, file]
    )
)
