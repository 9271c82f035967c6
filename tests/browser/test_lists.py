import json

import pytest

from taskpilot import RunRequest
from taskpilot.actions import ExtractRows
from taskpilot.plan import ActionPlan
from tests.support.site import PRICES, table

MENU = "<nav><ul><li><a href=/>Home</a><li><a href=/a>Shop</a><li><a href=/b>Journal</a></ul></nav>"
SPOKEN = "style=position:absolute;width:1px;overflow:hidden"
PROSE = "<p>The harbour was quiet that morning, and nobody had come down to the boats.</p>"


def each(template, *rows):
    return "".join(template.format(*row.split("|")) for row in rows)


def tiles(*rows):
    return f"<div class=tiles>{each('<div class=tile><h3>{}</h3><p class=price>{}</p></div>', *rows)}</div>"


GOODS = tiles("Kettle|$30", "Whisk|$4", "Sieve|$7")
REVIEWS = each(
    "<div class=r><b class=author>{}</b><p>{}</p></div>",
    "Ida|It boils fast and is quiet.",
    "Raj|The lid came off within a week.",
)
HEADLINES = f"<ul>{each('<li><a href=/{0}>Council votes on bridge number {0}</a>', *'12345')}</ul>"

# Each page, then its columns and rows with cells between bars. Addresses are cut to their paths.
LISTS = {
    "badges, gaps and buttons": (
        each(
            "<div class='c {0}'>{1}<a href=/{2}><img src=/{2}.png></a><h3>{2}</h3>{3}<button>Grab it</button></div>",
            "odd||Kettle|<p>Boils a litre in a minute.</p><p>$30</p>",
            "even|<span class=badge>New</span>|Whisk|<p>$4</p>",
            "odd sold-out||Sieve|<p>Fine mesh with a long handle.</p>",
        ),
        "Name|Badge|Description|Price|Link|Image",
        "Kettle||Boils a litre in a minute.|$30|/Kettle|/Kettle.png",
        "Whisk|New||$4|/Whisk|/Whisk.png",
        "Sieve||Fine mesh with a long handle.||/Sieve|/Sieve.png",
    ),
    "sales and prices in pieces": (
        each(
            "<article><h2>{}</h2><div>{}</div></article>",
            "Big <mark>red</mark> pot|$<span>19</span><sup>99</sup>",
            "Pan|<del>$20.00</del> <ins>$15.00</ins>",
            "Lid|<span class=a1>$3.00</span> <span style=text-decoration:line-through>$5.00</span>",
            f"Jug|<span {SPOKEN}>$8.50</span><span aria-hidden=true>$8<span>.</span>50</span>",
        ),
        "Name|Old price|Price",
        "Big red pot||$19.99",
        "Pan|$20.00|$15.00",
        "Lid|$5.00|$3.00",
        "Jug||$8.50",
    ),
    "classless siblings with gaps": (
        each(
            "<div><h3>{}</h3><div>{}</div></div>",
            "Cook|<span>Acme</span> · <span>Leeds</span> · <span>Full time</span>",
            "Clerk|<span>Birch</span> · <span>York</span> · <span>Part time</span>",
            "Guard|<span>York</span> · <span>Full time</span>",
            "Pilot|<span>Acme</span> · <span>Hull</span> · <span>Contract</span>",
        ),
        "Title|Text|Text 2|Job type",
        "Cook|Acme|Leeds|Full time",
        "Clerk|Birch|York|Part time",
        "Guard||York|Full time",
        "Pilot|Acme|Hull|Contract",
    ),
    "labels, tags, stars and a constant": (
        each(
            "<div class=x9f><h3>{0}</h3><p><b>Origin:</b> Peru</p>{1}<i aria-label='{2} out of 5 stars'></i><div class=tags>{3}</div><a href=/{0}>Read more</a></div>",
            "Mocha|<p>Roast: dark</p>|4|<a href=/t>bold</a><a href=/t>sweet</a>",
            "Java||3.5|<a href=/t>mild</a>",
            "Kona|<p>Roast: light</p>|5|",
        ),
        "Name|Origin|Roast|Rating|Tags|Link",
        "Mocha|Peru|dark|4 out of 5 stars|bold, sweet|/Mocha",
        "Java|Peru||3.5 out of 5 stars|mild|/Java",
        "Kona|Peru|light|5 out of 5 stars||/Kona",
    ),
    "wrapper rows with an advert between": (
        f"{tiles('A1|$1', 'B2|$2')}<div class=ad><a href=/x>Try our app</a></div>{tiles('C3|$3', 'D4|$4')}{tiles('E5|$5')}",
        "Name|Price",
        *("A1|$1", "B2|$2", "C3|$3", "D4|$4", "E5|$5"),
    ),
    "headed sections, but not what was recently viewed": (
        f"<h2>Pots</h2>{tiles('Wok|$1', 'Pan|$2')}<h2>Cups</h2>{tiles('Mug|$3', 'Cup|$4')}<h2>Recently viewed</h2>{GOODS}",
        "Name|Price|Section",
        *("Wok|$1|Pots", "Pan|$2|Pots", "Mug|$3|Cups", "Cup|$4|Cups"),
    ),
    "terms and definitions": (
        f"<dl>{each('<dt>{}<dd>{}', 'Aft|At the back of a boat.', 'Bow|At the front of a boat.')}</dl>",
        "Name|Description",
        *("Aft|At the back of a boat.", "Bow|At the front of a boat."),
    ),
    "a heading and paragraphs": (
        each(
            "<h3>{}</h3><p>{}</p>{}<hr>",
            "Fair|3 May 2031|<p>Stalls on the green all day.</p>",
            "Quiz|9 May 2031|",
            "Race|1 June 2031|<p>Twice round the old reservoir.</p>",
        ),
        "Title|Date|Description",
        "Fair|3 May 2031|Stalls on the green all day.",
        "Quiz|9 May 2031|",
        "Race|1 June 2031|Twice round the old reservoir.",
    ),
    "stars as icons, pairs without colons and a cut title": (
        each(
            "<div><h4 title='{0} deluxe'>{0}…</h4><p><i class='fa fa-star'></i><i class='fa fa-star{1}'></i></p><p><i>Fuel</i> <i>{2}</i></p><p><i>Doors</i> <i>{3}</i></p></div>",
            *("Van|-o|Diesel|3", "Cab|-half-o|Petrol|5"),
        ),
        *("Name|Rating|Fuel|Doors", "Van deluxe|1|Diesel|3", "Cab deluxe|1.5|Petrol|5"),
    ),
    "replies within comments": (
        "<ul><li class=c><b class=author>Ida</b> <time>1 May</time><p>Does it come in red?</p><ul><li class=c><b class=author>Raj</b> <time>2 May</time><p>It comes in red only.</p></ul>"
        "<li class=c><b class=author>Kim</b> <time>3 May</time><p>Mine has not come yet.</p></ul>",
        "Author|Date|Description",
        "Ida|1 May|Does it come in red?",
        "Raj|2 May|It comes in red only.",
        "Kim|3 May|Mine has not come yet.",
    ),
    "values that differ only in colour": (
        each(
            "<div><h3>{}</h3>{}{}</div>",
            "Cook|<p>Acme</p>|<p style=color:gray>Rye</p>",
            "Clerk||<p style=color:gray>York</p>",
            "Guard|<p>Oak</p>|",
        ),
        *("Name|Text|Text 2", "Cook|Acme|Rye", "Clerk||York", "Guard|Oak|"),
    ),
    "a price by weight above the price": (
        each(
            "<div><h3>{}</h3><p><small>{} / kg</small></p><p>{}</p></div>",
            *("Rye|5,58 €|2,79 €", "Brie|20,00 €|4,00 €"),
        ),
        *("Name|Price 2|Price", "Rye|5,58 € / kg|2,79 €", "Brie|20,00 € / kg|4,00 €"),
    ),
    "a closed accordion": (
        each(
            "<div><h3><button aria-expanded=false>{}</button></h3><div hidden>{}</div></div>",
            *("Is delivery free?|It is free for all.", "Can I swap it?|You can for a month."),
        ),
        "Question|Answer",
        *("Is delivery free?|It is free for all.", "Can I swap it?|You can for a month."),
    ),
    "a lead story, and a line of values between dots": (
        "<article class=top><h2><a href=/0>Bridge opens</a></h2><time>1 May</time></article><div>"
        + each(
            "<article><h3><a href=/{}>{}</a></h3><time>{} May</time><p>{}</p></article>",
            *("1|Fares rise|2|Rye · 3 min", "2|Otters return|3|Hull · 1 hr"),
        )
        + "</div>",
        "Title|Date|Text|Duration|Link",
        "Bridge opens|1 May|||/0",
        "Fares rise|2 May|Rye|3 min|/1",
        "Otters return|3 May|Hull|1 hr|/2",
    ),
    "a plain list": (
        "<ol><li>Eggs<li>Brown <b>sugar</b><li hidden>Salt<li>$5</ol>",
        *("Name", "Eggs", "Brown sugar", "$5"),
    ),
    "divs under a row of headings": (
        "<style>.r{display:flex}.r>*{width:90px}</style><div><div class='r head'><div>Port</div><div>Tide</div><div>Note</div></div>"
        + each(
            "<div class=r><div>{}</div><div>{}</div><div>{}</div></div>", "Hull||calm", "Looe|low|"
        )
        + "</div>",
        *("Port|Tide|Note", "Hull||calm", "Looe|low|"),
    ),
    "a flat grid": (
        f"<div style='display:grid;grid-template-columns:1fr 1fr'><b>Port</b><b>Berths</b>{each('<span>{}</span><span>{}</span>', 'Hull|4', 'Looe|', 'Rye|9')}</div>",
        *("Port|Berths", "Hull|4", "Looe|", "Rye|9"),
    ),
    "custom elements, and no secrets": (
        each(
            "<x-card><template shadowrootmode=open><h3><slot></slot></h3><p class=city>{1}</p><input type=password value=p></template>{0}</x-card>",
            *("Ida|Oslo", "Raj|Pune"),
        ),
        *("Name|Location", "Ida|Oslo", "Raj|Pune"),
    ),
    "stories laid out in a table": (
        "<table>"
        + each(
            "<tr class=thing><td>{0}.<td><a href=/{0}>Story about {1}</a><tr><td><td><span class=score>{0}0 points</span> by <a href=/user/{2}>{2}</a><tr style=height:5px>",
            *("1|owls|kim", "2|eels|lee", "3|bees|max"),
        )
        + "</table>",
        "Title|Number|Points|Author|Link",
        "Story about owls|1.|10 points|kim|/1",
        "Story about eels|2.|20 points|lee|/2",
        "Story about bees|3.|30 points|max|/3",
    ),
    "JSON-LD, some of it broken": (
        each("<div><h3><a href=/{0}>{0}</a></h3><p>{1}</p></div>", "Tent|Alpa", "Stove|Brix")
        + "<script type=application/ld+json>{oops</script><script type=application/ld+json>"
        + json.dumps(
            {
                "@type": "ItemList",
                "itemListElement": [
                    {"item": {"@type": "Product", "url": url, "brand": {"name": brand}, "sku": sku}}
                    for url, brand, sku in (("/Stove", "Brix", 7), ("/Tent", "Alpa", "T-1"))
                ],
            }
        )
        + "</script>",
        *("Name|Brand|Link|SKU", "Tent|Alpa|/Tent|T-1", "Stove|Brix|/Stove|7"),
    ),
}


@pytest.fixture
def extract(server, site):
    def extract(*bodies, **options):
        plan = ActionPlan((ExtractRows(**options),))
        done = server.client.run(
            RunRequest(plan=plan, url=site.pages(*bodies)[0], approve_all=True)
        )
        if done.error:
            return done.error
        lines = (done.result.columns, *done.result.rows)
        return ["|".join(line).replace(site.origin, "") for line in lines]

    return extract


@pytest.mark.parametrize("case", LISTS.values(), ids=LISTS)
def test_a_list_is_read_into_columns(extract, case):
    body, *expected = case
    assert extract(f"{MENU}<main><h1>Everything</h1>{body}</main>") == expected


def test_an_article_among_menus_is_not_a_list(extract):
    links = "<div><a href=/1>Sport</a> <a href=/2>Arts</a> <a href=/3>Money</a></div>"
    article = f"<article><h1>Boats</h1>{PROSE * 3}{f'<h2>Later</h2>{PROSE * 2}' * 3}</article>"
    page = f"{MENU}{links}{article}<aside>{GOODS}</aside><footer>{HEADLINES}</footer>"
    assert extract(page) == "There is no table or list on this page."


def test_the_things_asked_for_decide_between_lists(extract):
    page = f"{GOODS}<div>{REVIEWS}</div>{HEADLINES}"
    assert extract(page, items="products")[1] == "Kettle|$30"
    assert extract(page, items="reviews")[1].startswith("Ida|")


def test_other_things_are_not_passed_off_as_those_asked_for(extract):
    error = "This page shows no list of “reviews”, only a list with “Name” and “Price”."
    assert extract(GOODS, items="reviews") == error
    assert extract(GOODS, items="utensils")[1] == "Kettle|$30"


def test_a_section_stands_for_the_whole_only_when_it_is_singled_out(extract):
    page = f"<h2>Kitchen products</h2>{GOODS}<h2>Garden</h2>{tiles('Hoe|$8', 'Rake|$9')}"
    assert len(extract(page, items="products")) == 6
    assert extract(page, items="garden products") == ["Name|Price", "Hoe|$8", "Rake|$9"]


def test_a_list_can_be_chosen_by_place_or_name(extract):
    page = f"{MENU}<h2>Fruit</h2><ul><li>Fig<li>Plum</ul>{PRICES}<h2>Nuts</h2><ul><li>Pecan<li>Cob</ul>"
    assert extract(page, named="nuts") == ["Name", "Pecan", "Cob"]
    assert extract(page, position=2, shape="list") == ["Name", "Pecan", "Cob"]
    assert extract(page, position=2)[0] == "Item|Change"


def test_answers_are_told_from_the_comments_on_them(extract):
    remarks = "<li class=comment><i class=author>kim</i> <span>That helped me a great deal.</span>"
    answers = each(
        f"<div class=answer><b class=author>{{}}</b><p>{{}}</p><ul class=comments>{remarks * 4}</ul></div>",
        *("Ida|Turn it off and on.", "Raj|Try a new fuse in it."),
    )
    rows = ["Author|Description", "Ida|Turn it off and on.", "Raj|Try a new fuse in it."]
    assert extract(answers, items="answers") == rows


def test_a_data_table_beats_a_longer_list_of_links(extract):
    fares = table(["Red", "2"], ["Blue", "3"], ["Green", "4"], head=["Line", "Fare"])
    assert extract(HEADLINES + fares)[0] == "Line|Fare"
    assert extract(GOODS * 5 + fares, shape="table")[0] == "Line|Fare"


NEXT = "<p><a href='?page={}'>Next</a></p>"
SEEN = f"<section><h2>Recently viewed</h2>{tiles('Old|$1', 'Older|$2', 'Oldest|$3')}</section>"


def test_the_list_is_found_again_with_one_item_a_new_field_and_a_decoy(extract):
    lone = "<div class=tiles><div class=tile><h3>Jug</h3><span class=badge>New</span><p class=price>$9</p></div></div>"
    pages = [
        f"<section>{GOODS}</section>{NEXT.format(2)}{SEEN}",
        f"<section>{lone}</section>{SEEN}",
    ]
    rows = ["Name|Price|Badge", "Kettle|$30|", "Whisk|$4|", "Sieve|$7|", "Jug|$9|New"]
    assert extract(*pages, follow="pages") == rows


def test_a_decoy_does_not_stand_in_for_a_list_that_has_gone(extract):
    pages = [f"<section>{GOODS}</section>{NEXT.format(2)}", f"<p>Nothing more</p>{SEEN}"]
    assert "holds no rows of this list" in extract(*pages, follow="pages")


@pytest.mark.parametrize(
    ("body", "batch"),
    [
        (f"<div id=box>{GOODS}</div>", tiles("Jug|$9")),
        ("<dl id=box><dt>Kettle<dd>$30<dt>Whisk<dd>$4<dt>Sieve<dd>$7</dl>", "<dt>Jug<dd>$9"),
        (
            "<div id=box style='display:grid;grid-template-columns:1fr 1fr'><b>Name</b><b>Price</b>"
            + each("<i>{}</i><i>{}</i>", "Kettle|$30", "Whisk|$4", "Sieve|$7")
            + "</div>",
            "<i>Jug</i><i>$9</i>",
        ),
    ],
    ids=["in a new wrapper", "as siblings", "in a grid"],
)
def test_items_that_are_loaded_later_join_the_list(extract, body, batch):
    more = f"<button onclick=\"box.insertAdjacentHTML('beforeend', '{batch}'); this.remove()\">Load more</button>"
    rows = ["Name|Price", "Kettle|$30", "Whisk|$4", "Sieve|$7", "Jug|$9"]
    assert extract(body + more, follow="growth") == rows


DETAILS = {
    "a product": (
        "<header><h1>Shop</h1><p>Phone: 020 7946 0000</p></header><div><h1>Steel kettle</h1><p><s>$40</s> <b>$30</b></p>"
        f"<p>SKU: K-1</p>{PROSE}<table><tr><th>Weight<td>1 kg<tr><td>Power<td>2 kW</table><h2>Care</h2><p>Wipe dry.</p>"
        f"<h2>You may also like</h2>{tiles('Wok|$1', 'Pan|$2')}</div><footer><a href=mailto:a@b.org>Mail</a></footer>",
        {
            "Title": "Steel kettle",
            "Old price": "$40",
            "Price in full": "$30",
            "Weight": "1 kg",
            "Power": "2 kW",
            "SKU": "K-1",
            "Care": "Wipe dry.",
            "Description": PROSE[3:-4],
        },
    ),
    "another tab, and sales talk": (
        "<h1>Wok</h1><p>Item no. W-20</p><p>It is spun from steel.</p>"
        "<div role=tabpanel hidden><dl><dt>Width<dd>30 cm</dl></div>"
        f"<h2>Why shop with us</h2>{PROSE}",
        {"Title": "Wok", "Width": "30 cm", "SKU": "W-20", "Description": "It is spun from steel."},
    ),
    "a job": (
        "<main><h1>Cook</h1><dl><dt>Hours<dd>Days<dd>Nights</dl><p><b>Team:</b> Kitchen</p><p>Write to "
        "<a href=mailto:jo@b.org>Jo</a> or call 020 7946 0001</p></main><script type=application/ld+json>"
        '{"@type": "JobPosting", "hiringOrganization": {"name": "Acme"}, "description": "<p>Make soup</p>"}</script>',
        {
            "Title": "Cook",
            "Hours": "Days, Nights",
            "Team": "Kitchen",
            "Email": "jo@b.org",
            "Phone": "020 7946 0001",
            "Company": "Acme",
            "Description": "Make soup",
        },
    ),
}


@pytest.mark.parametrize(("body", "expected"), DETAILS.values(), ids=DETAILS)
def test_a_page_about_one_thing_gives_its_own_fields(extract, site, body, expected):
    cards = tiles(*(f"<a href={site.page(body)}>{name}</a>|$5" for name in ("One", "Two")))
    names, cells, _ = (line.split("|")[3:] for line in extract(cards, details=()))
    assert dict(zip(names, cells, strict=True)) == expected
