"""`best_move` and `Bot`: exact where possible, then the game's advice, then a search."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from random import Random
from typing import Any, Final, TypeVar

from recreations.core import BudgetExceeded, IllegalMove, Solution, State, TooLarge
from recreations.core.budget import DEFAULT_SECONDS, Budget, current, narrowed
from recreations.core.checks import duration, seeded, whole
from recreations.solvers.bots.best_first import best_first
from recreations.solvers.bots.deepening import Deepening
from recreations.solvers.bots.monte_carlo import MonteCarlo
from recreations.solvers.bots.prospects import hopeless, out_of_reach, too_wide
from recreations.solvers.bots.shortlists import ROOT_WIDTH, shortlist
from recreations.solvers.compiled import CompiledState
from recreations.solvers.dispatch import own_solution, special_solution
from recreations.solvers.kernels.waiting import hurried
from recreations.solvers.probing import Table, best_known, checked, verdicts
from recreations.solvers.search.choosing import Searcher
from recreations.solvers.search.compiling import quickest
from recreations.solvers.search.draws import only_draws
from recreations.solvers.search.objective import Objective, WrongMethod
from recreations.solvers.search.protocol import Game, adopt_for_search, broken, overrides, seat_of

M = TypeVar("M")

# For each level: the nodes for a move, and how often the move is random instead.
LEVELS: Final = {1: (50, 0.8), 2: (300, 0.3), 3: (2_000, 0.1), 4: (12_000, 0.02), 5: (80_000, 0.0)}

_PROOF_SHARE = 0.4
_TOKEN_SHARE = 0.05  # For a proof that looks hopeless: a forced win may still be near.
_RIGOUR_SHARE = 0.3  # Of a proof's share, where the game declares too little.
_TACTICS_SHARE = 0.25
_SEARCH_SHARE = 0.95  # The rest is for letting go of the tables.
_PACE = 25  # Compiled nodes for one in Python.
_NO_MOVE: Final = object()


def best_move(
    state: State[M],
    *,
    seconds: float | None = 1,
    nodes: int | None = None,
    seed: int | None = None,
    table: Table[Any] | None = None,
) -> M:
    """Return a good move: a best one if part of the budget proves it. At a chance node, draw.

    A hidden game is seen only as its mover sees it. With both `nodes` and `seed` the clock plays
    no part, and the answer is always the same. `seconds` is 1 if None.
    Rules are compiled meanwhile, so a first move may be weaker than later ones.
    A `table`, which is a `Tablebase` of the game, gives the move wherever it can.

    Raises:
        IllegalMove: If the game is over.
        InvalidOption: If a limit is not positive, or `state` breaks the protocol.

    >>> import recreations as rec
    >>> state = rec.new("nim", heaps=(3, 4, 5))
    >>> rec.best_move(state) in rec.solve(state).best_moves
    True
    """
    game, rng = adopt_for_search(state), seeded(seed)
    seconds = 1 if seconds is None else duration("seconds", seconds)
    if nodes is None and seconds == math.inf:
        seconds = DEFAULT_SECONDS
    reproducible = nodes is not None and seed is not None
    budget = narrowed(math.inf if reproducible else seconds, nodes)
    budget.means = budget.means._replace(waits=nodes is not None)
    unaided = partial(_choose, game, budget, rng)
    return _by_table(checked(table, game), game, budget, rng, unaided)  # type: ignore[no-any-return]


class Bot:
    """An opponent of chosen strength, from 1 (nearly random) to 5 (the strongest).

    A level is a number of nodes, not a time, so a seeded bot plays alike on every machine.
    With a `table`, as for `best_move`, its only mistakes there are its level's random moves.

    >>> import recreations as rec
    >>> state = rec.new("nim", heaps=(3, 4, 5))
    >>> rec.solve(state.apply(rec.Bot(level=5, seed=1).move(state))).value
    -1
    """

    __slots__ = ("_rng", "_table", "level", "seed")

    def __init__(
        self, level: int = 3, seed: int | None = None, *, table: Table[Any] | None = None
    ) -> None:
        self.level = whole("level", level, min(LEVELS), max(LEVELS))
        self.seed = seed
        self._rng, self._table = seeded(seed), checked(table)

    def __repr__(self) -> str:
        return f"Bot(level={self.level}, seed={self.seed})"

    def move(self, state: State[M]) -> M:
        """Return this bot's move, or raise `IllegalMove` if the game is over."""
        game = adopt_for_search(state)
        nodes, carelessness = LEVELS[self.level]
        rng = Random(self._rng.getrandbits(64))
        careless = rng.random() < carelessness
        table = checked(self._table, game)

        def unaided() -> Any:
            if self.level == max(LEVELS) and (move := _compiled(game, nodes, rng)) is not _NO_MOVE:
                return move
            return _choose(game, narrowed(math.inf, nodes), rng, careless)

        return _by_table(None if careless else table, game, narrowed(math.inf, nodes), rng, unaided)  # type: ignore[no-any-return]


def _by_table(
    table: Table[Any] | None, game: Game, budget: Budget, rng: Random, unaided: Callable[[], Any]
) -> Any:
    """Play from the table; or just outside it, enter it to win and keep out of it not to lose."""
    if table is None or game.outcome() is not None or (seat := seat_of(game)) is None:
        return unaided()
    with budget.share(_PROOF_SHARE).active():
        solution = best_known(table, game)
        wins, losses = verdicts(table, game, seat) if solution is None else ([], [])
    if solution is not None:
        move = _from(game, solution, rng)
        return move if move is not _NO_MOVE and move in game.legal_moves() else unaided()
    if wins:
        return wins[0]
    if (move := unaided()) in losses:
        return rng.choice([each for each in game.legal_moves() if each not in losses] or [move])
    return move


def _compiled(game: Game, nodes: int, rng: Random) -> Any:
    """Let a compiled alpha-beta use the far greater number of nodes that it can afford."""
    if not isinstance(game, CompiledState) or len(game.legal_moves()) < 2:
        return _NO_MOVE
    nodes *= _PACE
    share = _TOKEN_SHARE if out_of_reach(game, nodes) else 1
    with suppress(BudgetExceeded, TooLarge), narrowed(math.inf, nodes).share(share).active():
        if (solution := game.solver()) is not None and solution.best_moves:
            return _win_at_once(game, solution, solution.best_moves[0])
    if game.engine.estimate is not None:
        with suppress(BudgetExceeded), narrowed(math.inf, nodes).active():
            if (move := game.advise(rng)) is not None:
                return move
    return _NO_MOVE


def _choose(game: Game, budget: Budget, rng: Random, careless: bool = False) -> Any:
    if game.outcome() is not None:
        raise IllegalMove("there is no move to choose: the game is over")
    seat = seat_of(game)
    if seat is None:
        return game.sample(rng)
    if game.traits.hidden and not (overrides(game, "view") and overrides(game, "redeal")):
        raise broken(game, "a hidden game needs view() and redeal()")
    moves = game.legal_moves()
    if len(moves) == 1 or careless:
        return rng.choice(moves)
    if getattr(game, "advice_is_best", False):  # A proof would only add the value.
        return game.advise(rng)
    if game.traits.hidden:
        game = game.redeal(seat, rng)  # From here on, the real secrets are out of reach.
    reserve = budget.nodes_left * (1 - _PROOF_SHARE)
    share = _TOKEN_SHARE if hopeless(game, budget.share(_PROOF_SHARE)) else _PROOF_SHARE
    searcher = Searcher(game, hasty=True)
    hurry = not budget.means.waits
    with suppress(BudgetExceeded, TooLarge), budget.share(share).active(), hurried(hurry):
        # A presumed solution lifts the rules about history, which may forbid its move.
        solution = _solved(game, searcher)
        move = _NO_MOVE if solution is None else _from(game, solution, rng)
        if move is not _NO_MOVE and move in moves:
            return move
    budget.max_nodes = max(budget.max_nodes, budget.nodes + reserve)  # A solver may overspend.
    with suppress(BudgetExceeded), budget.share(_SEARCH_SHARE).active(), hurried(hurry):
        if (move := game.advise(rng)) is not None:
            return move
    with budget.share(_SEARCH_SHARE).active():
        return _searched(game, searcher.objective, rng)


def _solved(game: Game, searcher: Searcher) -> Solution[Any] | None:
    """Prove a solution; or, where too little is known for that, presume the usual kind of game."""
    if too_wide(game, current()):
        return own_solution(game)
    if (solution := special_solution(game)) is not None:
        return solution
    if not game.traits.chance:
        searcher.learn()
    if not searcher.advice():
        return searcher.solution(game)
    with suppress(BudgetExceeded), current().share(_RIGOUR_SHARE).active():
        return searcher.solution(game)
    guesser = Searcher(game if only_draws(game) else game.timeless(), hasty=True)
    objective = guesser.learn()
    objective.cancel |= game.traits.payoff == "zero-sum"
    if objective.high == math.inf and (objective.together or game.traits.loops):
        objective.low, objective.high = -1, 1
    return guesser.solution(guesser.root)


def _from(game: Game, solution: Solution[Any], rng: Random) -> Any:
    policy = solution.policy
    if len(policy) > 1:
        return rng.choices(list(policy), [float(chance) for chance in policy.values()])[0]
    if policy:
        return _win_at_once(game, solution, next(iter(policy)))
    # A puzzle that cannot be solved may still have a best score.
    move = next(solution.line(), _NO_MOVE)
    if move is _NO_MOVE and solution.value == -1 and not game.traits.score:
        return rng.choice(game.legal_moves())
    return move


def _win_at_once(game: Game, solution: Solution[Any], usual: Any) -> Any:
    """Return a move that ends a won game, if the proof stopped short of finding the quickest."""
    traits = game.traits
    untimed = solution.distance is None and solution.value > 0
    if untimed and not (traits.chance or traits.hidden or traits.score):
        for move in islice(chain([usual], game.legal_moves()), ROOT_WIDTH):
            outcome = game.apply(move).outcome()
            if outcome is not None and outcome.payoffs == solution.payoffs:
                return move
    return usual


def _searched(game: Game, objective: Objective, rng: Random) -> Any:
    """Search in Python; or compiled, for two sides whose game gives the bots no help of its own."""
    traits, in_python = game.traits, partial(_searched_in_python, game, objective, rng)
    duel = len(objective.teams) == 2 and traits.payoff == "zero-sum" and not traits.hidden
    if not duel or game.estimate() is not None or game.candidates() is not None:
        return in_python()

    def compiled(rules: Any) -> Any:
        from recreations.solvers.search.packed_tree import best_by_sampling

        if traits.chance and not (objective.prove() or {2}) <= {-1, 0, 1}:
            return in_python()  # Its playouts count wins, not money.
        move = best_by_sampling(rules, game.timeless(), objective, rng.getrandbits(62))
        return move if move in game.legal_moves() else in_python()

    return quickest(game.timeless(), in_python, compiled, long=True)


def _searched_in_python(game: Game, objective: Objective, rng: Random) -> Any:
    traits = game.traits
    moves = shortlist(game, rng)
    if len(moves) == 1:
        return moves[0]
    if not (traits.hidden or traits.chance):
        informed = game.estimate() is not None
        with suppress(WrongMethod):
            if objective.together and (informed or game.lower_bound() is not None):
                return best_first(game, objective, moves, rng)
            if len(objective.teams) == 2 and traits.payoff == "zero-sum":
                # With no estimate, looking ahead can still find short wins and shun short losses.
                with current().share(1 if informed else _TACTICS_SHARE).active():
                    moves = Deepening(game, objective, rng).best_moves(moves, ties=not informed)
    return moves[0] if len(moves) == 1 else MonteCarlo(game, objective, rng).best_move(moves)
