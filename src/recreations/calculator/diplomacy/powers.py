"""Cold War and Détente: one engine, for two powers or four."""

from collections.abc import Hashable, Iterable, Sequence
from math import prod
from random import Random
from typing import ClassVar, Self, TypeAlias, cast

import attrs

from recreations.calculator.bases import Seated, put
from recreations.calculator.orders import Order, Orders, every_order
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, InvalidOption, Outcome, Player, Traits, option
from recreations.kit import UNSEEN, Reveal, Sight, Staged, Weighted, dice_sum
from recreations.kit.covert import Covert, CovertRules, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

Move: TypeAlias = int | str | Order
Seats: TypeAlias = tuple[int, ...]

HOLOCAUST = 10**6
MAX_ROLL_OFFS = 10
ARMS = "arms {}"
_LAST_YEARS = 6
_ROLLED = ("cut", "stake", "pot", "penalty")
_BIDDING = ("estimate", "answer")


@attrs.frozen(kw_only=True)
class PowerRules(CovertRules):
    """The options that the two games share."""

    players: ClassVar[int]

    resources: int = option(100, "what each power starts with", low=1, limit=10**6)
    target: int = option(150, "more resources than this win", low=1)
    max_years: int = option(30, "the years after which the richest wins", low=1, limit=200)
    max_bids: int = option(3, "the estimate that is final", low=1, limit=100)
    step: int = option(100, "the most by which arms may change in a year", low=2, high=100)

    @property
    def meetings(self) -> tuple[str, ...]:
        return ("peace", "trade")

    def validate(self) -> None:
        if self.target < self.resources:
            raise InvalidOption(f"target must be at least resources, got {self.target}")

    def table(self) -> "PowersState":
        seats = tuple(range(self.players))
        return PowersState(
            self, 1, (0,) * len(seats), (self.resources,) * len(seats), "arms", seats
        )


@attrs.frozen(kw_only=True)
class ColdWar(PowerRules):
    """Two powers arm in secret, trade and fight for resources, and may destroy the world.

    Each year both set their weapons (`arms 50`): at least 1, and within 100 of what they had. One
    is the decision maker, player 0 and then by turns. The other says `war` or `wait`; after `wait`
    the decision maker picks `peace`, `trade`, `war` or `pass`. Percentages are two dice, rounded
    down. In peace each cuts its arms by a percentage; in trade each gives the other one of its
    resources.

    In war the attacker estimates the total arms (`400`), and the defender says `yes`, for another
    estimate, or `no`. The arms are shown. If the estimate is too high, both lose a quarter of them.
    If not, and the shortfall times both arsenals is over a million, both lose the game; otherwise
    the defender pays a percentage. A peace that leaves both with one weapon is a draw.

    The book's goals of 250 and 350 are more than exists, so over 150 wins. Where it contradicts
    itself on the estimate we follow its sample. An estimate of 2 cannot be too high, so a power
    with one weapon wins every war that it starts.
    """

    title: ClassVar[str] = "Cold War"
    players: ClassVar[int] = 2


@attrs.frozen(kw_only=True)
class Detente(PowerRules):
    """Cold War for four powers, with conferences and alliances.

    After the arms are set, the others in turn from the decision maker say `war 2` or `wait`; if all
    wait, the decision maker picks `peace`, `trade`, `war 2` or `pass`. To peace or trade the others
    say `attend` or `absent`. Peace cuts the arms of those present. In trade they each stake a
    rolled percentage, and the highest second roll takes the pot; the tied roll again, at most ten
    times, and then the earliest seat has it. A caller left alone divides its stake among the
    others.

    In war each bystander says `attack`, `defend` or `neutral`. The attacker estimates the arms of
    all who fight, and the defender says `good`, for another estimate, or `bad`. The attack fails,
    and all who fight lose a quarter of their arms, if the estimate is too high or the attackers
    have fewer weapons. Otherwise, if the shortfall times all their arsenals reaches a million,
    everybody loses; if not, each defender pays a percentage, which the attackers share by their
    arms. Treaties bind nobody, and are left out. The book asks for a high estimate, but in its
    sample a high one fails, as here.
    """

    title: ClassVar[str] = "Détente"
    players: ClassVar[int] = 4

    target: int = option(300, "more resources than this win", low=1)
    conferences: bool = option(True, "whether peace and trade may be called")

    @property
    def meetings(self) -> tuple[str, ...]:
        return ("peace", "trade") if self.conferences else ()


@attrs.frozen
class Arsenals:
    """The arms that are shown, by seat; 0 for those that are not."""

    arms: tuple[int, ...]

    def __str__(self) -> str:
        return "arms " + " ".join(str(held or "?") for held in self.arms)


@attrs.frozen
class PowersState(Staged[Move], Covert[Move], Seated[PowerRules, Move]):
    year: int
    arms: tuple[int, ...]
    resources: tuple[int, ...]
    phase: str
    waiting: Seats  # Those still to speak or roll in this phase; none when the game is over.
    party: Seats = ()  # Those at a conference, or the attackers with their leader first.
    foes: Seats = ()  # The defenders, likewise.
    numbers: tuple[int, ...] = ()  # The rolls or estimates so far.
    pot: int = 0
    roll_offs: int = 0

    traits: ClassVar[Traits] = Traits(payoff="general", chance=True)

    @property
    def player(self) -> Player:
        return CHANCE if self.phase in _ROLLED else self.waiting[0] if self.waiting else 0

    @property
    def _decider(self) -> int:
        return (self.year - 1) % self.players

    def draw(self) -> Weighted[int]:
        return dice_sum(2)

    def _others(self, seat: int) -> Seats:
        return tuple([(seat + step) % self.players for step in range(1, self.players)])

    def _arms_allowed(self) -> range:
        held, step = self.arms[self.waiting[0]], self.rules.step
        return range(max(1, held - step), held + step + 1)

    def choices(self) -> Sequence[Move]:
        pair = self.players == 2
        match self.phase:
            case "arms":
                return Orders(ARMS, self._arms_allowed())
            case "threat" | "decide":
                wars = (
                    ["war"] if pair else [f"war {n}" for n in sorted(self._others(self.waiting[0]))]
                )
                return (
                    (*wars, "wait")
                    if self.phase == "threat"
                    else (*self.rules.meetings, *wars, "pass")
                )
            case "peace" | "trade":
                return ("attend", "absent")
            case "ally":
                return ("attack", "defend", "neutral")
            case "estimate":
                return range(2, self.rules.step * self.players * self.year + 1)
        return ("yes", "no") if pair else ("good", "bad")

    def _enter(
        self,
        phase: str,
        waiting: Seats,
        *,
        arms: tuple[int, ...] = (),
        party: Seats = (),
        foes: Seats = (),
        numbers: tuple[int, ...] | None = None,
    ) -> Self:
        """Go on within the year; what is not given stays as it is."""
        state = type(self)(
            self.rules, self.year, arms or self.arms, self.resources, phase, waiting,
            party or self.party, foes or self.foes, self.numbers if numbers is None else numbers,
            self.pot, self.roll_offs,
        )  # fmt: skip
        return state if waiting else state._close()

    def read_move(self, text: str) -> Move:
        """Also read a bare number of weapons, and the words of Détente's sample."""
        names = ("^(pc|peaceconference)$", "peace"), ("^(ta|tradeagreement)$", "trade")
        wars = [(f"^(declares)?war(on)?(player)?{c}$", f"war{n}") for n, c in enumerate("abcd")]
        others = (r"^(?=\d)", "arms"), ("^(no|nothing)$", "pass"), ("^rejects$", "bad")
        return reworded(super().read_move, text, *names, *wars, *others)

    def apply(self, move: Move) -> Self:
        move, phase, seat, rest = self.require(move), self.phase, self.waiting[0], self.waiting[1:]
        if isinstance(move, Order):
            return self._enter(phase, rest, arms=put(self.arms, seat, move.parts[0]))
        if isinstance(move, int):
            return self._enter(phase, rest, numbers=(*self.numbers, move))
        if move.startswith("war"):
            foe = 1 - seat if move == "war" else int(move[-1])
            bystanders = tuple([n for n in range(self.players) if n not in (seat, foe)])
            return self._enter("ally", bystanders, party=(seat,), foes=(foe,))
        match move:
            case "peace" | "trade" if self.players == 2:
                return self._enter(move, (), party=(0, 1))
            case "peace" | "trade":
                return self._enter(move, self._others(seat), party=(seat,))
            case "attend" | "attack":
                return self._enter(phase, rest, party=(*self.party, seat))
            case "defend":
                return self._enter(phase, rest, foes=(*self.foes, seat))
            case "yes" | "good":
                return self._enter("estimate", self.party[:1])
        return self._enter(phase, rest)

    def _close(self) -> Self:
        """Go on from a phase in which everybody has had their say."""
        leader, present = self._decider, tuple(sorted(self.party))
        match self.phase:
            case "arms":
                return self._enter("threat", self._others(leader))
            case "threat":
                return self._enter("decide", (leader,))
            case "peace" | "trade":
                return self._enter(
                    "cut" if self.phase == "peace" else "stake", present, party=present
                )
            case "ally":
                return self._enter("estimate", self.party[:1])
            case "estimate" if len(self.numbers) < self.rules.max_bids:
                return self._enter("answer", self.foes[:1])
            case "estimate" | "answer":
                return self._battle()
            case "cut":
                arms = self._taxed(self.arms, self.party)
                return self._end("disarmament", arms) if max(arms) == 1 else self._new_year(arms)
            case "stake":
                return self._trade()
            case "pot":
                return self._roll_off()
            case "penalty":
                return self._spoils()
        return self._new_year(self.arms)

    def _taxed(self, holdings: tuple[int, ...], seats: Seats) -> tuple[int, ...]:
        rolls = dict(zip(seats, self.numbers, strict=True))
        return tuple([held - held * rolls.get(n, 0) // 100 for n, held in enumerate(holdings)])

    def _end(self, reason: str, arms: tuple[int, ...]) -> Self:
        return type(self)(self.rules, self.year, arms, self.resources, reason, ())

    def _new_year(self, arms: tuple[int, ...], resources: Sequence[int] = ()) -> Self:
        rules, held = self.rules, tuple(resources or self.resources)
        if max(held) > rules.target or self.year == rules.max_years:
            return type(self)(rules, self.year, arms, held, "most resources", ())
        return type(self)(rules, self.year + 1, arms, held, "arms", tuple(range(self.players)))

    def _trade(self) -> Self:
        kept = self._taxed(self.resources, self.party)
        stakes = [before - after for before, after in zip(self.resources, kept, strict=True)]
        if self.players == 2:
            return self._new_year(self.arms, (kept[0] + stakes[1], kept[1] + stakes[0]))
        if len(self.party) > 1:
            staked = attrs.evolve(self, resources=kept, pot=sum(stakes))
            return staked._enter("pot", self.party, numbers=())
        share = sum(stakes) // 3
        shared = [
            held + (-3 * share if n in self.party else share)
            for n, held in enumerate(self.resources)
        ]
        return self._new_year(self.arms, shared)

    def _roll_off(self) -> Self:
        rolls = zip(self.party, self.numbers, strict=True)
        tied = tuple([seat for seat, roll in rolls if roll == max(self.numbers)])
        if len(tied) > 1 and self.roll_offs < MAX_ROLL_OFFS:
            again = attrs.evolve(self, roll_offs=self.roll_offs + 1)
            return again._enter("pot", tied, party=tied, numbers=())
        won = put(self.resources, tied[0], self.resources[tied[0]] + self.pot)
        return self._new_year(self.arms, won)

    def _battle(self) -> Self:
        ours, theirs = ([self.arms[n] for n in side] for side in (self.party, self.foes))
        shortfall, pair = sum(ours + theirs) - self.numbers[-1], self.players == 2
        if shortfall < 0 or (not pair and sum(ours) < sum(theirs)):
            fighters = self.party + self.foes
            arms = [max(1, 3 * w // 4) if n in fighters else w for n, w in enumerate(self.arms)]
            return self._new_year(tuple(arms))
        if shortfall * prod(ours + theirs) >= HOLOCAUST + pair:  # Two powers survive a million.
            return self._end("nuclear holocaust", self.arms)
        foes = tuple(sorted(self.foes))
        return self._enter("penalty", foes, foes=foes, numbers=())

    def _spoils(self) -> Self:
        held = list(self._taxed(self.resources, self.foes))
        spoils = left = sum(self.resources) - sum(held)
        strength = sum(self.arms[seat] for seat in self.party)
        for ally in self.party[1:]:
            share = min(left, (2 * spoils * self.arms[ally] + strength) // (2 * strength))
            held[ally], left = held[ally] + share, left - share
        held[self.party[0]] += left
        return self._new_year(self.arms, held)

    def outcome(self) -> Outcome | None:
        if self.waiting:
            return None
        if self.phase == "nuclear holocaust":
            return Outcome.win((), self.players, scores=self.resources, reason=self.phase)
        if self.phase == "disarmament":
            return Outcome.draw(self.players, scores=self.resources, reason=self.phase)
        return Outcome.by_score(self.resources, reason=self.phase)

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if not after.waiting:
            return Reveal((move,), Arsenals(after.arms))
        if self.phase in _BIDDING and after.phase not in _BIDDING:
            shown = [held * (n in self.party + self.foes) for n, held in enumerate(self.arms)]
            return Reveal((move,), Arsenals(tuple(shown)))
        return UNSEEN if self.phase == "arms" and seat != self.player else move

    def settled(self) -> bool:
        # Two powers have no secrets from the end of a won war until they arm again.
        return not self.waiting or (self.players == 2 and self.phase == "penalty")

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[Move]:
        """Steer a power's arms toward the figure that it will next show."""
        mover, allowed = self.waiting[0], self._arms_allowed()
        guesses = rng.sample(allowed, min(3, len(allowed)))
        for _, noticed in ahead:
            news = noticed.news if isinstance(noticed, Reveal) else None
            if isinstance(news, Arsenals) and news.arms[mover]:
                nearest = min(max(news.arms[mover], allowed[0]), allowed[-1])
                # A conference may cut the arms on the way there, or would disarm a single weapon.
                guesses = [nearest, min(nearest + 1, allowed[-1]), allowed[-1]]
                if nearest > 5 * self.rules.step and rng.random() < 0.5:
                    guesses.reverse()
                break
        return [Order(ARMS, (guess,)) for guess in guesses]

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        """Of two powers, stay weak and always attack. Of four, arm fully and rob the rich."""
        if self.players > 2:
            return self._advice_for_four(seen, rng)
        moves, own = self.choices(), self.arms[self.waiting[0]]
        match self.phase:
            case "arms":
                return Order(ARMS, (max(2, self._arms_allowed()[0]),))
            case "estimate":
                # Where the product could be vast, aim too high: that only disarms both.
                return own + 1 if own <= self.rules.step else moves[-1]
            case "answer":
                return moves[self.numbers[-1] > own + 2 * self.rules.step]
        return "war"

    def _advice_for_four(self, seen: Sequence[Sight], rng: Random) -> Move:
        seat, wealth = self.waiting[0], self.resources
        if self.phase == "arms":
            return Order(ARMS, (self._arms_allowed()[-1],))
        if self.phase in ("peace", "trade"):  # A late gamble is the only way to catch up.
            late = self.rules.max_years - self.year < _LAST_YEARS and wealth[seat] < max(wealth)
            return "attend" if late and self.phase == "trade" else "absent"
        most, reckless = (self.arms, set()) if self.rules.open else self._intelligence(seen)
        most = put(most, seat, self.arms[seat])
        fighting = [most[n] for n in self.party + self.foes]
        match self.phase:
            case "estimate":  # The lowest that cannot destroy the world, whatever the arms are.
                return max(2, sum(fighting) - (HOLOCAUST - 1) // prod(fighting))
            case "answer":
                return "bad" if self.numbers[-1] > sum(fighting) else "good"
            case "ally":  # Defending costs arms, and is only worth it to head off a holocaust.
                attacker, victim = self.party[0], self.foes[0]
                risky = attacker in reckless or self.party[1:] or most[victim] > most[attacker]
                return "defend" if risky else "neutral"
        weaker = [n for n in rng.sample(self._others(seat), 3) if most[n] <= most[seat]]
        if weaker:
            return f"war {max(weaker, key=wealth.__getitem__)}"
        return "wait" if self.phase == "threat" else "pass"

    def _intelligence(self, seen: Sequence[Sight]) -> tuple[tuple[int, ...], set[int]]:
        """Return the most arms that each power can have, and those that have made wild estimates.

        The game is replayed as if all had armed as fast as they could, until their arms are shown.
        """
        state, reckless = self.rules.table(), set()
        for _, noticed in seen:
            move = cast(Move, noticed.moves[0] if isinstance(noticed, Reveal) else noticed)
            if state.phase == "arms":
                move = Order(ARMS, (state._arms_allowed()[-1],))
            elif state.phase == "estimate":
                total = sum(state.arms[n] for n in state.party + state.foes)
                if not total // 2 <= cast(int, move) <= total:
                    reckless.add(state.party[0])
            if isinstance(noticed, Reveal):
                pairs = zip(cast(Arsenals, noticed.news).arms, state.arms, strict=True)
                state = attrs.evolve(state, arms=tuple([shown or most for shown, most in pairs]))
            state = state.apply(move)
        return state.arms, reckless

    def action_space(self) -> Space:
        words = ["wait", "peace", "trade", "pass", "attend", "absent", "attack", "defend"]
        words += ["neutral", "war", "yes", "no", "good", "bad"]
        words += [f"war {seat}" for seat in range(self.players)]
        most = self.rules.step * self.rules.max_years
        return Either(
            words, every_order(ARMS, range(1, most + 1)), range(2, most * self.players + 1)
        )

    def sheet(self, seat: int | None) -> Scene:
        war = bool(self.foes)
        roles = [
            "defends" if n in self.foes else ("attacks" if war else "attends") * (n in self.party)
            for n in range(self.players)
        ]
        note = " ".join(map(str, (f"year {self.year}: {self.phase}", *self.numbers)))
        note += f"\nplayer {self._decider} is the decision maker"
        arms = covered(self.arms, seat)
        return scoreboard(self, note, arms=arms, resources=self.resources, role=roles)
