"""Checking arrays. Any layout, byte order or integer type is read; no value is ever wrapped."""

import operator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from guandan._errors import CardError, CombinationError, GuandanError, quote
from guandan._limits import check_result_size

CARD_IDS = 54

_Integer = TypeVar("_Integer", bound="np.integer[Any]")


def as_integers(
    value: Any,
    name: str,
    dtype: type[_Integer],
    shape: tuple[int | None, ...],
    error: type[GuandanError] = GuandanError,
) -> NDArray[_Integer]:
    """A contiguous, aligned array of `dtype`. None in `shape` allows any length."""
    array = as_array(value, name)
    exact = shape if shape[0] is not None else array.shape[:1] + shape[1:]
    if array.shape == exact and array.dtype == dtype and array.flags.carray:
        return array  # the usual case, kept quick
    if array.shape == (0,) and shape[0] is None:
        array = array.reshape([length or 0 for length in shape])
    if array.ndim != len(shape) or any(
        wanted not in (None, length) for wanted, length in zip(shape, array.shape, strict=True)
    ):
        wanted = ", ".join("n" if length is None else str(length) for length in shape)
        raise GuandanError(f"{name} must have shape [{wanted}], not {list(array.shape)}")
    check_result_size(array.size, np.dtype(dtype).itemsize, f"numbers in {name}")
    if array.dtype == dtype:
        return np.require(array, requirements=["C", "A"])
    if array.size:
        _check_values(array, name, np.iinfo(dtype), error)
    return np.array(array, dtype=dtype, order="C")


def as_counts(value: Any, name: str, ndim: int) -> NDArray[np.uint8]:
    """Rows of 54 card counts. For many rows the core checks the counts, which is quicker."""
    counts = as_integers(value, name, np.uint8, (None, CARD_IDS)[-ndim:], CardError)
    if ndim == 1 and counts.max() > 2:
        card = int(counts.argmax())
        raise CardError(f"{name}[{card}] is {counts[card]}, but two decks hold only two of a card")
    return counts


def as_packed(value: Any, name: str, ndim: int) -> NDArray[np.uint64]:
    return as_integers(value, name, np.uint64, (None, 2)[-ndim:], CombinationError)


def as_array(value: Any, name: str) -> NDArray[Any]:
    if type(value) is np.ndarray:
        return value
    if isinstance(value, np.ndarray) and hasattr(value, "mask"):
        raise TypeError(f"{name} must not be a masked array")
    if isinstance(value, str) or not hasattr(value, "__len__"):
        raise TypeError(f"{name} must be an array of integers, not {quote(value)}")
    if not isinstance(value, list | tuple):
        return np.asarray(value)
    # As objects, since NumPy rounds a list that mixes very large and small integers to floats.
    try:
        return np.array(value, dtype=object)
    except ValueError as problem:
        raise GuandanError(f"the rows of {name} differ in shape") from problem


def _check_values(
    array: NDArray[Any], name: str, limits: "np.iinfo[Any]", error: type[GuandanError]
) -> None:
    if array.dtype == object:
        for item in array.flat:
            if isinstance(item, bool | np.bool_) or not hasattr(item, "__index__"):
                raise TypeError(f"{name} must hold integers, not {quote(item)}")
    elif array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    for place in (array.argmin(), array.argmax()):
        number = operator.index(array.flat[place])
        if not limits.min <= number <= limits.max:
            where = ", ".join(map(str, np.unravel_index(place, array.shape)))
            raise error(f"{name}[{where}] is {quote(number)}, which is out of range")
