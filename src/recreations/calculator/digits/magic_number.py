"""Magic Number."""

import functools
from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import SIGNS, Seated
from recreations.calculator.entries import Entries, Entry
from recreations.calculator.functions import FUNCTIONS, POWERS
from recreations.calculator.scaled import ERROR, ONE
from recreations.calculator.wording import VERBS, reworded
from recreations.core import InvalidOption, Outcome, Traits, option
from recreations.core.checks import whole
from recreations.kit import UNSEEN, Chain, Covert, CovertRules, Reveal, Sight, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Fields, Space

Move: TypeAlias = int | Entry | str

OPERANDS = range(10, 1000)
COMPLEX_COMMANDS: Sequence[Move] = Chain(Entries(tuple(POWERS), range(2, 100)), tuple(FUNCTIONS))


@attrs.frozen(kw_only=True)
class MagicNumber(CovertRules):
    """Steer every calculator at once, so that yours is the first to show your secret number.

    Each player secretly picks a five-digit target (`11111`); then each announces a start from
    `1` to `10`. In turn they give a command, an operation with a number from 10 to 999 (`+400`),
    which everyone still in obeys, rounding up. Showing your target wins, whoever gave the
    command, and several may win together. Failing that, a number beyond 999999 either way is
    out, and the last one in wins. It is a draw if all go out together or the turns run out.

    In the complex version targets have seven digits, starts run from 10 to 20 and the limit is
    9999999. The only commands are powers and roots from 2 to 99 (`^6`, `root3`) and the function
    keys (`log`). Overflow puts a player out, and any other error leaves the number alone. Most
    targets are then out of reach, and player 0 can win at once with 1000000, 10 and `^6`.
    """

    title: ClassVar[str] = "Magic Number"

    players: int = option(3, "how many play", low=3, limit=20)
    max_turns: int | None = option(300, "the commands after which the game is drawn", low=1)
    complex: bool = option(False, "command with powers and function keys")
    max_number: int = option(999, "the largest number in a plain command", low=10, high=999)

    @functools.cached_property
    def commands(self) -> Entries:
        return Entries(SIGNS, range(OPERANDS[0], self.max_number + 1))

    @property
    def limit(self) -> int:
        return 9_999_999 if self.complex else 999_999

    def table(self) -> "MagicNumberState":
        return MagicNumberState(self, (), (), 0, 0)


def obey(number: int, command: Entry | str) -> int:
    """Return a whole number after a command, rounded up; overflow gives one past any limit."""
    if isinstance(command, str):
        key, result = command, FUNCTIONS[command](number * ONE)
    else:
        key, result = command.operation, command.on(number * ONE)
    if result == ERROR and key not in ("*", "^", "exp"):
        return number
    return -(-result // ONE)


def direct_commands(number: int, target: int) -> Iterator[Entry]:
    """Yield the plain commands, one of each operation at most, that turn `number` to `target`."""
    tries = (target - number, number - target, target // (number or 1), -(-number // target))
    for command in map(Entry, SIGNS, tries):
        if command.number in OPERANDS and obey(number, command) == target:
            yield command


@attrs.frozen
class MagicNumberState(Covert[Move], Seated[MagicNumber, Move]):
    targets: tuple[int, ...]
    numbers: tuple[int | None, ...]  # None for a player who is out.
    player: int
    turns: int

    traits: ClassVar[Traits] = Traits(payoff="general")

    def legal_moves(self) -> Sequence[Move]:
        harder = self.rules.complex
        if len(self.targets) < self.players:
            return range(10**6, 10**7) if harder else range(10**4, 10**5)
        if len(self.numbers) < self.players:
            return range(10, 21) if harder else range(1, 11)
        return () if self.outcome() else COMPLEX_COMMANDS if harder else self.rules.commands

    def read_move(self, text: str) -> Move:
        return reworded(super().read_move, text, *VERBS)

    def apply(self, move: Move) -> Self:
        move, rules = self.require(move), self.rules
        following = (self.player + 1) % rules.players
        if isinstance(move, int):
            if len(self.targets) < rules.players:
                return type(self)(rules, (*self.targets, move), (), following, 0)
            return type(self)(rules, self.targets, (*self.numbers, move), following, 0)
        numbers = self._obeying(move)
        while numbers[following] is None and following != self.player:
            following = (following + 1) % rules.players
        return type(self)(rules, self.targets, numbers, following, self.turns + 1)

    def _obeying(self, command: Entry | str) -> tuple[int | None, ...]:
        limit = self.rules.limit
        results = [None if number is None else obey(number, command) for number in self.numbers]
        return tuple([None if n is None or abs(n) > limit else n for n in results])

    def outcome(self) -> Outcome | None:
        if not self.turns:
            return None
        seats = range(self.players)
        if hits := [seat for seat in seats if self.numbers[seat] == self.targets[seat]]:
            return Outcome.win(hits, self.players, reason="the magic number")
        if self.numbers.count(None) == self.players - 1:
            return Outcome.win(self.player, self.players, reason="the last one in")
        if self.numbers.count(None) == self.players:
            return Outcome.draw(self.players, reason="all are out")
        if self.turns == self.rules.max_turns:
            return Outcome.draw(self.players, reason="the turns have run out")
        return None

    def distance(self, seat: int | None = None) -> int:
        """Return the fewest commands that reach the target of `seat` (the mover), if left alone.

        >>> import recreations as rec
        >>> state = rec.new("magic-number", open=True).play("11111", "22222", "33333", *"123")
        >>> state.distance()
        2
        """
        from recreations.calculator.digits.ways import layers

        seat = self.player if seat is None else whole("seat", seat, 0, self.players - 1)
        number = self.numbers[seat] if seat < len(self.numbers) else None
        if number is None or self.rules.complex:
            raise InvalidOption("distance is for a player who is in a game that is not complex")
        span = range(-self.rules.limit, self.rules.limit + 1)
        operands = range(OPERANDS[0], self.rules.max_number + 1)
        reached, place = layers(number, operands, span, True), span.index(self.targets[seat])
        return next(count for count, layer in enumerate(reached) if layer[place])

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if after.outcome():
            return Reveal((move,), f"the targets were {', '.join(map(str, self.targets))}")
        return move if len(self.targets) == self.players or seat == self.player else UNSEEN

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        harder = self.rules.complex
        if len(self.targets) < self.players:  # Targets that many numbers lead to.
            return 2**20 if harder else rng.choice((10080, 12600, 15120, 20160, 25200, 27720))
        if len(self.numbers) < self.players:
            return 16 if harder else 1
        return max(self._commands(rng), key=self._merit)

    def _commands(self, rng: Random) -> list[Entry | str]:
        if self.rules.complex:
            return [command for command in COMPLEX_COMMANDS if not isinstance(command, int)]
        mine = self.numbers[self.player] or 0
        safe = self.rules.limit // max(abs(mine), 1)
        pointed = [
            Entry("*", min(safe, self.rules.max_number)),
            Entry("-" if mine > 0 else "+", abs(mine)),
        ]
        pointed += direct_commands(mine, self.targets[self.player])
        legal = self.rules.commands
        return [
            *(each for each in pointed if each in legal),
            *rng.sample(legal, min(60, len(legal))),
        ]

    def _merit(self, command: Entry | str) -> float:
        """Rate a command by the mover's own target and the public numbers alone."""
        numbers = list(self._obeying(command))
        mine = numbers.pop(self.player)
        if mine is None:
            return -1
        others = [abs(number) for number in numbers if number is not None]
        if mine == self.targets[self.player] or not others:
            return 2
        # The smallest number outlasts the rest when someone multiplies, if they are far enough
        # apart. Additions are up to 999, so that is the scale of "far".
        lead = (min(others) + 999) / (abs(mine) + 999)
        return lead / (1 + lead) + 0.1 * (len(numbers) - len(others)) / len(numbers)

    def action_space(self) -> Space:
        if self.rules.complex:
            powers = Fields(Entry, POWERS, range(2, 100))
            return Either(range(10**6, 10**7), range(10, 21), powers, FUNCTIONS)
        return Either(range(10**4, 10**5), range(1, 11), self.rules.commands.space)

    def sheet(self, seat: int | None) -> Scene:
        numbers = ["out" if number is None else number for number in self.numbers]
        return scoreboard(self, display=numbers, target=covered(self.targets, seat))
