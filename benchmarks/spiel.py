"""Racing and playing against OpenSpiel's Monte Carlo bot, which is written in C++."""

import pytest

import recreations as rec

PEER = "OpenSpiel MCTS"


def load(name):
    """Return an OpenSpiel game, such as `go(board_size=9)`, or skip the benchmark."""
    return pytest.importorskip("pyspiel").load_game(name)


def mcts_bot(game, *, simulations=10**9, seconds=-1.0, seed=0):
    """Return the bot with its usual settings: one random rollout a leaf, and the solver on."""
    pyspiel = pytest.importorskip("pyspiel")
    return pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2.0,
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )


def race_simulations(race, label, game, ours, simulations, *, target=10):
    """Race from the first position. `ours(n)` must run `n` simulations and return how many it ran.

    OpenSpiel runs `simulations`, and we run `target` times as many.
    """
    done, theirs = race(
        f"Monte Carlo simulations, {label}",
        lambda: ours(simulations * target),
        PEER,
        lambda: mcts_bot(game, simulations=simulations).mcts_search(game.new_initial_state()),
        target=target,
        work=(simulations * target, simulations),
    )
    assert (done, theirs.explore_count) == (simulations * target, simulations)


def race_engine(race, label, name, state, simulations):
    """Race a state's compiled Monte Carlo search against OpenSpiel's game of that name."""

    def ours(count):
        return state.engine.monte_carlo(state.packed(), nodes=count, seed=1).nodes

    race_simulations(race, label, load(name), ours, simulations)


def by_name(rename=str):
    """Return the two translators of `match`, for a game whose moves are one action each.

    `rename` turns OpenSpiel's name for an action into our text for the move.
    """

    def actions(state, move, theirs):
        named = {rename(theirs.action_to_string(a)).lower(): a for a in theirs.legal_actions()}
        return [named[str(move).lower()]]

    def reply(state, theirs, bot):
        action = bot.step(theirs)
        text = rename(theirs.action_to_string(action))
        theirs.apply_action(action)
        return None if theirs.is_terminal() else state.parse_move(text)

    return actions, reply


def report_match(figure, label, start, name, translators, *, games, **details):
    """Report the percentage of games won against OpenSpiel's game of that name."""
    game = load(name)
    share = figure(
        f"games won against {PEER} at equal time, {label}",
        lambda: match(start, game, translators, games=games, seconds=0.05),
        value=lambda share, seconds: 100 * share,
        unit="%",
        **details,
    )
    assert 0 <= share <= 1


def match(start, game, translators, *, games, seconds):
    """Return the share of games that `best_move` wins at equal time, with seats alternating.

    OpenSpiel is the referee. Of the translators, `actions(state, move, theirs)` lists the actions
    that make up our move, and `reply(state, theirs, bot)` plays the bot's whole turn on `theirs`
    and returns it as our move.
    """
    actions, reply = translators
    wins = 0
    for number in range(games):
        state, theirs, seat = start, game.new_initial_state(), number % 2
        their_seat = seat ^ start.player ^ theirs.current_player()
        bot = mcts_bot(game, seconds=seconds, seed=number)
        while not theirs.is_terminal() and state.outcome() is None:
            if state.player == seat:
                move = rec.best_move(state, seconds=seconds, seed=number)
                for action in actions(state, move, theirs):
                    theirs.apply_action(action)
            else:
                move = reply(state, theirs, bot)
            if not theirs.is_terminal():
                state = state.apply(move)
        if theirs.is_terminal():
            wins += theirs.returns()[their_seat] > 0
        else:
            wins += seat in state.outcome().winners
    return wins / games
