import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.surroundings import Control, ControlGroup, Surroundings
from taskpilot_api.pages.pagers.choosing import find_pager
from taskpilot_api.pages.pagers.numbers import standing
from taskpilot_api.pages.pagers.words import reads_as_pager
from taskpilot_api.pages.trail import GapError, Trail

HERE = "https://shop.example/teas"


def control(text, page=None, *, label="", marks="", is_disabled=False, url=""):
    url = url or (f"{HERE}?page={page}" if page else "")
    return Control(hash(text), text, label, url, marks, is_disabled, 1, False, False)


def onward(*controls, text=None, marks="", here=HERE):
    text = text or " ".join(one.text for one in controls)
    way = find_pager(
        Surroundings(url=here, groups=[ControlGroup(list(controls), text, marks, "")])
    ).onward
    return way and way.control


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Next »",
            "NEXT PAGE",
            "Next 20 results",
            "Older posts",
            "Nächste Seite",
            "Page suivante",
        ),
        *(
            "Próxima",
            "Następna strona",
            "Следующая",
            "Επόμενη",
            "التالي",
            "次の10件",
            "下一页",
            "다음",
        ),
        *("Load more", "Show 20 more jobs", "Mehr Artikel laden", "Ver más", "もっと見る", "›"),
    ],
)
def test_the_way_on_is_known_in_many_languages(text):
    assert onward(control("Home"), control(text)).text == text


@pytest.mark.parametrize(
    "decoy",
    [
        control("Previous"),
        control("Read more"),
        control("More info"),
        control("Next day delivery", url="https://shop.example/delivery"),
        control("More", url="https://shop.example/about"),
        control("Next", url="https://elsewhere.example/?page=2"),
        control("Next", is_disabled=True),
        control("Next", marks="slick-arrow"),
        control("»", 9, label="Last page"),
        control("…", label="Next 5 Pages"),
    ],
    ids=lambda decoy: decoy.text,
)
def test_look_alikes_are_not_followed(decoy):
    assert onward(decoy) is None


@given(st.integers(1, 40), st.integers(2, 40), st.booleans())
def test_numbers_and_arrows_lead_one_page_on(current, last, has_arrows):
    current = min(current, last)
    shown = sorted({1, last, *range(max(current - 2, 1), min(current + 2, last) + 1)})
    controls = [control(str(n), n) for n in shown if n != current]
    if has_arrows and current < last:
        controls += [control("›", current + 1), control("»", last)]
    found = onward(*controls, text=" ".join(map(str, shown)), here=f"{HERE}?page={current}")
    assert (found and found.url) == (f"{HERE}?page={current + 1}" if current < last else None)


@given(st.lists(st.text(max_size=12), max_size=6), st.text(max_size=30))
def test_any_text_gives_one_of_the_controls_or_none(texts, caption):
    controls = [control(text, label=caption) for text in [*texts, caption]]
    assert onward(*controls, text=caption) in [None, *controls]
    assert reads_as_pager(caption) in (1, False)


@pytest.mark.parametrize(
    ("caption", "ends"),
    [
        ("Showing 1 to 10 of 1,057 entries", (True, False)),
        ("991–1.000 von 1.000", (991, True)),
        ("Page 2 of 3", (2, False)),
        ("You have viewed 10 of 10 products", (1, True)),
        ("Open 9 to 5 of course", None),
        ("Steps 1-4 of 12", None),
    ],
)
def test_a_caption_is_believed_only_if_it_fits_the_rows(caption, ends):
    said = standing([caption], 10)
    assert (said and said[:2]) == ends


@given(st.lists(st.sampled_from("ab"), min_size=1, max_size=60), st.integers(2, 12), st.data())
def test_overlapping_views_join_into_the_list_however_alike_its_rows(letters, height, data):
    rows, trail, joined, start = [[letter] for letter in letters], Trail(), [], 0
    while len(joined) < len(rows):
        view = rows[start : start + height]
        drift = data.draw(st.integers(-5, 5))
        tops = [30 * (start + at) + drift for at in range(len(view))]
        new = view[trail.overlap_by_place(view, tops) :]
        trail.extend(new, tops[-1])
        joined += new
        start += data.draw(st.integers(1, height - 1))
    assert joined == rows


def test_rows_whose_text_is_live_join_by_their_places_and_a_gap_is_noticed():
    trail = Trail()
    trail.extend([["a", "1"], ["b", "1"]], 30)
    assert trail.overlap_by_place([["b", "2"], ["c", "2"]], [30, 60]) == 1
    with pytest.raises(GapError):
        trail.overlap_by_place([["x", "2"], ["y", "2"]], [300, 330])
