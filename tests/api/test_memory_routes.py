import pytest

from taskpilot import RefusedError


@pytest.fixture
def client(server):
    yield server.client
    server.client.forget_all()


def test_notes_are_kept_once_for_each_agent_and_deleted(client):
    own = client.remember("  Sign off\nas Ada ")
    theirs = client.remember("Sign off as Ada", "sales & co")
    assert client.remember("sign off as ada") == own
    assert [client.memory(agent).notes for agent in (None, "", "sales & co")] == [
        [theirs, own],
        [own],
        [theirs],
    ]
    client.forget_all("")
    client.forget(theirs.id)
    assert client.memory().notes == []
    with pytest.raises(RefusedError, match="no such note"):
        client.forget(theirs.id)


def test_deleting_an_empty_id_deletes_nothing(client):
    note = client.remember("Keep me")
    with pytest.raises(RefusedError, match="all=true"):
        client.forget("")
    assert client.memory().notes == [note]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" ", "empty"),
        ("x" * 1001, "1,000 characters"),
        ("My password is hunter2", "not kept"),
        ("Pay with 4242-4242-4242-4242", "not kept"),
        ("Use https://x.test/in?sig=a1b2c3d4e5", "not kept"),
    ],
    ids=range(5),
)
def test_a_note_that_cannot_be_kept_says_why(client, text, reason):
    with pytest.raises(RefusedError, match=reason):
        client.remember(text)
    assert client.memory().notes == []


def test_a_page_that_is_not_on_the_web_has_no_routines(client):
    assert client.routines("chrome://newtab") == []
