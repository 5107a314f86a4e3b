"""The PettingZoo environment, in which every seat is an agent."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from longsuit_widget.game import Move, Rules, View
from longsuit_widget.game.arguments import whole_number
from longsuit_widget.game.chance import seed_or_entropy
from longsuit_widget.game.moves import DRAW, PASS, Moves
from longsuit_widget.game.rules import MOST_PLAYERS
from longsuit_widget.learning.environments.actions import ACTIONS, action_mask, legal_move_of
from longsuit_widget.learning.environments.episode import METADATA, Episodes
from longsuit_widget.learning.environments.observation import SIZE, observe


class AllSeats(Episodes, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """Where a drawn card may be kept, a turn that lasted beyond a draw would tell the others that
    the card plays. So there every such turn lasts: if the card does not play, the one legal action
    is to pass.
    """

    def __init__(self, rules: Rules | None, players: int, render_mode: str | None) -> None:
        super().__init__(rules, render_mode)
        self.metadata = METADATA | {"name": "long_suit_v0", "is_parallelizable": False}
        players = whole_number("players", players, 2, MOST_PLAYERS)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._rng = Random()
        self._lingering: int | None = None  # the seat that has yet to pass after its draw

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(seed_or_entropy(seed))
        self._deal(len(self.possible_agents), self._rng)
        self._lingering = None
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self.match.game.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str | None = None) -> View:
        """What an agent's observation is made from; by default, the selected agent's."""
        agent = self.agent_selection if agent is None else agent
        if agent not in self.possible_agents:
            raise ValueError(f"{agent!r} is not one of the agents {self.possible_agents}.")
        view = self.match.view(self.possible_agents.index(agent))
        if self._lingering is None:
            return view
        return replace(view, legal_moves=Moves([PASS] if view.seat == self._lingering else []))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.view(agent)
        return {"observation": observe(view), "action_mask": action_mask(view)}

    def step(self, action: Any) -> None:
        """An illegal action raises a `ValueError` and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._make(legal_move_of(action, self.view()))
        seat = self.match.game.turn if self._lingering is None else self._lingering
        self.agent_selection = self.possible_agents[seat]
        if self.match.over:
            for seat, agent in enumerate(self.possible_agents):
                self.rewards[agent] = self._reward(seat)
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _make(self, move: Move) -> None:
        if self._lingering is not None:
            self._lingering = None
            return
        game = self.match.game
        seat, may_keep = game.turn, self.rules.drawn_two_plays if game.owed else self.rules.may_keep
        game.play(move)
        if move is DRAW and may_keep and game.turn != seat:
            self._lingering = seat
        self._deal_again_if_due()

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )
