from hypothesis import given, settings
from hypothesis import strategies as st

from hal.debounce import Debouncer, Debouncers, Edge
from hal.switches import Glitch, GlitchKind

A, B = ("", 5), ("", 6)


def run(edges, polls=()):
    """Returns the log of these edges, each a switch, a level and a time in milliseconds."""
    bank = Debouncers(lambda _: None)
    bank.switches, bank.log = {A: Debouncer(), B: Debouncer()}, []
    steps = [(at, Edge(switch, down, at / 1000)) for switch, down, at in edges] + [(at, None) for at in polls]
    for at, edge in sorted(steps, key=lambda step: step[0]):
        if edge:
            bank.edge(edge)
        else:
            bank.settle(at / 1000)
    bank.settle(1e6)
    return bank.log


def wave(*milliseconds):
    return [(A, number % 2 == 0, at) for number, at in enumerate(milliseconds)]


def glitches(edges):
    return [entry.kind for entry in run(edges) if isinstance(entry, Glitch)]


def changes(log):
    return [(entry.input, entry.down) for entry in log if not isinstance(entry, Glitch)]


def test_presses_of_two_switches_keep_their_order_within_one_poll():
    log = run([(B, True, 0), (A, True, 1), (A, False, 60), (B, False, 61)])
    assert changes(log) == [(6, True), (5, True), (5, False), (6, False)]


def test_a_press_soon_after_a_release_is_late_but_not_lost():
    assert changes(run(wave(0, 120, 143, 263))) == [(5, True), (5, False)] * 2


def test_healthy_bounce_and_quick_taps_are_no_glitch():
    assert glitches(wave(0, 0.5, 3, 6, 8, 100, 101, 104, 143, 163)) == []


def test_a_lone_pulse_or_gap_is_noise_even_if_the_kernel_saw_only_its_end():
    assert glitches(wave(0, 0.05, 500, 800, 800.05, 1100)) == [GlitchKind.NOISE] * 2
    assert glitches([(A, False, 0)]) == [GlitchKind.NOISE]


def test_long_bounce_and_a_second_contact_are_chatter():
    assert glitches(wave(0, 15, 16, 30, 31, 200)) == [GlitchKind.CHATTER]
    assert set(glitches(wave(0, 20, 65, 200))) == {GlitchKind.CHATTER}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 150), max_size=30), st.lists(st.integers(0, 3000), max_size=30))
def test_changes_alternate_nothing_sticks_and_the_polls_timing_does_not_matter(gaps, polls):
    edges = wave(*(sum(gaps[:end]) for end in range(len(gaps) // 2 * 2)))
    heard = changes(run(edges))
    assert heard == [(5, True), (5, False)] * (len(heard) // 2)
    assert changes(run(edges, polls)) == heard
