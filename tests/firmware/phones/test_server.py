"""The server over real sockets: joining, pressing, leaving, and guests who misbehave."""

import http.client
import logging
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import numpy as np
import pytest

from firmware.phones import guard, room, routes, serving
from firmware.phones.server import PhoneServer
from hal import Action, Key, RackKind, Scene
from hal.scene import Panel
from tests.firmware.phones.guests import BINARY, PATIENCE_SECONDS, PING, cells, events, frame, until
from tests.firmware.phones.scenes import filled, playing, seat


def port_of(server):
    return urlsplit(server.invite.address).port


def get(server, path):
    with closing(http.client.HTTPConnection("127.0.0.1", port_of(server))) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


@pytest.fixture
def bystander(server, guest):
    """A player who must still be able to press and to see, whatever the test has done."""
    player = guest()
    rack_id = player.join("Bystander")["welcome"]["id"]
    events(server, 1)
    yield player
    player.say(["beat", 10**9])
    player.say(["press", "cw"])
    own = until(lambda: [event for event in server.poll() if event.rack.id == rack_id])
    assert [(event.action, event.key) for event in own] == [(Action.PRESS, Key.CW)]
    server.show(Scene(queue=("last",)))
    assert any(player.read().get("queue") == ["last"] for _ in range(100))


def test_a_phone_is_a_guest_rack_with_a_screen_and_its_events_keep_their_order(server, guest):
    phone = guest()
    welcome = phone.join("Ada")["welcome"]
    for message in (["press", "hard"], ["press", "left"], ["release", "hard"]):
        phone.say(message)
    found = events(server, 4)
    phone.close()
    found += events(server, 1)
    assert [(event.action, event.key) for event in found] == [
        (Action.ARRIVE, None),
        (Action.PRESS, Key.HARD),
        (Action.PRESS, Key.LEFT),
        (Action.RELEASE, Key.HARD),
        (Action.LEAVE, None),
    ]
    [rack] = {event.rack for event in found}
    assert (rack.id, rack.name, rack.kind) == (welcome["id"], "Ada", RackKind.EIGHT)
    assert rack.screen and rack.guest


def test_a_page_gets_the_scene_on_joining_and_then_its_changes(server, guest):
    server.show(playing(seat(score=7), grid=filled((1, 2, 3), 4)))
    watcher = guest()
    watcher.join(watch=True)
    assert (cells(watcher.read_until("grid")) == (1, 2, 3, 4)).all()
    server.show(playing(seat(score=8), grid=filled((1, 2, 3), 4)))
    assert watcher.read_until("seat0")["score"] == 8


def test_a_watcher_is_no_rack_and_presses_nothing(server, guest):
    watcher = guest()
    assert watcher.join(watch=True) == {"welcome": None}
    watcher.say(["press", "left"])
    watcher.say("nonsense")
    assert watcher.is_sent_away()
    assert server.poll() == []


def test_a_silent_phone_leaves(server, guest, monkeypatch):
    phone = guest()
    phone.join()
    phone.say(["press", "left"])
    events(server, 2)
    monkeypatch.setattr(room, "CONNECTION_PATIENCE", 1)
    assert [event.action for event in events(server, 1)] == [Action.LEAVE]
    assert phone.is_sent_away()


def test_a_second_connection_from_one_phone_replaces_the_first(server, guest):
    first, second = guest(), guest()
    assert first.join() == second.join()
    assert first.read_until("refused") == "replaced"
    second.say(["press", "left"])
    actions = [event.action for event in events(server, 4)]
    assert actions == [Action.ARRIVE, Action.LEAVE, Action.ARRIVE, Action.PRESS]


def test_without_the_code_nothing_is_pressed_or_seen(server, guest):
    wrong, rude = guest(), guest()
    assert wrong.join(code="AAAAAA") == {"refused": "code"}
    rude.say(["press", "start"])
    assert rude.read() == {"refused": "malformed"}
    assert wrong.read() is rude.read() is None
    assert server.poll() == []


def test_guessing_is_throttled(guest, bystander):
    answers = [guest().join("Eve", code="AAAAAA")["refused"] for _ in range(7)]
    assert answers[:5] == ["code"] * 5
    assert "throttled" in answers[5:]


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "http://{host}0", "https://{host}"])
def test_a_socket_from_another_origin_is_refused(guest, origin):
    assert guest(origin=origin).status == 403


def test_a_page_of_another_version_is_told_so(guest):
    assert guest().join(version=2) == {"refused": "version"}


BAD_FRAMES = {
    "not JSON": frame(b"left!"),
    "empty": frame(b""),
    "not UTF-8": frame(b'["press", "\xff"]'),
    "unknown key": frame(b'["press", "reboot"]'),
    "a key that phones lack": frame(b'["press", "action"]'),
    "unknown verb": frame(b'["quit"]'),
    "wrong type": frame(b'["beat", "soon"]'),
    "deeply nested": frame(b'["beat", 1, ' + b"[" * 1000),
    "binary": frame(b'["press", "left"]', BINARY),
    "oversized": frame(b'["press", "left"' + b" " * 2000 + b"]"),
    "a huge length and no body": b"\x81\xff" + (1 << 40).to_bytes(8) + bytes(4) + b" " * 2000,
    "not a frame": b"\xff\xff" * 20,
    "a flood of beats": frame(b'["beat", 0]') * 5000,
    "a flood of pings": frame(b"", PING) * 5000,
}


@pytest.mark.parametrize("name", BAD_FRAMES)
def test_a_bad_message_sends_away_its_sender_alone(server, guest, bystander, name):
    phone = guest()
    phone.join("Eve")
    with suppress(ConnectionError):
        phone.socket.sendall(BAD_FRAMES[name])
    assert [(event.rack.name, event.action) for event in events(server, 2)] == [
        ("Eve", Action.ARRIVE),
        ("Eve", Action.LEAVE),
    ]


def test_a_flood_of_presses_is_cut_short(server, guest, bystander):
    phone = guest()
    phone.join("Eve")
    with suppress(ConnectionError):
        phone.socket.sendall((frame(b'["press", "left"]') + frame(b'["release", "left"]')) * 5000)
    found = []
    until(lambda: found.extend(server.poll()) or (found and found[-1].action is Action.LEAVE))
    assert 100 < len(found) < 1000


def test_a_ping_is_answered(guest):
    phone = guest()
    phone.socket.sendall(frame(b"there?", PING))
    assert phone.read() == b"there?"


def test_a_client_that_never_reads_is_skipped_while_others_get_every_frame(server, guest, bystander):
    deaf = guest()
    deaf.join("Eve")
    deaf.say(["beat", 10**9])  # it even claims to have read everything
    bystander.say(["beat", 10**9])
    bystander.read_until("grid")
    count = 200
    for number in range(count):
        server.show(Scene(panels=(Panel(str(number), note="x" * 100_000),)))
        assert bystander.read_until("panels")[0]["title"] == str(number)
    titles = []
    while titles[-1:] != [str(count - 1)]:
        titles += [panel["title"] for panel in deaf.read_until("panels")]
    assert len(titles) < count / 2


@pytest.mark.parametrize(("limit", "watch"), [("MAX_PHONES", False), ("MAX_WATCHERS", True)])
def test_the_room_has_a_limit_that_does_not_lock_out_its_players(guest, monkeypatch, limit, watch):
    monkeypatch.setattr(room, limit, 2)
    answers = [guest().join(name, watch=watch) for name in ("A", "B", "C")]
    assert ["welcome" in answer for answer in answers] == [True, True, False]
    assert answers[2] == {"refused": "full"}
    assert "welcome" in guest().join("A")


def test_idle_connections_make_way_for_a_real_guest(server, guest, bystander):
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port_of(server)), PATIENCE_SECONDS))
            for _ in range(guard.MAX_STRANGERS + 5)
        ]
        assert "welcome" in guest().join()
        assert idle[0].recv(1) == b""


def test_a_flood_of_requests_is_refused(monkeypatch):
    monkeypatch.setattr(routes, "REQUESTS", guard.Rate(3, 0))
    with closing(PhoneServer("127.0.0.1", 0)) as server:
        until(lambda: server.invite)
        assert [get(server, "/")[0] for _ in range(5)] == [200, 200, 200, 429, 429]


def test_a_broken_request_gets_an_answer_and_no_traceback(server, bystander):
    with socket.create_connection(("127.0.0.1", port_of(server)), PATIENCE_SECONDS) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
        assert b" 400 " in connection.recv(100)


def test_only_the_pages_and_their_files_are_served(server):
    for path in ("/", "/watch", "/watch/", "/static/rack.js"):
        status, headers, body = get(server, path)
        assert status == 200
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert urlsplit(server.invite.address).query.encode() not in body
    for path in ("/static/../server.py", "/static/%2e%2e/server.py", "/static/", "/server.py"):
        assert get(server, path)[0] == 404


def test_the_address_has_a_fresh_code_and_is_logged(server, caplog):
    with caplog.at_level(logging.INFO), closing(PhoneServer("127.0.0.1", 0)) as other:
        address = until(lambda: other.invite).address
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?[A-Z0-9]{6}", address)
    assert address in caplog.text
    assert address[-6:] != server.invite.address[-6:]


def test_a_busy_port_is_a_problem_until_it_is_free(monkeypatch):
    monkeypatch.setattr(serving, "RECHECK_SECONDS", 0.01)
    taken = socket.create_server(("127.0.0.1", 0))
    port = taken.getsockname()[1]
    with taken, closing(PhoneServer("127.0.0.1", port)) as server:
        assert f"127.0.0.1:{port}: the port is in use" in until(lambda: server.problem)
        server.show(Scene())
        assert server.poll() == []
        assert server.invite is None
        taken.close()
        until(lambda: server.invite)
        assert server.problem is None


@pytest.mark.parametrize(("host", "port"), [("127.0.0.1", 70000), ("127.0.0.1", -1), ("127.0.0.1\0", 0)])
def test_an_impossible_address_is_a_problem_with_its_fix(host, port):
    with closing(PhoneServer(host, port)) as server:
        assert "set host under [phones]" in until(lambda: server.problem)


def test_the_invitation_follows_the_network(monkeypatch):
    found = [None]
    monkeypatch.setattr(serving, "RECHECK_SECONDS", 0.01)
    monkeypatch.setattr(serving, "EVERYWHERE", "127.0.0.1")
    monkeypatch.setattr(serving, "lan_address", lambda: found[0])
    with closing(PhoneServer("127.0.0.1", 0)) as server:
        before = until(lambda: server.invite)
        assert "no network" in until(lambda: server.problem)
        found[0] = "192.168.4.1"
        until(lambda: server.invite is not before)
        assert server.invite.address == before.address.replace("127.0.0.1", "192.168.4.1")
        assert not np.array_equal(server.invite.code, before.code)
        assert server.problem is None


def test_a_network_that_is_away_for_a_few_checks_is_no_problem(monkeypatch):
    found, problems, servers = ([None] * serving.OFFLINE_CHECKS + ["192.168.4.1"]) * 2, [], []

    def look():
        problems.append(until(lambda: servers)[0].problem)
        return found.pop(0) if found else "192.168.4.2"

    monkeypatch.setattr(serving, "RECHECK_SECONDS", 0.01)
    monkeypatch.setattr(serving, "EVERYWHERE", "127.0.0.1")
    monkeypatch.setattr(serving, "lan_address", look)
    with closing(PhoneServer("127.0.0.1", 0)) as server:
        servers.append(server)
        until(lambda: server.invite and "192.168.4.2" in server.invite.address)
    assert set(problems) == {None}


def test_closing_sends_phones_away_and_frees_the_port(server, guest):
    port, phone = port_of(server), guest()
    phone.join()
    server.close()
    assert [event.action for event in events(server, 2)] == [Action.ARRIVE, Action.LEAVE]
    assert phone.is_sent_away()
    until(lambda: server.invite is None)
    server.show(Scene())
    socket.create_server(("127.0.0.1", port)).close()


def test_the_game_loop_does_not_pay_for_importing_aiohttp():
    code = "import sys, firmware.phones.server; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
