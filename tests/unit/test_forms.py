import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.fields import Field, FrameFields
from taskpilot_api.pages.forms.addresses import split_postal_code, split_street
from taskpilot_api.pages.forms.choosing import forms_in, main_form
from taskpilot_api.pages.forms.classify import classify
from taskpilot_api.pages.forms.entries import entry_for
from taskpilot_api.pages.forms.folding import words_of
from taskpilot_api.pages.forms.names import Name, join_name, split_name
from taskpilot_api.pages.forms.phones import parse_phone, phone_parts
from taskpilot_api.pages.forms.profile import Profile
from taskpilot_api.pages.forms.purposes import DETAILS, FORBIDDEN, NARROWER
from taskpilot_api.pages.forms.vocabulary import QUALIFIERS, listed_terms

ADA = {
    "name": "Ada Okoro",
    "email": "ada@example.org",
    "tel": "+1 415 555 0132",
    "address-line1": "12 Pier Street",
    "address-line2": "Flat 4",
    "address-level2": "Eureka",
    "address-level1": "California",
    "postal-code": "95501",
    "country": "US",
    "bday": "1984-03-09",
}


def field(facts, **more):
    facts = {"label": facts} if isinstance(facts, str) else facts
    return Field(**{"ref": 0, "form": 0, "kind": "text", **facts, **more})


def purposes(*fields):
    return classify([field(one) for one in fields])


@pytest.mark.parametrize(
    "labels",
    [
        "Given name|Surname|E-mail address|Mobile|Address|Town|Postcode",
        "Vorname|Name|E-Mail-Adresse|Telefonnummer|Straße und Nr.|Ort|PLZ",
        "Prénom|Nom|Adresse e-mail|Téléphone|Adresse|Ville|Code postal",
        "Nombre|Apellidos|Correo electrónico|Teléfono|Dirección|Localidad|Código postal",
        "Nome|Cognome|Indirizzo email|Cellulare|Indirizzo|Città|CAP",
        "Nome|Sobrenome|E-mail|Telemóvel|Morada|Cidade|CEP",
        "Voornaam|Achternaam|E-mailadres|Telefoon|Adres|Woonplaats|Postcode",
        "Imię|Nazwisko|Adres e-mail|Numer telefonu|Ulica i numer|Miasto|Kod pocztowy",
        "Förnamn|Efternamn|E-postadress|Mobilnummer|Gatuadress|Ort|Postnummer",
        "Fornavn|Efternavn|E-mail|Telefon|Adresse|By|Postnr.",
        "Etunimi|Sukunimi|Sähköpostiosoite|Puhelinnumero|Lähiosoite|Kaupunki|Postinumero",
        "Jméno|Příjmení|E-mail|Telefon|Ulice a číslo popisné|Město|PSČ",
        "Имя|Фамилия|Электронная почта|Номер телефона|Адрес|Город|Индекс",
        "Adınız|Soyadınız|E-posta adresi|Cep telefonu|Adres|Şehir|Posta kodu",
        "ΟΝΟΜΑ|Επώνυμο|Email|Τηλέφωνο|Διεύθυνση|Πόλη|Τ.Κ.",
        "名|姓|メールアドレス|電話番号|番地|市区町村|郵便番号",
        "名|姓氏|电子邮箱|手机号码|详细地址|城市|邮政编码",
        "이름|성|이메일 주소|휴대폰 번호|주소|도시|우편번호",
        "Tên|Họ|Email|Số điện thoại|Địa chỉ|Thành phố|Mã bưu điện",
        "ชื่อ|นามสกุล|อีเมล|เบอร์โทรศัพท์|ที่อยู่|อำเภอ|รหัสไปรษณีย์",
        "Nama depan|Nama belakang|Alamat email|Nomor telepon|Alamat|Kota|Kode pos",
        "पहला नाम|उपनाम|ईमेल पता|मोबाइल नंबर|पता|शहर|पिन कोड",
    ],
)
def test_labels_are_read_in_many_languages(labels):
    assert purposes(*labels.split("|")) == [
        *("given-name", "family-name", "email", "tel"),
        *("street-address", "address-level2", "postal-code"),
    ]


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        (["Name", "Company name", "Boat name"], "name organization other"),
        (["Email", "Repeat it", "Alternative email"], "email email other"),
        (["Street", "No.", "Flat", "City"], "street house-number address-line2 address-level2"),
        (["Address", {}, "City"], "address-line1 address-line2 address-level2"),
        ([{"label": "Address", "kind": "textarea"}], "whole-address"),
        (["Street", "PLZ / Ort", {}], "street-address postal-code address-level2"),
        (["〒", {"max_length": 4}], "postal-code-start postal-code-end"),
        (["Country code", "Phone"], "tel-country-code tel-national"),
        (["Phone", {}, {}], "tel-area-code tel-local-prefix tel-local-suffix"),
        (["Phone", {"max_length": 4}], "tel other"),
        (["姓", "名", "セイ", "メイ"], "family-name given-name other other"),
        (["氏名", "氏名（フリガナ）"], "name phonetic-name"),
        (["Enter your email to hear from us", "Send to"], "email other"),
        (["Mobile, including country code"], "tel"),
        (["Geben Sie Ihren Namen ein", "Reply via email", {"name": "strName"}], "name email name"),
        (["Day", "Month", "Year"], "other other other"),
        (
            [{"label": part, "section": "Date of birth"} for part in ("Day", "Month", "Year")],
            "bday-day bday-month bday-year",
        ),
        ([{"name": "order[billTo][postalCode]"}, {"id": "txtlastname"}], "postal-code family-name"),
        ([{"name": "ethnicity_x", "label": "Background"}], "other"),
        (["Your email", "Friend's email", "Recipient name"], "email stranger stranger"),
        (["Recipient name", "Street", "Recipient email"], "name street-address stranger"),
        ([{"label": "Phone", "section": "Emergency contact"}], "stranger"),
        (["Company (leave blank if none)", "Website (leave this empty)"], "organization trap"),
        ([{"label": "City", "form_names": "hotel-search"}], "search"),
    ],
)
def test_a_field_is_known_by_its_words_and_its_neighbours(fields, meant):
    assert purposes(*fields) == meant.split()


def test_no_term_has_two_meanings():
    meanings = {}
    for meaning, term in listed_terms():
        if meaning not in QUALIFIERS:
            meanings.setdefault("".join(words_of(term)), set()).add(meaning)
    assert {term: found for term, found in meanings.items() if len(found) > 1} == {}


def test_the_vocabulary_has_only_known_meanings():
    steps = {"apartment", "district", "phonetic", "recipient", "other"}
    known = {*DETAILS, *FORBIDDEN, *NARROWER, *QUALIFIERS, *steps}
    assert {meaning for meaning, term in listed_terms() if term} <= known


tempting = st.fixed_dictionaries(
    {},
    optional={
        "name": st.sampled_from(["email", "first_name", "phone", "zip", "address1"]),
        "id": st.sampled_from(["email", "name", "city"]),
        "placeholder": st.sampled_from(["Email", "Your name"]),
        "autocomplete": st.sampled_from(["email", "name", "tel", "postal-code"]),
        "kind": st.sampled_from(["text", "email", "tel"]),
    },
)
forbidding = st.sampled_from(
    [
        *({"kind": kind, "label": "Email"} for kind in ("password", "checkbox")),
        {"autocomplete": "billing cc-name", "label": "Name"},
        {"label": "Email", "classes": "honeypot"},
        *(
            {"label": label}
            for label in (
                *("Email: please leave this empty", "Bitte nicht ausfüllen", "Name on card"),
                *("Card number", "VAT number", "Passport number", "Promo code", "Fax number"),
                *("Your friend's email", "What is 3 + 4?", "验证码"),
            )
        ),
    ]
)
beside = st.lists(
    st.sampled_from(["Email", "Phone", "Name", "Password", "Postcode", {}]), max_size=3
)


@given(tempting, forbidding, beside, beside)
def test_nothing_tempts_a_forbidden_field_to_be_filled(lure, sign, before, after):
    assert purposes(*before, lure | sign, *after)[len(before)] not in DETAILS


@given(st.lists(st.builds(field, st.text(max_size=30), name=st.text(max_size=20)), max_size=5))
def test_any_text_can_be_classified(fields):
    assert len(classify(fields)) == len(fields)


@given(st.dictionaries(st.sampled_from(sorted(DETAILS)), st.text(max_size=12), max_size=6))
def test_any_profile_gives_entries_or_nothing(saved):
    profile = Profile(saved)
    entries = [entry_for(detail, profile) for detail in DETAILS]
    assert all(entry is None or entry.text for entry in entries)


word = st.from_regex(r"[A-Z][a-z]{4,8}", fullmatch=True)


@given(word, st.just("") | word, st.sampled_from(["", "van der ", "de "]), word)
def test_a_joined_name_splits_into_the_same_parts(given_name, middle, particle, family):
    name = Name(given_name, middle, particle + family)
    assert split_name(join_name(name)) == name


@pytest.mark.parametrize(
    ("full", "parts"),
    [
        ("Okoro, Ada", ("Ada", "", "Okoro")),
        ("Dr. Sam Reed Jr.", ("Sam", "", "Reed Jr.")),
        ("森 花子", ("花子", "", "森")),
        ("김민준", ("민준", "", "김")),
        ("長谷川花子", ("", "", "")),
    ],
)
def test_names_are_split_in_their_own_order(full, parts):
    assert split_name(full) == parts


@given(
    st.lists(word, min_size=1, max_size=3), st.from_regex(r"[1-9][0-9]{0,3}[ab]?", fullmatch=True)
)
def test_a_house_number_is_found_at_either_end(words, number):
    street = " ".join(words)
    for line in (f"{number} {street}", f"{street} {number}", f"{street}, {number}"):
        assert split_street(line) == (street, number)
    assert split_street(street) == (street, "")


@given(st.from_regex(r"[0-9A-Z]{2,5}[ -]?[0-9A-Z]{2,4}", fullmatch=True))
def test_a_split_postal_code_loses_nothing(code):
    assert "".join(split_postal_code(code)) == code.replace(" ", "").replace("-", "")


@given(
    st.sampled_from(["+1415", "+4930", "+8190", "+7495", "+3361"]), st.integers(2000000, 9999999)
)
def test_a_phone_number_is_the_sum_of_its_parts(start, rest):
    text = f"{start}{rest}{'1' * (start == '+8190')}"
    parts = phone_parts(parse_phone(text))
    assert parts["tel-country-code"] + parts["tel-national"] == text
    assert parts["tel-local-prefix"] + parts["tel-local-suffix"] == parts["tel-local"]
    assert (parts["tel-area-code"] + parts["tel-local"]).lstrip("0") == parts["tel-national"]


@pytest.mark.parametrize(
    ("saved", "detail", "value"),
    [
        ({"first_name": "Ada", "Last name": "Okoro"}, "name", "Ada Okoro"),
        ({"given-name": "花子", "family-name": "山田"}, "name", "山田 花子"),
        ({"name": "Ana Luz Soto Gil", "family-name": "Soto Gil"}, "given-name", "Ana Luz"),
        ({"name": "Ada Okoro"}, "phonetic-name", ""),
        ({"given-name": "Ada"}, "name", ""),
        ({"Email": "old@example.org", "email": "new@example.org"}, "email", "new@example.org"),
        ({"friend's email": "sam@example.org"}, "email", ""),
        ({"phone": "030 901820", "Country": "Allemagne"}, "tel-country-code", "+49"),
        ({"zip": "1000001"}, "postal-code-end", "0001"),
        ({"street": "Kai 7"}, "house-number", "7"),
        ({"bday": "03/04/1990"}, "bday-day", ""),
        (ADA, "whole-address", "12 Pier Street\nFlat 4\nEureka, California 95501\nUnited States"),
    ],
)
def test_a_profile_gives_what_it_implies_and_no_more(saved, detail, value):
    assert Profile(saved).get(detail) == value


def spellings(detail, language="", saved=ADA, **facts):
    entry = entry_for(detail, Profile(saved), field(facts), language)
    return [entry.text, *entry.spellings]


def test_choices_are_spelled_as_a_list_might_have_them():
    assert {"États-Unis", "USA", "US"} <= {*spellings("country", "fr-CA", kind="select")}
    assert "Stany Zjednoczone" in spellings("country", kind="select", options=["Stany Zjednoczone"])
    assert "Vereinigte Staaten" in entry_for("country", Profile(ADA)).spellings
    assert spellings("address-level1") == ["California", "CA"]
    assert "März" in spellings("bday-month", "de", kind="select")
    assert "Frau" in spellings("honorific-prefix", saved={"sex": "female"}, kind="radio")
    codes = ["Canada +1", "Jamaica +1 876", "United States +1"]
    assert spellings("tel-country-code", kind="select", options=codes)[0] == "United States +1"


def test_the_cursor_picks_the_form_only_if_it_is_in_a_real_one():
    def chosen(*small):
        fields = [field(label, is_focused=True) for label in small]
        fields += [field(label, form=1) for label in ("Name", "Email", "Phone")]
        frame = FrameFields(frame_id=0, url="", language="", is_withheld=False, fields=fields)
        return main_form(list(forms_in([frame], Profile(ADA)))).offers[0].field.form

    assert [chosen("Search"), chosen("Email"), chosen("Name", "Email")] == [1, 1, 0]
