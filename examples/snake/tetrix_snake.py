"""Snake, as an add-on for the table. The edges wrap round, and every fifth apple brings a star and a rock."""

from collections import deque
from collections.abc import Mapping
from typing import ClassVar

from engine import Button, GridGame, Outcome

Cell = tuple[int, int]
Colour = tuple[int, int, int]

STEPS = {Button.LEFT: (-1, 0), Button.RIGHT: (1, 0), Button.UP: (0, 1), Button.DOWN: (0, -1)}
SLOWEST, FASTEST = 16, 6  # ticks for one step
STAR_STEPS = 30
HEAD, APPLE, ROCK, CRASH = (255, 255, 255), (255, 20, 20), (40, 70, 255), (255, 0, 200)


class Snake(GridGame):
    """A snake that grows with each apple, and must bite neither itself nor a rock."""

    title = "Snake"
    about = "Eat the red apples, and gold stars before they fade. Keep off blue rocks and your own tail."
    buttons: ClassVar[Mapping[Button, str]] = {button: f"go {button}" for button in STEPS}
    icon = ".#####../##...##./##....../.#####../.....##./#.....##/##...###/.#####.."
    colour = (60, 255, 60)

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.body = deque((self.width // 2, y) for y in (4, 3, 2))  # the head first
        self.heading = STEPS[Button.UP]
        self.turns: deque[Cell] = deque()  # pressed, but not taken yet
        self.rocks: set[Cell] = set()
        self.apple: Cell | None = (self.width // 4, self.height // 2)
        self.star: Cell | None = None
        self.apples = self.growth = self.star_steps = self.waited = 0

    def press(self, button: Button) -> None:
        """Two turns can wait, so that a quick U-turn is not lost. Straight back is ignored."""
        (x, y), step = self.turns[-1] if self.turns else self.heading, STEPS[button]
        if step not in ((x, y), (-x, -y)) and len(self.turns) < 2:
            self.turns.append(step)

    def tick(self) -> None:
        self.waited += 1
        pace = max(FASTEST, SLOWEST - self.apples // 3)
        heading = self.turns[0] if self.turns else self.heading
        # Just before a crash the snake hesitates, which leaves time for a last turn.
        if self.waited >= (2 * pace if self.blocked(self.ahead(heading)) else pace):
            self.waited = 0
            self.step()

    def step(self) -> None:
        if self.turns:
            self.heading = self.turns.popleft()
        head = self.ahead(self.heading)
        if self.blocked(head):
            self.outcome = Outcome.LOST
            return
        self.body.appendleft(head)
        if self.growth:
            self.growth -= 1
        else:
            self.body.pop()
        if head == self.star:
            self.score += 20 + 2 * self.star_steps
        self.star_steps -= 1
        if head == self.star or self.star_steps <= 0:
            self.star = None
        if head == self.apple:
            self.eat()

    def eat(self) -> None:
        self.apples, self.growth, self.score = self.apples + 1, self.growth + 2, self.score + 10
        self.apple = self.free_cell()
        if self.apple is None:
            self.outcome = Outcome.WON
        elif self.apples % 5 == 0:
            self.star, self.star_steps = self.free_cell(), STAR_STEPS
            if rock := self.free_cell(clearance=6):
                self.rocks.add(rock)

    def ahead(self, step: Cell) -> Cell:
        x, y = self.body[0]
        return (x + step[0]) % self.width, (y + step[1]) % self.height

    def blocked(self, cell: Cell) -> bool:
        tail_leaves = cell == self.body[-1] and not self.growth
        return cell in self.rocks or (cell in self.body and not tail_leaves)

    def distance(self, one: Cell, other: Cell) -> int:
        across, along = abs(one[0] - other[0]), abs(one[1] - other[1])
        return min(across, self.width - across) + min(along, self.height - along)

    def free_cell(self, clearance: int = 1) -> Cell | None:
        taken = {*self.body, *self.rocks, self.apple, self.star}
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        free = [
            cell for cell in cells if cell not in taken and self.distance(cell, self.body[0]) >= clearance
        ]
        return free[self.random(len(free))] if free else None

    def draw(self) -> dict[Cell, Colour]:
        lit = dict.fromkeys(self.rocks, ROCK)
        for number, cell in enumerate(self.body):  # fading towards the tail, so that coils can be followed
            lit[cell] = (0, 255 - 150 * number // len(self.body), 30)
        if self.apple:
            lit[self.apple] = APPLE
        if self.star:
            glow = 110 + 145 * self.star_steps // STAR_STEPS
            lit[self.star] = (glow, glow * 4 // 5, 0)
        lit[self.body[0]] = HEAD
        if self.outcome is Outcome.LOST:
            lit[self.ahead(self.heading)] = CRASH
        return lit

    def figures(self) -> dict[str, int]:
        return {"Apples": self.apples, "Length": len(self.body)}

    def autoplay(self) -> Button | None:
        """Head straight for the food, just after each step."""
        food = self.star or self.apple
        safe = [button for button, step in STEPS.items() if not self.blocked(self.ahead(step))]
        if self.waited or not (food and safe):
            return None
        best = min(safe, key=lambda button: self.distance(self.ahead(STEPS[button]), food))
        return None if STEPS[best] == self.heading else best
