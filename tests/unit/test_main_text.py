import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from taskpilot.facts import Frame
from taskpilot_api.pages.text.article import main_text

MENU = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Home", "Shop", "Help"))
LONG = "The kettle is made of steel, holds two litres and whistles as soon as the water boils. " * 2


def read(body, url="https://example.org/", markdown=False):
    markup = (
        f"<html><head><title>Page</title></head><body><header><ul>{MENU}</ul></header>{body}"
        "<div class=cookieBanner>We value your privacy.</div><footer>Imprint</footer></body></html>"
    )
    return main_text([Frame(url=url, language="en", markup=markup)], markdown=markdown)


def post(author, words):
    return (
        f"<div class=entry><a class=username href=/u>{author}</a><span>Posts: 12</span>"
        f"<div class=postBody>{words}<div class=signature>Sail on!</div></div>"
        "<a href=/quote>Quote</a><button>Like</button></div>"
    )


def card(number):
    return (
        f"<li><a href=https://example.org/{number}><h3>Kettle {number}</h3></a>"
        f"<div class=card-footer><span class=price>£{number}</span><span>In stock</span></div>"
        "<a href=/cart>Add to basket</a></li>"
    )


def test_a_thread_is_every_post_under_its_author():
    body = f"<h1>Which\x0bkettle?</h1>{post('ann', LONG)}{post('bo', 'Steel.<br>Always.')}"
    assert read(body, "https://example.org/forum/7").splitlines() == [
        *("Which kettle?", "ann:", LONG.strip(), "bo:", "Steel.", "Always."),
    ]


def test_an_articles_comments_are_left_out_however_many_there_are():
    remarks = "".join(post("ann", "I would never buy such a thing. " * 9) for _ in range(20))
    body = (
        f"<h1>Kettles</h1><time>1 May</time><p>{LONG}<p>So. {LONG}<div id=comments>{remarks}</div>"
    )
    text = read(body)
    assert LONG.strip() in text
    assert "never buy" not in text


def test_a_listing_is_its_items_and_not_its_filters():
    body = (
        "<main><h1>Kettles</h1><div class=product-filters><h2>Colour</h2>Red (3)</div>"
        f"<ul>{card(20)}{card(30)}</ul><div class=pagination>1 2 3</div></main>"
    )
    assert read(body) == "Kettles\n- Kettle 20\n  £20 In stock\n- Kettle 30\n  £30 In stock"
    assert "- ### [Kettle 20](https://example.org/20)\n" in read(body, markdown=True)


def test_a_product_has_its_price_and_specifications_but_no_recommendations():
    body = (
        f"<h1>Steel kettle</h1><form><p class=price>£25</p><button>Buy</button></form><p>{LONG}</p>"
        "<table><tr><th>Weight<td>1 kg<tr><th>Height<td>20 cm</table>"
        f"<div><h2>You may also like</h2></div><ul>{card(20)}</ul>"
        "<div><h2>Care</h2><p>Descale it.</p></div>"
    )
    assert read(body).splitlines() == [
        *("Steel kettle", "£25", LONG.strip(), "Weight | 1 kg", "Height | 20 cm"),
        *("Care", "Descale it."),
    ]


def test_a_manual_keeps_code_and_tables_but_not_its_sidebar():
    body = (
        "<div class=has-sidebar><div class=docs-sidebar>Install Usage</div><h1>Boiling</h1>"
        "<p>To begin, press the button marked <button>Boil</button> or call <code>boil()</code>."
        "<pre>if cold:\n    boil(```)</pre><table><tr><th>Option<th>Default"
        "<tr><td rowspan=2>heat<td>90<tr><td>100</table></div>"
    )
    assert read(body, markdown=True).split("\n\n") == [
        "# Boiling",
        "To begin, press the button marked Boil or call `boil()`.",
        "````\nif cold:\n    boil(```)\n````",
        "| Option | Default |\n| --- | --- |\n| heat | 90 |\n| heat | 100 |",
    ]


def test_a_landing_page_keeps_every_section():
    parts = ["Repairs", "We mend any kettle.", "Do you collect?", "Yes, on Fridays."]
    body = (
        f"<section><h1>Kettle care</h1><p>{LONG}</p><a class=btn href=/go>Get a quote</a></section>"
        "<section><h2>{}</h2><div>{}</div></section>"
        "<section><h3><button>{}</button></h3><div>{}</div></section>"
    ).format(*parts)
    assert read(body).splitlines() == ["Kettle care", LONG.strip(), *parts]


def test_a_page_of_nothing_but_links_is_read():
    assert read(f"<h1>Index</h1><ul>{MENU * 3}</ul>").count("Shop") == 3


@given(st.lists(st.text("a1 #*_`[]()<>!&-.\\|", max_size=8), min_size=3, max_size=3))
def test_a_pages_text_never_becomes_markdown_markup(parts):
    one, two, three = (part.replace("&", "&amp;").replace("<", "&lt;") for part in parts)
    body = f"<h1>Kettles</h1><div>{one}<a href=https://example.org/>{two}</a>{three}</div>"
    drawn = html.fromstring(f"<main>{MarkdownIt().render(read(body, markdown=True))}</main>")
    assert {element.tag for element in drawn.iter()} <= {"main", "h1", "p", "a"}
    assert "".join(drawn.text_content().split()) == "".join(["Kettles", *parts]).replace(" ", "")


@pytest.mark.parametrize("item", [card(7), post("ann", LONG)], ids=["listing", "thread"])
def test_time_grows_in_step_with_the_page(item):
    def seconds(size):
        start = time.process_time()
        read(f"<h1>Kettles</h1><div>{item * size}</div>", "https://example.org/forum/")
        return time.process_time() - start

    assert seconds(1_500) < 25 * seconds(150)


def test_a_list_of_articles_keeps_their_titles():
    body = "".join(
        f"<article><h2><a href=/{n}>How to descale a kettle, part {n}</a></h2><time>1 May</time>"
        f"<p>Part {n}. {LONG}</p></article>"
        for n in range(6)
    )
    assert read(f"<h1>Blog</h1>{body}").count("How to descale") == 6
