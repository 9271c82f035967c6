"""How often what a task needs is in the first outline of a page that is too large for one.

The pages and tasks are model-written and model-labelled.
"""

import random
import re
from contextlib import closing

from benchmarks.bench import Bench
from benchmarks.outline_portal import filler
from taskpilot_api.pages.outline.view import outline_of
from tests.support.outlines import Observer
from tests.support.site import form, table

Tasks = dict[str, str]
"""For each sentence, an expression that finds what it needs."""


def _site(main: str) -> str:
    pick = random.Random(1)

    def links(count: int, *named: str) -> str:
        names = [*(filler(pick, 2).title() for _ in range(count)), *named]
        return (
            f"<ul>{''.join(f'<li><a href=/{at}>{name}</a>' for at, name in enumerate(names))}</ul>"
        )

    return (
        "<style>header li{display:inline}</style><header><input aria-label=Search>"
        f"<nav>{links(80, 'Gift cards', 'Sign out')}</nav></header><main>{main}</main>"
        f"<footer>{links(90, 'Returns policy', 'Careers', 'Contact us')}</footer>"
    )


def _invoices() -> tuple[str, Tasks]:
    pick = random.Random(2)
    names = [filler(pick, 2).title() for _ in range(600)]
    names[311], names[477], names[52] = "Zoë Kowalczyk", "Harbour Freight Ltd", "山田商事"
    actions = "<button>Send reminder</button> <button>Void</button>"
    rows = [
        [f"INV-{7000 + at}", name, f"£{1000 + at * 7:,}.50", "Disputed" if at == 390 else "Open"]
        for at, name in enumerate(names)
    ]
    body = table(*([*row, actions] for row in rows), head=["No.", "Client", "Due", "State", ""])
    pager = "<a href=?p=2>2</a> <a href=?p=2 aria-label='Next page'>›</a>"
    return f"<h1>Invoices</h1>{body}<p>Balance: £1,858,200</p>{pager}<button>Export</button>", {
        "void invoice 7544": r"INV-7544.*Void",
        "remind Zoe Kowalczyk to pay": r"Kowalczyk.*reminder",
        "chase Kowalczik": r"Kowalczyk.*reminder",
        "what does harbor freight owe?": r"Harbour Freight.*£",
        "山田商事の請求書を取り消して": r"山田商事.*Void",
        "void the invoice that is in dispute": r"Disputed.*Void",
        "who owes 3800.50?": r"£3,800\.50",
        "void the last invoice": r"INV-7599.*Void",
        "void INV-7100, INV-7200 and INV-7300": r"(?s)INV-7100.*INV-7200.*INV-7300",
        "look further on for older ones": r"Next page",
        "download all of this": r'button "Export"',
        "how much is outstanding altogether?": r"1,858,200",
        "log me off": r"Sign out",
    }


def _settings() -> tuple[str, Tasks]:
    pick = random.Random(3)
    special = {
        9: "<h2>Billing address</h2><label>Street <input></label><label>Postcode <input></label>",
        17: "<h2>Emails</h2><label><input type=checkbox checked> Weekly digest</label>",
        24: "<h2>Region</h2><label>Zone <select>"
        + "".join(f"<option>{filler(pick, 1)}" for _ in range(300))
        + "<option>Reykjavik</select></label>",
        31: "<h2>Appearance</h2><label>Theme <select><option>Light<option>Dark</select></label>",
        38: "<h2>Danger zone</h2><p>This cannot be undone.<p><button>Close account</button>",
    }
    sections = [
        special.get(at)
        or f"<h2>{filler(pick, 2)}</h2><p>{filler(pick, 30)}</p>"
        + "".join(f"<p><label>{filler(pick, 3)} <input></label>" for _ in range(9))
        for at in range(42)
    ]
    return form("".join(sections), button="<button>Apply</button>"), {
        "change where my bills go to 4 Quay Row": r"(?s)Street.*Apply",
        "set my zip code to EH6": r"Postcode",
        "stop the weekly mails": r"(?s)Weekly digest.*Apply",
        "unsubscribe from the newsletter": r"Weekly digest",
        "I have moved to Reykjavik, fix my clock": r"Zone.*Reykjavik",
        "switch to dark mode": r"(?s)Theme.*Apply",
        "delete my account": r"Close account",
        "get in touch with them": r"Contact us",
    }


def _catalogue() -> tuple[str, Tasks]:
    pick = random.Random(4)
    goods = [
        f"{colour} {stuff} {thing}"
        for colour in ("Red", "Green", "Grey", "Navy", "White", "Black")
        for stuff in ("oak", "steel", "linen", "glass", "wicker", "marble")
        for thing in ("lamp", "shelf", "stool", "tray", "vase", "bench", "mirror", "sofa", "box")
    ]
    pick.shuffle(goods)
    cards = "".join(
        f"<li><h3><a href=/p/{at}>{name}</a></h3><p>{filler(pick, 12)}<p>${20 + at}"
        f"<p>{'Clearance' * (at == 250)}</p><button>Add to cart</button>"
        for at, name in enumerate(goods)
    )
    order = "<label>Sort by <select><option>Popular<option>Price, lowest first</select></label>"
    return f"<h1>Home</h1>{order}<ul>{cards}</ul><button>Show more</button>", {
        "buy the navy wicker stool": r"Navy wicker stool.*Add",
        "order two green glass shelves": r"Green glass shelf.*Add",
        "add a gray marble bench": r"Grey marble bench.*Add",
        "is the red oak tray cheaper than the black steel box?": (
            r"(?s)^(?=.*Red oak tray)(?=.*Black steel box)"
        ),
        "get the white linen couch": r"White linen sofa.*Add",
        "buy whatever is on clearance": r"Clearance.*Add",
        "find the cheapest thing": r"Sort by",
        "look for a kettle": r'textbox "Search"',
        "can I return things?": r"Returns policy",
        "buy a gift card": r"Gift cards",
    }


def _handbook() -> tuple[str, Tasks]:
    pick = random.Random(5)
    special = {
        12: ("Parental leave", "Either parent may take 26 weeks at full pay."),
        27: ("Travel", "Mileage is reimbursed at 45p. <a href=/claim>Claim form</a>"),
        41: ("Equipment", "Laptops are replaced every three years."),
        50: ("Leaving", "The notice period is two months."),
        58: ("Sickness", "Ring your manager before 9:30."),
    }
    sections = []
    for at in range(64):
        heading, fact = special.get(at, (filler(pick, 2), ""))
        lines = [
            filler(pick, 60),
            f"{filler(pick, 30)}. {fact} {filler(pick, 30)}",
            filler(pick, 50),
        ]
        sections.append(f"<h2>{heading}</h2><p>{'<p>'.join(lines)}")
    return f"<h1>Handbook</h1>{''.join(sections)}", {
        "how long is parental leave?": r"26 weeks",
        "how much maternity time do I get?": r"26 weeks",
        "open the form for mileage reimbursement": r"Claim form",
        "what do they pay for travelling by car?": r"45p",
        "when will my laptop be replaced?": r"three years",
        "how much notice must I give?": r"two months",
        "I want to resign; what are the terms?": r"two months",
        "what do I do if I am sick?": r"9:30",
        "are they hiring?": r"Careers",
    }


def found_at_once(bench: Bench) -> str:
    ranked, unranked = [], []
    bench.user.close_popup()
    with closing(Observer(bench.user)) as observer:
        for main, tasks in (_invoices(), _settings(), _catalogue(), _handbook()):
            bench.user.tab.goto(bench.site.page(_site(main)))
            frames = observer.frames()
            start = outline_of(frames, "", more="part 1").text
            for task, needed in tasks.items():
                ranked.append(bool(re.search(needed, outline_of(frames, task).text)))
                unranked.append(bool(re.search(needed, start)))
    return (
        f"What a task needs is in the first outline for {sum(ranked)} of {len(ranked)} tasks, "
        f"and in as much of the page's start for {sum(unranked)}"
    )
