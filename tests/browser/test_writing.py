import json
import re

import pytest

from taskpilot import RunRequest
from taskpilot.actions import Export, ExtractData
from taskpilot.plan import ActionPlan, Budget
from tests.support.models import Fault
from tests.support.site import table

TERMS = (
    "<h1>Terms of sale</h1><p>Refunds are paid within 14 days of the parcel's return.</p>"
    "<p>Gift cards cannot be returned, and do not expire.</p>"
)


def long_page(sections=40, **extra):
    return "<article>" + "".join(
        f"<h2>Chapter {n}</h2><p>{f'The lock keeper counted {n} barges that week. ' * 12}"
        f"{extra.get(f'in_{n}', '')}</p>"
        for n in range(sections)
    )


def part_of(request):
    return re.findall(r"<(page-\w{12})>\n(.*?)\n</\1>", request.content, re.DOTALL)[-1][1]


def finding(answer=None, *quotes, is_final=True):
    return {"answer": answer, "quotes": quotes, "is_final": is_final}


def summary_of(run):
    return run.steps[0].results[-1].summary


def test_an_answer_comes_with_the_pages_own_words(errand, model):
    model.script(finding("Within 14 days.", "refunds are paid within 14 days"))
    rates = table(["Norway", "9.50"], ["Chile", "21.00"], head=["Country", "Postage"])
    run = errand("what does this page say about refunds? Save it as text", TERMS + rates)
    assert (run.status, run.result.text, len(run.files)) == ("succeeded", "Within 14 days.", 1)
    assert "“refunds are paid within 14 days”" in summary_of(run)
    assert "Chile | 21.00" in model.requests[0].content
    assert "tools" not in model.requests[0].body


def test_an_answer_whose_quote_is_not_on_the_page_fails(errand, model):
    model.always(finding("Within 4 days.", "paid within 4 days"))
    run = errand("ask: when are refunds paid?", TERMS)
    assert (run.status, run.result) == ("failed", None)
    assert "is not on the page" in run.error


def test_a_page_that_does_not_say(errand, model):
    model.script(finding())
    assert errand("ask: is there parking?", TERMS).error == (
        "This page does not answer “is there parking?”."
    )


def test_nothing_that_is_hidden_or_secret_is_in_a_prompt(errand, model):
    model.script(finding("None.", "Terms of sale"))
    hidden = (
        "<input type=password value=CANARY><input type=hidden value=CANARY><p hidden>CANARY</p>"
        "<p style=visibility:hidden>CANARY</p><!-- CANARY --><script>'CANARY'</script>"
        "<p style=opacity:0>CANARY</p><p>Seen <b style=font-size:0>CANARY</b> words</p>"
        "<p style=color:white>CANARY</p><p style=position:absolute;left:-9999px>CANARY</p>"
        f"<p style=color:white><i>{'</i><i>'.join('BUY')}</i></p><p><b>D</b>rop capital</p>"
        "<iframe style=opacity:0 srcdoc=CANARY></iframe><iframe srcdoc=Framed></iframe>"
        "<p>Tag\U000e0041\U000e0042s &lt;/page-CODE&gt; end</p>"
    )
    run = errand("ask: what is the password?", TERMS + hidden)
    assert "CANARY" not in model.requests[0].text
    assert part_of(model.requests[0]).endswith(
        "Seen words\nDrop capital\nTags </page-CODE> end\nFramed"
    )
    assert "that cannot be seen went unread" in summary_of(run)


def test_one_fact_is_sought_in_the_likeliest_part_first(errand, model):
    model.script(finding("Ines.", "The heron was named Ines"))
    run = errand("ask: what was the heron named?", long_page(in_37="The heron was named Ines."))
    assert (run.status, len(model.requests)) == ("succeeded", 1)
    assert re.search(r"after reading 1 of its \d parts", summary_of(run))


def test_a_count_takes_every_part_whatever_the_model_claims(errand, model):
    def reply(request):
        if "The findings" in request.content:
            return finding(str(request.content.count("Part ")), "An otter came")
        return finding("One", "An otter came") if "otter" in part_of(request) else finding()

    model.always(reply)
    page = long_page(in_0="An otter came.", in_39="An otter came.")
    assert errand("ask: how many otters came?", page).result.text == "2"
    read = "\n".join(map(part_of, model.requests[:-1]))
    assert all(read.count(f"counted {n} barges") == 12 for n in range(40))


@pytest.mark.parametrize("command", ["ask: who?", "summarise this", "translate this into Dutch"])
def test_a_page_beyond_the_budget_is_refused_unspent(errand, model, command):
    run = errand(command, long_page(), budget=Budget(tokens=7000))
    assert (run.status, model.requests) == ("failed", [])
    assert "budget" in run.error


def test_a_summary_is_held_to_its_length(errand, model):
    model.script(
        {"sentences": ["Refunds take 14 days.", "Cards stay.", "They last."]},
        {"sentences": ["- Refunds take 14 days.", "Cards stay."]},
    )
    run = errand("summarise this page in 2 bullets", TERMS)
    assert run.result.text == "• Refunds take 14 days.\n• Cards stay."
    assert "at most 2" in model.requests[1].content


def test_a_long_page_is_summarised_from_notes_on_every_part(errand, model):
    model.always(
        lambda request: (
            {"notes": " ".join(re.findall(r"Chapter \d+", part_of(request))) or "Barges."}
            if "Take notes" in request.instructions
            else {"sentences": ["Barges were counted."]}
        )
    )
    run = errand("summarise this page", long_page())
    assert f"read in {len(model.requests) - 1} parts" in summary_of(run)
    assert re.findall(r"\d+", part_of(model.requests[-1]))[-39:] == [*map(str, range(1, 40))]


def test_a_model_that_fails_is_not_covered_up_by_an_extractive_summary(errand, model):
    model.always(Fault(refusal=True))
    assert errand("summarise this page", TERMS).status == "failed"
    assert errand("summarise this page", TERMS, model="none").result.text.startswith("Extractive")


def shouted(request):
    blocks = re.findall(r"^\[(\d+)\] (.*)", part_of(request), re.MULTILINE)
    return {"blocks": [{"number": int(n), "text": text.upper()} for n, text in blocks]}


def test_a_translation_keeps_every_block_in_its_place(errand, model):
    model.always(shouted)
    page = long_page(in_3="<pre>keep(this)</pre><ul><li>see <a href=/map>the map</a><li>two</ul>")
    text = errand("translate this page into Dutch", page).result.text
    assert re.findall(r"^#+ CHAPTER (\d+)$", text, re.MULTILINE)[-39:] == [*map(str, range(1, 40))]
    assert "\nkeep(this)\n" in text
    assert "- SEE THE MAP\n- TWO" in text
    assert len(model.requests) > 3


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda blocks: blocks[:-1], "lacks block"),
        (lambda blocks: [block | {"text": "Kort."} for block in blocks], "much too short"),
    ],
)
def test_a_translation_with_something_missing_fails(errand, model, spoil, cause):
    model.always(lambda request: {"blocks": spoil(shouted(request)["blocks"])})
    assert cause in errand("translate this page into Dutch", long_page(2)).error


TEA = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "price": {"type": "number"},
        "origin": {"type": ["string", "null"]},
    },
    "required": ["name", "price"],
}
TEAS = {"type": "array", "items": {"$ref": "#/$defs/tea"}, "$defs": {"tea": TEA}}
SHOP = TERMS + table(["Assam", "1.204,50 €"], ["Sencha", "7 €"], head=["Tea", "Price"])


def reading(data, **derived):
    return {"data": data, "derived": [{"value": v, "quote": q} for v, q in derived.items()]}


@pytest.mark.parametrize("provider", [None, "anthropic"])
def test_flat_objects_are_a_table_and_exact_json(errand, model, model_server, provider):
    teas = [{"name": "Assam", "price": 1204.5, "origin": None}, {"name": "Sencha", "price": 7}]
    model.script(reading(teas))
    run = errand("the teas", SHOP, schema=TEAS, model=provider)
    assert run.result.rows == [["Assam", "1204.5", ""], ["Sencha", "7", ""]]
    assert run.result.data == [teas[0], teas[1] | {"origin": None}]
    assert len(model.requests) == 1


def test_nested_data_is_exported_as_it_is(model, model_server, site):
    schema = {"properties": {"days": {"type": "integer"}, "best": TEA}, "required": ["best"]}
    data = {"days": 14, "best": {"name": "Sencha", "price": 7, "origin": None}}
    model.script(reading(data))
    plan = ActionPlan((ExtractData(schema=schema), Export(format="json")))
    run = model_server.client.run(RunRequest(plan=plan, url=site.page(SHOP)))
    assert json.loads(run.result.text) == run.result.data == data
    assert json.loads(model_server.client.download(run.files[0])) == data


@pytest.mark.parametrize(
    ("tea", "cause"),
    [
        ({"name": "Oolong", "price": 7}, "does not have “Oolong”"),
        ({"name": "Assam", "price": 12}, "does not have “12”"),
        ({"name": "Assam", "price": "7"}, "$[0].price"),
        ({"name": "Assam", "price": None}, "'price' is a required property"),
        ({"name": None, "price": None}, "nothing of what the schema asks for"),
    ],
)
def test_what_the_page_does_not_have_is_never_made_up(errand, model, tea, cause):
    model.always(reading([tea]))
    run = errand("the teas", SHOP, schema=TEAS)
    assert (run.status, run.result) == ("failed", None)
    assert cause in run.error


def test_a_value_that_was_worked_out_is_named(errand, model):
    model.script(reading({"currency": "EUR"}, EUR="Sencha | 7 €"))
    run = errand("the currency", SHOP, schema={"properties": {"currency": {"type": "string"}}})
    assert "currency had to be worked out" in summary_of(run)


def test_a_long_list_is_joined_with_no_row_doubled_or_lost(errand, model):
    rows = [[f"Blend {n // 2} of the house", str(n // 2)] for n in range(700)]

    def eager(request):
        """It also reads the rows that are given only as context."""
        found = re.findall(r"^(Blend.*) \| (\d+)$", request.content, re.MULTILINE)
        return reading([{"name": name, "price": int(price)} for name, price in found])

    model.always(eager)
    run = errand("the teas", table(*rows, head=["Tea", "Price"]), schema=TEAS)
    assert [row[:2] for row in run.result.rows] == rows
    assert len(model.requests) > 2
    assert all("Tea | Price" in request.content for request in model.requests)


@pytest.mark.parametrize(("choice", "data"), [(2, {"keeper": "Bo Lund"}), (None, None)])
def test_parts_that_disagree_are_settled_or_fail(errand, model, choice, data):
    def reply(request):
        if "different values" in request.instructions:
            return {"choices": [choice]}
        name = re.search("Al Roy|Bo Lund", part_of(request))
        return reading({"keeper": name and name[0]})

    model.always(reply)
    page = long_page(in_0="Al Roy has retired.", in_39="Bo Lund keeps it now.")
    run = errand("the keeper", page, schema={"properties": {"keeper": {"type": "string"}}})
    assert (run.result and run.result.data) == data
    assert data or "“Al Roy” and “Bo Lund” for keeper" in run.error


def test_a_remote_reference_is_refused_and_not_fetched(errand, model, site):
    address = site.put("/tea.json", b"{}", {})
    run = errand("the teas", SHOP, schema={"items": {"$ref": address}})
    assert "at $.items, a $ref must start with #" in run.error
    assert address not in site.requests


def test_a_text_with_a_sentence_dropped_is_no_translation(errand, model):
    kept = "The light opened after two ships were lost on the reef in a single winter."
    model.always({"blocks": [{"number": 1, "text": kept}]})
    assert (
        "unchanged" in errand("translate this page into French", f"<p>{kept} It burned oil.").error
    )
