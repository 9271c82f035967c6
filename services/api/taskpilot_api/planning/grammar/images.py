"""For example: "all the images", "the image URLs"."""

from taskpilot.actions import ExtractImages
from taskpilot_api.planning.grammar.words import determiners, maybe, phrase

_one = phrase("image|picture|photo|img")
_many = phrase("images|pictures|photos|pics")
_addresses = phrase("urls|links|addresses|sources|srcs")
_with_text = phrase("with|and") >> maybe("their|the") >> phrase("alt text|alt texts|alt tags")

subject = (
    determiners >> (_one >> _addresses | _addresses >> phrase("of|to|for") >> determiners >> _many)
    | determiners >> _many
    | phrase("every|each") >> _one >> phrase("url|link|address|source").optional()
).result(ExtractImages()) << _with_text.optional()
