"""The buttons through the real gpiozero and gpiod, on a stand-in for the kernel's chip."""

RACK = """
    from hal import Action, Key, RackInfo, RackKind
    from hal.drivers import gpio
    from hal.switches import ButtonMap

    def rack(*pins):
        return ButtonMap(RackInfo("gpio:1", "Rack 1", RackKind.FOUR), dict(zip(pins, RackKind.FOUR.value)))

    def settle():
        assert racks.worker.flush(60)
        racks.poll()

    def heard():
        return [f"{event.action.name} {event.key}" for event in until(racks.poll, 10)]

    def tap(pin):
        move(pin, True)
        pressed = heard()
        move(pin, False)
        print(*pressed, *heard())
        time.sleep(0.08)

    gpio.RETRY_SECONDS = 0.05
    racks = gpio.GpioRacks([rack(5, 6, 13, 26)])
    settle()
"""
LEFT = "PRESS left RELEASE left"


def test_buttons_are_still_heard_after_any_other_pins_are_let_go(on_chip):
    script = """
        tap(5)
        for _ in range(2):  # as the wizard and then a test pattern do
            racks.watch([17, 18, 27])
            settle()
            racks.watch([])
            settle()
            tap(5)
        racks.assign([rack(5, 6, 13, 18)])
        settle()
        tap(18)
        racks.assign([rack(5)])
        settle()
        tap(5)
    """
    assert on_chip(RACK, script) == [LEFT, LEFT, LEFT, "PRESS drop RELEASE drop", LEFT]


def test_a_chip_that_stops_reporting_edges_is_opened_again(on_chip):
    script = """
        kernel.fake_break(6)
        events = []
        until(lambda: events.extend(racks.poll()) or len(events) == 2, 10)
        print(*(event.action.name for event in events))
        tap(5)
    """
    assert on_chip(RACK, script) == ["LEAVE ARRIVE", LEFT]


def test_buttons_work_from_an_unwritable_directory_and_closing_frees_everything(on_chip):
    script = """
        import gpiod, threading
        tap(5)
        racks.close()
        with gpiod.Chip(str(gpiochip.header_chip())) as chip:
            print([pin for pin in range(28) if chip.get_line_info(pin).used], threading.active_count())
    """
    assert on_chip(RACK, script, cwd="/proc") == [LEFT, "[] 1"]


def test_edges_that_are_read_late_are_judged_by_the_kernels_timestamps(on_chip):
    script = """
        start = time.monotonic() - 10
        factory = racks.worker._device._factory
        with factory._lock:  # the reading thread gets no time
            for pin, at, length in [(26, 0, 0.0005), (6, 1, 0.02), (26, 2, 0.000005)]:
                move(pin, True, start + at)
                move(pin, False, start + at + length)
            factory.deliver()
        print(*heard())
    """
    assert on_chip(RACK, script) == ["PRESS right RELEASE right"]


def test_the_kernel_says_who_holds_each_pin(on_chip):
    script = """
        kernel.fake_take(4, b"onewire@4")
        print(gpiochip.holders([4, 5, 18]))
    """
    assert on_chip(RACK, script) == ["{4: 'onewire@4', 5: 'tetrix-xl'}"]
