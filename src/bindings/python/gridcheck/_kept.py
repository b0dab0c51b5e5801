"""Notices when an array that a Validator reads is no longer the caller's."""

import weakref
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from ._arguments import array_of, device_array_of
from ._core import Error


class KeptArray:
    """Holds memory that NumPy owns weakly: `a = np.append(a, 1)` must not leave the old `a` alive.

    Whether the caller still has any other kind of memory cannot be told, so that is kept alive.

    Attributes:
        view: What the library reads. It is valid while the result of `owner()` is held.
    """

    def __init__(self, name: str, source: Any, borrowed: Any) -> None:
        is_on_host = isinstance(borrowed, np.ndarray) and borrowed.size > 0
        if is_on_host and not np.may_share_memory(borrowed, array_of(source, name, True)):
            raise Error(
                f"a Validator reads {name} anew at each call, so it must be no list, but an "
                "aligned array in this machine's byte order"
            )
        self._name = name
        self.view = borrowed
        while isinstance(source, np.ndarray) and isinstance(source.base, np.ndarray):
            source = source.base
        self._owner: Callable[[], Any] = lambda: source
        self._layout = _layout_of(source if isinstance(source, np.ndarray) else borrowed)
        if isinstance(source, np.ndarray) and source.flags.owndata:
            self._owner = weakref.ref(source)
            self.view = np.asarray(
                SimpleNamespace(__array_interface__=borrowed.__array_interface__)
            )

    def owner(self) -> object:
        """Also has the next kernels wait for what the owner of a CUDA tensor has queued since."""
        source = self._owner()
        if source is None:
            raise Error(
                f"the array of {self._name} was a temporary, or has been replaced by a new one: "
                "keep it in a variable and change it in place, or make a new Validator"
            )
        now = source
        if not isinstance(source, np.ndarray):
            now = device_array_of(source, self._name) or array_of(source, self._name, True)
        if _layout_of(now) != self._layout:
            raise Error(f"the array of {self._name} has been resized: make a new Validator")
        return source


def _layout_of(array: Any) -> object:
    if 0 in array.shape:
        return array.shape
    if isinstance(array, np.ndarray):
        return array.shape, array.strides, array.ctypes.data, array.dtype
    return array.shape, array.layout
