import json
import re
import sqlite3
import stat
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from taskpilot import protocol
from tests.support.site import PRICES


def pair(server):
    code = server.client.pairing_link().url.partition("#")[2]
    return server.http("POST", "/v1/pairings", {"code": code, "name": "Test"}).json()


def device_socket(server, **options):
    return connect(f"ws://127.0.0.1:{server.port}/v1/device", proxy=None, **options)


def test_health_needs_no_token_and_says_what_is_live(server):
    health = server.http("GET", "/health", Authorization="").json()
    assert health["status"] == "ok"
    assert health["features"] == {"rules": True, "own_browser": True, "model": False}


@pytest.mark.parametrize("authorization", ["", "Bearer wrong"])
def test_every_route_under_v1_needs_a_token(server, authorization):
    paths = server.http("GET", "/schema/openapi.json").json()["paths"]
    routes = [
        (method.upper(), re.sub(r"\{\w+\}", "1", path) + "?format=csv&url=x")
        for path, methods in paths.items()
        for method in methods
        if path not in ("/health", "/v1/pairings")
    ]
    bodies = {
        "approve": {"approval_id": ""},
        "notes": {"text": ""},
        "suggestions": dict.fromkeys(
            ["table_rows", "cards", "paragraph_characters", "emails", "phones", "links", "images"],
            0,
        ),
    }
    assert len(routes) > 10
    for method, path in routes:
        body = bodies.get(path.partition("?")[0].rpartition("/")[2], {})
        assert server.http(method, path, body, Authorization=authorization).status == 401, path


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Origin": "https://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
@pytest.mark.parametrize("path", ["/v1/runs", "/health", "/demo"])
def test_another_host_or_origin_is_refused_even_with_the_token(server, path, headers):
    assert server.http("GET", path, **headers).status == 403


def test_a_web_page_cannot_open_the_device_socket(server):
    with pytest.raises(InvalidStatus):
        device_socket(server, origin="https://example.com")


def test_the_device_socket_closes_with_its_reason(server):
    def close_code(message):
        with device_socket(server) as socket:
            socket.send(json.dumps(message))
            with pytest.raises(ConnectionClosed) as closed:
                socket.recv(5)
            return closed.value.rcvd.code

    hello = {"type": "hello", "protocol": protocol.PROTOCOL_VERSION}
    assert close_code(hello | {"token": "wrong"}) == protocol.CLOSE_UNPAIRED
    assert close_code(hello | {"token": server.token}) == protocol.CLOSE_UNPAIRED
    outdated = hello | {"token": pair(server)["token"], "protocol": 0}
    assert close_code(outdated) == protocol.CLOSE_WRONG_VERSION
    assert close_code({"type": "ping"}) == 1007


def test_a_pairing_link_works_once_and_not_after_it_expires(server):
    def redeem(link):
        body = {"code": link.url.partition("#")[2], "name": "Test"}
        return server.http("POST", "/v1/pairings", body, Authorization="").status

    used, late = server.client.pairing_link(), server.client.pairing_link()
    assert [redeem(used), redeem(used)] == [201, 401]
    with closing(sqlite3.connect(server.home / "taskpilot.db")) as db, db:
        db.execute("UPDATE pairing_codes SET expires_at = '2000-01-01 00:00:00'")
    assert redeem(late) == 401


def test_a_paired_browser_is_confined_to_itself_and_can_be_unpaired(server, site):
    device = pair(server)
    as_device = {"Authorization": f"Bearer {device['token']}"}
    elsewhere = {"command": "read this page", "url": site.page("Hi"), "device_id": "own"}
    assert server.http("POST", "/v1/runs", elsewhere, **as_device).status == 403
    assert server.http("POST", "/v1/pairing-links", **as_device).status == 403
    assert server.http("DELETE", f"/v1/devices/{device['device_id']}").status == 204
    assert server.http("GET", "/v1/runs", **as_device).status == 401


def test_one_owner_cannot_reach_anothers_runs_or_files(server, run):
    mine = run("export the table", PRICES)
    device = pair(server)
    with closing(sqlite3.connect(server.home / "taskpilot.db")) as db, db:
        db.execute("INSERT INTO users VALUES ('other', '2030-01-01 00:00:00')")
        db.execute("UPDATE devices SET owner_id = 'other' WHERE id = ?", [device["device_id"]])
    as_other = {"Authorization": f"Bearer {device['token']}"}

    assert server.http("GET", "/v1/runs", **as_other).json() == []
    for tail in ("", "/events", "/export?format=csv", "/steps/0/value"):
        assert server.http("GET", f"/v1/runs/{mine.id}{tail}", **as_other).status == 404
    assert server.http("POST", f"/v1/runs/{mine.id}/cancel", **as_other).status == 404
    assert server.http("GET", f"/v1/files/{mine.files[0].id}", **as_other).status == 404
    assert server.http("DELETE", "/v1/devices/own", **as_other).status == 404


def test_secrets_and_results_are_private_to_the_user(server, run):
    file = run("export the table", PRICES).files[0]
    for name in ("token", "taskpilot.db", f"files/{file.id}", "browser/extension/paired.json"):
        assert stat.S_IMODE((server.home / name).stat().st_mode) == 0o600, name
