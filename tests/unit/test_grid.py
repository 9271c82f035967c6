import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.facts import Frame, HtmlTable, RichCell
from taskpilot_api.errors import StepError
from taskpilot_api.pages.tables import TableSource

texts = st.sampled_from(["", "a", "a 2", "b", "7", "Column 2"])
spans = st.integers(1, 3)
cells = texts | st.builds(RichCell, texts, st.booleans(), st.booleans(), spans, spans)


def source(rows, head_rows=0):
    return HtmlTable([], rows, head_rows, False, False, 0, False)


def to_table(source):
    return TableSource(Frame(url="", language=""), source, 0).first.table


@given(st.lists(st.lists(cells, max_size=4), max_size=6), st.integers(0, 2))
def test_any_cells_give_a_rectangle_with_unique_names(rows, head_rows):
    table = to_table(source(rows, head_rows))
    assert len(set(table.columns)) == len(table.columns)
    assert all(table.columns)
    assert all(len(row) == len(table.columns) and any(row) for row in table.rows)


@given(st.lists(st.lists(st.sampled_from(["a", "7"]), min_size=2, max_size=2)))
def test_rows_under_a_heading_come_out_as_they_went_in(rows):
    assert to_table(source([["X", "Y"], *rows], head_rows=1)).rows == rows


def test_spans_that_would_fill_memory_are_refused():
    with pytest.raises(StepError, match="limit of 5,000,000 cells"):
        to_table(source([[RichCell("a", False, False, 1000, 60_000)]]))
