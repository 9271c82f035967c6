"""What a sentence's own words say of it: its terms, and whether it can stand alone."""

import re

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# Vowel signs are not word characters to `re`, so the scripts of India are named.
_WORD = re.compile(rf"(?:[^\W{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+")
_UNSPACED_PAIR = re.compile(f"(?=([{_UNSPACED}]{{2}}))")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]{{1,2}}")
_STEM = 6
_COMMON = re.compile(
    "about|after|also|because|been|before|being|[cw]ould|does|even|from|have|here|into|just|like"
    "|many|more|most|much|only|other|over|said|says|should|some|such|than|that|the(m|n|y|ir|re|se)"
    "|this|those|very|were|what|when|where|which|while|will|with|your"
)

_ENDING = re.compile(r"(?<!\.)[.!?。！？؟۔।॥።։][\"'”“’»)\]」』）]{0,3}(\[\w{1,3}\])*$")
_NOT_PROSE = re.compile(
    r"[|{}©]|https?://|\w=|\[/"
    r"|^(By [A-Z]\w+ [A-Z]|\(|(Photo|Image|Credit|Source|Updated?|Posted)s?( by|:))"
    r"|(?i:\b(all rights reserved|(click|tap) here|sign up|subscribe (to|now|for)|our newsletter"
    r"|follow (us|him|her|me)|contributed (to this|reporting)|(reporting|editing) by"
    r"|(use|uses) cookies|affiliate (links?|commission))\b)"
)
_LEANS_BACK = re.compile(
    r"^\W*(he|she|it|they|his|her|its|their|th[eo]se|that|such|both|but|and|or|so|yet|also|then"
    r"|this(?! (article|guide|page|paper|post|tutorial|week|month|year)\b)|here|however|instead"
    r"|still|thus|therefore|meanwhile|moreover|furthermore|additionally|otherwise|nevertheless"
    r"|similarly|likewise|finally|another|others|plus"
    r"|for (example|instance)|in (addition|fact|other words)"
    r"|as a result|the (latter|former|same)|(\w+ ){1,2}th[eo]se"
    r"|(after|among|(aside|apart) from|because of|besides|despite|with) (that|this)"
    r"|er|sie|dies\w*|aber|doch|dabei|außerdem|ils?|elles?|cela|mais|él|ella|ell[oa]s|es[ot]o?|pero"
    r"|además|ele|ela|isso|mas|он[аио]?|это|но|однако|वह|यह|लेकिन|उन्होंने|لكن|وهو|وهي)(?![\w\u0900-\u0963])"
    r"|^(他|她|它|这|但|此外|彼|それ|その|これ|しかし|また)"
    r"|\b(s?he|they) (said|says|added|adds|told|wrote|explained)\b"
    # A person who is referred to before anyone has been named.
    r"|^\W?\w(?-i:[^A-Z]{0,60})\b(s?he|him|his|her)\b",
    re.IGNORECASE,
)


def size(sentence: str) -> int:
    """In words. Where a script has no spaces, two characters make one."""
    return len(_UNSPACED_RUN.sub(" x ", sentence).split())


def terms(text: str) -> set[str]:
    """Roughly stemmed. In any language the shortest words are grammar, acronyms apart."""
    words = (
        word.casefold()
        for word in _WORD.findall(text)
        if len(word) > 3 or (len(word) > 1 and word.isupper())
    )
    stems = {word.removesuffix("s")[:_STEM] for word in words if not _COMMON.fullmatch(word)}
    return stems.union(_UNSPACED_PAIR.findall(text))


def is_prose(sentence: str) -> bool:
    """A whole sentence, and not the page speaking of itself."""
    is_whole = not sentence[0].islower() or sentence[1:2].isupper()
    return is_whole and bool(_ENDING.search(sentence[-40:])) and not _NOT_PROSE.search(sentence)


def leans_back(sentence: str) -> bool:
    return bool(_LEANS_BACK.search(sentence))
