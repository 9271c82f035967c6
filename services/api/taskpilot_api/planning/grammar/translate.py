"""For example: "translate this page into Spanish"."""

from taskpilot.actions import Translate
from taskpilot_api.planning.grammar.formats import files
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.page_text import this_text
from taskpilot_api.planning.grammar.words import choice, maybe, phrase

_LANGUAGES = (
    "Afrikaans|Albanian|Amharic|Arabic|Armenian|Azerbaijani|Basque|Belarusian|Bengali|Bosnian"
    "|Bulgarian|Burmese|Cantonese|Catalan|Chinese|Simplified Chinese|Traditional Chinese|Croatian"
    "|Czech|Danish|Dutch|English|British English|American English|Esperanto|Estonian|Farsi"
    "|Filipino|Finnish|French|Canadian French|Galician|Georgian|German|Greek|Gujarati|Hausa|Hebrew"
    "|Hindi|Hungarian|Icelandic|Indonesian|Irish|Italian|Japanese|Kannada|Kazakh|Khmer|Korean"
    "|Kurdish|Lao|Latin|Latvian|Lithuanian|Macedonian|Malay|Malayalam|Maltese|Mandarin"
    "|Mandarin Chinese|Marathi|Mongolian|Nepali|Norwegian|Pashto|Persian|Polish|Portuguese"
    "|Brazilian Portuguese|European Portuguese|Punjabi|Romanian|Russian|Serbian|Sinhala|Slovak"
    "|Slovenian|Somali|Spanish|Mexican Spanish|Swahili|Swedish|Tagalog|Tamil|Telugu|Thai|Turkish"
    "|Ukrainian|Urdu|Uzbek|Vietnamese|Welsh|Yiddish|Yoruba|Zulu|Español|Français|Deutsch"
)
language = choice({name.lower(): name for name in _LANGUAGES.split("|")})
_into = maybe("for me") >> phrase("to|into|in") >> language
_from = (phrase("from") >> language).optional()
_text = this_text.optional([])

clause = (
    # With no language named, it is the one that the sentence is in.
    seq(phrase("translate") >> _text << _from, _into.optional("English") << _from)
    | seq(phrase("give me|show me|get|put|i want|i need|rewrite") >> this_text, _into)
    | seq(phrase("what does") >> this_text << phrase("say"), _into)
    | seq(
        maybe("give me|get|get me|make|i want|i need") >> maybe("a|an|the") >> language,
        phrase("translation") >> (phrase("of") >> this_text).optional([]),
    ).map(reversed)
).combine(lambda there, into: [*there, Translate(language=into)]) + files.optional([])
