"""The Guessing Game."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Sequence
from operator import itemgetter
from random import Random
from typing import ClassVar, Self, TypeAlias, cast

import attrs

from recreations.calculator.bases import SIGNS, solved
from recreations.calculator.digits.conventions import METHOD, astray, sure_win
from recreations.calculator.display import attempt, show
from recreations.calculator.scaled import ONE
from recreations.core import CHANCE, Outcome, Player, Position, Solution, Traits, option
from recreations.core.budget import current
from recreations.kit import UNSEEN, Covert, CovertRules, Reveal, Sight, Staged, Uniform
from recreations.kit.scene import Scene, facts

Move: TypeAlias = int | str

MAKER, GUESSER = 0, 1


@attrs.frozen(kw_only=True)
class GuessingGame(CovertRules):
    """Lead your partner to your secret number, saying nothing but operations.

    Chance gives player 0 a three-digit secret. Player 1 states a digit from `1` to `9`. Then,
    over and over, player 0 names an operation (`*`) and player 1 the digit that completes it.
    Both win when the display is the secret, and the fewer turns the better. Decimals and
    negatives are kept.

    In the complex version the secret has five digits and player 1 states numbers from 10 to 99.
    Player 0 may also play `sqrt` or `log`, which acts at once, costs a turn and keeps the move.

    The bots' convention: while more than one secret is possible, `+` means that it lies above
    the middle of the possible range (rounded down) and `-` that it does not, and player 1
    answers with the smallest number. After that both know it, and take a shortest way there.
    If a signal was false, `solve` has them reach the wrong number and then signal afresh.
    """

    title: ClassVar[str] = "The Guessing Game"

    max_turns: int = option(50, "the turns after which both lose", low=1)
    complex: bool = option(False, "five digits, two-digit numbers, and function keys")

    @property
    def secrets(self) -> range:
        return range(10_000, 100_000) if self.complex else range(100, 1000)

    @property
    def numbers(self) -> range:
        return range(10, 100) if self.complex else range(1, 10)

    def table(self) -> "GuessingState":
        return GuessingState(self, 0, 0, "+", 0)


def _middle(possible: range) -> int:
    return (possible[0] + possible[-1]) // 2


def _narrowed(possible: range, signal: object) -> range:
    if signal not in ("+", "-") or len(possible) == 1:
        return possible
    half = (len(possible) + 1) // 2
    return possible[half:] if signal == "+" else possible[:half]


@attrs.frozen
class GuessingState(Staged[Move], Covert[Move], Position[GuessingGame, Move]):
    secret: int  # 0 until it is drawn.
    shown: int
    pending: str
    turns: int

    traits: ClassVar[Traits] = Traits(payoff="common", chance=True, score="low")

    @property
    def player(self) -> Player:
        return CHANCE if not self.secret else GUESSER if self.pending else MAKER

    def draw(self) -> Uniform[int]:
        return Uniform(self.rules.secrets)

    def choices(self) -> Sequence[Move]:
        if self.pending:
            return self.rules.numbers
        return (*SIGNS, "sqrt", "log") if self.rules.complex else SIGNS

    def apply(self, move: Move) -> Self:
        move, rules = self.require(move), self.rules
        if isinstance(move, str):
            if move in SIGNS:
                return type(self)(rules, self.secret, self.shown, move, self.turns)
            shown = attempt(self.shown, move)
        elif self.secret:
            shown = attempt(self.shown, self.pending, move * ONE)
        else:
            return type(self)(rules, move, 0, "+", 0)
        return type(self)(rules, self.secret, shown, "", self.turns + 1)

    def outcome(self) -> Outcome | None:
        if self.secret and self.shown == self.secret * ONE:
            return Outcome.together(True, 2, score=self.turns, reason="the number is guessed")
        if self.turns == self.rules.max_turns:
            return Outcome.together(False, 2, score=self.turns, reason="the turns have run out")
        return None

    def solver(self) -> Solution[Move] | None:
        from recreations.calculator.digits.ways import shortest_ways

        if not self.secret or self.rules.complex or self.outcome():
            return None
        signs = (self.pending,) if self.pending else SIGNS
        most = self.rules.max_turns - self.turns
        turns, firsts = shortest_ways(
            self.shown, self.secret * ONE, signs, self.rules.numbers, most
        )
        best = tuple(dict.fromkeys(first[1] if self.pending else first[0] for first in firsts))
        return solved(
            self,
            (1, 1) if best else (-1, -1),
            best,
            "breadth-first search",
            scores=(self.turns + turns,) * 2,
            distance=2 * turns - bool(self.pending) if best else None,
        )

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if after.outcome():
            return Reveal((move,), f"the secret was {self.secret}")
        return move if self.secret or seat == MAKER else UNSEEN

    def masked_solver(self, seen: Sequence[Sight]) -> Solution[Move] | None:
        """Prove the win. The fewest turns that can be expected are not known.

        The guesser trusts the signals that have come since the latest slip.
        """
        rules = self.rules
        if rules.complex:
            return None
        current().spend(len(rules.secrets))
        state, possible = rules.table().apply(self.secret or rules.secrets[0]), rules.secrets
        unshown = secrets = list(possible)
        has_slipped = False
        for _, move in seen[1:]:
            # A signal is right for the secrets on one side of the middle.
            middle = _middle(possible)
            fits = [move == state._planned(possible, n) for n in (middle, middle + 1)]
            state, possible = state._heard(cast(Move, move), possible)
            unshown = [n for n in unshown if n * ONE != state.shown]
            secrets = [n for n in secrets if n * ONE != state.shown and fits[n > middle]]
            secrets, has_slipped = secrets or unshown, has_slipped or not secrets
        if not state._wins(possible, secrets if self.pending else [self.secret]):
            if has_slipped:
                raise astray("too few turns are left to be sure of signalling the secret")
            return None
        if self.player is CHANCE:
            return solved(self, (1, 1), (), METHOD)
        move = self._planned(possible, self.secret)
        ends = bool(self.pending) and [n * ONE for n in secrets] == [self.apply(move).shown]
        return sure_win(self, move, is_best=ends)

    def _heard(self, move: Move, possible: range) -> tuple[Self, range]:
        """Make a move. If the number that was signalled shows in vain, the signals begin again."""
        after, possible = self.apply(move), _narrowed(possible, move)
        is_refuted = not after.pending and len(possible) == 1 and after.shown == possible[0] * ONE
        return after, self.rules.secrets if is_refuted else possible

    def _wins(self, possible: range, secrets: list[int]) -> bool:
        """Tell whether `_planned` moves win from here with each of these ascending secrets."""
        waiting = [(self, possible, secrets)]
        while waiting:
            state, possible, secrets = waiting.pop()
            current().spend(len(secrets))
            if state.turns == self.rules.max_turns:
                return False
            middle = bisect_right(secrets, _middle(possible))
            is_signal = len(possible) > 1 and not state.pending
            parts = (secrets[:middle], secrets[middle:]) if is_signal else (secrets,)
            for part in filter(None, parts):
                before = type(self)(self.rules, part[0], state.shown, state.pending, state.turns)
                after, narrower = before._heard(before._planned(possible, part[0]), possible)
                if unfound := [secret for secret in part if secret * ONE != after.shown]:
                    waiting.append((after, narrower, unfound))
        return True

    def _planned(self, possible: range, secret: int) -> Move:
        """Follow the convention; but with no way in sight, divide until there is one, as at 0."""
        from recreations.calculator.digits.ways import UNREACHED

        if len(possible) > 1:
            return self._signal(possible, secret)
        rating, move = self._towards(possible[0])
        if rating < UNREACHED or self.pending not in ("", "/"):
            return move
        return self.rules.numbers[-1] if self.pending else "/"

    def _signal(self, possible: range, secret: int) -> Move:
        return self.rules.numbers[0] if self.pending else "+" if secret > _middle(possible) else "-"

    def _towards(self, goal: int) -> tuple[float, Move]:
        """Return how far from `goal` this turn can end, and the move for that."""
        from recreations.calculator.digits.ways import remoteness

        numbers = self.rules.numbers
        rate = remoteness(goal, numbers)

        def completion(sign: str) -> tuple[float, int]:
            return min((rate(attempt(self.shown, sign, n * ONE)), n) for n in numbers)

        if self.pending:
            return completion(self.pending)
        (rating, _), sign = min(((completion(sign), sign) for sign in SIGNS), key=itemgetter(0))
        return rating, sign

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        possible = self.rules.secrets
        for _, signal in seen:
            possible = _narrowed(possible, signal)
        if len(possible) > 1 and not self.rules.open:
            return self._signal(possible, self.secret)
        return self._towards(possible[0] if seen and self.pending else self.secret)[1]

    def action_space(self) -> Iterable[object]:
        return [*SIGNS, *("sqrt", "log") * self.rules.complex, *self.rules.numbers]

    def sheet(self, seat: int | None) -> Scene:
        secret = "?" if seat == GUESSER or not self.secret else self.secret
        display = f"{show(self.shown)} {self.pending}"
        return facts(self, secret=secret, display=display, turns=self.turns)
