"""A game as a PettingZoo environment."""

from __future__ import annotations

import operator
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from cardwright.engine import pickling, spelling
from cardwright.engine.signals import IllegalMove
from cardwright.engine.spelling import Spelling
from cardwright.engine.state import State
from cardwright.game import Game
from cardwright.research.codec import Tensor, codec_of
from cardwright.research.rewards import rewards
from cardwright.research.sketch import sketch

_BYTE = np.dtype(np.int8)


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are `seat_1` and so on. An action is the number of one of the `tokens`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cardwright_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }
    render_mode = "ansi"

    def __init__(self, game: Game, max_moves: int | None) -> None:
        super().__init__()
        self._game, self._max_moves, self._codec = game, max_moves, codec_of(game)
        self.tokens = self._codec.tokens
        self.possible_agents = [f"seat_{seat}" for seat in range(1, game.players + 1)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents, 1)}
        count, size = len(self.tokens), self._codec.size
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-np.inf, np.inf, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.agents: list[str] = []
        self._seeds: Random | None = None
        self._state: State | None = None
        self._spelling: Spelling | None = None
        #: The tokens that were given for the move under way.
        self._given: list[int] = []

    @property
    def game_state(self) -> State:
        """A copy of the game as it stands, with all its secrets."""
        return self._begun().copy()

    def parts(self, observation: Tensor) -> dict[str, Tensor]:
        """The named parts of an observation's tensor, or of a batch of them."""
        return self._codec.parts(np.asarray(observation))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals as `game.start(seed)`. The seeds of later games follow from the last one given."""
        if seed is not None:
            self._seeds = Random(seed := operator.index(seed))
        elif self._seeds:
            seed = self._seeds.getrandbits(128)
        self._state, self._made, self._deeds = self._game.start(seed), 0, self._codec.no_deeds
        self.agents = agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = (dict.fromkeys(agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._ask(self._state)

    def observe(self, agent: str) -> dict[str, Any]:
        state, mask = self._state or self._begun(), bytearray(len(self.tokens))
        spelt = self._spelling if agent == self.agent_selection else None
        for token in spelt.choices if spelt else ():
            mask[token] = 1
        return {
            "observation": self._codec.tensor(state, self._seats[agent], self._deeds, spelt),
            "action_mask": np.frombuffer(mask, _BYTE),
        }

    def step(self, action: Any) -> None:
        """An action that the mask forbids raises IllegalMove, and changes nothing."""
        state, spelt = self._state or self._begun(), self._spelling
        if not spelt:
            if not self.agents:
                raise RuntimeError("the game is over: call reset() for another")
            self._was_dead_step(action)
            return
        try:
            following = spelt.after(token := operator.index(action))
        except (KeyError, TypeError):
            raise IllegalMove(self._codec.refusal(action, spelt)) from None
        if isinstance(following, Spelling):
            self._spelling = following
            self._given.append(token)
            return
        seat = self._seats[self.agent_selection]
        state.play(following)
        self._deeds = self._codec.deeds_after(self._deeds, seat, following)
        self._made += 1
        self._ask(state)

    def render(self) -> str:
        """The referee's view."""
        return sketch(self._begun())

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        left_out = {"_codec": None, "_spelling": bool(self._spelling)}
        return vars(self) | left_out | {"_game": pickling.packed(self._game)}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        self.__dict__.update(kept)
        self._game = pickling.unpacked(kept["_game"])
        self._codec, self._spelling = codec_of(self._game), None
        if kept["_spelling"]:
            given, self._given = self._given, []
            self._spelling = spelling.begin(self._codec.alphabet, self._begun())
            for token in given:
                self.step(token)

    def _begun(self) -> State:
        if self._state is None:
            raise RuntimeError("call reset() first")
        return self._state

    def _ask(self, state: State) -> None:
        self._given = []
        if state.seat and self._made != self._max_moves:
            self.agent_selection = self.possible_agents[state.seat - 1]
            self._spelling = spelling.begin(self._codec.alphabet, state)
            return
        self.agent_selection, self._spelling = self.agents[0], None
        self.rewards = dict(zip(self.agents, rewards(state), strict=True))
        self._cumulative_rewards = self.rewards.copy()
        ended = self.terminations if state.result else self.truncations
        ended.update(dict.fromkeys(self.agents, True))
