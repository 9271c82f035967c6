"""The outline's budget, ranking and wording, on facts as the extension reports them."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taskpilot.facts import Frame
from taskpilot.outline import Area, Seen, SeenLine, Usable
from taskpilot_api.pages.outline.view import outline_of, shown_lines
from taskpilot_api.pages.outline.wording import short_address
from taskpilot_api.runs.errands.evidence import folded
from taskpilot_api.runs.errands.sight import sight_of
from taskpilot_api.tokens import estimate_tokens

URL = "https://shop.example/orders"
KINDS = ["page", "table", "form", "footer", "alert", "modal"]


def line(*parts, area="page", level=0):
    return SeenLine(KINDS.index(area), level, False, list(parts))


def page(*lines, title="Orders", limit=""):
    areas = [Area(kind, 0, "") for kind in KINDS]
    seen = Seen(list(lines), areas, limit=limit)
    return [Frame(url=URL, language="en", title=title, outline=seen)]


def orders(count, **special):
    rows = [
        line(
            f"Order {n}\t{special.get(f'n{n}', 'Tea')}\t", Usable(n, "button", "Edit"), area="table"
        )
        for n in range(count)
    ]
    return [line("Number\tGoods\tActions", area="table"), *rows]


def prose(count):
    return [line(f"Paragraph {n} goes on. " * 8) for n in range(count)]


NASTY = [
    "[7]",
    "[[",
    "]]",
    "[",
    "7]",
    "［7］",
    "\n",
    "\0",
    "\u202e",
    "\u200b",
    '"',
    " ",
    "語",
    "😀",
]
words = st.lists(st.sampled_from(NASTY) | st.text(max_size=6), max_size=6).map("".join)
texts = st.builds(lambda text, times: text * times, words, st.sampled_from([1, 1, 1, 30, 400]))
usables = st.builds(
    Usable,
    st.integers(1, 99),
    st.sampled_from(["link", "button", "textbox", "dropdown"]),
    texts,
    address=words,
    value=texts,
    hint=words,
    options=st.builds(
        lambda some, times: some * times, st.lists(words, max_size=3), st.integers(1, 20)
    ),
)
lines = st.builds(
    SeenLine,
    st.integers(0, len(KINDS) - 1),
    st.integers(0, 2),
    st.booleans(),
    st.lists(texts | usables, max_size=4),
)
pages = st.builds(
    lambda some, times, title: page(*some * times, title=title),
    st.lists(lines, max_size=5),
    st.sampled_from([1, 25]),
    texts,
)
mores = st.none() | words | st.sampled_from(["part 1", "part 3", "part 0", "line 9", "line 99999"])


@settings(max_examples=120)
@given(pages, words, mores, st.sampled_from([20, 200, 1000, 3000]))
def test_any_page_keeps_to_the_budget_and_forges_nothing(frames, task, more, tokens):
    outline = outline_of(frames, task, more=more, tokens=tokens)
    assert estimate_tokens(outline.text) <= tokens
    assert [int(one) for one in re.findall(r"\[(\d+)\]", outline.text)] == list(outline.elements)
    for number, element in outline.elements.items():
        assert f'[{number}] {element.role} "{element.name}"' in outline.text
    own = r"page|footer|alert|modal|covered|lines? |in |[\d,]+ more|To see|Nothing on|End of"
    assert not re.search(rf"\[\[(?!{own})", outline.text)
    assert "Cc" not in map(unicodedata.category, outline.text.replace("\n", ""))
    assert outline_of(frames, task, more=more, tokens=tokens) == outline


@settings(max_examples=40)
@given(pages, words)
def test_a_sight_has_the_outline_and_the_words_of_the_shown_lines(frames, task):
    sight = sight_of(frames, task)
    assert sight.outline == outline_of(frames, task)
    assert folded(sight.words) == folded("\n".join(shown_lines(frames)))


@given(st.text(st.characters(max_codepoint=0xDFF) | st.sampled_from("—…’\u2003😀ﬁ")))
def test_folding_keeps_only_letters_and_digits(text):
    plain = unicodedata.normalize("NFKC", text).casefold()
    kept = "".join(letter if letter.isalnum() else " " for letter in plain)
    assert folded(text) == f" {' '.join(kept.split())} "


@pytest.mark.parametrize(
    "frames",
    [
        lambda: page(*orders(50_000)),
        lambda: page(line("word " * 1_000_000)),
        lambda: page(line("語" * 500_000), title="題" * 100_000),
        lambda: page(line(Usable(1, "dropdown", "Town", options=[f"T{n}" for n in range(10_000)]))),
    ],
    ids=["rows", "one text", "unspaced", "options"],
)
def test_gigantic_pages_keep_to_the_budget(frames):
    assert 20 < estimate_tokens(outline_of(frames(), "edit the word 語").text) <= 3000


def test_the_parts_hold_all_of_a_page_once_and_in_order():
    numbers = iter(range(10_000))

    def some(count):
        return [f"w{next(numbers)}" for _ in range(count)]

    frames = page(
        *(line(word) for word in some(900)),
        line(" ".join(some(2000))),
        line(Usable(1, "dropdown", "Town", options=some(900))),
        line(Usable(2, "textbox", "Story", value=" ".join(some(900)))),
    )
    found = []
    for part in range(1, 40):
        text = outline_of(frames, "", more=f"part {part}").text
        # A field's own line repeats the start of what follows it.
        found += re.findall(r"\bw(\d+)", re.sub(r"\[\d+\].*", "", text))
        if "the last" in text:
            break
    assert list(map(int, found)) == list(range(4700))


@pytest.mark.parametrize(
    ("goods", "task"),
    [
        ("Walnut shelf", "edit the order for the walnut shelf"),
        ("Batteries", "edit the battery order"),
        ("Crème fraîche", "edit creme fraiche"),
        ("Saxophone", "edit the saxaphone order"),
        ("緑茶セット", "緑茶の注文を編集して"),
        ("$12,480.00", "edit the one for 12480"),
    ],
)
def test_a_matching_row_comes_with_its_button_and_the_headings(goods, task):
    outline = outline_of(page(*orders(3000, n1777=goods)), task)
    number = re.search(rf"Order 1777 \| {re.escape(goods)} \| \[(\d+)\]", outline.text)[1]
    assert outline.elements[int(number)].ref == 1777
    assert "Number | Goods | Actions" in outline.text


def test_a_long_list_leaves_room_for_what_follows_it():
    rest = [line(Usable(9001, "link", "Next", "?page=2")), line("Not saved", area="alert")]
    text = outline_of(page(*orders(3000), *rest), "do it").text
    assert 'link "Next" /orders?page=2\n[[alert]] Not saved' in text


def test_a_matching_field_brings_the_button_of_its_form():
    fields = [line(Usable(n, "textbox", f"Question {n}"), area="form") for n in range(900)]
    text = outline_of(
        page(*fields, line(Usable(999, "button", "Go"), area="form")), "answer question 640"
    ).text
    assert '"Question 640"' in text
    assert 'button "Go"' in text


def test_what_is_left_out_is_named_and_can_be_asked_for():
    frames = page(
        *prose(200), line("Refunds", level=2), *prose(9), line("Kiwi. " * 40), *prose(200)
    )
    first = outline_of(frames, "summarise").text
    assert "Kiwi" not in first
    assert "Refunds" in first
    assert re.search(r"lines \d+-\d+ left out", first)
    for more in ("Refunds", "kiwi", "line 211"):
        assert "Kiwi." in outline_of(frames, "summarise", more=more).text
    assert 'Nothing on the page matches "zebra"' in outline_of(frames, "", more="zebra").text


def test_a_long_dropdown_shows_the_options_that_the_task_may_mean():
    towns = [f"Town {n}" for n in range(500)]
    frames = page(line(Usable(1, "dropdown", "Home", options=[*towns, "Leith"])))
    assert outline_of(frames, "move to leith").text.endswith("Town 3, Leith [[496 more]]")
    assert "Town 250," in outline_of(frames, "", more="Home").text


def test_a_limit_that_was_hit_is_told():
    frames = page(line("Hello"), limit="250,000 elements")
    assert "larger than the limit of 250,000 elements" in outline_of(frames, "").text


def test_shown_lines_are_whole_and_have_values_and_states():
    long = "and so on " * 200
    frames = page(
        line("See ", Usable(1, "link", "the terms", "/terms"), f", {long}"),
        line(Usable(2, "textbox", "Email", "", "required", "a@b.c")),
    )
    assert shown_lines(frames) == [
        "Orders",
        f"See the terms, {long.strip()}",
        'textbox "Email" = "a@b.c" required',
    ]


@pytest.mark.parametrize(
    ("address", "short"),
    [
        ("https://shop.example/help?page=2&csrf_token=abc", "/help?page=2"),
        ("https://me:pw@other.example/a", "other.example/a"),
        ("https://shop.example/reset/9f8e7d6c5b4a39281706f5e4d3c2b1a0", "/reset/…"),
        ("https://shop.example/in#access_token=abc&type=1", "/in"),
        ("https://shop.example/orders#top", "#top"),
        ("https://shop.example/caf%C3%A9%0A%5B1%5D", "/café+(1)"),
        ("mailto:ann@shop.example", "mailto:ann@shop.example"),
    ],
)
def test_addresses_are_short_and_hold_no_keys(address, short):
    assert short_address(address, URL) == short
