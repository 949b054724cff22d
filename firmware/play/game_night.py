"""What lasts until the table is switched off: the tally and the rankings on show."""

from collections import Counter

from hal.scene import Panel, Row

MOST_NAMES = 12


class GameNight:
    """The wins of everyone who has played, and the rankings that spectators see."""

    def __init__(self) -> None:
        self.tally: Panel | None = None
        self.initials = "AAA"  # the last that were signed
        self._rankings: tuple[Panel, ...] = ()
        self._wins: Counter[str] = Counter()
        self._names: dict[str, str] = {}

    @property
    def leaderboards(self) -> tuple[Panel, ...]:
        return (self.tally, *self._rankings) if self.tally else self._rankings

    def count(self, who: str, name: str, won: bool) -> None:
        """`who` is a rack's id, so that two guests of one name stay two."""
        self._wins[who] += won
        self._names[who] = name
        best = self._wins.most_common(MOST_NAMES)
        self.tally = Panel("Wins tonight", tuple(Row(self._names[each], str(wins)) for each, wins in best))

    def show_ranking(self, ranking: Panel) -> None:
        self._rankings = (ranking, *(old for old in self._rankings if old.title != ranking.title))[:2]
