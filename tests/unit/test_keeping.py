import pytest
from msgspec.structs import replace

from taskpilot.actions import Ask, Click, ExtractRows, Fill, Finish, Navigate, NextPage, Transform
from taskpilot.shaping import Condition
from taskpilot.targets import Marks, Scope, Target
from taskpilot_api.memory.learning import learnt
from taskpilot_api.memory.recordings import recorded
from tests.support.routines import ORIGIN, click, fill, replay, tick

FORM = [fill("Repository Name", "iota"), click("Create Repository")]
ANSWER = Finish(evidence="Due on 11 March", answer="11 March")


def seen(name, role="button", row=None, **marks):
    within = row and Scope("row", row)
    target = Target(name, role, within=within, marks=Marks(ORIGIN, tag="a", row=row, **marks))
    return Fill(value=True, target=target) if role == "checkbox" else Click(target=target)


@pytest.mark.parametrize(
    ("command", "untouched", "word"),
    [
        ("set up a private repo named iota", "Make repository private", "private"),
        ("set up a public repo named iota", "Make repository private", "public"),
        ("set up iota privately", "Private", "privately"),
        ("set up iota under the MIT licence", "License: MIT", "mit"),
    ],
)
def test_a_wish_that_the_page_met_unasked_is_not_kept(command, untouched, word):
    steps = [*FORM, Finish(evidence="iota | Private | Public | MIT")]
    assert f"no step set “{word}”" in learnt(command, steps, [untouched])


def test_untouched_fields_that_the_sentence_has_no_wish_for_do_not_matter():
    untouched = ["Make repository a template", "Initialize Repository", "Owner: ada"]
    steps = [tick("Make repository private"), *FORM]
    assert learnt("make a private repository named iota", steps, untouched).parameters


@pytest.mark.parametrize(
    "banner",
    [
        seen("Accept all", region="dialog"),
        seen("Reject All"),
        seen("Only necessary"),
        seen("Accept All Cookies", "link"),
        seen("Accept", row="We use cookies"),
        seen("OK", id="cookie-ok"),
        seen("×", region="dialog"),
        seen("No thanks, I pay full price", "link", region="dialog"),
        seen("Zustimmen", region="dialog", heading="Cookie-Einstellungen"),
    ],
)
@pytest.mark.parametrize("keep", [learnt, recorded])
def test_a_click_that_put_away_a_banner_is_optional(banner, keep):
    template = keep("greet Ada", [banner, fill("Name", "Ada")])
    assert replay(template, "greet Bob") == [replace(banner, optional=True), fill("Name", "Bob")]


@pytest.mark.parametrize(
    ("command", "steps"),
    [
        ("drop it", [click("Delete"), seen("OK", region="dialog"), click("Save")]),
        ("end it", [click("Resolve"), seen("Close", region="dialog"), click("Save")]),
        ("accept the changes", [seen("Accept all"), click("Save")]),
        ("take the changes", [seen("Accept all"), Finish(evidence="Done")]),
        ("take the order", [seen("Accept", row="Oat cookies"), click("Save")]),
        ("buy some", [seen("Add to cart", heading="Oat cookies"), click("Pay")]),
        ("enrol", [seen("I agree", heading="Consent"), click("Save")]),
    ],
)
def test_a_click_that_is_part_of_the_errand_is_required(command, steps):
    assert not any(step.optional for step in recorded(command, steps).steps)


def test_a_banner_does_not_offer_what_the_sentence_picks_out():
    steps = [seen("Accept all", region="dialog"), click("Approve", row="Ada")]
    assert isinstance(learnt("approve all of Ada's requests", steps), str)


@pytest.mark.parametrize(
    "step",
    [
        seen("Issues 12", "link", "Code", region="navigation", layout="div span span"),
        seen("Turn it private", "checkbox", "Visibility", layout="div label label", cell=0),
        seen("New Label", row="Labels", layout="div a a", is_echoed=True),
        seen("New", row="Overview", id="new-thing"),
    ],
)
def test_a_row_of_the_layout_is_no_choice(step):
    template = learnt("make a private label called Ada", [step, fill("Name", "Ada")])
    assert replay(template, "make a private label called Bob") == [step, fill("Name", "Bob")]


@pytest.mark.parametrize(
    ("command", "step"),
    [
        ("drop the finished task", seen("Delete task", row="Call Bob", layout="div span")),
        ("drop the finished task", seen("Delete", row="Call Bob", id="delete-call-bob")),
        ("drop the finished task", seen("Delete", row="Call Bob", id="delete", layout="li p")),
        ("drop the finished task", seen("Delete", row="Buy book", layout="div span")),
        ("tick off the chore", seen("Done", "checkbox", "Call Bob", layout="div span", cell=0)),
        ("edit my project", seen("Edit", "link", "Apollo", region="navigation", layout="li a")),
        ("open the first result", seen("Open", "link", "Apollo", id="open")),
    ],
)
def test_a_row_that_the_model_picked_is_not_kept(command, step):
    assert isinstance(learnt(command, [step]), str)


@pytest.mark.parametrize(
    "question", ["when is {} due?", "tell me when {} is due", "check whether {} has paid"]
)
def test_a_question_is_no_condition(question):
    template = learnt(question.format("Globex"), [click("View", "link", "Globex"), ANSWER])
    asked = question.format("Acme")
    assert replay(template, asked) == [click("View", "link", "Acme"), Ask(question=asked)]


@pytest.mark.parametrize(
    "command",
    [
        "when Globex pays, what is left?",
        "when is Globex due, if it is unpaid?",
        "check if Globex is late and remind them",
    ],
)
def test_a_condition_in_a_question_is_one(command):
    assert "condition" in learnt(command, [click("View", "link", "Globex"), ANSWER])


@pytest.mark.parametrize(
    "turn",
    [
        *(click(name, "link") for name in ("Last", "Next ›", "»", "Older posts", "Page 3")),
        click("Load more"),
        seen("3", "link", region="navigation"),
        NextPage(),
        Navigate(url=f"{ORIGIN}/invoices?page=3"),
    ],
)
@pytest.mark.parametrize("then", [ANSWER, click("View", "link", "Globex")])
def test_turning_pages_to_find_something_is_not_kept(turn, then):
    assert "turned pages" in learnt("what does Globex owe?", [turn, then])


def test_the_pages_of_a_form_and_those_asked_for_are_kept():
    form = [fill("Name", "Ada"), click("Next"), click("Next"), click("Confirm")]
    assert learnt("enrol Ada", form).parameters
    assert learnt("what is on the last page?", [click("Last", "link"), ANSWER]).steps


def test_a_title_between_the_and_a_noun_may_have_small_words_if_the_page_must_show_it():
    def after(*steps, title="Buy milk"):
        return replay(learnt("drop the Call Bob task", steps), f"drop the {title} task")

    delete = click("Delete", row="Call Bob")
    assert after(delete) == [click("Delete", row="Buy milk")]
    assert after(fill("Task", "Call Bob"), delete) is None
    assert after(ExtractRows(), Transform(where=(Condition("is", ("Call Bob",)),))) is None
    for title in ("Buy milk and the Pay rent", "Oldest open", "Buy milk, Pay rent"):
        assert after(delete, title=title) is None
