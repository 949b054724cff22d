"""Games that nobody is playing: a replay, and the demo of an idle table."""

from dataclasses import replace

from engine.match import TICKS_PER_SECOND, Seat, Skill
from engine.replay import Playback, Replay
from firmware.controls.menu import Nav
from firmware.draw.pages import banner_page, invite_page
from firmware.play.request import Displays, MatchRequest, Participant
from firmware.play.session import Session
from firmware.storage.records import Player
from firmware.ui.game import GameScreen
from firmware.ui.mode import ModeUi
from firmware.words import clock
from hal import Action, Key, RackEvent, RackInfo, Scene
from hal.scene import Hint, Panel, Row

SPEEDS = (1, 2, 4, 8)
END_TICKS = 4 * TICKS_PER_SECOND


class Watch(GameScreen):
    """Plays a replay, at a speed that can be changed."""

    interruptible = False
    keeps_awake = True

    def __init__(self, ui: ModeUi, replay: Replay) -> None:
        turned = ui.ruleset.turned(replay.setup, [False] * len(replay.setup.seats))
        players = [Player(f"Player {seat}", turned=each) for seat, each in enumerate(turned, 1)]
        super().__init__(ui, Session(replay.setup, players))
        self._playback = Playback(self.session.match, replay.log, replay.ticks)
        self._length = clock(replay.ticks)
        self._speed = self._ended_for = 0

    def hints(self) -> tuple[Hint, ...]:
        return Hint((Key.LEFT, Key.RIGHT), "slower, faster"), Hint((Key.BACK, Key.CW, Key.ACTION), "stop")

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        if nav in (Nav.LEFT, Nav.RIGHT):
            self._speed = max(0, min(len(SPEEDS) - 1, self._speed + nav.step))
        super().nav(nav, rack)

    def tick(self) -> None:
        for _ in range(SPEEDS[self._speed]):
            self._playback.step()
        self.follow()
        self._ended_for += self._playback.done
        if self._ended_for > END_TICKS:
            self.screens.pop()

    def draw(self) -> Scene:
        scene = super().draw()
        time = Row("Time", f"{clock(self.session.match.ticks)} / {self._length}")
        panel = Panel("Replay", (time, Row("Speed", f"x{SPEEDS[self._speed]}")))
        return replace(scene, panels=(panel, *scene.panels))


class Demo(GameScreen):
    """A bot's game that is never stored. Any press ends it and does nothing else."""

    silent = True
    _PAGE_TICKS = 6 * TICKS_PER_SECOND

    def __init__(self, ui: ModeUi) -> None:
        request = MatchRequest(ui.ruleset, [Participant(Seat(Skill.MEDIUM))])
        super().__init__(ui, Session(request.setup(ui.context.new_seed(), Displays()), [Player("Demo")]))

    def event(self, event: RackEvent) -> None:
        if event.action is Action.PRESS:
            self.screens.pop()

    def tick(self) -> None:
        self.session.step()
        self.follow()
        if self.session.over:
            self.screens.pop(Demo(self.ui))

    def draw(self) -> Scene:
        scene = replace(super().draw(), panels=(Panel("Tetrix XL", note="Press any button to play."),))
        if self.age // self._PAGE_TICKS % 2:
            return scene
        invite = self.context.invite
        return replace(
            scene, tracker=invite_page(invite) if invite else banner_page("TETRIX XL", "", "Press any button")
        )
