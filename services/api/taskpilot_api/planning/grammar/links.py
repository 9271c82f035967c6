"""For example: "all links", "the external links"."""

from taskpilot.actions import ExtractLinks
from taskpilot_api.planning.grammar.words import choice, determiners, maybe, phrase

_scope = choice({"external|outbound|outgoing|off-site": "external", "internal": "internal"})
_plural = phrase("links|hyperlinks|urls|hrefs|link urls|link addresses")

subject = (
    phrase("every|each") >> _scope.optional("all") << phrase("link|hyperlink|url")
    | determiners >> maybe("unique") >> _scope.optional("all") << _plural
).map(lambda scope: ExtractLinks(scope=scope))
