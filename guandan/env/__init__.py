"""Environments for training, and the encodings that they use."""

from guandan.env._encoding import (
    MOVE_LAYOUT,
    MOVE_SIZE,
    OBSERVATION_LAYOUT,
    OBSERVATION_SIZE,
    encode_moves,
    encode_view,
)
from guandan.env._pettingzoo import pettingzoo
from guandan.env._step import Step
from guandan.env._vector import VectorEnv

__all__ = [
    "MOVE_LAYOUT",
    "MOVE_SIZE",
    "OBSERVATION_LAYOUT",
    "OBSERVATION_SIZE",
    "Step",
    "VectorEnv",
    "encode_moves",
    "encode_view",
    "pettingzoo",
]
