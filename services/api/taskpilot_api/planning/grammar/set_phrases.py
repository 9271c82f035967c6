"""Common labels whose words would otherwise be read as grammar."""

from itertools import product

from taskpilot_api.planning.grammar.words import phrase


def _combinations(*slots: str) -> list[str]:
    return [" ".join(words) for words in product(*(slot.split() for slot in slots))]


_PHRASES = [
    *_combinations("pay buy book order shop join apply start subscribe register donate not", "now"),
    *_combinations("try watch play call install update upgrade send reserve enroll up", "now"),
    *_combinations(
        "save accept agree confirm review apply sign read",
        "and &",
        "continue close exit proceed finish pay send publish next",
    ),
    *_combinations("continue leave close exit quit proceed", "without"),
    *_combinations("yes no", ",", "delete continue cancel remove keep thanks please"),
    "review and submit|read and accept|read and agree|drag and drop|find and replace",
    "terms and conditions|terms & conditions|research and development|black and white",
    "trinidad and tobago|bosnia and herzegovina|antigua and barbuda|kitts and nevis",
    "vincent and the grenadines|tome and principe|turks and caicos|wallis and futuna",
    "newfoundland and labrador|no thanks|no thank you|try again|got it",
    "do not disturb|prefer not to say|rather not say|read only|same as|buy it now",
    "remember me|keep me|about me|about us|contact us|check in|check out|how it works",
    "sign in|log in|opt in|signed in|logged in|in stock|in progress|on hold|sign me up",
    "yes , delete it",
    "name on card|no , of|best sellers|what's new",
]

set_phrase = phrase("|".join(_PHRASES))
