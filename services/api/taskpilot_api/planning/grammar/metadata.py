"""For example: "the metadata", "the page title", "the Open Graph tags"."""

from taskpilot.actions import ExtractMetadata
from taskpilot_api.planning.grammar.words import (
    choice,
    determiners,
    maybe,
    phrase,
    this_page,
    token,
)

_tags = maybe("tags|data|metadata|meta tags")
_field = choice(
    {
        "page title|page's title|meta title|title tag|tab title": "title",
        "meta description|page description": "description",
        "meta keywords": "keywords",
        "canonical url|canonical link|canonical": "canonical",
        "open graph|opengraph|og": "og",
        "twitter card|twitter cards": "twitter",
        "page url|page's url|current url|page address": "url",
        "page language|page's language": "language",
    }
) | token(lambda piece: piece.word if piece.word.startswith(("og:", "twitter:")) else None)
# Alone, "the title" and "the description" may well be a product's.
_plain_field = choice({"title": "title", "description": "description"})
_and_more = (phrase("and|,") >> determiners >> (_field | _plain_field) << _tags).many()
_everything = phrase("metadata|meta data|meta tags|meta info|meta information|seo tags|seo data")

subject = determiners >> (
    (maybe("page|seo") >> _everything).result([])
    | (_field << _tags).times(1) + _and_more
    | _plain_field.times(1) + _and_more << phrase("of") << this_page
    | (_plain_field << phrase("and|,") << determiners).times(1) + (_field << _tags).times(1)
).map(lambda fields: ExtractMetadata(fields=tuple(fields)))
