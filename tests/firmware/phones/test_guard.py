"""The join code, the limits and the cleaning of names, on a virtual clock."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.phones import guard
from firmware.phones.messages import Hello, Refusal, clean_name, rack_of, read_hello, read_message


def answer(door, code, now=0.0, peer="a", rack_id="new"):
    try:
        door.admit(peer, rack_id, code, now)
    except Refusal as refusal:
        return refusal.reason
    return "welcome"


class Connection:
    closed = False

    def is_closing(self):
        return self.closed

    def get_write_buffer_size(self):
        return 0

    def close(self):
        self.closed = True


def test_a_code_may_be_typed_in_any_case_and_with_spaces():
    door = guard.Door("BR7H6F")
    assert answer(door, f" {door.code[:3].lower()} {door.code[3:]}") == "welcome"
    assert [answer(door, code) for code in ("", door.code[:5], door.code + "B", "é" * 6)] == ["code"] * 4


def test_after_five_wrong_codes_an_address_gets_one_try_in_ten_seconds():
    door = guard.Door("BR7H6F")
    assert [answer(door, "AAAAAA") for _ in range(6)] == ["code"] * 5 + ["throttled"]
    assert answer(door, door.code, now=9) == "throttled"
    assert [answer(door, "AAAAAA", now=11) for _ in range(2)] == ["code", "throttled"]
    assert answer(door, door.code, now=22) == "welcome"


def test_a_guesser_keeps_out_neither_other_addresses_nor_a_returning_phone():
    door = guard.Door("BR7H6F")
    answer(door, door.code, rack_id="seated")
    for _ in range(10):
        answer(door, "AAAAAA")
    assert answer(door, door.code, rack_id="seated") == "welcome"
    assert answer(door, door.code, peer="b") == "welcome"


def test_too_many_strangers_cost_the_busiest_address_its_oldest_connection():
    strangers, lone = guard.Strangers(), Connection()
    strangers.add(lone, "guest", 0)
    crowd = [Connection() for _ in range(guard.MAX_STRANGERS)]
    for each in crowd:
        strangers.add(each, "crowd", 1)
    assert [each for each in (lone, *crowd) if each.closed] == crowd[:1]


def test_a_connection_that_gives_no_code_is_closed_after_ten_seconds():
    strangers, idle, joined = guard.Strangers(), Connection(), Connection()
    strangers.add(idle, "a", 0)
    strangers.add(joined, "a", 0)
    strangers.forget(joined)
    strangers.sweep(9)
    assert not idle.closed
    strangers.sweep(11)
    assert (idle.closed, joined.closed) == (True, False)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ada \n\t L ", "Ada L"),
        ("\x1b[2J\x00Ada\u202e\u200b", "[2JAda"),
        ("Zoe\u0308 李", "Zoë 李"),
        ("<b>Ada</b>", "<b>Ada</b>"),
        ("Abcdefghijk lmnop", "Abcdefghijk"),
    ],
)
def test_a_name_is_one_short_printable_line(typed, shown):
    assert clean_name(typed) == shown


def test_a_rack_id_follows_the_secret_without_showing_it():
    secret = "0123456789abcdef"
    nameless, named = rack_of(Hello(1, "", secret, "\u200b")), rack_of(Hello(1, "", secret, "Ada"))
    assert nameless.id == named.id != rack_of(Hello(1, "", secret[::-1], "Ada")).id
    assert secret not in named.id
    assert nameless.name.startswith("Guest ")


@given(st.text() | st.text('[]{}",:\\ud801 presbatl'))
def test_any_other_text_is_refused_as_malformed(text):
    for read in (read_hello, read_message):
        with pytest.raises(Refusal, match="malformed"):
            read(text)
