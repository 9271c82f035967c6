"""For example: "all links", "the external links"."""

from taskpilot.actions import ExtractLinks
from taskpilot_api.planning.grammar.words import choice, determiners, maybe, phrase

_scope = choice({"external|outbound|outgoing|off-site": "external", "internal": "internal"})
_plural = phrase("links|hyperlinks|urls|hrefs|link urls|link addresses")

_elsewhere = phrase("to other sites|to other websites|to external sites").result("external")
_with_text = (
    phrase("with|and|along with") >> maybe("their|the") >> phrase("anchor text|link text|labels")
) | phrase("with their text|and their text")

subject = (
    phrase("every|each") >> _scope.optional("all") << phrase("link|hyperlink|url")
    | determiners >> phrase("internal and external").result("all") << _plural
    | determiners >> _plural >> _elsewhere
    | determiners >> maybe("unique") >> _scope.optional("all") << _plural
).map(lambda scope: ExtractLinks(scope=scope)) << _with_text.optional()
