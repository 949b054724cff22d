"""The solid well. x runs to the right, y up from the floor, and z from the back wall towards the player."""

from collections.abc import Iterator, Mapping, Sequence

from engine.errors import RuleError, check_count, check_type, checked_texts

WIDTH, HEIGHT, MOST_DEPTH = 10, 22, 10
X_LINE = (1 << WIDTH) - 1

Point = tuple[int, int, int]


def spots(layer: int) -> Iterator[tuple[int, int]]:
    """The (x, z) of each block in a layer."""
    while layer:
        lowest = layer & -layer
        z, x = divmod(lowest.bit_length() - 1, WIDTH)
        yield x, z
        layer ^= lowest


class Space:
    """Cell (x, y, z) is bit `z * WIDTH + x` of `layers[y]`. The list ends at the highest block."""

    __slots__ = ("depth", "layers")

    def __init__(self, depth: int) -> None:
        check_count("the depth", depth, 1, MOST_DEPTH)
        self.depth = depth
        self.layers: list[int] = []

    def cells(self) -> list[Point]:
        return [(x, y, z) for y, layer in enumerate(self.layers) for x, z in spots(layer)]

    def picture(self) -> dict[int, list[str]]:
        """Each layer that has blocks, as text seen from above: the row at z = 0 comes first."""
        return {
            y: ["".join(".#"[layer >> z * WIDTH + x & 1] for x in range(WIDTH)) for z in range(self.depth)]
            for y, layer in enumerate(self.layers)
            if layer
        }

    def paint(self, picture: Mapping[int, Sequence[str]]) -> None:
        check_type("the well", picture, Mapping)
        for y, layer in picture.items():
            rows = checked_texts(f"the well's layer {y}", layer, "#" + "." * (WIDTH - 1))
            check_count("a layer's number", y, 0, HEIGHT - 1)
            if len(rows) != self.depth:
                raise RuleError(
                    f"the well's layer {y} has {len(rows)} rows, but the well is {self.depth} deep"
                )
            for z, row in enumerate(rows):
                place = f"in the well's layer {y}, the row at z={z}"
                if strange := set(row) - {".", "#"}:
                    raise RuleError(f"{place} has {min(strange)!r}; a cell is '.' or '#'")
                if len(row) != WIDTH:
                    raise RuleError(f"{place} has {len(row)} cells, but the well is {WIDTH} wide")
                self.put(y, sum(1 << z * WIDTH + x for x, mark in enumerate(row) if mark == "#"))

    def put(self, y: int, blocks: int) -> None:
        if blocks:
            self.layers += [0] * (y + 1 - len(self.layers))
            self.layers[y] |= blocks

    def remove(self, doomed: Mapping[int, int]) -> None:
        """Take these blocks out of these layers. Every other falls by the number taken from beneath it."""
        layers = self.layers
        layers.append(0)
        for y in sorted(doomed, reverse=True):
            columns = doomed[y]
            for above in range(y + 1, len(layers)):
                layers[above - 1] = layers[above - 1] & ~columns | layers[above] & columns
        while layers and not layers[-1]:
            layers.pop()
