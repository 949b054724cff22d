"""What a page may say besides presses: rows, cells and letters."""

import pytest

from firmware.phones.guard import MESSAGES
from hal import Action, Point, Scene
from tests.firmware.phones.guests import events, frame


@pytest.fixture
def phone(server, guest):
    phone = guest()
    phone.join()
    events(server, 1)
    return phone


def test_rows_cells_and_letters_become_rack_events(server, phone):
    server.show(Scene(screen=7, drawable=True, typing=True))
    for message in (["point", 7, 2, -1], ["cell", 7, 11, 23], ["type", 7, "z"], ["type", 7, "\b"]):
        phone.say(message)
    assert [(event.action, event.key, event.char, event.point) for event in events(server, 4)] == [
        (Action.POINT, None, "", Point(7, 2, -1)),
        (Action.POINT, None, "", Point(7, cell=(11, 23))),
        (Action.PRESS, None, "z", None),
        (Action.PRESS, None, "\b", None),
    ]


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (Scene(screen=7), ["cell", 7, 0, 0]),
        (Scene(screen=7), ["type", 7, "q"]),
        (Scene(screen=7, typing=True), ["type", 6, "q"]),
    ],
)
def test_cells_and_letters_count_only_on_a_screen_that_takes_them(server, phone, scene, message):
    server.show(scene)
    phone.say(message)
    phone.say(["point", 7, 0, 0])
    assert [event.point for event in events(server, 1)] == [Point(7, 0)]


@pytest.mark.parametrize(
    "message",
    [
        *(["point", 1, row, 0] for row in (-1, 10_000, None, "0", 0.5, True)),
        *(["point", screen, 0, 0] for screen in (-1, 2**60, None)),
        *(["point", 1, 0, *rest] for rest in ([], [2], [-2], [0, 0])),
        *(["cell", 1, *cell] for cell in ([12, 0], [0, 24], [-1, 0], [0, -1], [0])),
        *(["type", 1, char] for char in ("", "ab", "A", "é", " ", "\n", "a\n", "\x1b", 1)),
    ],
    ids=repr,
)
def test_anything_out_of_range_is_refused(server, phone, message):
    server.show(Scene(screen=1, drawable=True, typing=True))
    phone.say(message)
    assert phone.read_until("refused") == "malformed"
    assert [event.action for event in events(server, 1)] == [Action.LEAVE]


def test_points_count_towards_the_limit_on_messages(phone):
    phone.socket.sendall(frame(b'["point",1,0,0]') * 3 * MESSAGES.burst)
    assert phone.is_sent_away()
