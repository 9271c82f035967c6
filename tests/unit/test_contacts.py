import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.facts import Frame, Link
from taskpilot_api.pages.emails import find_emails
from taskpilot_api.pages.phones import find_phones


def page(text="", *links, language="en", url="https://example.com/"):
    return [
        Frame(url=url, language=language, text=text, links=[Link(to, "", True) for to in links])
    ]


def first_column(table):
    return [row[0] for row in table.rows]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Write to a.b+c@mail.example.co.uk.", ["a.b+c@mail.example.co.uk"]),
        ("<o'neil@example.org>, 'x@example.org'", ["o'neil@example.org", "x@example.org"]),
        ("Sam@Example.com or sam@example.com", ["Sam@Example.com"]),
        ("kim (at) example (dot) org", ["kim@example.org"]),
        ("kim at example dot org", ["kim@example.org"]),
        ("お問い合わせはinfo@example.jpまで", ["info@example.jp"]),
        ("jörg@müller.example", ["jörg@müller.example"]),
        ("Look at example.com, icon@2x.png, react@18.3.1 and @someone", []),
        ("@kim@social.example git@example.com:a/b.git https://u:p@example.com/", []),
    ],
)
def test_emails_are_told_from_their_look_alikes(text, found):
    assert first_column(find_emails(page(text))) == found


def test_a_mail_link_gives_each_of_its_recipients():
    found = find_emails(page("", "mailto:a%2Bb@example.com,c@example.com?subject=x@example.net"))
    assert first_column(found) == ["a+b@example.com", "c@example.com"]


@given(
    st.from_regex(r"[a-z][a-z0-9._+-]{0,9}[a-z]@[a-z]{1,9}\.(com|org)", fullmatch=True), st.text()
)
def test_an_address_is_found_whatever_surrounds_it(address, noise):
    assert address in first_column(find_emails(page(f"{noise}\n({address}).\n{noise}")))


@pytest.mark.parametrize(
    ("text", "language", "rows"),
    [
        ("Reach us on (202) 555-0143.", "en", [["(202) 555-0143", "+12025550143"]]),
        ("+44 20 7946 0958", "en", [["+44 20 7946 0958", "+442079460958"]]),
        ("Büro 030 23125000", "de", [["030 23125000", "+493023125000"]]),
        ("Phone: 020 7946 0958", "en", [["020 7946 0958", ""]]),
        ("Tel\n555-0143", "en", [["555-0143", ""]]),
        ("202-555-0143 or +1 202 555 0143", "en", [["202-555-0143", "+12025550143"]]),
        ("Order no. 202-555-0143, 2025550143, ISBN 978-0-306-40615-7", "en", []),
        ("Call before 2031-03-14; $2,025,550.14; 192.168.100.200; 1999-2004", "en", []),
        ("Am 03.11.2019 kamen 1 250 000 Gäste", "de", []),
    ],
)
def test_phone_numbers_are_told_from_other_numbers(text, language, rows):
    assert find_phones(page(text, language=language)).rows == rows


def test_a_phone_link_counts_and_the_domain_gives_the_country():
    found = find_phones(page("", "tel:02079460958", "tel:none", url="https://example.co.uk/"))
    assert found.rows == [["02079460958", "+442079460958"]]
