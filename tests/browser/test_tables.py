import json

import pytest

from tests.support.site import PRICES, on_another_site, table

AB = "<tr><th>A<th>B"

SHAPES = {
    "stacked headings and merged cells": (
        "<tr><th rowspan=2>Line<th colspan=2>Fare<tr><th>Day<th>Night"
        "<tr><td rowspan=2>Red<td>2<td>3<tr><td colspan=2>Free",
        [["Line", "Fare Day", "Fare Night"], ["Red", "2", "3"], ["Red", "Free", "Free"]],
    ),
    "a title row above the headings": (
        f"<tr><th colspan=2>Fares{AB}<tr><td>1<td>2",
        [["A", "B"], ["1", "2"]],
    ),
    "sections, whose names are kept": (
        f"{AB}<tr><th colspan=2>North<tr><td>1<td>2<tr><th colspan=2>South<tr><td>3<td>4",
        [["A", "B"], ["North", "North"], ["1", "2"], ["South", "South"], ["3", "4"]],
    ),
    "headings that are only bold": (
        "<tr><td><b>A</b><td style=font-weight:700>B<tr><td>x<td>y",
        [["A", "B"], ["x", "y"]],
    ),
    "headings that are only words above figures": (
        "<tr><td>Tea<td>Cups<tr><td>Green<td>2<tr><td>Black<td>3",
        [["Tea", "Cups"], ["Green", "2"], ["Black", "3"]],
    ),
    "names and values with no headings": (
        "<tr><th>Make<td>Acme<tr><th>Weight<td>2 kg<tr><th>Size<td>A4",
        [["Column 1", "Column 2"], ["Make", "Acme"], ["Weight", "2 kg"], ["Size", "A4"]],
    ),
    "repeated and missing names, and ragged rows": (
        "<tr><th>A<th>A<th><tr><td>1<tr><td>1<td>2<td>3",
        [["A", "A 2", "Column 3"], ["1", "", ""], ["1", "2", "3"]],
    ),
    "hidden rows, columns and text": (
        "<tr><th>A<th hidden>Id<th>B<tr><td rowspan=2>x<td hidden>9<td>1<span hidden>0</span>"
        "<tr hidden><td>8<td>2<tr><td>y<td hidden>7<td>3",
        [["A", "B"], ["x", "1"], ["y", "3"]],
    ),
    "spans that reach past the table": (
        f"{AB}<tr><td rowspan=0>x<td>1<tr><td>2<tfoot><tr><td>Sum<td colspan=99>3",
        [["A", "B"], ["x", "1"], ["x", "2"], ["Sum", "3"]],
    ),
    "footnote marks, but not powers": (
        f"{AB}<tr><td>1982<sup><a href=#note>3</a></sup><td>m<sup>2</sup>",
        [["A", "B"], ["1982", "m2"]],
    ),
    "raised digits, which are not more of the number": (
        f"{AB}<tr><td>10<sup>-6</sup><td>$19<sup>99</sup>",
        [["A", "B"], ["10⁻⁶", "$19⁹⁹"]],
    ),
    "things that stand side by side": (
        f"{AB}<tr><td><span style=margin:4px>red</span><span>blue</span>"
        "<td><del>$20</del><ins>$15</ins><tr><td><b>un</b><i>do</i><td>$5"
        "<span style=position:absolute;width:1px;overflow:hidden>five dollars</span>",
        [["A", "B"], ["red blue", "$20 $15"], ["undo", "$5"]],
    ),
    "sort arrows and filters among the headings": (
        "<thead><tr><th>A ▲<th>B<select><option>All</select></thead><tr><td>1<td>2",
        [["A", "B"], ["1", "2"]],
    ),
    "headings in a table of their own": (
        f"<thead>{AB}</table><table><tr><td>x<td>y",
        [["A", "B"], ["x", "y"]],
    ),
    "line breaks and odd spaces": (
        f"{AB}<tr><td> one&nbsp;\n two<br>three<td><p>a</p><p>b&shy;c</p>",
        [["A", "B"], ["one two\nthree", "a\nbc"]],
    ),
    "fields, but never secrets": (
        f"{AB}<tr><td><input value=7><input type=hidden value=h><input type=password value=p>"
        "<input name=password value=shown><td><select><option>x<option selected>y</select>",
        [["A", "B"], ["7", "y"]],
    ),
    "ticks and icons": (
        f"{AB}<tr><td><input type=checkbox><td>x<tr><td><input type=checkbox checked><td>y"
        "<tr><td><img alt=Yes src=/i><td><svg aria-label=No></svg>"
        "<tr><td><i class='icon icon-check'></i><td><i class=icon-cross></i>",
        [["A", "B"], ["", "x"], ["✓", "y"], ["Yes", "No"], ["✓", "✗"]],
    ),
    "half of a surrogate pair": (
        f"{AB}<tr><td id=a><td>\\ud800<script>a.append('x\\ud800')</script>",
        [["A", "B"], ["x\ufffd", "\\ud800"]],
    ),
}


@pytest.mark.parametrize(("rows", "expected"), SHAPES.values(), ids=SHAPES)
def test_a_table_is_read_as_it_is_shown(run, rows, expected):
    result = run("extract the table", f"<table>{rows}</table>").result
    assert [result.columns, *result.rows] == expected


def test_the_data_table_beats_layout_and_sidebar_tables(run):
    calendar = table(*[list("1234567")] * 5)
    body = f"<aside>{calendar}</aside><table><tr><td>Menu<td>{PRICES}<tr><td>a<td>b</table>"
    done = run("extract the table", body)
    assert done.result.columns == ["Item", "Change"]
    assert done.steps[0].results[0].summary == "2 rows, 2 columns (table 2 of 2)"


@pytest.mark.parametrize(
    ("gap", "columns"), [(0, ["Who", "Item", "Change"]), (30, ["Item", "Change"])]
)
def test_a_frozen_column_is_rejoined_but_a_neighbouring_table_is_not(run, gap, columns):
    body = (
        f"<div style=display:flex;gap:{gap}px>{table(['Kim'], ['Lee'], head=['Who'])}{PRICES}</div>"
    )
    assert run("extract the table", body).result.columns == columns


def test_a_table_can_be_chosen_by_place_or_name(run):
    fares, times = table(["2"], head=["Cost"]), table(["9:00"], head=["Leaves"])
    body = f"<h2>Bus fares</h2>{fares}<h2>Bus times</h2><div>{times}</div>"
    assert run("get the second table", body).result.columns == ["Leaves"]
    assert run("get the fare table", body).result.columns == ["Cost"]
    assert "Tables 1 and 2 match “bus”" in run("get the bus table", body).error
    assert "it has “Bus fares” and “Bus times”" in run("get the Stops table", body).error


def test_a_table_is_found_in_a_closed_shadow_root_or_another_sites_frame(run, site):
    shadow = f"<x-data><template shadowrootmode=closed>{PRICES}</template></x-data>"
    frame = f"<iframe src={on_another_site(site.page(PRICES))}></iframe>"
    for body in (shadow, frame):
        assert run("extract the table", body).result.columns == ["Item", "Change"]


@pytest.mark.parametrize("seconds", [0.3, 4])
def test_a_table_that_is_still_being_fetched_is_waited_for(run, site, seconds):
    data = site.page(PRICES, delay=seconds)
    script = f"fetch('{data}').then(r => r.text()).then(html => box.innerHTML = html)"
    body = f"<div id=box>{table(['Loading…'], head=['Item'])}</div><script>{script}</script>"
    assert len(run("extract the table", body).result.rows) == 2


def test_a_table_drawn_after_a_moment_is_waited_for(run):
    script = f"setTimeout(() => document.body.innerHTML = {json.dumps(PRICES)}, 500)"
    assert len(run("extract the table", f"Wait<script>{script}</script>").result.rows) == 2


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("<p>Words</p>", "There is no table on this page."),
        ("<p id=t><script>setInterval(() => t.append('.'), 5)</script>", "There is no table"),
        (f"<table>{AB}<tr><td colspan=2>No data available</table>", "has no rows"),
        (f"<table>{AB}<tr><td>--<td>--<tr><td>--<td>--</table>", "has no rows"),
    ],
)
def test_a_missing_table_is_a_failure(run, body, error):
    done = run("export the table", body)
    assert (done.status, done.files) == ("failed", [])
    assert error in done.error


def test_a_large_table_arrives_whole(run):
    rows = [[f"row {number}", str(number)] for number in range(20_000)]
    assert run("extract the table", table(*rows, head=["A", "B"])).result.rows == rows
