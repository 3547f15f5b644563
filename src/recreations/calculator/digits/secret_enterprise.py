"""Secret Enterprise."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.digits.blind import CLEAR, BlindRules, run, steer
from recreations.calculator.display import LARGEST, exact, readout, scale, show
from recreations.calculator.entries import Entry
from recreations.calculator.numerals import Spelt
from recreations.calculator.scaled import ERROR, ONE
from recreations.core import Exact, InvalidOption, Outcome, Position, option
from recreations.core.budget import current
from recreations.kit import UNSEEN, Chain, Covert, Reveal, Sight, Standings, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

Move: TypeAlias = Entry | str

ROUND_NUMBERS: tuple[Exact, ...] = (
    *(Fraction(digit, tenths) for tenths in (100, 10) for digit in range(1, 10)),
    *(digit * 10**zeros for zeros in range(4) for digit in range(1, 10)),
)
LOOK = "look"
_GUESSES, _TRIES, _MOST_ROUNDS = 3, 216, 16


@attrs.frozen(kw_only=True)
class SecretEnterprise(BlindRules):
    """Each of two players tries to leave a covered display near a goal of their own.

    In a round player 0 makes an entry (`/100`), player 1 makes one without seeing it, and the
    display is shown. Whoever's goal is less than `near` away scores a point; both may. After a
    point or an overflow the display returns to `start`. After a miss play goes on from where it
    is, as in the book's sample. Eleven points win; at `max_rounds`, the most points.

    The book's rules, unlike its sample, allow longer rounds, as does `max_entries=20`. The two then
    go on until one plays `look` in place of an entry, and a miss too returns to `start`.

    An entry may have any number that the display can show (`*25`, `/1.5`). `any_number=False`
    allows just one digit with its point anywhere, from 0.01 to 9000, which makes a round small
    enough to solve. With `goals=None` each first picks an allowed number as a secret goal (`400`).
    """

    title: ClassVar[str] = "Secret Enterprise"

    opening: int = option(100, "the number to start from", low=-LARGEST, high=LARGEST, name="start")
    goals: tuple[int, int] | None = option((10, 1000), "the two goals", low=-LARGEST, high=LARGEST)
    near: int = option(50, "a goal must be nearer than this", low=1, high=LARGEST)
    target: int = option(11, "the points that win", low=1)
    max_rounds: int = option(50, "the rounds after which the leader wins", low=1)
    max_entries: int = option(
        2, "the most entries in a round; after two, the mover may look", low=2, limit=100
    )

    def validate(self) -> None:
        super().validate()
        # Otherwise a bot could not find entries that explain the long rounds that it has seen.
        is_free = self.any_number and self.operands is None and {*"+-"} <= {*(self.ops or "+-")}
        if self.max_entries > 2 and self.goals is None and not (is_free or self.open):
            raise InvalidOption("secret goals with max_entries over 2 need + and - with any number")

    def usual(self) -> tuple[str, Sequence[Exact]]:
        return "+-*/", ROUND_NUMBERS

    def hits(self, shown: int, goal: int) -> bool:
        return shown != ERROR and abs(shown - goal) < self.near * ONE

    def table(self) -> "EnterpriseState":
        goals = tuple(goal * ONE for goal in self.goals or ())
        return EnterpriseState(self, goals, self.opening * ONE, (), Standings.level(2))


@attrs.frozen
class Result:
    """What is announced after a round."""

    shown: int
    gains: tuple[int, ...]

    def __str__(self) -> str:
        points = [f", a point to player {seat}" for seat, gain in enumerate(self.gains) if gain]
        return readout(self.shown) + "".join(points)


@attrs.frozen
class EnterpriseState(Covert[Move], Position[SecretEnterprise, Move]):
    goals: tuple[int, ...]
    shown: int
    made: tuple[Entry, ...]  # In this round.
    standings: Standings
    result: Result | None = attrs.field(default=None, eq=False)  # Of a round just ended.

    @property
    def player(self) -> int:
        return len(self.goals) if len(self.goals) < 2 else len(self.made) % 2

    def legal_moves(self) -> Sequence[Move]:
        if len(self.goals) < 2:
            return Spelt(self.rules.entries.numbers)
        if len(self.made) > 1:
            return Chain[Move](self.rules.entries, (LOOK,))
        return () if self.outcome() else self.rules.entries

    def apply(self, move: Move) -> Self:
        move, rules = self.require(move), self.rules
        made = self.made
        if not isinstance(move, str):
            made = (*made, move)
            if len(made) < rules.max_entries:
                return type(self)(rules, self.goals, self.shown, made, self.standings)
        elif move != LOOK:
            return attrs.evolve(self, goals=(*self.goals, scale(Fraction(move))))
        end = run(self.shown, made)
        gains = tuple([int(rules.hits(end, goal)) for goal in self.goals])
        afresh = any(gains) or end == ERROR or rules.max_entries > 2
        shown = rules.opening * ONE if afresh else end
        standings = self.standings.after(gains)
        return type(self)(rules, self.goals, shown, (), standings, Result(end, gains))

    def outcome(self) -> Outcome | None:
        return self.standings.outcome(target=self.rules.target, max_hands=self.rules.max_rounds)

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        own = move if seat == self.player or move == LOOK else UNSEEN
        if (result := after.result) is None:
            return own
        if self.rules.goals is None and after.outcome():
            return Reveal((own,), f"{result}; the goals were {' and '.join(map(show, self.goals))}")
        return Reveal((own,), result)

    def settled(self) -> bool:
        return not self.made and (self.rules.goals is not None or bool(self.outcome()))

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[Move]:
        news = (noticed.news for _, noticed in ahead if isinstance(noticed, Reveal))
        if len(self.goals) < 2:
            return self._goals_that_fit([r for r in news if isinstance(r, Result)], rng)
        rules, result = self.rules, next(news, None)
        menu = rules.menu
        entries = map(menu.at, rng.sample(range(len(menu)), len(menu)))
        if not isinstance(result, Result):
            return entries
        rest = next(step for step, (_, seen) in enumerate(ahead) if isinstance(seen, Reveal))
        later = [
            seen.moves[0] if isinstance(seen, Reveal) else seen for _, seen in ahead[1:][:rest]
        ]
        shown, then = run(self.shown, self.made), [e for e in later[:1] if isinstance(e, Entry)]
        if UNSEEN in later:  # From near 0, the last unseen entry can add or subtract its way there.
            return chain([steer(rules.entries, shown, 0, then)], entries)
        # An overflow needs a number from one end of the range or the other.
        aims = (ERROR, -ERROR) if result.shown == ERROR else (result.shown,)
        others = (steer(rules.entries, shown, aim, then) for aim in aims)
        return (e for e in chain(entries, others) if run(shown, (e, *then)) == result.shown)

    def _goals_that_fit(self, results: Sequence[Result], rng: Random) -> Iterator[str]:
        """Try the menu's numbers, and then those at the edge of scoring in some round."""
        rules, numbers = self.rules, self.rules.entries.numbers
        edges = (exact(r.shown) + side * rules.near for r in results for side in (-1, 1))
        places = (bisect_left(numbers, edge) + step for edge in edges for step in (-1, 0, 1))
        others = (numbers[place % len(numbers)] for place in places)
        for number in chain(rng.sample(rules.menu.numbers, len(rules.menu.numbers)), others):
            if all(rules.hits(r.shown, scale(number)) == r.gains[self.player] for r in results):
                yield show(scale(number))

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        """Let each side reply best to all the other's replies so far, and play a late one.

        This is fictitious play, which tends to an equilibrium. It starts from a fresh sample of
        entries, so that it is not predictable, and punishes careless play.
        """
        rules, menu, seat = self.rules, self.rules.menu, self.player
        if len(self.goals) < 2:
            return self.legal_moves()[0]  # Divisions crowd the display toward 0.
        shown, goals = run(self.shown, self.made), (self.goals[seat], self.goals[1 - seat])
        if len(self.made) > 1 and rules.hits(shown, goals[0]) > rules.hits(shown, goals[1]):
            return LOOK
        # The mover is side 0 of a pair of entries, or side 1 if its entry ends the round.
        if mover := int(len(self.made) + 1 == rules.max_entries):
            shown, goals = run(self.shown, self.made[:-1]), (goals[1], goals[0])
        tries = rng.sample(menu, min(len(menu), _TRIES)) + [CLEAR] * (CLEAR in rules.entries)
        if rules.open and mover:  # Any number will do; at an edge the other's goal may be missed.
            now, edge = run(self.shown, self.made), rules.near * ONE - ONE // 2
            tries += [steer(rules.entries, now, goals[1] + off) for off in (0, -edge, edge)]

        @cache
        def leads(side: int, other: Entry) -> list[int]:
            ends = [run(shown, (other, own) if side else (own, other)) for own in tries]
            ours, theirs = goals[side], goals[1 - side]
            return [rules.hits(end, ours) - rules.hits(end, theirs) for end in ends]

        def reply(side: int, others: Iterable[Entry]) -> Entry:
            totals = [*map(sum, zip(*(leads(side, other) for other in others), strict=True))]
            return tries[totals.index(max(totals))]

        if rules.open and mover:
            return reply(mover, self.made[-1:])
        played = [[*rng.choices(menu, k=_GUESSES), steer(menu, shown, goal)] for goal in goals]
        rounds = int(max(2, min(current().nodes_left / (2 * len(tries)), _MOST_ROUNDS)))
        for side in (1 - mover, mover) * rounds:
            played[side].append(reply(side, played[1 - side]))
        return rng.choice(played[mover][-(rounds // 2) :])

    def action_space(self) -> Space:
        entries = self.rules.entries
        look = [[LOOK]] if self.rules.max_entries > 2 else []
        return Either(Spelt(entries.numbers), entries.space, *look)

    def sheet(self, seat: int | None) -> Scene:
        goals = covered(list(map(show, self.goals)), None if self.rules.goals else seat)
        entry = [
            " ".join(str(e) if seat in (None, owner) else "?" for e in self.made[owner::2])
            for owner in range(min(len(self.made), 2))
        ]
        note = f"round {self.standings.hands + 1} starts from {show(self.shown)}"
        note = "" if self.outcome() else note
        return scoreboard(self, note, goal=goals, points=self.standings.points, entry=entry)
