"""For example: "take a screenshot", "capture this page as an image"."""

import re

from taskpilot.actions import Screenshot
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.words import maybe, phrase, quotation, this_page, token

_take = phrase("take|grab|capture|get|get me|give me|make|save|snap|download")
_shot = phrase("screenshot|screen shot|screencap|screen capture|screengrab|screen grab|snapshot")
_picture = phrase("image|picture|pic|photo|png|png file|image file|screenshot")
_view = this_page | maybe("the|this|my") >> phrase("screen|view|viewport|visible area|window")
_png_name = token(
    lambda piece: piece.text if re.fullmatch(r"[^/\\]+\.png", piece.text, re.I) else None
)
_saved = maybe("and save it|and save|and download it") >> (
    phrase("as|to|called|named") >> (_png_name | quotation)
    | (phrase("as") >> maybe("a|an") >> _picture).result(None)
)

_whole = phrase("full|full-page|full page|fullpage|whole page|whole-page|full-length|scrolling")
_whole_page = maybe("the|this") >> phrase("full|whole|entire|complete") >> this_page
_all_of_it = (
    _take.optional() >> maybe("a") >> _whole >> _shot << (phrase("of") >> _view).optional()
    | _take.optional() >> maybe("a") >> _shot >> maybe("of") >> _whole_page
    | _take >> phrase("a|an") >> _picture >> phrase("of") >> _whole_page
    | _take >> _whole_page >> phrase("as|to") >> maybe("a|an") >> _picture
    | phrase("capture|snap") >> _whole_page
)
_of_an_address = _take.optional() >> maybe("a") >> _shot >> address.times(1)
_taken = (
    _take.optional() >> maybe("a|a quick") >> _shot >> (maybe("of") >> _view | maybe("this|it"))
    | _take >> phrase("a|an") >> _picture >> phrase("of") >> _view
    | _take >> _view >> phrase("as|to") >> maybe("a|an") >> _picture
    | phrase("capture|snap") >> _view
)

clause = seq(
    seq(_all_of_it, place) | (_of_an_address | _taken >> place).map(lambda there: (False, there)),
    (_saved | phrase("and save it|and download it").result(None)).optional(),
).combine(lambda taken, name: [*taken[1], Screenshot(filename=name, full_page=taken[0])])
