"""Which model a run gets, from its own choice and the server's settings."""

import os
import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from taskpilot_api.urls import origin_of
from taskpilot_api.wording import listed, quoted


class NoModelError(Exception):
    """Its text is a clause that can follow "That needs a model, and"."""


class NoneWantedError(NoModelError):
    """No setting is wrong: there is no model because nobody has asked for one."""


class Kind(NamedTuple):
    label: str
    setting: str
    """What turns it on."""
    key_setting: str
    url_setting: str
    url: str
    model: str
    part_tokens: int


# In order of preference: whoever names an address means it to be used.
_KINDS = {
    "compatible": Kind(
        "The model server", "OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL", "", "", 8000
    ),
    "anthropic": Kind(
        "Anthropic",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
        "https://api.anthropic.com",
        "claude-sonnet-5-6",
        16_000,
    ),
    "openai": Kind(
        "OpenAI",
        "OPENAI_API_KEY",
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        "https://api.openai.com/v1",
        "gpt-6.1-terra",
        16_000,
    ),
    # Groq refuses a request that is larger than the account's tokens a minute.
    "groq": Kind(
        "Groq",
        "GROQ_API_KEY",
        "GROQ_API_KEY",
        "GROQ_BASE_URL",
        "https://api.groq.com",
        "openai/gpt-oss-120b",
        4000,
    ),
}
_NONE_SET_UP = (
    "none is set up; set ANTHROPIC_API_KEY, OPENAI_API_KEY or GROQ_API_KEY where the server runs,"
    " or OPENAI_BASE_URL for a model server such as Ollama"
)
_ALIASES = {"claude": "anthropic", "ollama": "compatible", "local": "compatible"}
_MAKERS = {"anthropic": r"claude-", "openai": r"(ft:)?(gpt-\d|o\d|chatgpt-)"}
# With the reply, this fits the 4,096 tokens that local servers commonly allow.
_LOCAL_PART_TOKENS = 2000
_THINKERS = r"^(gpt-[5-9]|o\d|claude-[a-z]+-([5-9]|4-[6-9]))|gpt-oss"
_SECONDS, _LOCAL_SECONDS, _SLOWEST_TOKENS_A_SECOND = 60, 120, 60


@dataclass(frozen=True)
class Provider:
    name: str
    url: str
    key: str = field(repr=False)

    @property
    def kind(self) -> Kind:
        return _KINDS[self.name]

    @property
    def label(self) -> str:
        """The subject of a sentence."""
        is_usual = self.url == self.kind.url
        return self.kind.label if is_usual else f"{self.kind.label} at {origin_of(self.url)}"

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


class Model(NamedTuple):
    provider: Provider
    name: str
    """Empty where a compatible server has yet to say what it serves."""

    def __str__(self) -> str:
        return f"{self.provider.name}:{self.name}".removesuffix(":")

    @property
    def vendor(self) -> str | None:
        """Whose prices apply. A vendor's own model at another address is behind a gateway."""
        return _maker(self.name) if self.provider.name == "compatible" else self.provider.name

    @property
    def is_local(self) -> bool:
        """Someone's own machine runs it, so it may be slow and have little room."""
        provider = self.provider
        return not self.vendor and (provider.is_loopback or provider.url.startswith("http:"))

    @property
    def thinks(self) -> bool:
        """It is known to reason before it answers, and to take a setting for how hard."""
        return bool(self.vendor and re.search(_THINKERS, self.name))

    def seconds_for(self, max_tokens: int) -> float:
        """How long one request may take."""
        usual = _LOCAL_SECONDS if self.is_local else _SECONDS
        return _seconds_set() or max(usual, round(max_tokens / _SLOWEST_TOKENS_A_SECOND))

    @property
    def part_tokens(self) -> int:
        return _LOCAL_PART_TOKENS if self.is_local else self.provider.kind.part_tokens


def choose(wanted: str | None) -> Model:
    """`wanted` is a provider, `provider:model`, a model, `none`, or None for the server's own."""
    usual, wanted = setting("TASKPILOT_MODEL"), (wanted or "").strip()
    if (wanted or usual).lower() == "none":
        where = "the model chosen for this run" if wanted else "TASKPILOT_MODEL"
        raise NoneWantedError(f"{where} is “none”")
    name, model = _split(wanted or usual)
    if not name and not model:
        raise NoneWantedError(_NONE_SET_UP)
    if not name:
        raise NoModelError(
            f"{quoted(wanted or usual)} names no provider; put {listed(_KINDS, 'or')} and a colon"
            " before a model's name, or set OPENAI_BASE_URL to the server that has it"
        )
    usual_name, usual_model = _split(usual)
    if not model and name == usual_name and usual.lower() != "none":
        model = usual_model
    return Model(_provider(name), model or _KINDS[name].model)


def choices() -> list[str]:
    """What a run can ask for, with the default first."""
    found = []
    for wanted in None, *_providers_set_up():
        try:
            found.append(str(choose(wanted)))
        except NoModelError:
            found += [] if wanted else ["none"]
    return list(dict.fromkeys([*found, "none"]))


def _providers_set_up() -> list[str]:
    other = "openai" if _has_own_address() else "compatible"
    return [name for name, kind in _KINDS.items() if name != other and setting(kind.setting)]


def setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _has_own_address() -> bool:
    url = setting("OPENAI_BASE_URL")
    return bool(url) and origin_of(url) != origin_of(_KINDS["openai"].url)


def _maker(model: str) -> str | None:
    return next((name for name, start in _MAKERS.items() if re.match(start, model)), None)


def _split(choice: str) -> tuple[str | None, str]:
    """The provider and the model. Ollama's names hold colons too."""
    first, _, model = choice.partition(":")
    name = _ALIASES.get(first.lower(), first.lower())
    if name not in _KINDS:
        return _provider_of(choice), choice
    return "compatible" if name == "openai" and _has_own_address() else name, model.strip()


def _provider_of(model: str) -> str | None:
    ready, maker = _providers_set_up(), _maker(model)
    if not model:
        return next(iter(ready), None)
    if maker not in ready and "compatible" in ready:
        return "compatible"
    return maker or ("groq" if "groq" in ready and ":" not in model else None)


def _provider(name: str) -> Provider:
    kind = _KINDS[name]
    if not setting(kind.setting):
        raise NoModelError(f"the provider “{name}” needs {kind.setting} set where the server runs")
    key, url = setting(kind.key_setting), setting(kind.url_setting) or kind.url
    # An HTTP library's complaint about either of these would quote it.
    if not re.fullmatch(r"[!-~]*", key):
        raise NoModelError(f"{kind.key_setting} holds a character that no key has; copy it again")
    if not origin_of(url) or not re.fullmatch(r"(?i)https?://[!-~]+", url):
        raise NoModelError(
            f"{kind.url_setting} is not an http or https address without a user name;"
            " one looks like http://localhost:11434/v1"
        )
    _seconds_set()
    return Provider(name, url.rstrip("/"), key)


def _seconds_set() -> float | None:
    text = setting("TASKPILOT_MODEL_TIMEOUT")
    if text and not (re.fullmatch(r"\d{1,5}(\.\d+)?", text) and float(text)):
        raise NoModelError("TASKPILOT_MODEL_TIMEOUT is not a number of seconds above 0")
    return float(text) if text else None
