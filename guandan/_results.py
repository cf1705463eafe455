"""What the simulators return."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from guandan._arguments import as_int
from guandan._core import Move
from guandan._deal import Deal
from guandan._enums import Rank
from guandan._match import Match
from guandan._naming import public
from guandan._players import Seating
from guandan._rules import Rules

_CHUNK = 1 << 20  # rows at a time, so that a summary takes no memory to speak of


class _Results:
    """Pickles hold the attributes by name: add to them, but rename none."""

    def __init__(
        self, players: tuple[str | None, ...], rules: Rules, seed: int, start: int
    ) -> None:
        self.players = players  # None for a Python player
        self.rules = rules
        self.seed = seed
        self.start = start
        self._moves: list[bytes] = []  # each game's, packed, when a Python player took part

    def __len__(self) -> int:
        raise NotImplementedError

    def _index(self, index: int) -> int:
        index = as_int(index, "index", -(2**63), 2**63)
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is out of range for {len(self)} games")
        return index % len(self)

    def _keep(self, moves: list[Move]) -> None:
        """A Python player may not choose the same way twice, so its games cannot be rerun."""
        self._moves.append(b"".join(move.to_packed().tobytes() for move in moves))

    def _kept(self, index: int) -> list[Move]:
        words = np.frombuffer(self._moves[index], np.uint64).reshape(-1, 2)
        return [Move.from_packed(packed) for packed in words]

    def _seating(self, index: int) -> Seating:
        return Seating(tuple(map(str, self.players)), self.seed, self.start + index)


@public()
class DealResults(_Results):
    """The outcome of each of many deals. Row i is game number `start + i`."""

    def __init__(
        self,
        count: int,
        players: tuple[str | None, ...],
        rules: Rules,
        seed: int,
        start: int,
        level: Rank | None,
        origin: Deal | None = None,
    ) -> None:
        super().__init__(players, rules, seed, start)
        self.level = level
        self.finish_order: NDArray[np.int8] = np.empty((count, 4), np.int8)
        self.points: NDArray[np.int8] = np.empty(count, np.int8)
        self.decisions: NDArray[np.int32] = np.empty(count, np.int32)
        self._origin = origin  # where rollouts start

    def __len__(self) -> int:
        return len(self.points)

    def summary(self) -> dict[str, Any]:
        """Totals by team, and means that are None when there are no deals."""
        wins, doubles = np.zeros(2, np.int64), np.zeros(2, np.int64)
        for first in range(0, len(self), _CHUNK):
            order = self.finish_order[first : first + _CHUNK]
            team = order[:, 0] & 1
            wins += np.bincount(team, minlength=2)
            doubles += np.bincount(team[team == order[:, 1] & 1], minlength=2)
        return {
            "deals": len(self),
            "wins": wins.tolist(),
            "double_wins": doubles.tolist(),
            "mean_points": _mean(self.points),
            "mean_decisions": _mean(self.decisions),
        }

    def replay(self, index: int) -> Deal:
        """The finished deal of a row, with its history."""
        index = self._index(index)
        deal = self._opening(index)
        if self._moves:
            for move in self._kept(index):
                deal.play(move)
            return deal
        return self._seating(index).play_deal(deal)

    def _opening(self, index: int) -> Deal:
        if self._origin is not None:
            return self._origin.copy()
        deal = Deal._blank(self.seed)
        deal._face_up = deal._shuffle(
            self.rules, self.level, None, self.seed, self.start + index, 0
        )
        return deal

    def __repr__(self) -> str:
        return f"<DealResults of {len(self):,} deals, {self.rules!r} rules, seed {self.seed}>"


@public()
class MatchResults(_Results):
    """The outcome of each of many matches. `winner` is a team, or -1 if `max_deals` came first."""

    def __init__(
        self,
        count: int,
        players: tuple[str | None, ...],
        rules: Rules,
        seed: int,
        start: int,
        max_deals: int,
    ) -> None:
        super().__init__(players, rules, seed, start)
        self.max_deals = max_deals
        self.winner: NDArray[np.int8] = np.empty(count, np.int8)
        self.deal_count: NDArray[np.int32] = np.empty(count, np.int32)

    def __len__(self) -> int:
        return len(self.winner)

    def summary(self) -> dict[str, Any]:
        """Totals by team, and a mean that is None when there are no matches."""
        outcomes = np.zeros(3, np.int64)
        for first in range(0, len(self), _CHUNK):
            outcomes += np.bincount(self.winner[first : first + _CHUNK] + 1, minlength=3)
        return {
            "matches": len(self),
            "wins": outcomes[1:].tolist(),
            "unfinished": int(outcomes[0]),
            "mean_deals": _mean(self.deal_count),
        }

    def replay(self, index: int) -> Match:
        """The match of a row as it ended, with all its deals."""
        index = self._index(index)
        match = self._opening(index)
        if self._moves:
            for move in self._kept(index):
                match.play(move)
            return match
        return self._seating(index).play_match(match, self.max_deals)

    def _opening(self, index: int) -> Match:
        return Match(self.seed, rules=self.rules, game=self.start + index)

    def __repr__(self) -> str:
        return f"<MatchResults of {len(self):,} matches, {self.rules!r} rules, seed {self.seed}>"


def _mean(values: NDArray[Any]) -> float | None:
    return int(values.sum(dtype=np.int64)) / len(values) if len(values) else None
