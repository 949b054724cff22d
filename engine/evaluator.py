"""How good a flat stack is, for bots. The measures are the well-known ones of Pierre Dellacherie."""

from engine.well import Well, first_column

# The cost of each, in hundredths.
_LANDING, _ROW_EDGES, _COLUMN_EDGES, _HOLES, _SHAFTS, _LINES = 450, 322, 935, 790, 339, -342
_SPOILT_SHAFT, _BIG_CLEAR = 2200, -3000


class StackEvaluator:
    """Puts a cost on a placement. It works on all of a well's bits at once, in a few microseconds."""

    def __init__(self, well: Well) -> None:
        self._width, self._stride = well.width, well.stride
        self._ones = first_column(well.stride, well.height + 8)
        self._walls = self._ones << well.width
        self._last_column = self._ones << well.width - 1
        self._floor = (1 << well.width) - 1
        self._cells = self._ones * self._floor
        self._spans = [well.stride << step for step in range((well.height + 6).bit_length())]

    def cost(self, bits: int, mask: int, landing: int, saving: int = 0) -> int:
        """Of adding the piece `mask`, whose middle lands `landing` half rows up; lower is better.
        With `saving`, the last column is kept open for a clear of at least so many rows."""
        stride, cells = self._stride, self._cells
        bits |= mask
        lines = 0
        while full := (bits + self._ones) & self._walls:
            below = full.bit_length() - stride
            bits = bits & (1 << below) - 1 | bits >> below + stride << below
            lines += 1
        cost = _LANDING * landing // 2 + _LINES * lines
        if saving:
            if lines >= saving:
                cost += _BIG_CLEAR * lines
            elif mask & self._last_column:
                cost += _SPOILT_SHAFT
            bits |= self._last_column
        walled = bits | self._walls
        covered = bits
        for span in self._spans:
            covered |= covered >> span
        cost += _ROW_EDGES * (walled ^ (walled << 1 | 1)).bit_count()
        cost += _COLUMN_EDGES * (bits ^ (bits << stride | self._floor)).bit_count()
        cost += _HOLES * (covered ^ bits).bit_count()
        shafts = (cells ^ bits) & (walled << 1 | 1) & walled >> 1
        while shafts:
            cost += _SHAFTS * shafts.bit_count()
            shafts &= shafts >> stride
        return cost

    def shaft_is_open(self, bits: int) -> bool:
        """Whether the last column is free above the rows that could not be cleared through it anyway."""
        covered = bits
        for span in self._spans:
            covered |= covered >> span
        return not (covered ^ bits) >> (bits & self._last_column).bit_length()
