"""Salesforce."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from operator import itemgetter
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import put, solved
from recreations.calculator.quotients import next_term, route
from recreations.calculator.travel.roads import Road
from recreations.calculator.travel.touring import Plan, Touring, TravelRules
from recreations.core import (
    CHANCE,
    BudgetExceeded,
    InvalidOption,
    Outcome,
    Player,
    Solution,
    Traits,
    option,
)
from recreations.core.budget import Budget, current
from recreations.core.checks import whole
from recreations.kit import Staged, Uniform
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space, Texts
from recreations.solvers.frontier import beam_search
from recreations.solvers.search.choosing import search

Move: TypeAlias = int | str
_Line: TypeAlias = tuple["SalesforceState", tuple[str, ...]]  # A position, and the moves to it.

CITIES = (
    "Oklahoma_City", "San_Francisco", "Billings", "Omaha", "Phoenix",
    "Indianapolis", "Cleveland", "Duluth", "Mobile", "Charleston",
)  # fmt: skip
SALE, PASS, STOP_MINUTES = 300, 50, 60
DAY = (480, 525)  # Player 0's in miles, and player 1's in minutes.

_NOTE_WIDTH = 72
_USUAL_COST = 560  # What the search expects a sale to cost, travel included.
_FEW_SALES = 10  # With more to come, a search of every line is hopeless,
_GLANCE_NODES = 2_000  # unless both partners are about to be cornered.
_SEARCH_SHARE = 0.8
_PROOF_WIDTHS = (12, 100)
_ROOMY = 10  # A traveller who can still reach this many cities is not yet cornered.


@attrs.frozen(kw_only=True)
class Salesforce(TravelRules):
    """Two partners follow their routes and sell widgets, out of one purse.

    Two random quotients give the routes: each of seven decimals (the book prints eight) is a city,
    and equal digits side by side count once. Each partner starts in the first and must take the
    rest in order. They travel on alternate days.

    A day is one or more roads, each ending in a sale or a pass (`Austin:sell`, `Dallas:pass`), and
    then `end`; a first day may open with `sell`. Any city buys one widget in the whole game, at a
    cost of $300. Player 0 may drive 480 miles a day, at $1 a mile and $50 a pass. Player 1 has 525
    minutes a day, spends an hour on every stop, and pays $100 for each full two hours. A move that
    cannot be paid for is illegal.

    To make the routes bind, no city may be entered twice between one route city and the next, or
    after the last. A partner with no road to take at dawn retires. Selling every widget wins, and
    the score is the number sold.

    On our reconstructed map the book's $25,000 cannot be enough; 55 widgets are a fair contest.
    The bots need no convention: everything is open, and they plan for both from where things are.
    """

    title: ClassVar[str] = "Salesforce"

    budget: int = option(25_000, "the dollars in the purse", low=0)
    widgets: int = option(75, "the widgets to sell", low=1)
    cities: tuple[str, ...] = option(CITIES, "the cities for the digits 0 to 9")

    def validate(self) -> None:
        self.resolve("cities", self.ten_cities(self.cities))

    def start(self) -> "SalesforceState":
        return SalesforceState(self, (), (), CHANCE, None, False, self.budget, frozenset())


@attrs.frozen
class Trip:
    """Where a partner is, the route cities to come, and the cities entered since the last."""

    city: str
    ahead: tuple[str, ...]
    entered: frozenset[str]
    begun: bool = False

    def to(self, city: str) -> "Trip":
        if self.ahead and city == self.ahead[0]:
            return Trip(city, self.ahead[1:], frozenset((city,)), True)
        return Trip(city, self.ahead, self.entered | {city}, True)


def _fare(seat: int, used: int, road: Road, selling: bool) -> tuple[int, int]:
    """Return the day's miles or minutes after a road and its stop, and the dollars they cost."""
    if seat == 0:
        return used + road.miles, road.miles + (SALE if selling else PASS)
    after = used + road.minutes + STOP_MINUTES
    return after, 100 * (after // 120 - used // 120) + SALE * selling


@attrs.frozen
class SalesforceState(Staged[Move], Touring[Salesforce, Move]):
    terms: tuple[int, ...]
    trips: tuple[Trip, ...]
    player: Player
    used: int | None  # The day's miles or minutes, or None at dawn.
    retired: bool  # Whether both have.
    money: int
    sold: frozenset[str]

    traits: ClassVar[Traits] = Traits(payoff="common", chance=True, score="high")

    def draw(self) -> Uniform[int]:
        return next_term(self.terms)

    def _drives(self, seat: int, used: int) -> Iterator[str]:
        trip = self.trips[seat]
        for city, road in self.rules.map.exits[trip.city].items():
            if city not in trip.entered:
                after, cost = _fare(seat, used, road, False)
                if after <= DAY[seat] and cost <= self.money:
                    yield f"{city}:pass"
                    if city not in self.sold and _fare(seat, used, road, True)[1] <= self.money:
                        yield f"{city}:sell"

    def choices(self) -> Sequence[Move]:
        seat = int(self.player == 1)
        trip, moves = self.trips[seat], list(self._drives(seat, self.used or 0))
        if self.used is not None:
            return [*moves, "end"] if trip.begun or not moves else moves
        opening = not trip.begun and trip.city not in self.sold and self.money >= SALE
        return [*moves, "sell"] if opening else moves

    def apply(self, move: Move) -> Self:
        return self._after(self.require(move))

    def _after(self, move: Move) -> Self:
        rules, seat, money, sold = self.rules, int(self.player == 1), self.money, self.sold
        if isinstance(move, int):
            terms = (*self.terms, move)
            if len(terms) < 4:
                return type(self)(rules, terms, (), CHANCE, None, False, money, sold)
            routes = [[rules.cities[d] for d in route(a, b, 7)] for a, b in (terms[:2], terms[2:])]
            trips = tuple(Trip(r[0], tuple(r[1:]), frozenset(r[:1])) for r in routes)
            return type(self)(rules, (), trips, 1, None, False, money, sold)._dawn()
        if move == "end":
            return self._dawn()
        trip = self.trips[seat]
        if move == "sell":
            used, cost, selling = STOP_MINUTES * seat, SALE, True
        else:
            city, selling = move[:-5], move.endswith("sell")
            used, cost = _fare(seat, self.used or 0, rules.map.exits[trip.city][city], selling)
            trip = trip.to(city)
        sold = sold | {trip.city} if selling else sold
        return type(self)(
            rules, (), put(self.trips, seat, trip), seat, used, False, money - cost, sold
        )

    def _dawn(self) -> Self:
        """Begin the partner's day, or another of one's own if the partner cannot move."""
        seats = (0, 1) if self.player == 1 else (1, 0)
        able = next((seat for seat in seats if any(self._drives(seat, 0))), None)
        return type(self)(
            self.rules, (), self.trips, able or 0, None, able is None, self.money, self.sold
        )

    def outcome(self) -> Outcome | None:
        count = len(self.sold)
        if count < self.rules.widgets and not self.retired:
            return None
        reason = f"{count} of {self.rules.widgets} widgets sold"
        return Outcome.together(count == self.rules.widgets, 2, score=count, reason=reason)

    def bound(self) -> int:
        """Return a number of widgets that no play can beat, from each city's cheapest road in.

        >>> import recreations as rec
        >>> rec.new("salesforce").bound()
        65
        """
        fares = sorted(
            min(_fare(seat, 0, road, True)[1] for road in exits.values() for seat in (0, 1))
            for city, exits in self.rules.map.exits.items()
            if city not in self.sold
        )
        openings = sum(not trip.begun for trip in self.trips) if self.trips else 2
        costs = accumulate([SALE] * openings + fares)
        more = min(len(fares), sum(cost <= self.money for cost in costs))
        return min(len(self.sold) + more, self.rules.widgets)

    def solver(self) -> Solution[Move] | None:
        """Prove a loss if the money cannot be enough, or a win by a plan that sells everything.

        The loss has no score. Where little play is left, a search tries for that first.
        """
        most = self.bound()
        if self.outcome():
            return None
        if most < self.rules.widgets:
            if self.trips:
                nodes = math.inf if most - len(self.sold) <= _FEW_SALES else _GLANCE_NODES
                budget = Budget(nodes=nodes, parent=current().share(_SEARCH_SHARE))
                with suppress(BudgetExceeded), budget.active():
                    return search(self)
            moves = self.legal_moves() if self.trips else ()
            method = f"a bound: the money sells {most} at most"
            return solved(self, (-1, -1), (), method, unproved_moves=moves)
        for width in _PROOF_WIDTHS if self.trips else ():
            line = self._plan(width, budget=current()).moves
            if len(self.play(*line).sold) == most:
                return self.won_by(line, "a winning plan", scores=(most, most))
            current().spend(0)
        return None

    def plan(self, *, width: int = 100) -> Plan:
        """Plan to the end of the game by beam search, keeping `width` positions after each move.

        Raises:
            InvalidOption: If chance has yet to give the routes.

        >>> import recreations as rec
        >>> state = rec.new("salesforce", widgets=3).play("45683", "14785", "98765", "54789")
        >>> state.play(*state.plan().moves).outcome().reason
        '3 of 3 widgets sold'
        """
        if not self.trips:
            raise InvalidOption("plan needs the routes, which chance has yet to give")
        return self._plan(whole("width", width, 1, limit=10**5))

    def advise(self, rng: Random) -> Move:
        return self._plan(12, 12, current()).moves[0]

    def _plan(self, width: int, depth: float = math.inf, budget: Budget | None = None) -> Plan:
        def following(line: _Line) -> list[_Line]:
            state, moves = line
            return [(state._after(move), (*moves, str(move))) for move in state.legal_moves()]

        def cost(line: _Line) -> float:
            return -line[0]._promise()

        first: _Line = self, ()
        ends, exact = beam_search(
            [first], following, cost, width, key=itemgetter(0), depth=depth, budget=budget
        )
        return Plan(min(ends, key=cost)[1], exact)

    def _promise(self) -> float:
        """Guess the widgets sold by the end: money will buy more, unless both are cornered."""
        if self.outcome():
            return len(self.sold) + 1000 * (len(self.sold) == self.rules.widgets)
        room = sum(self._has_room(trip) for trip in self.trips)
        return len(self.sold) + self.money / _USUAL_COST * (0.1, 0.9, 1)[room]

    def _has_room(self, trip: Trip) -> bool:
        exits, reached = self.rules.map.exits, [trip.city]
        for city in reached:
            reached += [n for n in exits[city] if n not in trip.entered and n not in reached]
            if len(reached) > _ROOMY or (trip.ahead and trip.ahead[0] in reached):
                return True
        return False

    def action_space(self) -> Space:
        return Either(["sell", "end"], Texts("{}:{}", self.rules.map.cities, ["pass", "sell"]))

    def scene(self, player: int | None = None) -> Scene:
        note = f"${self.money:,} and {self.rules.widgets - len(self.sold)} widgets left"
        if self.used:
            unit = "minutes" if self.player else "miles"
            note += f"; {self.used} of {DAY[self.player == 1]} {unit} today"
        if self.sold:
            note += "\n" + textwrap.fill(f"sold in {', '.join(sorted(self.sold))}", _NOTE_WIDTH)
        routes = [", ".join(trip.ahead) for trip in self.trips]
        cities = [trip.city for trip in self.trips]
        board = scoreboard(self, note, city=cities, route=routes)
        return self.signposted(cities[self.player == 1] if cities else "", board)
