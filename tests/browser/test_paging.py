import threading

import pytest

from taskpilot import RunRequest
from taskpilot.actions import Export, ExtractRows, NextPage
from taskpilot.events import StepProgressed
from taskpilot.plan import ActionPlan
from tests.support.lists import HEAD, linked, recycling, rows, scripted
from tests.support.site import on_another_site, table

ALL = ExtractRows(follow="pages")
BUTTONS = """let page = 0;
const draw = () => { body.innerHTML = html(data.slice(page * 4, page * 4 + 4)); %s };
onward.onclick = () => { %s }; draw();"""
TURN = "page++; draw();"
DISABLE = "onward.disabled = page * 4 + 4 >= data.length"
NEXT = "<button id=onward>Next</button>"
COUNT = "where.textContent = `Page ${page + 1} of ${data.length / 4}`"
COUNTED = f"<p><span id=where></span>{NEXT}"


@pytest.fixture
def carry_out(server, site):
    def carry_out(where, *steps, wait=True, **options):
        url = where if where.startswith("http") else site.page(where)
        request = RunRequest(plan=ActionPlan(steps or (ALL,)), url=url, **options)
        return server.client.run(request, wait=wait)

    return carry_out


@pytest.fixture
def gathered(carry_out):
    def gathered(where, *steps):
        done = carry_out(where, *steps)
        assert (done.status, done.error) == ("succeeded", None)
        return done.result.rows

    return gathered


@pytest.mark.parametrize(
    "pager",
    [
        '<a href="?page={next}">Nächste Seite »</a>',
        '<a href="?page={next}">次へ</a>',
        '<a href="?page={next}" target=_blank aria-label="Go to next page"><svg width=9 height=9></svg></a>',
        '<link rel=next href="?page={next}">',
        '<a href="?page={next}">More</a>',
    ],
)
def test_links_are_followed_to_the_last_page(gathered, site, pager):
    assert gathered(site.pages(*linked(3, 3, 1, pager=pager))[0]) == rows(7)


def test_page_numbers_are_followed_from_the_first_wherever_the_tab_is(gathered, site):
    def numbers(here):
        return " ".join(
            f"<b>{n}</b>" if n == here else f'<a href="?page={n}">{n}</a>' for n in (1, 2, 3)
        )

    bodies = [f"{table(*rows(2, 2 * n), head=HEAD)}<p>{numbers(n + 1)}" for n in range(3)]
    assert gathered(site.pages(*bodies)[1]) == rows(6)


@pytest.mark.parametrize(
    "turn",
    [
        TURN,
        "body.innerHTML = '<tr><td colspan=2>Loading…'; setTimeout(() => { page++; draw() }, 300)",
        "body.innerHTML = ''; fetch(location.href).then(() => { page++; draw() })",
        "onward.disabled = true; page++; body.innerHTML = html(data.slice(page * 4, page * 4 + 4)); setTimeout(draw, 200)",
    ],
)
def test_a_button_is_pressed_until_it_is_disabled(gathered, turn):
    assert gathered(scripted(rows(12), BUTTONS % (DISABLE, turn), NEXT)) == rows(12)


def test_limits_on_rows_and_pages_stop_early(gathered, site):
    urls = site.pages(*linked(3, 3, 3, 3))
    assert gathered(urls[0], ExtractRows(max_rows=4)) == rows(4)
    assert urls[2] not in site.requests
    assert gathered(urls[0], ExtractRows(max_pages=3)) == rows(9)
    assert urls[3] not in site.requests


def test_one_page_of_several_says_that_there_are_more(carry_out, site):
    done = carry_out(site.pages(*linked(3, 3))[0], ExtractRows())
    assert done.result.rows == rows(3)
    assert "the list goes on" in done.steps[0].results[0].summary


def test_a_dead_next_keeps_and_saves_the_rows_but_is_no_success(carry_out):
    body = scripted(rows(12), BUTTONS % (COUNT, "if (!page) { page++; draw() }"), COUNTED)
    done = carry_out(body, ALL, Export(format="csv"), NextPage())
    assert (done.status, done.result.rows, len(done.files)) == ("failed", rows(8), 1)
    assert done.error == "Stopped after 8 rows from 2 pages. “Next” did nothing."
    assert done.files[0].name.endswith("-partial.csv")
    assert not done.steps[2].results


def test_a_short_last_page_may_leave_its_next_as_it_was(gathered):
    body = scripted(rows(6), BUTTONS % ("", "if (!page) { page++; draw() }"), NEXT)
    assert gathered(body) == rows(6)


def test_a_cycle_is_read_once(carry_out):
    done = carry_out(scripted(rows(8), BUTTONS % ("", "page = 1 - page; draw()"), NEXT))
    assert (done.status, done.result.rows) == ("succeeded", rows(8))
    assert "leads back to rows already read" in done.steps[0].results[0].summary


def test_a_page_that_fails_keeps_those_before_it(carry_out, site):
    done = carry_out(site.pages(*linked(3, 3, 3), last={"status": 503})[0])
    assert (done.status, done.result.rows) == ("failed", rows(6))
    assert "HTTP 503" in done.error


def test_a_count_on_the_page_exposes_rows_that_were_not_reached(carry_out):
    done = carry_out(table(*rows(3), head=HEAD) + "<p>Showing 1 to 3 of 57 entries")
    assert (done.status, done.result.rows) == ("failed", rows(3))
    assert "1 to 3 of 57" in done.error


@pytest.mark.parametrize(
    "body",
    [
        "<table aria-rowcount=900><tr><th>A<th>B<tr><td>1<td>2</table>",
        "<table><tr><th>A<th>B<tr><td>1<td>2<tr style=height:9000px><td></table>",
    ],
)
def test_rows_that_a_table_never_draws_are_owned_up_to(carry_out, body):
    done = carry_out(body, ExtractRows())
    assert (done.status, done.result.rows) == ("failed", [["1", "2"]])
    assert "only some of this table's rows" in done.error


def test_another_tables_pager_and_a_carousel_are_left_alone(gathered):
    alarm = 'onclick="document.body.remove()"'
    body = f"""{table(*rows(5), head=HEAD)}<div class=carousel><button {alarm}>Next</button></div>
    {table(["a", "b"], head=["X", "Y"])}<p class=pagination><b>1</b> <button {alarm}>2</button> <button>Next</button>"""
    assert gathered(body) == rows(5)


def test_a_pager_and_totals_inside_the_table_are_not_rows(gathered, site):
    bodies = [
        table(*rows(2, 2 * n), head=HEAD).replace(
            "</table>", f"<tr><td colspan=2>{numbers}<tfoot><td>Total<td>9</table>"
        )
        for n, numbers in enumerate(
            ['<b>1</b> <a href="?page=2">2</a>', '<a href="?page=1">1</a> <b>2</b>']
        )
    ]
    assert gathered(site.pages(*bodies)[0]) == rows(4)


def test_a_next_that_sends_a_form_needs_approval(carry_out, site):
    site.posts.clear()
    done = carry_out(
        f"{table(*rows(3), head=HEAD)}<form method=post action=/sent><button>Next</button></form>"
    )
    assert (done.status, site.posts) == ("awaiting_confirmation", [])


def test_a_next_on_another_site_is_not_followed(gathered, site):
    there = on_another_site(site.page(table(*rows(3, 3), head=HEAD)))
    assert gathered(f'{table(*rows(3), head=HEAD)}<a href="{there}">Next</a>') == rows(3)


def test_a_pager_in_a_frame_is_followed(gathered, site):
    assert gathered(f'<iframe src="{site.pages(*linked(2, 2, 2))[0]}"></iframe>') == rows(6)


@pytest.mark.parametrize(
    "draw",
    [
        "body.insertAdjacentHTML('beforeend', html(data.slice(shown, shown += 3)))",
        "body.innerHTML = html(data.slice(0, shown += 3))",
    ],
)
def test_load_more_keeps_rows_that_are_identical(gathered, draw):
    data = [["Same", "1"]] * 8
    script = f"""let shown = 0;
    const draw = () => {{ {draw}; onward.disabled = false; onward.hidden = shown >= data.length }};
    onward.onclick = () => {{ onward.disabled = true; setTimeout(draw, 100) }}; draw()"""
    body = scripted(data, script, "<button id=onward>Load more</button>")
    assert gathered(body, ExtractRows(follow="growth")) == data


@pytest.mark.parametrize(
    "watch",
    [
        "new IntersectionObserver(([end]) => end.isIntersecting && setTimeout(draw, 400)).observe(edge)",
        "onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && fetch(location.href).then(draw)",
    ],
)
def test_infinite_scroll_is_followed_to_its_end(gathered, watch):
    script = f"""let shown = 0;
    const draw = () => body.insertAdjacentHTML('beforeend', html(data.slice(shown, shown += 50)));
    draw(); {watch}"""
    assert gathered(scripted(rows(170), script, "<div id=edge style=height:1px></div>")) == rows(
        170
    )


@pytest.mark.parametrize("delay", [0, 120])
def test_a_recycling_grid_is_read_in_order_with_its_identical_rows(gathered, delay):
    data = [*rows(15), *[["Same", "1"]] * 25, *rows(7)]
    scrolled = "<script>panel.scrollTop = 500; draw()</script>"
    assert gathered(recycling(data, delay=delay) + scrolled, ExtractRows()) == data


def test_a_table_between_spacers_is_read_as_the_window_scrolls(gathered):
    script = """const spacer = (n) => `<tr style="height:${n * 30}px"><td colspan=2>`;
    onscroll = () => {
      const first = Math.max(Math.floor(scrollY / 30) - 3, 0), some = data.slice(first, first + 40);
      body.innerHTML = spacer(first) + html(some) + spacer(data.length - first - some.length);
    }; onscroll()"""
    style = "<style>table { border-spacing: 0 } tr { height: 30px } td { padding: 0 } * { overflow-anchor: none }</style>"
    assert gathered(scripted(rows(300), script, style), ExtractRows()) == rows(300)


def test_rows_are_stored_as_they_come_and_outlast_a_cancelled_run(carry_out, server, site):
    held = threading.Event()
    urls = site.pages(*linked(3, 3), last={"delay": held})
    started = carry_out(urls[0], wait=False)
    progress = next(
        one for one in server.client.events(started.id) if isinstance(one, StepProgressed)
    )
    assert progress.summary == server.client.get(started.id).steps[0].progress == "3 rows"
    stopped = server.client.cancel(started.id)
    held.set()
    assert (stopped.status, stopped.result.rows, stopped.result_size) == ("cancelled", rows(3), 3)


def test_next_page_turns_one_page_or_says_why_not(carry_out, site):
    urls = site.pages(*linked(1, 1, last="<button class=pager disabled>Next</button>"))
    assert carry_out(urls[0], NextPage()).final_url == urls[1]
    assert carry_out(urls[1], NextPage()).error == "This is the last page."
    clock = "<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 50); clock.textContent = 1</script>"
    assert "did nothing" in carry_out(NEXT + clock, NextPage()).error
    done = carry_out(scripted(rows(8), BUTTONS % ("", TURN), NEXT), NextPage(), ExtractRows())
    assert done.result.rows == rows(4, 4)


@pytest.mark.parametrize(
    "wrap",
    [
        "`<table><tr><th>Item<th>Size${html(some)}</table>`",
        "`<div class=batch>${some.map(([a, b]) => `<div class=card><h3>${a}</h3><p>${b}</p></div>`).join('')}</div>`",
    ],
)
def test_more_rows_may_come_in_an_element_of_their_own(gathered, wrap):
    script = f"""document.querySelector("table").remove(); let shown = 0;
    onward.onclick = () => {{
      const some = data.slice(shown, shown += 4);
      onward.insertAdjacentHTML("beforebegin", {wrap}); onward.hidden = shown >= data.length;
    }}; onward.click()"""
    assert gathered(
        scripted(rows(13), script, "<main><button id=onward>Load more</button></main>")
    ) == rows(13)


@pytest.mark.parametrize(
    "tick", ["body.innerHTML = html(data)", "body.rows[4].cells[1].textContent = data[4][1]"]
)
def test_live_figures_are_not_taken_for_more_rows(gathered, tick):
    script = f"body.innerHTML = html(data); setInterval(() => {{ data.forEach((row) => row[1]++); {tick} }}, 30)"
    found = gathered(scripted(rows(5), script, "<div style=height:1px></div>"))
    assert [row[0] for row in found] == [row[0] for row in rows(5)]


def test_a_page_drawn_in_the_same_cells_is_new_even_if_its_last_row_is_not(gathered):
    data = [*rows(3), ["Same", "1"], *rows(3, 3), ["Same", "1"]]
    script = """body.innerHTML = html(data.slice(0, 4));
    onward.onclick = () => {
      data.slice(4).flat().forEach((text, at) => body.querySelectorAll("td")[at].textContent = text);
      onward.disabled = true;
    }"""
    assert gathered(scripted(data, script, NEXT)) == data


def test_identical_pages_are_told_apart_by_the_pager(gathered):
    data = [["Same", "1"]] * 8

    assert gathered(scripted(data, BUTTONS % (f"{DISABLE}; {COUNT}", TURN), COUNTED)) == data


def test_a_footer_is_kept_once_when_there_is_one_page(gathered):
    body = table(*rows(3), head=HEAD).replace(
        "</table>", "<tfoot><td>Total<td>3</table><div></div>"
    )
    assert gathered(body) == [*rows(3), ["Total", "3"]]


def test_a_range_of_pages_is_read_wherever_the_tab_is(gathered, carry_out, site):
    back = '<a href="?page=1">First</a> '
    urls = site.pages(
        *linked(2, 2, 2, 2, pager=back + '<a href="?page={next}">Next</a>', last=back)
    )
    assert gathered(urls[3], ExtractRows(first_page=2, max_pages=2)) == rows(4, 2)
    assert carry_out(urls[0], ExtractRows(first_page=9)).status == "failed"


def test_columns_go_by_name_when_a_later_page_moves_them(gathered, site):
    second = table(["9", "Late", "new"], head=["Size", "Item", "Note"])
    assert gathered(site.pages(linked(1, 1)[0], second)[0]) == [
        ["Item 0", "0", ""],
        ["Late", "9", "new"],
    ]


@pytest.mark.parametrize(
    "pager",
    [
        "<div id=onward style=cursor:pointer>Next ›</div>",
        "<p><button><svg width=9 height=9></svg></button> 1 / 2 <button id=onward><svg width=9 height=9></svg></button>",
        "<p>Page <select id=onward onchange=this.onclick()><option>1<option>2</select> of 2",
        "<p><button>1</button><button id=onward>2</button>",
    ],
)
def test_pagers_that_say_little_are_followed(gathered, pager):
    turn = "page = 1; draw(); onward.closest('p, div').remove()"
    assert gathered(scripted(rows(6), BUTTONS % ("", turn), pager)) == rows(6)


def test_an_error_in_place_of_the_rows_is_not_a_row(carry_out, site):
    broken = site.page("", status=500)
    turn = f"fetch('{broken}').then(() => body.innerHTML = '<tr><td colspan=2>It went wrong')"
    done = carry_out(scripted(rows(8), BUTTONS % ("", turn), NEXT))
    assert (done.status, done.result.rows) == ("failed", rows(4))


def test_pages_that_grow_are_scrolled_before_they_are_turned(gathered, site):
    script = """let shown = 0;
    const draw = () => body.insertAdjacentHTML('beforeend', html(data.slice(shown, shown += 50)));
    draw(); onscroll = draw"""
    bodies = [
        scripted(rows(100), script, '<a href="?page=2">Next</a>'),
        scripted(rows(100, 100), script),
    ]
    assert gathered(site.pages(*bodies)[0]) == rows(200)


def test_a_feed_that_comes_to_drop_its_first_rows_loses_none(gathered):
    script = """let shown = 0;
    const draw = () => {
      body.insertAdjacentHTML('beforeend', html(data.slice(shown, shown += 40)));
      while (body.rows.length > 90) body.rows[0].remove();
      body.parentElement.style.paddingTop = `${(Math.min(shown, data.length) - body.rows.length) * 22}px`;
    };
    draw(); new IntersectionObserver(([end]) => end.isIntersecting && setTimeout(draw, 50)).observe(edge)"""
    assert gathered(scripted(rows(200), script, "<div id=edge style=height:1px></div>")) == rows(
        200
    )
