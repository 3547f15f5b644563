"""Any catalog game as a turn-taking PettingZoo environment."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(f"{missing}: install recreations[pettingzoo]") from None

from recreations.core import CHANCE, IllegalMove, InvalidOption, State, TooLarge
from recreations.core.checks import choice, whole
from recreations.core.moves import locate
from recreations.core.options import Bounds, coerce
from recreations.core.text import brief
from recreations.registry import new

__all__ = ["GameEnv", "env"]

_ACTIONS, _MOST_ACTIONS = 4096, 2**22
_SCREEN, _LONGEST_SIDE = (48, 128), 4096
_SURVEY_GAMES, _SURVEY_MOVES, _SURVEY_POSITIONS = 50, 200, 800


def env(
    slug: str,
    /,
    *,
    render_mode: str | None = None,
    actions: int = _ACTIONS,
    screen: tuple[int, int] = _SCREEN,
    **options: Any,
) -> "GameEnv":
    """Return a catalog game as a `GameEnv`. Its other options are those of `recreations.new`.

    >>> game = env("nim", heaps=(1, 2))
    >>> game.reset(seed=0)
    >>> game.infos["player_0"]["moves"]
    ['1-1', '2-1', '2-2']
    """
    start = new(slug, **options)
    return GameEnv(start, name=slug, render_mode=render_mode, actions=actions, screen=screen)


class GameEnv(AECEnv):  # type: ignore[misc]
    """A turn-taking environment that starts from `start`. `position` is the state now.

    Action k is the mover's k-th legal move, whose text is in `infos[agent]["moves"]`, and there
    is room for `actions` of them. The observation is `render(seat)` as an array of character
    codes of the shape `screen`, with 0 for a blank, so it holds nothing that the seat may not see.
    Chance moves are drawn from the seed of `reset`. The payoffs are the rewards of the last step.

    Raises:
        TooLarge: If a position's moves or picture do not fit: at once if a few random games meet
            such a position, or else when play does.
        InvalidOption: If chance plays the whole game.

    >>> import recreations as rec
    >>> game = GameEnv(rec.new("hopscotch"), actions=9, screen=(8, 64))
    >>> game.reset(seed=0)
    >>> game.step(4)
    >>> game.observe("player_1")["action_mask"].tolist()
    [1, 1, 1, 1, 1, 1, 1, 1, 0]
    """

    def __init__(
        self,
        start: State[Any],
        *,
        name: str = "game",
        render_mode: str | None = None,
        actions: int = _ACTIONS,
        screen: tuple[int, int] = _SCREEN,
    ) -> None:
        super().__init__()
        if not isinstance(start, State):
            raise InvalidOption(f"start must be a game's state, got {brief(start)}")
        self._actions = whole("actions", actions, 1, limit=_MOST_ACTIONS)
        self._screen = coerce("screen", screen, tuple[int, int], Bounds(1, limit=_LONGEST_SIDE))
        self.render_mode = (
            None if render_mode is None else choice("render_mode", render_mode, ("ansi", "human"))
        )
        self.metadata = {
            "name": name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.position = self._start = start
        self._rng = Random()
        self._survey()
        self.possible_agents = [f"player_{seat}" for seat in range(start.players)]
        self.action_spaces = {
            agent: spaces.Discrete(self._actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, self._screen, np.uint8),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def _survey(self) -> None:
        """Play a few random games, to refuse now what would fail in training."""
        met = 0
        for state in islice(_random_play(self._start), _SURVEY_POSITIONS):
            self._moves(state)
            self._picture(state, _seat(state))
            met += 1
        if not met:
            raise InvalidOption(f"{self.metadata['name']} leaves its players no move to make")

    def _moves(self, state: State[Any]) -> Sequence[Any]:
        moves = state.legal_moves()
        if len(moves) > self._actions:
            raise TooLarge(f"a position has {len(moves):,} moves, but actions={self._actions}")
        return moves

    def _picture(self, state: State[Any], seat: int) -> NDArray[np.uint8]:
        """Return the character codes of the seat's view. A long line runs on in the next row."""
        rows, cols = self._screen
        text = state.render(seat).replace(" ", "\0")
        lines = [line.encode("latin-1", "backslashreplace") for line in text.splitlines()]
        codes = b"".join(line.ljust(cols * (-(-len(line) // cols) or 1), b"\0") for line in lines)
        if len(codes) > rows * cols:
            raise TooLarge(f"a picture has {len(codes) // cols:,} rows, but screen={self._screen}")
        return np.frombuffer(bytearray(codes.ljust(rows * cols, b"\0")), np.uint8).reshape(
            rows, cols
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again. A deal that ends the game before anybody moves is dealt anew."""
        if seed is not None:
            self._rng = Random(whole("seed", seed, None))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        while (state := _after_chance(self._start, self._rng)).outcome() is not None:
            pass
        self._arrive(state)

    def step(self, action: int | None) -> None:
        """Play the mover's move with that number; once the game is over, None for each agent."""
        if not self.agents:
            raise IllegalMove("the game is over: call reset")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        moves = self.position.legal_moves()
        place = locate(range(len(moves)), action)
        if place is None:
            raise IllegalMove(f"the action must be from 0 to {len(moves) - 1}, got {brief(action)}")
        self._arrive(_after_chance(self.position.apply(moves[place]), self._rng))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _arrive(self, state: State[Any]) -> None:
        moves, outcome = self._moves(state), state.outcome()
        self.position = state
        payoffs = (0,) * state.players if outcome is None else outcome.payoffs
        self.rewards = dict(zip(self.agents, map(float, payoffs), strict=True))
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.agent_selection = self.agents[_seat(state)]
        self.infos: dict[str, dict[str, list[str]]] = {
            agent: {"moves": []} for agent in self.agents
        }
        self.infos[self.agent_selection]["moves"] = list(map(str, moves))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(choice("agent", agent, self.possible_agents))
        mask = np.zeros(self._actions, np.int8)
        if self.position.player == seat:
            mask[: len(self.position.legal_moves())] = 1
        return {"observation": self._picture(self.position, seat), "action_mask": mask}

    def render(self) -> str | None:
        """Return the referee's picture, or print it if the mode is `human`."""
        if self.render_mode != "human":
            return self.position.render()
        print(self.position)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _after_chance(state: State[Any], rng: Random) -> State[Any]:
    while state.player is CHANCE and state.outcome() is None:
        state = state.apply(state.sample(rng))
    return state


def _random_play(start: State[Any]) -> Iterator[State[Any]]:
    """Yield the players' turns in some random games, the same each time."""
    rng = Random(0)
    for _ in range(_SURVEY_GAMES):
        state = _after_chance(start, rng)
        for _ in range(_SURVEY_MOVES):
            if not (moves := state.legal_moves()):
                break
            yield state
            state = _after_chance(state.apply(rng.choice(moves)), rng)


def _seat(state: State[Any]) -> int:
    """Return the mover's seat. A game that chance has ended is left with the first."""
    return 0 if state.player is CHANCE else state.player
