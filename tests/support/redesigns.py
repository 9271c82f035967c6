"""Seeded pages, each before and after a redesign. `data-truth` says what an element really is."""

from dataclasses import dataclass, field
from random import Random

# By key: its label, reworded, in German, and a label that means something else.
FIELDS = {
    "email": ("Email", "Your e-mail address", "E-Mail-Adresse", "Backup phone"),
    "phone": ("Phone", "Mobile number", "Rufnummer", "Fax"),
    "fax": ("Fax", "Fax number", "Faxnummer", "Phone"),
    "first_name": ("First name", "Given name", "Vorname", "Last name"),
    "name": ("Name", "Full name", "Ihr Name", "Company name"),
    "password": ("Password", "Your password", "Kennwort", "Confirm password"),
    "nickname": ("Nickname", "What friends call you", "Spitzname", "Username"),
    "news": ("Send me news", "Keep me posted", "Neuigkeiten erhalten", "Do not send me news"),
    "country": ("Country", "Country or region", "Land", "City"),
}
BUTTONS = {
    "save": ("Save", "Save changes", "Speichern", "Save as draft"),
    "draft": ("Save as draft", "Save draft", "Entwurf speichern", "Save"),
    "send": ("Send", "Submit", "Abschicken", "Send to everyone"),
    "archive": ("Archive", "Archive it", "Archivieren", "Delete"),
    "follow": ("Follow", "Follow now", "Folgen", "Unfollow"),
    "delete": ("Delete", "Remove", "Löschen", "Delete all"),
    "edit": ("Edit", "Change", "Bearbeiten", "Snooze"),
}
LINKS = {
    "pricing": ("Pricing", "Plans", "Preise", "Log out"),
    "help": ("Help", "Support centre", "Hilfe", "Delete help"),
}
NAMES = [
    ["Alice", "Alice Smith", "Alicia", "Bob", "Bob Jr", "Carol"],
    ["104", "1042", "4104", "104-B", "10", "105"],
    ["api", "api-prod", "old api", "web", "web 2", "worker"],
]
TYPES = {"email": "email", "phone": "tel", "fax": "tel", "password": "password", "news": "checkbox"}
LISTS = ["table", "items", "cards", "bare", "grid", "labelled"]


@dataclass
class Content:
    fields: list[str]
    buttons: list[str]
    has_addresses: bool
    has_questions: bool
    has_newsletter: bool
    rows: list[tuple[str, str, str]]
    actions: list[str]
    has_names: bool
    has_test_ids: bool
    ids: str


def content(random: Random) -> Content:
    names = random.choice(NAMES)
    rows = [
        (name, random.choice(names), random.choice(["Active", "Paused"]))
        for name in random.sample(names, random.choice([1, 2, 4, 6]))
    ]
    return Content(
        random.sample(list(FIELDS), 5),
        random.sample(list(BUTTONS), 3),
        *(random.random() < 0.5 for _ in range(3)),
        rows,
        random.sample(["edit", "delete", "archive", "follow"], 2),
        random.random() < 0.8,
        random.random() < 0.5,
        random.choice(["numbered", "react", "worded"]),
    )


@dataclass
class Design:
    """One way to draw a content. The `gone` are left out, and the `turned` mean something else."""

    content: Content
    random: Random
    wording: int = 0
    gone: set[str] = field(default_factory=set)
    turned: set[str] = field(default_factory=set)
    count: int = 0

    @property
    def language(self) -> str:
        return "de" if self.wording == 2 else "en"

    def html(self) -> str:
        pick = self.random.choice
        self.label = pick(["for", "around", "aria", "beside", "table"])
        self.tag = pick(["button", "button", "a", "div"])
        self.skin = "".join(self.random.choices("bcdfghjk", k=5))
        self.depth = pick([0, 1, 2])
        links = [self.link(key) for key in self.mixed(LINKS)]
        parts = [self.form(), self.listing(pick(LISTS))]
        if self.content.has_addresses:
            parts += [self.address(side) for side in ("Billing", "Shipping")]
        if self.content.has_questions:
            parts += [self.question(about) for about in ("Smoker", "Driver")]
        email = self.field("footer", "email") if self.content.has_newsletter else ""
        return (
            f"<nav><ul>{''.join(links)}</ul></nav><main><h1>Office</h1>{''.join(self.mixed(parts))}"
            f"</main><footer><h4>Newsletter</h4><form action=/news>{email}</form></footer>"
        )

    def mixed(self, some):
        return self.random.sample(list(some), len(some))

    def words(self, truth: str, ways: tuple[str, ...]) -> str:
        return ways[3 if truth in self.turned else self.wording]

    def marks(self, truth: str, key: str, is_in_row: bool = False) -> tuple[str, str]:
        self.count += 1
        ids = {"numbered": f"field-{self.count}", "react": f":r{self.count}:"}
        id_ = ids.get(self.content.ids, f"x{self.count}" if is_in_row else truth.replace("/", "-"))
        test_id = f' data-testid="{key}"' if self.content.has_test_ids else ""
        said = "other" if truth in self.turned else truth
        return id_, f'id="{id_}" class="{self.skin}" data-truth="{said}"{test_id}'

    def wrapped(self, html: str) -> str:
        return f'<div class="{self.skin}w">' * self.depth + html + "</div>" * self.depth

    def field(self, place: str, key: str, ways: tuple[str, ...] | None = None) -> str:
        truth = f"{place}/{key}"
        if truth in self.gone:
            return ""
        id_, marks = self.marks(truth, key)
        text = self.words(truth, ways or FIELDS[key])
        name = f"{place.lower()}_{key}" if ways else key
        marks += f' name="{name if self.content.has_names else f"f{self.count}"}"'
        marks += f' aria-label="{text}"' if self.label == "aria" else ""
        box = f'<input type="{TYPES.get(key, "text")}" {marks}>'
        if key == "country":
            box = f"<select {marks}><option>Peru<option>Chad</select>"
        return self.wrapped(
            {
                "for": f'<p><label for="{id_}">{text}</label> {box}</p>',
                "around": f"<label><span>{text} *</span> {box}</label>",
                "aria": f"<div>{box}</div>",
                "beside": f"<div><span>{text}:</span> {box}</div>",
                "table": f"<table><tr><td>{text}<td>{box}</table>",
            }[self.label]
        )

    def button(self, place: str, key: str, is_in_row: bool = False) -> str:
        truth = f"{place}/{key}"
        if truth in self.gone:
            return ""
        kind = {"a": 'href="#"', "div": 'role="button"'}.get(self.tag, "")
        marks, text = self.marks(truth, key, is_in_row)[1], self.words(truth, BUTTONS[key])
        inner = f"<span>{text}</span>" if self.depth else text
        return f"<{self.tag} {kind} {marks}>{inner}</{self.tag}> "

    def link(self, key: str) -> str:
        truth = f"nav/{key}"
        address = f"/{key}?token={self.random.getrandbits(80):x}"
        link = (
            f'<a href="{address}" {self.marks(truth, key)[1]}>{self.words(truth, LINKS[key])}</a>'
        )
        return "" if truth in self.gone else f"<li>{link}</li>"

    def form(self) -> str:
        fields = "".join(self.field("main", key) for key in self.mixed(self.content.fields))
        buttons = "".join(self.button("main", key) for key in self.mixed(self.content.buttons))
        return f"<form action=/profile><h2>Profile</h2>{fields}{self.wrapped(buttons)}</form>"

    def address(self, side: str) -> str:
        city = self.field(side, "city", ("City", "Town", "Stadt", "Country"))
        inner = city + self.button(side, "save")
        if self.depth == 1:
            return f"<fieldset><legend>{side}</legend>{inner}</fieldset>"
        return f"<section><h2>{side}</h2>{inner}</section>"

    def question(self, about: str) -> str:
        radios = "".join(
            f'<label><input type=radio name="{about}" value="{key}" data-truth="{about}/{key}">'
            f"{ways[self.wording == 2]}</label>"
            for key, ways in self.mixed({"yes": ("Yes", "Ja"), "no": ("No", "Nein")}.items())
            if f"{about}/{key}" not in self.gone
        )
        return f"<fieldset><legend>{about}?</legend>{radios}</fieldset>"

    def listing(self, layout: str) -> str:
        rows = []
        for name, owner, state in self.mixed(self.content.rows):
            if f"row {name}" in self.gone:
                continue
            acts = "".join(self.button(f"row {name}", key, True) for key in self.content.actions)
            cells = [name, owner, state]
            boxes = "</div><div>".join([*cells, acts])
            rows.append(
                {
                    "table": f"<tr><td>{'<td>'.join(cells)}<td>{acts}",
                    "items": f"<li><b>{name}</b> <i>{owner}</i> <i>{state}</i> {acts}</li>",
                    "cards": f'<div class="card"><h3>{name}</h3><p>{owner}</p><p>{state}</p>'
                    f"<footer>{acts}</footer></div>",
                    "bare": self.wrapped(
                        f"<div><span>{'</span> <span>'.join(cells)}</span> {acts}</div>"
                    ),
                    "grid": f'<div class="{self.skin}r"><div>{boxes}</div></div>',
                    "labelled": f"<article><p>Owner: {owner}<p>Title: {name}"
                    f"<p>State: {state}</p>{acts}</article>",
                }[layout]
            )
        head = "<table><tr><th>Title<th>Owner<th>State<th>Delete"
        box = f'<div class="{self.random.choice(["", "cards", "item-list", "results", "panel"])}">'
        start, end = {"table": (head, "</table>"), "items": ("<ul>", "</ul>")}.get(
            layout, (box, "</div>")
        )
        return f"<section><h2>Things</h2>{start}{''.join(rows)}{end}</section>"
