import io

import openpyxl

from taskpilot import ActionPlan, RunRequest
from taskpilot.actions import Export, ExtractRows, ReadPage, Transform
from taskpilot.shaping import Condition, Order

TEAS = """<p>These are the teas that we have in the shop this week.</p>
<table><tr><th>Tee<th>Preis<tr><td>Assam<td>12,50 €<tr><td>Gyokuro<td>1.040,00 €
<tr><td>Sencha<td>9,90 €<tfoot><tr><td>Summe<td>1.062,40 €</table>"""
CHEAP = Transform(where=(Condition("under", ("20",), "price"),), order=(Order("price"),))


def carried_out(server, site, *steps):
    return server.client.run(RunRequest(plan=ActionPlan(steps), url=site.page(TEAS)))


def test_a_pages_table_is_filtered_and_sorted_into_a_typed_workbook(server, site):
    done = carried_out(server, site, ExtractRows(), CHEAP, Export("xlsx"))
    assert (done.status, done.error) == ("succeeded", None)
    sheet = openpyxl.load_workbook(io.BytesIO(server.client.download(done.files[0]))).active
    assert list(sheet.values) == [("Tee", "Preis"), ("Sencha", 9.9), ("Assam", 12.5)]


def test_text_cannot_be_reshaped(server, site):
    done = carried_out(server, site, ReadPage(), CHEAP)
    assert done.status == "failed"
    assert "Only a table can be filtered" in done.error
