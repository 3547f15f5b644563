"""Position."""

import functools
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import ClassVar, Self, TypeAlias, TypeVar, cast

import attrs

from recreations.calculator.bases import DUEL, put
from recreations.calculator.numerals import Numerals
from recreations.calculator.wording import reworded
from recreations.core import Outcome, Position, Traits, option
from recreations.core.arrays import Ints
from recreations.kit import UNSEEN, Covert, CovertRules, Reveal, Sight, Standings, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

N = TypeVar("N", int, Ints)
Move: TypeAlias = int | str

OPENINGS = {digits: Numerals(digits, range(1, digits + 1), repeats=2) for digits in range(2, 7)}

_SAMPLED = 60
_ONE_HAND = attrs.evolve(DUEL, score="high")


@attrs.frozen(kw_only=True)
class PositionGame(CovertRules):
    """Use your own digits as addresses, to fetch your opponent's.

    Each player secretly enters six digits from 1 to 6, none more than twice (`665544`). Places
    are numbered from the right. A move from `1` to `6` names a place of yours that holds a digit
    d from 1 to 6: the other's digit in place d becomes 0, and is added in your place, with carry.
    All of that is announced. You may instead `pass`, or `stop` the hand, even at your first turn;
    two turns in a row that change nothing also end it. The higher digit sum scores the
    difference, and the first move alternates from hand to hand. A carry into a seventh place
    counts in the sum, but cannot be played or fetched.

    In the complex version each player may name each place only once in a hand.
    """

    title: ClassVar[str] = "Position"

    points: int = option(50, "the points that win; 0 plays one hand for the margin", low=0)
    max_hands: int | None = option(200, "the hands after which the leader wins", low=1)
    complex: bool = option(False, "use each place only once")
    digits: int = option(6, "the digits in each number, and the highest of them", low=2, high=6)

    def table(self) -> "PositionState":
        return PositionState(self, (), 0, False, (0, 0), Standings.level(2))


@attrs.frozen
class Fetch:
    """What is announced of a move: the place that was asked for, and the digit found there."""

    source: int
    digit: int

    def __str__(self) -> str:
        return f"place {self.source} gives {self.digit}"


def digit_sum(number: int) -> int:
    return sum(map(int, str(number)))


def digit_at(number: N, place: int) -> N:
    return number // int(10 ** (place - 1)) % 10


def fetch(mine: int, theirs: int, place: int) -> tuple[int, int]:
    """Return both numbers after the owner of the first names a place."""
    source = digit_at(mine, place)
    digit = digit_at(theirs, source)
    return mine + digit * 10 ** (place - 1), theirs - digit * 10 ** (source - 1)


@attrs.frozen
class PositionState(Covert[Move], Position[PositionGame, Move]):
    numbers: tuple[int, ...]
    player: int
    idle: bool  # Whether the last turn changed nothing.
    used: tuple[int, ...]  # For each seat, a bit for each place that it may not name again.
    standings: Standings

    @property
    def traits(self) -> Traits:
        return DUEL if self.rules.points else _ONE_HAND

    def legal_moves(self) -> Sequence[Move]:
        size = self.rules.digits
        if len(self.numbers) < 2:
            return () if self.outcome() else OPENINGS[size]
        digits, used = f"{self.numbers[self.player]:06}", self.used[self.player]
        return (
            *[p for p in range(1, size + 1) if 0 < int(digits[-p]) <= size and not used >> p & 1],
            "pass",
            "stop",
        )

    def read_move(self, text: str) -> Move:
        said = (r"^(workingon)?position(?=\d$)", ""), ("^stopthegame$", "stop")
        return reworded(super().read_move, text, *said)

    def apply(self, move: Move) -> Self:
        move, rules, me = self.require(move), self.rules, self.player
        numbers, used = self.numbers, self.used
        if isinstance(move, int):
            if len(numbers) < 2:
                player = self.standings.opener if numbers else 1
                return type(self)(rules, (*numbers, move), player, False, used, self.standings)
            numbers = fetch(numbers[me], numbers[1 - me], move)[:: -1 if me else 1]
            used = put(used, me, used[me] | 1 << move) if rules.complex else used
        idle = numbers == self.numbers
        if move != "stop" and not (idle and self.idle):
            return type(self)(rules, numbers, 1 - me, idle, used, self.standings)
        sums = list(map(digit_sum, numbers))
        gains = [total - min(sums) for total in sums]
        return type(self)(rules, (), 0, False, (0, 0), self.standings.after(gains))

    def outcome(self) -> Outcome | None:
        if self.numbers:
            return None
        if not self.rules.points:
            return self.standings.outcome(max_hands=1)
        return self.standings.outcome(target=self.rules.points, max_hands=self.rules.max_hands)

    def settled(self) -> bool:
        return not self.numbers

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if not after.numbers:
            return Reveal((move,), "ends at {} to {}".format(*self.numbers))
        if len(self.numbers) < 2:
            return move if seat == self.player else UNSEEN
        if isinstance(move, str):
            return move
        source = digit_at(self.numbers[self.player], move)
        return Reveal((move,), Fetch(source, digit_at(self.numbers[1 - self.player], source)))

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[Move]:
        openings, _ = _fitting(self.rules.digits, _fetches(seat, ahead))
        return (int(openings[rng.randrange(len(openings))]),)

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        if len(self.numbers) < 2:
            highest = [str(self.rules.digits - n // 2) for n in range(self.rules.digits)]
            return int("".join(rng.sample(highest, len(highest))))
        mine, theirs = self.numbers[self.player], [self.numbers[1 - self.player]]
        if not self.rules.open:
            openings, shift = _fitting(self.rules.digits, _fetches(self.player, seen))
            theirs = [int(openings[rng.randrange(len(openings))]) + shift for _ in range(_SAMPLED)]

        def margin(move: Move) -> float:
            pairs = [(mine, n) if isinstance(move, str) else fetch(mine, n, move) for n in theirs]
            return sum(digit_sum(a) - digit_sum(b) for a, b in pairs) / len(pairs)

        best, now = max(self.legal_moves(), key=margin), margin("stop")
        # Playing on gives the other a fetch too, which is worth about this much.
        return "stop" if now > 0 and margin(best) < now + 5 else best

    def estimate(self) -> Sequence[float] | None:
        sums = list(map(digit_sum, self.numbers)) if len(self.numbers) == 2 else (0, 0)
        lead = float(self.standings.points[0] - self.standings.points[1] + sums[0] - sums[1])
        lead /= abs(lead) + 10 + self.rules.points / 2
        return lead, -lead

    def action_space(self) -> Space:
        size, least = self.rules.digits, 10 ** (self.rules.digits - 1)
        return Either([*range(1, size + 1), "pass", "stop"], range(least, (size + 1) * least))

    def sheet(self, seat: int | None) -> Scene:
        numbers = covered([f"{number:0{self.rules.digits}}" for number in self.numbers], seat)
        return scoreboard(
            self, "places count from the right", number=numbers, points=self.standings.points
        )


def _fetches(seat: int, seen: Sequence[Sight]) -> tuple[tuple[bool, int, Fetch], ...]:
    """Return the last hand's fetches as (whether `seat` made it, the place named, the news)."""
    fetches: list[tuple[bool, int, Fetch]] = []
    for mover, noticed in seen:
        if isinstance(noticed, Reveal):
            if isinstance(noticed.news, Fetch):
                fetches.append((mover == seat, cast(int, noticed.moves[0]), noticed.news))
            else:
                fetches.clear()
    return tuple(fetches)


@functools.lru_cache(maxsize=4)  # A bot redeals one view many times.
def _fitting(digits: int, fetches: tuple[tuple[bool, int, Fetch], ...]) -> tuple[Ints, int]:
    """Return the other's possible openings, and what has been added to it since."""
    if not fetches:
        return OPENINGS[digits].array(), 0
    openings, shift = _fitting(digits, fetches[:-1])
    mine, place, news = fetches[-1]
    if mine:
        fits = digit_at(openings + shift, news.source) == news.digit
        return openings[fits], shift - news.digit * 10 ** (news.source - 1)
    fits = digit_at(openings + shift, place) == news.source
    return openings[fits], shift + news.digit * 10 ** (place - 1)
