"""Email addresses in a page's text and links."""

import re
from urllib.parse import unquote

from taskpilot.facts import Frame
from taskpilot.values import Table

# Scripts without spaces run straight into an address, so only alphabets count as part of one.
_LETTER = r"A-Za-z0-9À-ÖØ-öø-ɏͰ-ϿЀ-ӿ"
_LOCAL = rf"[{_LETTER}_][{_LETTER}_.%+'-]{{0,63}}"
_START = rf"(?<![{_LETTER}_%+/])"
_LABEL = rf"[{_LETTER}][{_LETTER}-]{{0,62}}"
_ADDRESS = re.compile(
    rf"{_START}{_LOCAL}@(?:{_LABEL}\.){{1,8}}(?:xn--[a-z0-9]+|[A-Za-zЀ-ӿ]{{2,24}})"
)
_BRACKETED = re.compile(r" ?[\[({<] ?(at|@|dot|\.) ?[\])}>] ?", re.IGNORECASE)
# A bare "at" is ordinary prose unless the dot is spelled out as well.
_SPELLED = re.compile(rf" (?:at|@) ((?:{_LABEL} dot ){{1,3}}[a-z]{{2,6}})\b", re.IGNORECASE)
_FILE_NAME = re.compile(r"\.(png|jpe?g|gif|webp|avif|svg|ico|bmp|css|js|pdf|mp[34]|webm)$", re.I)
# A fediverse handle (@name@host), a git remote (git@host:path) or a URL's credentials.
_LOOK_ALIKE = re.compile(r"(?<!\S)@[\w.]+@\S+|\bgit@[\w.-]+:\S+|://\S*")


def find_emails(frames: list[Frame]) -> Table:
    found: dict[str, str] = {}
    for frame in frames:
        linked = [
            unquote(link.url.removeprefix("mailto:").partition("?")[0])
            for link in frame.links
            if link.is_visible and link.url.startswith("mailto:")
        ]
        for line in [*_undisguised(frame.text).splitlines(), *linked]:
            for address in _ADDRESS.findall(_LOOK_ALIKE.sub(" ", line)) if "@" in line else ():
                if not _FILE_NAME.search(address):
                    found.setdefault(address.casefold(), address)
    return Table(["Email"], [[address] for address in found.values()])


def _undisguised(text: str) -> str:
    text = _BRACKETED.sub(lambda sign: "@" if sign[1].lower() in ("at", "@") else ".", text)
    return _SPELLED.sub(lambda host: "@" + re.sub("(?i) dot ", ".", host[1]), text)
