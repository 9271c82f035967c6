import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot import RunRequest
from taskpilot.runs import MASK
from taskpilot_api.accounts.service import Caller
from taskpilot_api.memory.notes import is_secret
from taskpilot_api.runs.admission import admit
from taskpilot_api.runs.passwords import mentions_a_secret
from taskpilot_api.runs.secrecy.prose import asks_for_a_secret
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
    "log into Acme as ada with {} and check my orders",
    "sign into the site as ada using {}",
    "log in as Ada Byron with {}",
    "login ada / {}",
    "user ada, pass {}",
    "ada, pw {}",
    "use ada and {} to log in",
    "my password's {}",
    "{} is my password",
    "fetch my invoice (password: {})",
    "melde dich als ada mit {} an",
    "mon mot de passe est {}",
    "inicia sesión como ada con {} y abre mis pedidos",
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


@pytest.mark.parametrize(
    "marked",
    [
        "login with ada:<Sesame-775>",
        "ada / <Sesame-775>",
        "log in with password <a,b;c9>, then leave",
        "log in with password <a(b)9>",
        "log in with ada99 and password <Sesame-775>",
        "log in at shop.test/login with <Sesame-775>",
        "change my password from <swordfish> to <Sesame-775>",
        "pay with card <4111111111111111>",
        "pay with <4111 1111 1111 1111> 12/30",
        "my password is <secret1>; type <secret1> twice",
        "set DB_PASSWORD=<swordfish> there",
        "open https://ada:<Sesame-775>@shop.test/a?token=<abc123>&page=2",
        "我的密码: <abc123>",
        "send a password reset link to bob@example.com",
        "search for password hashing",
        "log in as ada and search for password salting",
        "pin #12 to the top",
        "log in as ada with Google",
        "log in as ada and open INV-2031",
        "track 4111111111111112",
        "red / blue",
        "add user bob with admin",
        "ada:<Sesame-775>",
        "my password is: <swordfish>",
        "my password is <pass:word1>",
        "log in as ada with <Password!>",
        "log in as ada with <(abc9>",
        "log in as ada@example.com with <p@ss.word>",
        "log in as ada with <correct horse battery> and leave",
        "log in, using ada and <Sesame-775>",
        "log in (ada@example.com, password <Sesame-775>)",
    ],
)
def test_the_secrets_go_and_nothing_else(marked):
    masked, secrets = lift_secrets(re.sub("[<>]", "", marked))
    assert masked == re.sub("<.*?>", MASK, marked)
    assert set(secrets.values()) == set(re.findall("<(.*?)>", marked))


def test_the_name_of_a_run_s_secret_stands_for_itself():
    sentence = "log in as ada with $SHOP_KEY"
    assert lift_secrets(sentence, frozenset({"SHOP_KEY"})) == (sentence, {})


@pytest.mark.parametrize(
    "wording", [*WORDINGS, "the password, I believe, could well be {}", "ada / {}"]
)
def test_a_declined_sentence_is_stored_without_its_secret(wording):
    command = wording.format("Sesame-775")
    run, _ = admit(Caller("me", None), RunRequest(command=command, url="https://shop.test"))
    assert mentions_a_secret(command)
    assert "Sesame" not in f"{run.command} {run.error} {run.plan}"


@pytest.mark.parametrize(
    ("question", "is_refused"),
    [
        ("What is your password?", True),
        ("What are your username/password?", True),
        ("Which code did you get by SMS?", True),
        ("Please give me the 6-digit code.", True),
        ("What is your PIN?", True),
        ("What are your login details?", True),
        ("What is the token?", True),
        ("What are the token's name and value?", True),
        ("Wie lautet dein Passwort?", True),
        ("What should the token be called?", False),
        ("Which issue should I pin?", False),
        ("Who should get the password reset link?", False),
        ("Which discount code did you get?", False),
        ("What is your postal code?", False),
    ],
)
def test_a_question_may_not_ask_for_a_secret(question, is_refused):
    assert asks_for_a_secret(question) == is_refused


@pytest.mark.parametrize(
    ("note", "is_refused"),
    [
        ("pin issues that mention outages", False),
        ("I buy a day pass on Mondays", False),
        ("my password manager is Bitwarden", False),
        ("my PIN is 4821", True),
        ("pin 4821", True),
        ("bank password swordfish", True),
        ("I log in as ada with Sesame-775", True),
    ],
)
def test_a_note_may_not_hold_a_secret(note, is_refused):
    assert is_secret(note) == is_refused


PIECES = ["password", "pin", "log in", "as", "with", "is", "a1", "ada", "(", ")", '"', ":", " "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map(" ".join))
def test_any_words_are_either_left_alone_or_give_up_a_secret(sentence):
    masked, secrets = lift_secrets(sentence)
    assert bool(secrets) == (masked != sentence)
    assert all(value and value in sentence for value in secrets.values())
