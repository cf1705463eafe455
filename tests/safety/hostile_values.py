"""Values that no caller should pass, by name. Each call makes them afresh, as some get used up."""

import itertools

import numpy as np

import guandan as gd


class Index:
    """An integer that gives another value each time that it is asked."""

    def __init__(self, *values):
        self._values = itertools.cycle(values)

    def __index__(self):
        return next(self._values)


class LyingInt(int):
    def __le__(self, other):
        return True

    __ge__ = __le__


class Text(str):
    pass


class Unprintable:
    def __repr__(self):
        raise RuntimeError("no repr")


class EndlessList(list):
    def __iter__(self):
        return itertools.repeat(0)


def _holding_itself():
    items = []
    items += [items, items]
    return items


def hostile_values():
    hand = gd.Hand("S3 S3 H5")
    values = {
        "None": None,
        "object": object(),
        "class": gd.Hand,
        "unprintable": Unprintable(),
        "True": True,
        "numpy True": np.True_,
        "nan": float("nan"),
        "1.0": 1.0,
        "1j": 1j,
        "huge": 10**5000,
        "lying int": LyingInt(10**15),
        "shifting index": Index(1, -(10**6), 2**40),
        "text index": Index("1"),
        "empty text": "",
        "text": "nonsense\x00\ud800",
        "text subclass": Text("S3"),
        "long text": "S3 " * 10**5,
        "bytes": b"\xff\xfe{",
        "empty list": [],
        "list of None": [None] * 4,
        "ragged list": [[0] * 54, [0], 3],
        "list in itself": _holding_itself(),
        "huge numbers": (2**64, -(2**64), 0, 1),
        "same seats": (1, 1, 1, 1),
        "sizes": (28, 28, 28, 28),
        "arrays": (np.arange(2),) * 3,
        "pair of arrays": (np.arange(2),) * 2,
        "pass with arrays": ("PASS", np.arange(2), np.arange(2)),
        "bomb with arrays": ("Bomb", np.arange(2), np.arange(2)),
        "dict": {0: 1},
        "set": {0, 1, 2, 3},
        "long range": range(10**15),
        "endless range": range(10**30),
        "endless numbers": itertools.count(),
        "endless blanks": itertools.repeat(""),
        "endless pairs": itertools.repeat((0, "pass")),
        "endless list": EndlessList([0, 0]),
        "array": np.arange(4),
        "0-d array": np.array(3),
        "float array": np.zeros((1, 54)),
        "text array": np.array(["S3", "x"]),
        "record array": np.zeros(2, "u8,u8"),
        "empty array": np.zeros((0, 2), np.uint64),
        "masked array": np.ma.zeros((1, 54), np.uint8),
        "all ones": np.full((1, 2), 2**64 - 1, np.uint64),
        "offsets": np.array([5, -(2**63)]),
        "vast array": np.broadcast_to(np.uint8(0), (10**13, 54)),
        "memoryview": memoryview(bytes(54)),
        "hand": hand,
        "both decks": gd.Hand.from_counts([2] * 54),
        "card": gd.Card("HR"),
        "pass": gd.PASS,
        "move": gd.classify("SA", "K"),
        "tribute": gd.classify("SA", "2", "tribute"),
        "view": gd.Deal(seed=1).view(0),
        "blank move": gd.Move.__new__(gd.Move),
        "blank moves": gd.Moves.__new__(gd.Moves),
        "blank rules": gd.Rules.__new__(gd.Rules),
        "blank game": gd._core.Game(),
    }
    numbers = (-1, 0, 3, 255, 2**31, 2**63 - 1, 2**63, 2**64, -(2**63) - 1)
    return values | {str(number): number for number in numbers}
