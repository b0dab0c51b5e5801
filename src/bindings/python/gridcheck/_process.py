"""Keeps calls safe across fork and at exit. Importing this starts neither Kokkos nor MPI."""

import atexit
import ctypes
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from . import _core
from ._core import Error

_OMP_PAUSE_SOFT = 1
_SECONDS_TO_WAIT_AT_EXIT = 5

symbols = ctypes.CDLL(_core.__file__)  # Finds those of the libraries that it links, too.
inherited_mpi = False

_calls: list[None] = []  # One item a running call. It needs no lock, which a fork could strand.
_forked_during_call = False
_exiting_thread: int | None = None


@contextmanager
def running() -> Iterator[None]:
    """Surrounds every call that runs kernels."""
    if _forked_during_call:
        raise Error(
            "this process was forked while another thread was inside gridcheck: "
            "fork between calls, or use multiprocessing's 'spawn' or 'forkserver'"
        )
    _calls.append(None)
    try:
        if not _is_left_behind():
            yield
    finally:
        _calls.pop()
        if _is_left_behind():
            threading.Event().wait()


def _is_left_behind() -> bool:
    """Whether this is a daemon thread of a process that is about to end Kokkos."""
    return _exiting_thread not in (None, threading.get_ident())


def _before_fork() -> None:
    # GCC's OpenMP would wait in the child for threads that only the parent has. This ends them,
    # and each process starts its own when it next needs them.
    if hasattr(symbols, "omp_pause_resource_all"):
        symbols.omp_pause_resource_all(_OMP_PAUSE_SOFT)


def _in_child() -> None:
    global _forked_during_call, inherited_mpi
    _forked_during_call |= bool(_calls)  # That call's locks would stay locked.
    _calls.clear()
    mpi = sys.modules.get("mpi4py.MPI")
    inherited_mpi = mpi is not None and mpi.Is_initialized()


def _at_exit() -> None:
    """Kokkos must not end under a daemon thread's call."""
    global _exiting_thread
    _exiting_thread = threading.get_ident()
    if _calls:
        _core.abandon_solves()
    deadline = time.monotonic() + _SECONDS_TO_WAIT_AT_EXIT
    while _calls and time.monotonic() < deadline:
        time.sleep(0.001)


os.register_at_fork(before=_before_fork, after_in_child=_in_child)
atexit.register(_at_exit)
