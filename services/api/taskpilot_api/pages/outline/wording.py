"""How a page's text, addresses and controls are written, so that none can pass for a note."""

import re
from urllib.parse import unquote

from taskpilot.outline import Usable

FIELD_ROLES = frozenset({"textbox", "dropdown", "checkbox", "radio", "slider", "file"})
LONGEST_NAME = 200
LONGEST_VALUE = 200
LONGEST_OPTION = 40
MOST_OPTIONS = 12
_LONGEST_ADDRESS = 60

# Control characters, and those that take no room or turn text round. The two joiners stay, as
# Persian and emoji are spelt with them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ud800-\uf8ff\ufe00-\ufe0e\ufeff\ufff9-\ufffb\U000e0000-\U000e0fff]"
)
_GAPS = re.compile(r"\s{2,}|[^\S ]")
_OPENS, _CLOSES, _NOTHING = r"[\[［【⟦〚]", r"[\]］】⟧〛]", r"[\s\u200c\u200d\ufe0f]*"
_NUMBER = re.compile(rf"{_OPENS}{_NOTHING}(\d[\d\s\u200c\u200d\ufe0f]*){_CLOSES}")
_NOTE = re.compile(rf"[⟦〚]|{_OPENS}(?={_NOTHING}{_OPENS})")
_ADDRESS = re.compile(r"(?:(https?://)(?:[^/?#]*@)?([^/?#]*))?([^?#]*)\??([^#]*)#?(.*)", re.DOTALL)
_SECRET_KEY = re.compile(
    r"token|secret|pass|pwd|auth|sess|sig|key|csrf|xsrf|nonce|otp|jwt|ticket|^(code|state|sid)$"
    r"|^utm_|clid$",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"(?=[A-Za-z_+=]*\d)(?=[\d_+=]*[A-Za-z])[A-Za-z\d_+=]{20,}|[\da-f-]{32,}")


def note(text: str) -> str:
    return f"[[{text}]]"


def without_unseen(text: str) -> str:
    return _UNSEEN.sub("", text)


def cleaned(text: str) -> str:
    """Without what cannot be seen, and with nothing that looks like `[12]` or opens a note."""
    text = text.replace("\t", " | ")
    if text.isascii() and text.isprintable() and "[" not in text and "  " not in text:
        return text
    text = _GAPS.sub(" ", without_unseen(text))
    return _NOTE.sub("(", _NUMBER.sub(r"(\1)", text))


def cut(text: str, length: int | None) -> str:
    return text if length is None or len(text) <= length else f"{text[:length]}…"


def in_quotes(text: str, length: int | None = None) -> str:
    inner = cleaned(cut(text, length)).strip().replace('"', "'")
    return f'"{inner}"'


def short_address(address: str, page: str = "", length: int = _LONGEST_ADDRESS) -> str:
    """As seen from the address `page`, and without anything that may be a key to something."""
    scheme, host, path, query, fragment = _pieces(address)
    page_scheme, page_host, page_path, page_query, _ = _pieces(page)
    path = _TOKEN.sub("…", path.partition(";")[0])
    fragment = f"#{fragment}" if fragment and _is_harmless(fragment) else ""
    if (scheme, host) == (page_scheme, page_host):
        scheme = host = ""
        if path == page_path and query == page_query:
            return _one_word(fragment, length)
    elif page:
        scheme = ""
    kept = "&".join(pair for pair in query.split("&") if _is_harmless(pair))
    return _one_word(f"{scheme}{host}{path}{'?' if kept else ''}{kept}{fragment}", length)


def _pieces(address: str) -> tuple[str, ...]:
    match = _ADDRESS.match(address[:500])
    return match.groups("") if match else ("",) * 5


def _is_harmless(pair: str) -> bool:
    key, equals, value = pair.rpartition("=")
    return not (equals and (_SECRET_KEY.search(key) or len(value) > 40)) and not _TOKEN.search(
        value
    )


def _one_word(address: str, length: int) -> str:
    readable = cleaned(cut(unquote(address), length))
    return readable.replace(" ", "+").replace('"', "%22")


def described(usable: Usable, options: list[str], *, is_whole: bool = False) -> str:
    """All but its number and its address. `options` are those of its own that are to be listed."""
    words = [cleaned(usable.role), in_quotes(usable.name, None if is_whole else LONGEST_NAME)]
    if usable.value:
        words.append(f"= {in_quotes(usable.value, None if is_whole else LONGEST_VALUE)}")
    if usable.states:
        words.append(cleaned(usable.states))
    if usable.hint:
        words.append(f"hint {in_quotes(usable.hint, None if is_whole else LONGEST_NAME)}")
    if options:
        length = None if is_whole else LONGEST_OPTION
        words.append(f"options: {cleaned(', '.join(cut(one, length) for one in options))}")
        if left := len(usable.options) - len(options):
            words.append(note(f"{left:,} more"))
    return " ".join(words)
