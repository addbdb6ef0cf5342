"""A game as OpenSpiel sees it. Its players count from 0, so player 0 is seat 1."""

from __future__ import annotations

import json
import pickle
import warnings
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found]

from cardwright.engine import pickling
from cardwright.game import Game
from cardwright.research.resampling import resampled
from cardwright.research.rewards import Sum, sum_of_rewards, widest_range
from cardwright.research.tree import CHANCE, OVER, Node, Step, Tree

_Type = pyspiel.GameType
_UTILITIES = {
    Sum.ZERO: _Type.Utility.ZERO_SUM,
    Sum.SHARED: _Type.Utility.IDENTICAL,
    Sum.GENERAL: _Type.Utility.GENERAL_SUM,
}
_PLAYERS = {CHANCE: int(pyspiel.PlayerId.CHANCE), OVER: int(pyspiel.PlayerId.TERMINAL)}
#: OpenSpiel adds up the longest runs of moves and of chance in 32 bits.
_LONGEST = 2**29


class _Setup:
    """All that a game's one parameter holds. With it, any process can load the game."""

    def __init__(self, text: str) -> None:
        try:
            data = zlib.decompress(urlsafe_b64decode(text + "=="))
        except (zlib.error, ValueError):
            raise ValueError("make this game with cardwright.research.openspiel_game") from None
        packed, max_moves, bounds = pickle.loads(data)
        self.text, self.game = text, pickling.unpacked(packed)
        self.tree = tree = Tree(self.game, max_moves)
        self.sum = sum_of_rewards(self.game, tree.codec.survey, max_moves)
        self.bounds = bounds or widest_range(tree.unstarted)


_setup = lru_cache(maxsize=4)(_Setup)


def wrapped(game: Game, max_moves: int, bounds: tuple[float, float] | None) -> SpielGame:
    data = zlib.compress(pickle.dumps((pickling.packed(game), max_moves, bounds)))
    return SpielGame({"setup": urlsafe_b64encode(data).decode().rstrip("=")})


def _type_of(name: str, utility: Any, players: tuple[int, int]) -> Any:
    return _Type(
        short_name="cardwright",
        long_name=name,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        min_num_players=players[0],
        max_num_players=players[1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"setup": ""},
        default_loadable=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """An action is the number of one of the `tokens`."""

    def __init__(self, parameters: dict[str, str]) -> None:
        setup = _setup(parameters["setup"])
        tree, players = setup.tree, setup.game.players
        info = pyspiel.GameInfo(
            num_distinct_actions=len(tree.codec.tokens),
            max_chance_outcomes=tree.most_outcomes,
            num_players=players,
            min_utility=setup.bounds[0],
            max_utility=setup.bounds[1],
            utility_sum=0.0 if setup.sum is Sum.ZERO else None,
            max_game_length=min(tree.max_moves * tree.codec.survey.longest_move, _LONGEST),
        )
        kind = _type_of(setup.game.name, _UTILITIES[setup.sum], (players, players))
        super().__init__(kind, info, parameters)
        self._setup, self.tokens = setup, tree.codec.tokens

    def new_initial_state(self) -> SpielState:
        return SpielState(self, _Place(self._setup, self._setup.tree.root))

    def max_chance_nodes_in_history(self) -> int:
        return _LONGEST

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"an observer of this game takes no parameters, but has {params}")
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self._setup.tree, wanted)

    def __repr__(self) -> str:
        return f"<{self._setup.game!r} for OpenSpiel>"

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, ({"setup": self._setup.text},)


class _Place:
    """A node, as OpenSpiel copies and serialises the attributes of a state."""

    __slots__ = ("node", "setup")

    def __init__(self, setup: _Setup, node: Node) -> None:
        self.setup, self.node = setup, node

    def __deepcopy__(self, memo: object) -> _Place:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _place, (self.setup.text, self.node.steps())


def _place(text: str, steps: list[Step]) -> _Place:
    return _Place(setup := _setup(text), setup.tree.node(steps))


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, place: _Place) -> None:
        super().__init__(game)
        self._place = place

    def current_player(self) -> int:
        seat = self._place.node.seat
        return _PLAYERS.get(seat, seat - 1)

    def is_terminal(self) -> bool:
        return self._place.node.seat == OVER

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._place.node.odds()

    def returns(self) -> list[float]:
        setup, found = self._place.setup, self._place.node.returns()
        if (
            self.is_terminal()
            and not setup.bounds[0] <= min(found) <= max(found) <= setup.bounds[1]
        ):
            raise ValueError(f"the returns {found} are outside the utility_range {setup.bounds}")
        if setup.sum is Sum.ZERO and sum(found) != 0:
            told = f"{setup.game.name} was zero-sum in random play, but a game has ended {found}"
            warnings.warn(told, stacklevel=2)
        return found

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> SpielState:
        """`sampler` gives random numbers from 0 to 1."""
        game, place = self.get_game(), self._place
        if player_id not in range(game.num_players()):
            raise ValueError(f"there is no player {player_id!r}")
        node = resampled(place.node, player_id + 1, Random(sampler()))
        new: SpielState = game.new_initial_state()
        steps = node.steps()
        if all(isinstance(step, int) for step in steps):
            for action in steps:
                new.apply_action(action)
        else:
            new._place = _Place(place.setup, node)
        return new

    def _legal_actions(self, player: int) -> list[int]:
        return self._place.node.actions

    def _apply_action(self, action: int) -> None:
        self._place = _Place(self._place.setup, self._place.node.child(action))

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._place.node
        if player == _PLAYERS[CHANCE]:
            return node.outcome_in_words(action)
        return node.tree.codec.tokens[action]

    def __str__(self) -> str:
        return str(self._place.node)

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()


class _Observer:
    """With perfect recall there is only a string, since a history has no fixed size."""

    def __init__(self, tree: Tree, wanted: Any) -> None:
        if not wanted.public_info or wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("an observer of this game is one seat, or sees only what is public")
        self._is_public = wanted.private_info == pyspiel.PrivateInfoType.NONE
        self._recalls = wanted.perfect_recall
        self.tensor = None if self._recalls else np.zeros(tree.codec.size, np.float32)
        self.dict = {} if self.tensor is None else tree.codec.parts(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state._place.node.tensor(self._seat(player))  # noqa: SLF001

    def string_from(self, state: SpielState, player: int) -> str:
        node, seat = state._place.node, self._seat(player)  # noqa: SLF001
        if self._recalls:
            return node.key(seat)
        seen = node.pause.state.view(seat or None, log=False) if node.pause else {}
        return json.dumps(seen | {"spelt": [*node.given(seat)]})

    def _seat(self, player: int) -> int:
        return 0 if self._is_public else player + 1


pyspiel.register_game(
    _type_of("A Cardwright rulebook", _UTILITIES[Sum.GENERAL], (1, 20)), SpielGame
)
