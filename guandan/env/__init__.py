"""Environments for training, and the encodings that they use."""

from guandan.env._encoding import (
    MOVE_LAYOUT,
    MOVE_SIZE,
    OBSERVATION_LAYOUT,
    OBSERVATION_SIZE,
    encode_moves,
    encode_view,
)
from guandan.env._vector import Step, VectorEnv

__all__ = [
    "MOVE_LAYOUT",
    "MOVE_SIZE",
    "OBSERVATION_LAYOUT",
    "OBSERVATION_SIZE",
    "Step",
    "VectorEnv",
    "encode_moves",
    "encode_view",
]
