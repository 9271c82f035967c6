"""A large page that repeats itself as little as a real site does."""

import random
from collections.abc import Callable

_SYLLABLES = ["mar", "len", "to", "vi", "ras", "ko", "del", "un", "pe", "sho", "bri", "an"]
_BOXES = [
    "padding:{}px",
    "margin:{}px 0",
    "border:1px solid #ccc;border-radius:{}px",
    "display:flex;flex-wrap:wrap;gap:{}px",
    "display:grid;grid-template-columns:1fr 1fr;gap:{}px",
    "position:relative;padding-left:{}px",
    "overflow:hidden;padding:{}px",
    "background:#f{0}f{0}f{0}",
]
_INKS = ["color:#{0}{0}{0}", "font-size:1{}px", "font-weight:{}00", "margin-right:{}px"]
_CLASSES = 300
_ICON = "<svg width=12 height=12 aria-hidden=true><path d='M0 0h12v12z'/></svg>"


def filler(pick: random.Random, count: int) -> str:
    return " ".join("".join(pick.choices(_SYLLABLES, k=pick.randint(1, 4))) for _ in range(count))


class _Portal:
    """Parts of many kinds, with classes picked anew for each, in wrappers of any depth."""

    def __init__(self, seed: int) -> None:
        self._pick = random.Random(seed)

    def styles(self) -> str:
        rules = (
            f".{prefix}{n}{{{self._pick.choice(choices).format(self._pick.randint(1, 8))}}}"
            for prefix, choices in (("box", _BOXES), ("ink", _INKS))
            for n in range(_CLASSES)
        )
        spoken = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)"
        return f"<style>{''.join(rules)}.spoken{{{spoken}}}.shut{{display:none}}</style>"

    def section(self) -> str:
        kinds = [self._cards, self._prose, self._menu, self._table, self._fields, self._comments]
        body = self._pick.choices(kinds, [4, 4, 3, 1, 1, 2])[0]()
        for _ in range(self._pick.randint(1, 5)):
            body = f"<div class='{self._box()}'>{body}</div>"
        start = f"<section id=s{self._id()}><h2 class='{self._ink()}'>{self._words(3)}</h2>"
        return f"{start}{body}</section>"

    def _id(self) -> int:
        return self._pick.randrange(10**6)

    def _words(self, most: int) -> str:
        return filler(self._pick, self._pick.randint(1 + most // 3, most))

    def _classes(self, prefix: str) -> str:
        numbers = self._pick.sample(range(_CLASSES), self._pick.randint(1, 3))
        return " ".join(f"{prefix}{n}" for n in numbers)

    def _box(self) -> str:
        return self._classes("box")

    def _ink(self) -> str:
        return self._classes("ink")

    def _some(self, part: Callable[[], str], most: int) -> str:
        return "\n".join(part() for _ in range(self._pick.randint(2, most)))

    def _link(self, classes: str) -> str:
        return f"<a class='{classes}' href=/page/{self._id()}>{self._words(5)}</a>"

    def _cards(self) -> str:
        card, body, title, price = self._box(), self._box(), self._ink(), self._ink()
        return self._some(
            lambda: (
                f"<article class='{card}'><img alt='' width=90 height=60><div class='{body}'>"
                f"<h3>{self._link(title)}</h3><p>{self._words(14)}</p>"
                f"<span class='{price}'>${self._id() % 900}</span> <button>{_ICON}Save"
                f"<span class=spoken>{self._words(3)}</span></button></div></article>"
            ),
            8,
        )

    def _prose(self) -> str:
        def sentence() -> str:
            tag = self._pick.choice(["em", "strong", "code", "span"])
            marked = f"<{tag} class='{self._ink()}'>{self._words(2)}</{tag}>"
            return f"{self._words(12)} {self._pick.choice([marked, self._link('')])}."

        return self._some(lambda: f"<p>{self._some(sentence, 5)}</p>", 5)

    def _menu(self) -> str:
        item, link = self._box(), self._ink()
        shown, shut = (
            self._some(lambda: f"<li class='{item}'>{self._link(link)}</li>", 10) for _ in range(2)
        )
        more = f"<button aria-expanded=false aria-label=More>{_ICON}</button>"
        return f"<nav><ul>{shown}<li>{more}<ul class=shut>{shut}</ul></ul></nav>"

    def _table(self) -> str:
        inks = [self._ink() for _ in range(self._pick.randint(3, 6))]

        def row() -> str:
            return "<tr>" + "".join(f"<td class='{ink}'>{self._words(2)}" for ink in inks)

        return f"<div style=overflow-x:auto><table>{self._some(row, 12)}</table></div>"

    def _fields(self) -> str:
        def field() -> str:
            name, kind = f"f{self._id()}", self._pick.choice(["text", "checkbox", "date"])
            label = f"<label for={name} class='{self._ink()}'>{self._words(3)}</label>"
            return f"<div>{label}<input id={name} type={kind}></div>"

        return f"<form>{self._some(field, 5)}<button>Send</button></form>"

    def _comments(self, depth: int = 0) -> str:
        box, name = self._box(), self._ink()
        return self._some(
            lambda: (
                f"<div id=c{self._id()} class='{box}'><header>{self._link(name)} <time>2 May</time>"
                f"</header><p>{self._words(30)}</p><a href=#reply role=button>Reply</a>"
                f"{self._comments(depth + 1) if self._pick.random() < 0.3 - depth / 10 else ''}"
                "</div>"
            ),
            4,
        )


def portal(sections: int) -> str:
    maker = _Portal(sections)
    parts = [maker.section() for _ in range(sections)]
    parts.insert(sections * 2 // 3, "<p>The last ferry leaves at 23:40.</p>")
    return f"{maker.styles()}<main>{''.join(parts)}</main>"
