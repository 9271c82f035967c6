"""Fields named `children`, `id` or `style` hide those properties of their form."""

from tests.support.hotel import HOTEL, SHADOWING


def test_a_sentence_fills_such_a_form(act, site):
    act("type 2 in Guest children in the Your stay section and press Enter", HOTEL)
    assert site.posts == [dict.fromkeys([*SHADOWING, "submit"], "") | {"children": "2"}]


def test_such_a_form_may_be_a_row(act, site):
    row = (
        "<form method=post action=/sent><b>{0}</b><input type=hidden name=id value={0}>"
        "<input name=children value=1><button>Book</button></form>"
    )
    act("click Book in the Loft row", f"<div>{row.format('Cabin')}{row.format('Loft')}</div>")
    assert site.posts == [{"id": "Loft", "children": "1"}]
