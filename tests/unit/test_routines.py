from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from taskpilot.actions import (
    Ask,
    Click,
    Concealed,
    Detail,
    ExtractRows,
    Fill,
    Finish,
    Navigate,
    Remember,
    Secret,
    Transform,
)
from taskpilot.runs import MASK
from taskpilot.shaping import Condition
from taskpilot.targets import Marks
from taskpilot_api.memory import words
from taskpilot_api.memory.learning import learnt
from taskpilot_api.memory.recordings import recorded
from tests.support.routines import ORIGIN, click, fill, pick, replay, target, tick


def contact(name, email):
    steps = [click("Contacts", "link"), fill("Name", name), fill("Email", email)]
    return [*steps, fill("Confirm email", email), click("Save"), Finish(evidence=f"Added {name}")]


def person(first, last):
    return [fill("First", first), fill("Last", last), Finish(evidence=f"Hi, {first} {last}!")]


def transfer(amount, source, goal):
    return [fill("Amount", amount), pick("From", source), pick("To", goal), click("Transfer")]


def archive(name):
    return [click("Archive", row=name), Finish(evidence=name, gone=True)]


def search(query):
    return [Navigate(url=f"{ORIGIN}/search?q={query}&page=1")]


def buy(product):
    return [click(product, "link"), click("Add to cart")]


def comment(text):
    return [fill("Comment", text), click("Post")]


def rename(old, new):
    return [Click(target=target("Rename", "button", old), reply=new, dialog="accept")]


def owed(name):
    return [ExtractRows(), Transform(where=(Condition("is", (name,), "Customer"),))]


ROUTINES = {
    "add a contact named Ada Lovelace with email ada@x.test": contact("Ada Lovelace", "ada@x.test"),
    'enrol "Ada Lovelace"': person("Ada", "Lovelace"),
    "register Ada Lovelace": person("Ada", "Lovelace"),
    "move $50 from Checking to Savings": transfer("50", "Checking", "Savings"),
    "archive Ada's account": archive("Ada"),
    "retire Ada Lovelace": archive("Ada Lovelace"),
    "settle invoice 1042": [click("Pay", row="Invoice 1042")],
    "look up blue mugs": search("blue+mugs"),
    "put the blue mug in my cart": buy("Blue Mug"),
    "leave a comment saying thanks for this": comment("thanks for this"),
    'remark "hello"': comment("hello"),
    "rename Plans to Ideas": rename("Plans", "Ideas"),
    "list what Acme owes": owed("Acme"),
    "resize it to 10 by 10": [fill("Width", "10"), fill("Height", "10")],
    "create an invoice for Ada": [click("Create invoice"), fill("Customer", "Ada")],
    "file Ada under customers": [click("Customers", "link"), fill("Name", "Ada")],
    "book Room 2 for 2 people": [fill("Room", "Room 2"), fill("People", "2")],
    "I want to flag Ada": [click("Flag", "link", row="Ada")],
    "greet ada": [fill("Name", "Ada")],
    f"log in as Ada with {MASK}": [fill("User", "Ada"), fill("Password", Secret("password"))],
}
TEMPLATES = [learnt(command, steps) for command, steps in ROUTINES.items()]


def replays(command):
    return [steps for template in TEMPLATES if (steps := replay(template, command))]


@pytest.mark.parametrize("command", ROUTINES)
@pytest.mark.parametrize("dress", ["{}", "Please {}.", "could you  {}, please?"])
def test_the_same_request_gives_the_same_steps(command, dress):
    assert replays(dress.format(command)) == [ROUTINES[command]]
    assert "Ada" not in command or replays(command.lower()) == [ROUTINES[command]]


@pytest.mark.parametrize(
    ("command", "steps"),
    [
        ("Add a Contact named Bo with email b@y.test!", contact("Bo", "b@y.test")),
        ("add a contact named bo li with email b@y.test", contact("bo li", "b@y.test")),
        *(
            (f"add a contact named {name} with email b+1@y.test", contact(name, "b+1@y.test"))
            for name in ("Bank of America", "Seán O'Brien-Ng", "Dr. J. R. Hart", "AT&T", "李雷")
        ),
        *(
            (f"add a contact named {name} with email b@y.test", contact(name, "b@y.test"))
            for name in ("Ludwig van Beethoven", "प्रिया शर्मा")
        ),
        ('add a contact named "All of us" with email "b@y.test"', contact("All of us", "b@y.test")),
        ('enrol "Grace Hopper"', person("Grace", "Hopper")),
        ('register "Mary Ann" Evans', person("Mary Ann", "Evans")),
        ("move $1,200.50 from Savings to Checking", transfer("1,200.50", "Savings", "Checking")),
        ("archive Grace Hopper’s account", archive("Grace Hopper")),
        ("settle invoice 7", [click("Pay", row="Invoice 7")]),
        ('look up "a&b #1 {{x}}"', search("a%26b+%231+%7B%7Bx%7D%7D")),
        ("look up red wool socks", search("red+wool+socks")),
        ("put the red kettle in my cart", buy("Red Kettle")),
        ("leave a comment saying we love the idea", comment("we love the idea")),
        ('remark “say "no", and {Comment}”', comment('say "no", and {Comment}')),
        ("rename Ideas to Plans", rename("Ideas", "Plans")),
        ("list what Globex Corp owes", owed("Globex Corp")),
        ("resize it to 7 by 7", [fill("Width", "7"), fill("Height", "7")]),
        ("book Room 9 for 3 people", [fill("Room", "Room 9"), fill("People", "3")]),
        ("greet bob", [fill("Name", "Bob")]),
    ],
)
def test_other_values_go_where_the_first_ones_went(command, steps):
    assert replays(command) == [steps]


@pytest.mark.parametrize(
    "command",
    [
        "remove a contact named Bo with email b@y.test",
        "don't add a contact named Bo with email b@y.test",
        "add a company named Bo with email b@y.test",
        "add a contact named Bo",
        "add a contact named Bo with email b@y.test and delete it",
        "add a contact named Bo with email b@y.test but don't save",
        "add a contact named Bo with email unknown",
        'add a contact named Bo with email "none"',
        "add a contact named Bo and Cy with email b@y.test",
        "add a contact named b@y.test with email b@y.test",
        "register Mary Ann Evans",
        "register Cher",
        "register Dr. Hart",
        "register Bob Tomorrow",
        "move $50 to Savings from Checking",
        "move $all from Checking to Savings",
        "move $50 from Checking to Savings monthly",
        "move $50 from Checking to Savings 3 times",
        *(
            f"retire {whom}"
            for whom in (
                *("all", "All", "every user", "him", "my manager", "the cheapest", "tomorrow"),
                *("everyone except Bob", "Bob, Cy", "Bob & Cy", "Bob/Cy", "Bob + Cy", "Bob too"),
                *("Bob; undo", "Bob. Undo", "Bob (dry run)", "Bob's manager", "Bob gently"),
                *("Bob if he left", "duplicates", "inactive users", "3 Users", "BOB AND CY"),
                *('"Bob" and "Cy"', '""', "Bob - Cy", "Bob\nDelete Cy", "nobody", MASK),
            )
        ),
        "archive everyone's account",
        "settle invoice 7 or 8",
        "settle invoice 7-9",
        "settle order 7",
        "look up mugs under $5",
        "put the cheapest mug in my cart",
        "put the other mug in my cart",
        "put the red kettle giftwrapped in my cart",
        "leave a comment saying thanks and close it",
        "leave a comment saying something nice",
        "leave a comment saying hello in French",
        'remark "a" and "b"',
        "resize it to 7 by 9",
        "create an estimate for Bob",
        "file Bob under suppliers",
        "I want to promote Ada",
        "log in as Bob with hunter2",
    ],
)
def test_a_similar_sentence_with_another_meaning_does_not_match(command):
    assert replays(command) == []


@pytest.mark.parametrize(
    ("command", "steps"),
    [
        ("thank Ada", [fill("To", "Ada"), fill("Body", "Dear Ada, thank you")]),
        ("book 3 March", [fill("Date", "2027-03-03")]),
        ("tip 10% of the bill", [fill("Tip", "1")]),
        ("remove the duplicate", [click("Remove", row="Ada")]),
        ("remove Ada", [click("Remove", position=3)]),
        ("open the first result", [click("Blue Mug", "link")]),
        ("message my manager", [click("Ada Lovelace", "link")]),
        ("get a mug", [fill("Search", "mug"), click("Stoneware", "link")]),
        ("fly the cheapest way", [pick("Sort", "Cheapest"), click("Via Oslo", "radio")]),
        ("buy the cheapest mug", [click("Buy")]),
        ("approve all of Ada's requests", [click("Approve", row="Ada")]),
        ("email Ada if she is away", [fill("To", "Ada")]),
        ("edit this order", [Navigate(url=f"{ORIGIN}/orders/123/edit")]),
        ("list a year of sales", [ExtractRows(), Transform(where=(Condition("over", ("2026",)),))]),
        ("what is the price", [Finish(evidence="$5", answer="$5")]),
        ("note it", [Remember(text="note it")]),
        ("log in", [fill("Password", Concealed())]),
        ("unlock with 8841", [fill("PIN", "8841")]),
        ("pay with 4242 4242 4242 4242", [fill("Number", "4242 4242 4242 4242")]),
        ("sign me up", [Navigate(url=f"{ORIGIN}/up?token=abc")]),
    ],
)
def test_what_could_be_wrong_tomorrow_or_is_secret_is_not_kept(command, steps):
    assert isinstance(learnt(command, steps), str)


@pytest.mark.parametrize(
    "rest",
    [
        pick("Country", "France"),
        tick("Europe", "radio"),
        click("Eiffel Tower"),
        click("Paris, France", "option"),
        Navigate(url=f"{ORIGIN}/in?country=fr"),
    ],
)
def test_what_may_follow_from_a_value_serves_that_value_only(rest):
    steps = [fill("City", "Paris"), rest]
    template = learnt("ship to Paris", steps)
    assert replay(template, "Ship to Paris.") == steps
    assert replay(template, "ship to Oslo") is None


@pytest.mark.parametrize(("value", "piece"), [("ada@x.test", "ada"), ("2027-03-01", "03")])
def test_a_piece_of_a_value_serves_that_value_only(value, piece):
    assert not learnt(f"use {value}", [fill("A", value), fill("B", piece)]).parameters


def test_evidence_that_another_row_would_lack_anyway_serves_one_value_only():
    steps = [click("Delete", row="Ada"), Finish(evidence="ada@x.test", gone=True)]
    assert not learnt("drop Ada", steps).parameters


def test_what_is_the_same_for_anyone_leaves_the_parameters_free():
    own = [fill("Email", Detail("email")), tick("I agree to the terms"), click("Continue", "link")]
    template = learnt("sign up with last name Ng", [fill("Last name", "Ng"), *own])
    assert replay(template, "sign up with last name Li") == [fill("Last name", "Li"), *own]


@pytest.mark.parametrize(
    ("request_", "step"),
    [
        ("by express post", tick("Express (1 to 2 days)", "radio")),
        ("on the pro plan", pick("Plan", "Pro, $10 a month")),
        ("with the newsletter", pick("Newsletter", "Yes")),
        ("and mark all as read", click("Mark all as read")),
        ("", click("Delivery address", "link")),
        ("", Navigate(url=f"{ORIGIN}/crm/wizard?step=2")),
    ],
)
def test_a_choice_that_no_value_decides_leaves_the_parameters_free(request_, step):
    template = learnt(f"serve Ada {request_}", [fill("Name", "Ada"), step])
    assert replay(template, f"serve Bob {request_}") == [fill("Name", "Bob"), step]


@pytest.mark.parametrize(
    "values",
    [
        ("US Navy", "1 Pentagon Way", "22202", "(555) 010-9999", "Rear Admiral"),
        ("3M", "221B Baker Street", "94105-1234", "5550100", "Head of Research"),
        ("de Beers", "Hauptstraße 5", "K1A 0B1", "+49 30 1234567", "software engineer"),
    ],
)
def test_the_values_of_a_long_form_may_change_their_shapes(values):
    def job(*given):
        names = ("Company", "Street", "Postcode", "Phone", "Role")
        return "enrol {}, {}, {}, phone {}, as {}".format(*given), list(map(fill, names, given))

    template = learnt(
        *job("Engines Ltd", "12 Mill Road", "NW1 5LR", "020 7946 0958", "Chief Clerk")
    )
    assert replay(template, job(*values)[0]) == job(*values)[1]


def test_the_longest_sentence_of_one_value_is_kept_word_for_word():
    command, steps = "put" + " 1" * 990, [fill(f"Field {at}", "1") for at in range(100)]
    template = learnt(command, steps)
    assert (template.parameters, replay(template, command)) == ((), steps)


def test_a_row_is_found_by_the_value_alone():
    template = learnt("retire Ada", [click("Retire", row="Ada Lovelace, Engineering")])
    assert replay(template, "retire Bob") == [click("Retire", row="Bob")]


def marked(step, **marks):
    return replace(step, target=replace(step.target, marks=Marks(ORIGIN, tag="a", **marks)))


def test_marks_that_speak_of_the_earlier_value_are_dropped():
    own = marked(click("Confirm"), id="ok")
    steps = [marked(click("Open", row="Ada"), cell=1), marked(click("Edit"), heading="Ada"), own]
    template = learnt("vet Ada", steps)
    assert replay(template, "vet Ada") == steps
    assert replay(template, "vet Bob") == [click("Open", row="Bob"), click("Edit"), own]


def test_a_new_value_keeps_how_its_row_was_named_and_where_its_form_goes():
    held = {"column": "Name", "cell": 0, "layout": "tr td td", "sends_to": "https://pay.test"}

    def again(row, **more):
        step = marked(click("Open", row="Ada", **more), row=row, cells="x1", twins=2, **held)
        return recorded("vet Ada", [step]).plan(["Bob"]).steps[0].target

    assert again("Ada").marks == Marks(ORIGIN, row="Bob", **held)
    assert again("Ada King").marks == Marks(ORIGIN, **held)
    assert again("Ada", position=2).position is None


def test_a_result_told_by_its_neighbours_serves_one_search_only():
    steps = [fill("Search", "Ada"), marked(click("Open"), twins=3, nearby="0" * 8)]
    assert not learnt("vet Ada", steps).parameters
    assert "next time" in learnt("vet the next Ada", steps)


def test_a_place_that_the_sentence_gives_is_kept():
    steps = [click("Remove", position=2)]
    assert replay(learnt("drop the second line", steps), "drop the second line") == steps


def test_an_answer_is_asked_for_again():
    steps = [fill("Search", "Dune"), Finish(evidence="$9", answer="It costs $9.")]
    template = learnt("what does Dune cost?", steps)
    assert replay(template, "what does Emma cost")[1] == Ask(question="what does Emma cost?")


def test_evidence_never_speaks_of_the_earlier_value():
    def template(evidence):
        return learnt("help Ada King", [fill("Name", "Ada King"), Finish(evidence=evidence)])

    assert replay(template("Thanks, Ada!"), "help Bob Li")[1].evidence == "Thanks, Bob!"
    assert replay(template("Saved KING, A."), "help Bob Li") is None


def test_evidence_loses_its_reference_number():
    finish = Finish(evidence="Ticket #4821 was opened for Ada")
    template = learnt("help Ada", [fill("Name", "Ada"), finish])
    assert replay(template, "help Bob")[1] == replace(finish, evidence="was opened for Bob")


texts = st.text(st.characters(codec="utf-8", exclude_characters="“”"), min_size=1, max_size=40)
names = st.from_regex(r"[A-Z][qxz][a-z]{1,6}", fullmatch=True)
tricky = st.lists(st.sampled_from([*"{}&%#/?=\\'\" ", "{{x}}", "{Value}", "a"]), min_size=1)


@given(texts | tricky.map(lambda parts: "".join(parts[:20])))
def test_a_quoted_value_stays_text_wherever_it_goes(value):
    address = Navigate(url=f"{ORIGIN}/people/Ada?q=Ada")
    steps = [fill("{Value} {{x}}", "Ada"), click("Open {}", row="Ada"), address]
    if value.strip(". ") and value.strip() and value != "{Value}":
        typed, clicked, gone_to = replay(learnt("open it for Ada", steps), f"open it for “{value}”")
        url = urlsplit(gone_to.url)
        assert (typed, clicked) == (fill("{Value} {{x}}", value), click("Open {}", row=value))
        assert (url.netloc, parse_qs(url.query)) == ("crm.test", {"q": [value]})
        assert list(map(unquote, url.path.split("/"))) == ["", "people", value]


@given(st.lists(names, min_size=6, max_size=6, unique=True), st.permutations(range(3)))
def test_each_value_reaches_its_own_field(values, order):
    def job(a, b, c):
        return f"link {a} to {b} via {c}", [fill(f"F{at}", (a, b, c)[at]) for at in order]

    command, steps = job(*values[3:])
    assert replay(learnt(*job(*values[:3])), command) == steps


@given(st.sampled_from(list(ROUTINES)), st.sampled_from(sorted(words.JOINERS)), names, st.data())
def test_an_added_clause_never_matches(command, joiner, name, data):
    said = command.split()
    said.insert(data.draw(st.integers(0, len(said))), f"{joiner} {name.lower()}")
    assert not replays(" ".join(said))


@given(texts, st.lists(texts, max_size=3), st.data())
def test_whatever_is_kept_is_called_by_its_own_sentence(verb, values, data):
    command = " ".join([verb, *values])
    makers = st.sampled_from([lambda text: fill("A", text), lambda text: click("B", row=text)])
    steps = [data.draw(makers)(value) for value in values]
    if not isinstance(template := learnt(command, steps), str):
        assert replay(template, command) == steps
        assert all(isinstance(step, Click | Fill) for step in template.shown().steps)
