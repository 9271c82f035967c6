"""`fill` on the browser's own fields and on hand-made widgets, and its read-back."""

import pytest

from tests.support.site import form

SIZES = "<label>Size <select name=it><option>Small<option>Extra Large<option>Large<option>Tall (10 cm)</select></label>"
RADIOS = "<input type=radio name={0} value=y> Yes <input type=radio name={0} value=n> No"
COMBOBOX = """<label id=l>Owner</label><input type=hidden name=it id=it>
    <div id=box role=combobox tabindex=0 aria-labelledby=l aria-controls=list>Nobody</div>
    <script>box.onpointerdown = () => setTimeout(() => {
        document.body.insertAdjacentHTML("beforeend", `<div id=list role=listbox style="height:60px;overflow:auto">
            <div id=rows style="height:2000px;position:relative"></div></div>`);
        list.onscroll = () => rows.innerHTML = [0, 1, 2, 3].map(n => n + Math.floor(list.scrollTop / 20)).map(
            n => `<div role=option style="position:absolute;top:${n * 20}px">Agent ${n}</div>`).join("");
        list.onscroll();
        list.onclick = ({target}) => { it.value = box.textContent = target.textContent; list.remove() };
    }, 200)</script>"""


@pytest.mark.parametrize(
    ("sentence", "fields", "sent"),
    [
        ("set Day to 2nd June 2032", "<label>Day <input type=date name=it></label>", "2032-06-02"),
        ("set Day to 25/06/2032", "<label>Day <input type=date name=it></label>", "2032-06-25"),
        ("set Day to 2 June 2032", "<label>Day <input name=it></label>", "2 June 2032"),
        ("set At to 7:05 pm", "<label>At <input type=time name=it></label>", "19:05"),
        (
            'set At to "2 June 2032 at 9am"',
            "<label>At <input type=datetime-local name=it></label>",
            "2032-06-02T09:00",
        ),
        ("set Level to 30", "<label>Level <input type=range name=it></label>", "30"),
        ("clear Note", "<label>Note <textarea name=it>Old</textarea></label>", ""),
        ("choose large for Size", SIZES, "Large"),
        ("choose Tall for Size", SIZES, "Tall (10 cm)"),
        ("select Large", SIZES, "Large"),
        ("tick Gift wrap", "<label><input type=checkbox name=it> Gift wrap</label>", "on"),
        ("tick Gift wrap", "<label><input type=checkbox name=it checked> Gift wrap</label>", "on"),
        (
            "untick Gift wrap",
            "<label><input type=checkbox name=it checked> Gift wrap</label>",
            None,
        ),
        (
            "tick Gift wrap",
            "<input type=checkbox name=it id=a hidden><label for=a>Gift wrap</label>",
            "on",
        ),
        (
            'answer No to "Any pets?"',
            f"<p>Any children?</p>{RADIOS.format('other')}<p>Any pets?</p>{RADIOS.format('it')}",
            "n",
        ),
        (
            "turn on Alerts",
            "<input type=hidden name=it id=it><span>Alerts</span> <span role=switch aria-checked=false "
            "onclick='it.value = this.ariaChecked = true' style='padding:9px'></span>",
            "true",
        ),
        ("choose Agent 17 as Owner", COMBOBOX, "Agent 17"),
    ],
)
def test_a_field_is_set_in_the_way_of_its_kind(act, site, sentence, fields, sent):
    act(f"{sentence}, then submit", form(fields))
    assert site.posts == [{} if sent is None else {"it": sent}]


def test_a_date_is_split_among_its_boxes(act, site):
    fields = """<fieldset><legend>Born</legend><input name=d aria-label=Day>
        <select name=m aria-label=Month><option>May<option>June</select><input name=y aria-label=Year></fieldset>"""
    act("set Born to 2 June 1990 and submit", form(fields))
    assert site.posts == [{"d": "02", "m": "June", "y": "1990"}]


def test_a_change_is_announced_once(act, site):
    tell = "fetch('/sent', {method: 'POST', body: 'it=' + this.value})"
    act("type Ada into Name", f'<label>Name <input onchange="{tell}"></label>')
    assert site.posts == [{"it": "Ada"}]


@pytest.mark.parametrize(
    ("sentence", "fields", "cause"),
    [
        ("choose Huge for Size", SIZES, "the choices are “Small”, “Extra Large”"),
        ("choose Large for Size", SIZES.replace("<option>Large", ""), "no option “Large”"),
        ("type Ada into Name", "<label>Name <input oninput='value=``'></label>", "did not keep"),
        ("type Ada into Name", "<label>Name <input onblur='value=`Bo`'></label>", "did not keep"),
        ("type Ada into Name", "<label>Name <input readonly></label>", "read-only"),
        ("type Ada into Name", "<label>Name <input maxlength=2></label>", "at most 2"),
        ("type Ada into Mail", "<label>Mail <input type=email></label>", "include an '@'"),
        (
            "type 1.5 into Sum",
            "<label>Sum <input oninput='value=value.replace(`.`,``)'></label>",
            "“15”",
        ),
        ("set Day to soon", "<label>Day <input type=date></label>", "needs a date"),
        (
            "tick Rush",
            "<label><input type=checkbox onclick='return false'> Rush</label>",
            "did not stay",
        ),
    ],
)
def test_a_value_that_is_not_taken_stops_the_run(refusal, site, sentence, fields, cause):
    assert cause in refusal(f"{sentence}, then submit", form(fields))
    assert not site.posts


def test_a_search_box_that_keeps_only_an_option_has_one_chosen(act, site):
    body = form(
        """<label for=box>Country</label><div><span id=shown></span><input id=box type=search
        role=combobox aria-haspopup=listbox aria-controls=list aria-expanded=false autocomplete=off>
        </div><div id=list role=listbox hidden></div><input type=hidden id=kept name=country>"""
    )
    script = """<script>
        const offer = (names) => {
            list.innerHTML = names.map((name) => `<div role=option>${name}</div>`).join("");
            box.ariaExpanded = !(list.hidden = !names.length);
        };
        box.oninput = () => offer(["Guinea-Bissau", "Guinea"].filter((name) => name.includes(box.value)));
        box.onblur = () => { box.value = ""; offer([]) };
        list.onmousedown = (event) => event.preventDefault();
        list.onclick = ({ target }) => { kept.value = shown.textContent = target.textContent; box.onblur() };
    </script>"""
    act("type Guinea in Country and click Save", body + script)
    assert site.posts == [{"country": "Guinea"}]
