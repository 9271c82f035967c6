import time
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from taskpilot import ActionPlan
from taskpilot import actions as a
from taskpilot.targets import Scope, Target
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.labels import label
from taskpilot_api.planning.rules import plan_by_rules


def steps_of(sentence):
    return list(plan_by_rules(sentence).steps)


def click(name=None, role=None, **rest):
    return a.Click(target=Target(name, role, **rest))


def fill(value, name=None, role=None, **rest):
    return a.Fill(value=value, target=Target(name, role, **rest))


def pick(value, name=None, role=None, **rest):
    return a.Fill(value=value, target=Target(name, role, **rest), picks=True)


def option(value):
    return a.Fill(value=value, picks=True)


OMAR, RETURNS = Scope("row", "Omar"), Scope("form", "Returns")
COOKIES = Scope("dialog", "cookie")
ADA, TAB, ENTER = fill("Ada", "Name"), a.Press(key="Tab"), a.Press(key="Enter")

PLANS = {
    "clcik on Billing": [click("Billing")],
    "press login": [click("login")],
    "click Copy link": [click("Copy", "link", literal="Copy link")],
    'click the link "In"': [click("In", "link")],
    "click the button that says Go": [click("Go", "button")],
    "open the 12th result": [click(role="item", position=12, literal="12th result")],
    "click Tab #4": [click(role="tab", position=4, literal="Tab #4")],
    "click button.primary": [click(selector="button.primary")],
    'click "#general"': [click("#general")],
    "click Edit in Omar's row": [click("Edit", within=OMAR)],
    "click Edit next to Omar": [click("Edit", within=OMAR)],
    "for the user Omar, click Edit": [click("Edit", within=OMAR)],
    "click Sign in in the header": [click("Sign in", within=Scope("header"))],
    "click Edit in the last row": [click("Edit", within=Scope("row", position=-1))],
    "click Settings, then Privacy": [click("Settings"), click("Privacy")],
    "select File>Save as": [click("File"), click("Save as")],
    "right-click Logo": [a.Click(target=Target("Logo"), manner="right")],
    "click Delete and dismiss the dialog": [a.Click(target=Target("Delete"), dialog="dismiss")],
    "click Rename and answer the prompt with Q3": [
        a.Click(target=Target("Rename"), dialog="accept", reply="Q3")
    ],
    "type Ada in Name and save": [ADA, click("save")],
    "type Ada in Name and send it": [ADA, a.Submit()],
    "Type Ada in Name. Do not click Archive.": [ADA],
    "1. Click Edit\n2. Type Ada in Name": [click("Edit"), ADA],
    "type Ada in Name and 36 in Age": [ADA, fill("36", "Age")],
    "fill in Name: Ada, City: St. Ives": [ADA, fill("St. Ives", "City")],
    "set Name to Ada, Show to Tom and Jerry": [ADA, fill("Tom and Jerry", "Show")],
    "type made in Peru in Notes": [fill("made in Peru", "Notes")],
    "type 5 in Years in business": [fill("5", "Years in business")],
    "type Flat 2 in the second address line": [fill("Flat 2", "second address line")],
    "set Qty to 2 in the row for Omar": [fill("2", "Qty", within=OMAR)],
    'enter the username "a" and the password "b"': [fill("a", "username"), fill("b", "password")],
    'type "x" into both text fields': [fill("x", role="textbox", position=n) for n in (1, 2)],
    "enter my email and password": [
        fill(a.Detail("email"), "email"),
        fill(a.Secret("password"), "password"),
    ],
    "put {{secret.API_KEY}} in Token": [fill(a.Secret("API_KEY"), "Token")],
    "clear Notes": [fill("", "Notes")],
    "type hello, then hit return": [a.Fill(value="hello"), ENTER],
    "In the Returns form, type Ada in Name and submit": [
        fill("Ada", "Name", within=RETURNS),
        a.Submit(within=RETURNS),
    ],
    "For Country, choose Peru": [pick("Peru", "Country")],
    'select Peru, Chile from the "Visited" list': [pick("Peru, Chile", "Visited", "dropdown")],
    "select A, B, C, D, E, F as the Grades": [pick("A, B, C, D, E, F", "Grades")],
    "submit, then click Done": [a.Submit(), click("Done")],
    "select red, green and blue": [option("red"), option("green"), option("blue")],
    "select Trinidad and Tobago": [option("Trinidad and Tobago")],
    "select nothing and submit": [a.Submit()],
    'answer Yes to "A member?"': [pick("Yes", "A member?")],
    "untick Email, SMS and Post": [fill(False, name) for name in ("Email", "SMS", "Post")],
    "tick Send me news and offers": [fill(True, "Send me news and offers")],
    'check the "Gift" box': [fill(True, "Gift", "checkbox")],
    "turn dark mode off": [fill(False, "dark mode")],
    "search for desk lamps": [fill("desk lamps", role="searchbox"), ENTER],
    "fill in the Returns form with my Work profile": [a.FillForm(profile="Work", within=RETURNS)],
    "fill every form without submitting": [a.FillForm(every=True)],
    "press Tab twice": [TAB, TAB],
    "press shift+ctrl+K": [a.Press(key="k", modifiers=("Control", "Shift"))],
    "hover over Help": [a.Hover(target=Target("Help"))],
    "wait until Loading disappears": [a.WaitFor(target=Target("Loading"), gone=True)],
    "wait 500ms": [a.WaitFor(seconds=0.5)],
    "wait for the page to load": [a.WaitFor(seconds=0)],
    "go forward and reload": [a.GoBack(forward=True), a.Reload()],
    "open example.com in a new tab": [a.OpenTab(url="https://example.com")],
    "switch to the Inbox tab, then close the tab": [a.SwitchTab(named="Inbox"), a.CloseTab()],
    "attach it to Photo": [a.UploadFile(target=Target("Photo"))],
    "download every PDF": [a.DownloadFile(suffixes=("pdf",), every=True)],
    "download the Annual report": [a.DownloadFile(target=Target("Annual report"))],
    "screenshot the whole page": [a.Screenshot(full_page=True)],
    "set Start to the 2nd of June 2032": [fill("the 2nd of June 2032", "Start")],
    "pick Wednesday, June 2, 2032": [option("Wednesday, June 2, 2032")],
    "change the due date to tomorrow": [fill("tomorrow", "due date")],
    "type Ada in Name, then place the order": [ADA, click("place order")],
    "type Ada in Name and confirm the booking": [ADA, click("confirm")],
    "type Ada in Name and send the message": [ADA, a.Submit()],
    "set Name to Ada and proceed to checkout": [ADA, click("checkout")],
    "click Teapot and add it to my bag": [click("Teapot"), click("add to bag")],
    "tick News and Save my address": [fill(True, "News"), fill(True, "Save my address")],
    "delete the row for Omar": [click("Delete", within=OMAR)],
    "edit Omar's row": [click("Edit", within=OMAR)],
    "accept all cookies": [click("Accept", within=COOKIES, literal="Accept all")],
    "dismiss the cookie notice": [click("Close", within=COOKIES)],
    "close the signup popup": [click("Close", within=Scope("dialog", "signup"))],
    'provide "Ada" as the Name': [ADA],
    'make the Name "Ada"': [ADA],
    'replace the Name with "Ada"': [ADA],
    'draft "Hi" in Reply': [fill("Hi", "Reply")],
    'add "red" to Labels': [fill("red", "Labels")],
    "lower the quantity to 1": [fill("1", "quantity")],
    "apply the coupon X4": [fill("X4", "coupon"), click("apply")],
    "leave Notes blank": [fill("", "Notes")],
    "make sure News is unticked": [fill(False, "News")],
    "sign in as ada with my password": [
        fill("ada", "username"),
        fill(a.Secret("password"), "password"),
        a.Submit(),
    ],
    "wait for Pay to be enabled, then click it": [a.WaitFor(target=Target("Pay")), click("Pay")],
    "click Reports, get the table and save": [
        click("Reports"),
        a.ExtractRows(shape="table"),
        a.Export(format="csv"),
    ],
}


@pytest.mark.parametrize(("sentence", "steps"), PLANS.items())
def test_a_sentence_becomes_its_plan(sentence, steps):
    assert steps_of(sentence) == steps


@pytest.mark.parametrize(
    "name",
    [
        "Sign in with Google",
        "Terms and Conditions",
        "Save and continue",
        "Create an account",
        "Accept all cookies",
        "First name",
        "Book now",
        "No thanks",
        "Don't save",
        "Next",
    ],
)
def test_a_label_may_hold_words_of_the_grammar(name):
    assert steps_of(f"click {name}") == [click(name)]


@pytest.mark.parametrize(
    "value",
    [
        "June 2, 2032",
        "7:55 PM",
        "a@b.com",
        "N/A",
        "+1 (303) 555-0100",
        "O'Neil",
        "Room #2",
        "1,200.50",
        "Acme Inc.",
        "s3cret!",
        "https://example.com/a?b=1,2",
    ],
)
@pytest.mark.parametrize("wording", ["type {} in Notes", "set Notes to {}"])
def test_an_unquoted_value_comes_out_as_typed(wording, value):
    sentence = wording.format(value)
    assert steps_of(sentence) == [fill(value, "Notes")]
    assert steps_of(f"{sentence} and click Go") == [fill(value, "Notes"), click("Go")]


@pytest.mark.parametrize(
    "sentence",
    [
        "click the cheapest fare",
        "CLICK THE CHEAPEST FARE",
        "click Archive on every row",
        "click Delete for inactive users",
        "click the link that mentions fees",
        "click Save and email Sam",
        "click Save to keep the changes",
        "click Save in 5 minutes",
        "click Keep or Archive",
        "click it",
        "check the weather",
        "check my email",
        "open my latest order",
        "search for rooms in Ghent for two",
        "change my flight to Friday",
        "set Time to live to 30",
        "set Status to Done for Omar",
        "set Date to next Friday",
        "type a poem in Notes",
        "type x in A and B",
        'type "abc" in uppercase',
        'type "unclosed in Notes',
        "put milk in my cart",
        "fill the form with fake data",
        "clear my cart",
        "select seats for two",
        "wait for Omar to reply",
        "log in",
        "go to example.com and log in",
        "get the table and send it",
        "accept the dialog",
        "In the Returns form, go back",
        "select nothing",
        "place the order",
        "send the message",
        "search for teapots and add it to the cart",
        "set Qty to 2 and ship to Lyon",
        "change the meeting to tomorrow",
        "choose flights for today",
        "delete the empty row",
        "delete the row for Ada and Omar",
        "delete Duplicates from the table",
        "edit the row with status Open",
        "delete everything in Drafts",
        'add "Regards" to Notes',
        'make the folder "Q3"',
        "use photo.png as the avatar",
        "increase the quantity by 3",
        "accept only necessary cookies",
        "wait for Pay to be enabled",
        "wait until Loading disappears and click it",
        "don't click Save",
        "click Save but don't click Save",
        "click Send without submitting",
        "type hi in Chat and press Enter, but don't send it",
    ],
)
def test_a_sentence_that_could_mean_something_else_is_declined(sentence):
    with pytest.raises(PlanError):
        plan_by_rules(sentence)


@pytest.mark.parametrize("column", ["{id}", "{First name}", "{Größe, in cm}", "{if not, click it}"])
@pytest.mark.parametrize(
    "wording",
    [
        "type # into Email and click Save",
        'type "#" in Name',
        "fill Name with # #",
        "set Name to # and City to #",
        "fill in Name: #, City: #",
        "type Dear #, welcome in Notes",
        "choose # in Country",
        "use # as the code",
        "tick #",
        "click #",
        "click Edit in the row for #",
        "delete the row for #",
        "wait until # appears",
        "search for # and take a screenshot",
        "go to example.com/u/#?tab=# and export the table as #.csv",
        "open https://#.example.com in a new tab",
    ],
)
def test_a_column_is_one_literal_wherever_it_stands(wording, column):
    plain = msgspec.json.encode(steps_of(wording.replace("#", "Z9"))).decode()
    found = msgspec.json.encode(steps_of(wording.replace("#", column))).decode()
    assert found == plain.replace("Z9", column)


@pytest.mark.parametrize("sentence", ["go to {Where}", "open {Profile URL}", "visit {site}/about"])
def test_a_column_may_be_the_address(sentence):
    assert steps_of(sentence) == [a.Navigate(url=sentence[sentence.index("{") :])]


def test_doubtful_free_text_is_declined_with_advice_to_quote_it():
    with pytest.raises(PlanError, match="quotation marks"):
        plan_by_rules("type call me if you can in Notes")


@pytest.mark.parametrize(
    "filler", ["a in ", "x to y, ", "A and ", ", ", "in the ", "' ", "A > ", "for X ", "x"]
)
@pytest.mark.parametrize("verb", ["click", "type", "set", "select", "tick", "fill in", "press"])
def test_the_longest_sentence_is_answered_promptly(verb, filler):
    began = time.process_time()
    with suppress(PlanError):
        plan_by_rules(f"{verb} {filler * 2000}"[:1995] + " if")
    assert time.process_time() - began < 1


sentences = st.sampled_from(list(PLANS))
vocabulary = st.sampled_from(sorted({word for sentence in PLANS for word in sentence.split()}))
wordy_text = st.text() | st.lists(vocabulary, max_size=10).map(" ".join)


@seed(1)
@given(
    wordy_text,
    st.sampled_from(['""', "“”"]),
    st.sampled_from(["type {} in Notes, then click Go", "Set Notes to {} and click Go."]),
)
def test_a_quoted_value_comes_out_unchanged(text, marks, wording):
    value = text.translate(dict.fromkeys(map(ord, marks)))
    sentence = wording.format(marks[0] + value + marks[1])
    assert steps_of(sentence) == [fill(value, "Notes"), click("Go")]


@seed(2)
@given(
    sentences,
    st.sampled_from(
        ["unless it is big", "if you can", "but not the ads", "and delete it", "and ring my boss"]
    ),
)
def test_words_that_no_rule_accounts_for_are_never_ignored(sentence, extra):
    for text in (f"{sentence} {extra}", f"{extra} {sentence}"):
        with pytest.raises(PlanError):
            plan_by_rules(text)


@seed(3)
@given(sentences.map(lambda sentence: sentence.split()[0]), wordy_text)
def test_any_text_gives_a_valid_plan_or_a_refusal(verb, text):
    with suppress(PlanError):
        plan = plan_by_rules(f"{verb} {text}")
        assert msgspec.json.decode(msgspec.json.encode(plan), type=ActionPlan) == plan
        assert all(map(label, plan.steps))


@seed(4)
@given(
    sentences.filter(lambda sentence: "\n" not in sentence),
    st.sampled_from(["please ", "Hey, could you "]),
    st.sampled_from(["", " please", ", thanks!"]),
)
def test_politeness_changes_nothing(sentence, before, after):
    assert plan_by_rules(before + sentence + after) == plan_by_rules(sentence)
