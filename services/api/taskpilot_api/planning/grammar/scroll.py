"""For example: "scroll down a bit", "go to the top of the page"."""

from taskpilot.actions import Scroll
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.words import choice, maybe, number, phrase, this_page

_way = choice({"up|upward|upwards|back up": "up", "down|downward|downwards": "down"})
_unit = choice({"pixels|pixel|px": "pixels", "screens|screen|pages|page|times|time": "screens"})
_distance = maybe("by") >> (
    seq(number.map(float), _unit)
    | choice(
        {
            "a bit|a little|a little bit|a tad|a touch|slightly|some|half a page|half a screen": (
                0.5,
                "screens",
            ),
            "a page|a screen|once|more|some more|further|again": (1, "screens"),
            "twice": (2, "screens"),
        }
    )
)
_edge = (
    maybe("back|right|straight|all the way")
    >> _way.optional()
    >> phrase("to")
    >> maybe("the|the very")
    >> choice({"top|start|beginning": "top", "bottom|end": "bottom"})
    << (phrase("of") >> this_page).optional()
)
_all_the_way = choice(
    {"all the way up|up all the way": "top", "all the way down|down all the way": "bottom"}
)
_scroll = phrase("scroll") >> this_page.optional()

_to_an_edge = ((_scroll | phrase("go|jump|skip|move|take me|back")) >> (_edge | _all_the_way)).map(
    lambda edge: Scroll(direction=edge)
)
_by_a_distance = (
    seq(
        (_scroll >> _way.optional("down") | phrase("page") >> _way) << this_page.optional(),
        _distance.optional((1, "screens")),
    )
).combine(lambda way, distance: Scroll(direction=way, amount=distance[0], unit=distance[1]))

clause = (_to_an_edge | _by_a_distance).map(lambda step: [step])
