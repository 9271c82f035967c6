import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.runs import MASK
from taskpilot_api.runs.typed_secrets import lift_secrets

WORDINGS = [
    "log in as ada with password {} and fetch my invoice",
    "sign in with ada@example.com and {}, then fetch my invoice",
    "log in as ada with {} to fetch my invoice",
    "log in as ada / {} and fetch my invoice",
    "fetch my invoice (user ada, password: {} )",
    "my password for this site is {}. Fetch my invoice",
    "change my password to {} and fetch my invoice",
    "put {} in the password box and fetch my invoice",
    "fill the password field with {} and fetch my invoice",
    "fetch my invoice, pwd={}",
]


@given(
    st.sampled_from(WORDINGS),
    st.from_regex(r"[a-z]{2,6}[0-9!#$%&*+_][A-Za-z0-9]{2,8}", fullmatch=True)
    | st.sampled_from(["swordfish", "Tigerlily"]),
    st.booleans(),
)
def test_a_password_is_lifted_whole_and_the_errand_is_left(wording, password, is_quoted):
    masked, secrets = lift_secrets(wording.format(f'"{password}"' if is_quoted else password))
    assert (masked, list(secrets.values())) == (wording.format(MASK), [password])


@pytest.mark.parametrize(
    ("sentence", "secrets"),
    [
        ("password correct horse staple and go", {"password": "correct horse staple"}),
        (
            "swap password old-1 for the new password new-2",
            {"password": "old-1", "password 2": "new-2"},
        ),
        (
            "pay, card number 4242 4242 4242 4242, CVC 123",
            {"card number": "4242 4242 4242 4242", "cvc": "123"},
        ),
        ("reset my password and go to the settings", {}),
        ("find the password policy for staff", {}),
        ("pin the message from Ada", {}),
        ("join the secret santa draw", {}),
        ("log in as ada and fetch my invoice", {}),
    ],
)
def test_only_secrets_are_lifted(sentence, secrets):
    assert lift_secrets(sentence)[1] == secrets
