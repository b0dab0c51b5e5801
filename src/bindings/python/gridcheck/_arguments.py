"""Turns what a caller gives into what the library takes, or says what is wrong with it."""

import operator
from collections.abc import Iterable
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Error
from ._process import running

INT64_MAX = 2**63 - 1
UINT64_MAX = 2**64 - 1
_HOST_DEVICES = (1, 3, 11)  # DLPack's CPU, and host memory pinned by CUDA or ROCm.
_CUDA_DEVICES = (2, 13)  # Its own memory, and managed memory.
_DEFAULT_STREAM = 1  # Kokkos' default stream waits for this one.


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> tuple[Any, Any]: ...


Integers: TypeAlias = ArrayLike | SupportsDLPack

Mask: TypeAlias = NDArray[Any] | SupportsDLPack


def device_array_of(source: object, name: str) -> _core.DeviceArray | None:
    """A CUDA tensor as it is, or None for anything else."""
    if isinstance(source, np.ndarray) or not hasattr(source, "__dlpack_device__"):
        return None
    tensor: Any = source
    kind, number = tensor.__dlpack_device__()
    if kind not in _CUDA_DEVICES:
        return None
    with running():
        ours = _core.cuda_device()
    if ours < 0:
        raise Error(
            f"{name} is in device memory, but this gridcheck is built without CUDA: "
            "copy it to the host first, as in .cpu()"
        )
    if number != ours:
        raise Error(f"{name} is on GPU {number}, not on GPU {ours}: set KOKKOS_DEVICE_ID={number}")
    try:
        return _core.DeviceArray(tensor.__dlpack__(stream=_DEFAULT_STREAM))
    except (BufferError, RuntimeError, TypeError) as error:
        raise Error(f"{name} cannot be read through DLPack: {error}") from error


def array_of(source: Integers, name: str, takes_reals: bool = False) -> NDArray[Any]:
    """A NumPy view of `source`. Only lists, and arrays that C++ cannot read, are copied."""
    if _is_masked(source):
        raise Error(f"{name} is a masked array: fill it with the blank first, as in .filled(0)")
    convert: Any = np.asarray
    if not isinstance(source, np.ndarray) and hasattr(source, "__dlpack_device__"):
        if source.__dlpack_device__()[0] not in _HOST_DEVICES:
            raise Error(f"{name} is in device memory: copy it to the host first, as in .cpu()")
        convert = np.from_dlpack
    try:
        array: NDArray[Any] = convert(source)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise Error(f"{name} is not a rectangular array of integers: {error}") from error
    if array.ndim == 0:
        raise Error(f"{name} must be an array or a list of integers, not {type(source).__name__}")
    if takes_reals and array.dtype.kind == "f" and not _is_list_of_integers(source):
        if array.itemsize not in (4, 8):
            raise Error(f"{name} must hold integers, float32 or float64, not {array.dtype}")
        return _readable(array)
    if array.size == 0:
        return np.empty(array.shape, array.dtype if array.dtype.kind == "u" else np.int64)
    if isinstance(source, list | tuple) and array.dtype.kind == "f":
        # NumPy makes floats of a list with integers on both sides of 2^63.
        items = np.array(source, object)
        if all(type(item) is int and 0 <= item <= UINT64_MAX for item in items.flat):
            return items.astype(np.uint64)
    if array.dtype.kind not in "iu":
        raise Error(f"{name} must hold integers of one 8- to 64-bit type, not {array.dtype}")
    return _readable(array)


def _is_masked(source: object) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and not np.isscalar(source[0]) and any(map(_is_masked, source))
    return hasattr(source, "filled") and hasattr(source, "mask")


def _is_list_of_integers(source: Integers) -> bool:
    if not isinstance(source, list | tuple):
        return False
    items = np.array(source, object)
    return items.size > 0 and all(type(item) is int for item in items.flat)


def _readable(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def int64_copy(source: Integers, name: str) -> NDArray[np.int64]:
    """A row-major copy, which later changes to `source` do not reach."""
    array = array_of(source, name)
    if array.size > 0 and int(array.max()) > INT64_MAX:
        raise Error(f"{name} holds a number above 2^63 - 1")
    return array.astype(np.int64, order="C")


def integer(value: SupportsIndex, name: str, least: int = -(2**63), most: int = INT64_MAX) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise Error(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise Error(f"{name} must be from {least} to {most}, not {number}")
    return number


def integers(values: Iterable[SupportsIndex], name: str, most: int = INT64_MAX) -> tuple[int, ...]:
    if not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        raise Error(f"{name} must be a sequence of integers, not {type(values).__name__}")
    return tuple(integer(value, f"each number in {name}", most=most) for value in values)


def first_and_last(pair: tuple[int, int], name: str, most: int = INT64_MAX) -> tuple[int, int]:
    # range(1, 3) has two items too, but would not mean what it means elsewhere for other lengths.
    numbers = () if isinstance(pair, range) else integers(pair, name, most)
    if len(numbers) != 2:
        raise Error(f"{name} must be a pair (first, last), not {pair!r}")
    return numbers[0], numbers[1]
