"""What two addresses say of each other as pages of one list."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_IMPLIED = {"index", "default", "html", "htm", "php", "asp", "aspx"}
_PAGE_NUMBER = re.compile(
    r"(?i)(?:[/?&_-](?:paged?|pg|seite|pagina)(?:_?n[a-z]*)?[/=_-]?)(\d{1,6})\b"
)
_COUNTS_ON = re.compile(r"(?i)page|[?&/](?:pg?|start|offset|skip|from|after|cursor)[=/\d]")
_MOST_NEW_WORDS = 3


def is_same_site(url: str, here: str) -> bool:
    return _host(url) == _host(here)


def is_same_page(url: str, here: str) -> bool:
    return _place(url) == _place(here)


def is_sibling(url: str, here: str) -> bool:
    """It is this address with other numbers, or with a number added."""
    (words, numbers), (own_words, own_numbers) = _parts(url), _parts(here)
    room = _MOST_NEW_WORDS if counts_pages(url) else 1
    is_same_list = not own_words - words and (words - own_words).total() <= room
    changed, lost = numbers - own_numbers, own_numbers - numbers
    return is_same_list and bool(changed) and lost.total() <= 1 and changed.total() <= 2


def counts_pages(url: str) -> bool:
    return _COUNTS_ON.search(_place(url)) is not None


def page_number(url: str) -> int | None:
    numbers = _PAGE_NUMBER.findall(_place(url))
    return int(numbers[-1]) if numbers else None


def _host(url: str) -> str:
    return urlsplit(url).netloc.removeprefix("www.")


def _place(url: str) -> str:
    parts = urlsplit(url)
    route = f"#{parts.fragment}" if parts.fragment[:1] in ("/", "!") else ""
    return unquote(f"{parts.path.rstrip('/')}?{parts.query}{route}")


def _parts(url: str) -> tuple[Counter[str], Counter[str]]:
    tokens = [token for token in _TOKEN.findall(_place(url).lower()) if token not in _IMPLIED]
    return (
        Counter(token for token in tokens if not token.isdecimal()),
        Counter(token for token in tokens if token.isdecimal()),
    )
