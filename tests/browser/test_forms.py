from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.site import on_another_site

PROFILE = {
    "name": "Ada Okoro",
    "Email": "ada@example.org",
    "phone": "+1 416 555 0132",
    "address-line1": "12 Pier Street",
    "address-level2": "Toronto",
    "address-level1": "Ontario",
    "zip": "M5V 2T6",
    "country": "Canada",
    "bday": "1984-03-09",
    "sex": "female",
}


def box(label, name, more=""):
    return f"<p><label>{label} <input name={name} {more}></label>"


def select(label, name, *options, more=""):
    listed = "".join(f"<option>{option}" for option in options)
    return f"<p><label>{label} <select name={name} {more}><option>{listed}</select></label>"


def form(*fields):
    return f"<form>{''.join(fields)}<p><button>Send</button></form>"


@pytest.fixture
def fill(run):
    def fill(body, command="fill the form with my details", profile=PROFILE):
        return run(command, body, profile=profile, approve_all=True)

    return fill


@pytest.fixture
def sent(run, site):
    """What a form of these fields sends once it is filled, without its empty values."""

    def sent(*fields, command="fill the form and submit it"):
        receipt = site.page("Thanks")
        body = form(*fields).replace("<form>", f'<form onsubmit="{report_to(receipt)}">')
        done = run(command, body, profile=PROFILE, approve_all=True)
        assert done.error is None
        return dict(parse_qsl(urlsplit(done.final_url).fragment))

    return sent


def report_to(url):
    return f"location = '{url}#' + new URLSearchParams(new FormData(this)); return false"


def test_details_are_split_to_fit_a_form_in_another_language(sent):
    assert sent(
        "<p>Civilité <label><input type=radio name=t value=m>Monsieur</label>"
        "<label><input type=radio name=t value=f>Madame</label>",
        box("Nom", "a"),
        box("Prénom", "b"),
        box("N°", "c"),
        box("Rue", "d"),
        box("Code postal", "e", "maxlength=6"),
        select("Indicatif", "f", "France (+33)", "États-Unis (+1)", "Canada (+1)"),
        box("Téléphone", "g"),
        "<fieldset><legend>Date de naissance</legend>",
        select("Jour", "h", *range(1, 32)),
        select("Mois", "i", "février", "mars"),
        box("Année", "j"),
        "</fieldset>",
    ) == {
        "t": "f",
        "a": "Okoro",
        "b": "Ada",
        "c": "12",
        "d": "Pier Street",
        "e": "M5V2T6",
        "f": "Canada (+1)",
        "g": "4165550132",
        "h": "9",
        "i": "mars",
        "j": "1984",
    }


def test_traps_secrets_and_what_is_typed_already_are_left(sent):
    assert sent(
        box("Name", "name", "value=Sam"),
        box("Email", "email"),
        box("Confirm email", "again"),
        box("Phone", "unseen", "style=opacity:0"),
        box("City", "away", "style=position:absolute;left:-5000px"),
        box("Postcode (leave this blank)", "trap"),
        box("Friend's email", "friend", "type=email"),
        box("Name on card", "holder"),
        box("Email me offers", "offers", "type=checkbox"),
    ) == {"name": "Sam", "email": "ada@example.org", "again": "ada@example.org"}


def test_the_region_is_chosen_after_the_country_has_changed_the_form(sent):
    change = "r.innerHTML = '<option><option>QC<option>ON'; r.disabled = false; z.value = ''"
    assert sent(
        box("Postal code", "z"),
        select("Province", "r", more="disabled"),
        select("Country", "c", "Cameroon", "Canada", more=f'onchange="{change}"'),
    ) == {"z": "M5V 2T6", "r": "ON", "c": "Canada"}


def test_a_number_keeps_its_own_code_if_the_list_lacks_it(sent):
    values = sent(select("Dialling code", "c", "+44", "+353"), box("Phone", "p"))
    assert values == {"p": "+14165550132"}


def test_a_prompt_in_the_value_is_not_taken_for_an_answer(sent):
    prompt = """value="Your email" onfocus="if (value == defaultValue) value = ''" """
    assert sent(f"<input name=a {prompt}>") == {"a": "ada@example.org"}


def test_one_detail_is_derived_as_for_a_whole_form(sent):
    command = "type my first name into Who and submit"
    assert sent(box("Who", "a"), command=command) == {"a": "Ada"}


def test_the_result_says_what_became_of_each_field_without_its_value(fill):
    body = form(box("Email", "news")) + form(
        box("Name", "a"),
        box("Email", "b"),
        box("Postcode", "c", "pattern=[0-9]{4}"),
        box("Company", "d"),
        box("Voucher", "e"),
    )
    done = fill(body)
    assert done.steps[-1].results[-1].summary == (
        "Filled 2 fields; left 3 empty: “Postcode”, “Company”, “Voucher”"
    )
    notes = [note for _, _, note in done.result.rows]
    assert notes[:2] == ["Your name", "Your email address"]
    assert notes[2].startswith("It did not take your postal code")
    assert notes[3:] == ["Your profile has no company", "Coupons are not filled"]
    assert not any(value in str(done.result) for value in PROFILE.values())
    assert len(fill(body, "fill every form").result.rows) == 6


def test_a_value_that_the_page_takes_out_is_not_reported_as_filled(fill):
    wipe = "onchange=\"a.value = ''\""
    done = fill(form(box("Name", "a"), select("Gender", "b", "Male", "Female", more=wipe)))
    assert [outcome for _, outcome, _ in done.result.rows] == ["Left empty", "Filled"]


@pytest.mark.parametrize(
    ("field", "profile", "cause"),
    [
        (box("Quantity", "a"), PROFILE, "asks for a detail of yours; it has “Quantity”"),
        (box("Company", "a"), PROFILE, "your profile has no company"),
        (box("Name", "a", "value=Sam"), PROFILE, "filled already"),
        (box("Name", "a", "maxlength=3"), PROFILE, "at most 3 characters"),
        (box("Name", "a"), {"shoe": "9"}, "does not understand “shoe”"),
    ],
)
def test_filling_nothing_fails_and_says_why(fill, field, profile, cause):
    done = fill(form(field), profile=profile)
    assert done.status == "failed"
    assert cause in done.error


def test_a_form_from_another_site_is_filled_only_when_named(fill, site):
    inner = on_another_site(site.page(form(box("Name", "a"), box("Email", "b"))))
    body = f"<iframe src={inner} width=500 height=300></iframe>" + form(box("Email", "news"))
    assert "“fill the form from localhost”" in fill(body).error
    named = fill(body, "fill the form from localhost")
    assert [row[:2] for row in named.result.rows] == [["Name", "Filled"], ["Email", "Filled"]]


def test_a_choice_that_leads_to_another_site_ends_the_filling(fill, site):
    def fields(more=""):
        return form(select("Country", "c", "Canada", more=more), box("Email", "e"))

    elsewhere = on_another_site(site.page(fields()))
    assert "went away" in fill(fields(f"onchange=\"location = '{elsewhere}'\"")).error


def test_filling_goes_on_when_a_choice_loads_the_form_again(fill, site):
    chosen = select("Country", "c", "Canada").replace(">Canada", " selected>Canada")
    again = site.page(form(chosen, box("Email", "e"), box("Province", "p")), delay=0.1)
    reload = f"onchange=\"location = '{again}'\""
    done = fill(form(select("Country", "c", "Canada", more=reload), box("Email", "e")))
    assert [outcome for _, outcome, _ in done.result.rows] == ["Filled"] * 3
