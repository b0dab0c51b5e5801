"""usage: scenarios.py NAME. Each of these needs a process of its own."""

import ctypes.util
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import damaged, solved

import gridcheck

BOARDS = np.tile(np.stack([damaged(seed) for seed in range(8)]).astype(np.uint8), (10_000, 1, 1))
ENDLESS = [0] * 81


def work():
    """Enough to wake all of OpenMP's threads."""
    statuses = gridcheck.validate_batch(BOARDS).reshape(-1, 8)
    assert (statuses == [gridcheck.validate(board).status for board in BOARDS[:8]]).all()
    assert gridcheck.validate(solved(20, 20))
    assert gridcheck.validate_ids(np.arange(100_000))
    assert gridcheck.count_solutions([0] * 16).count == 288


def in_child(function):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        function()
        sys.exit()  # Unlike multiprocessing, this ends Kokkos too.
    assert os.waitpid(child, 0)[1] == 0


def start_daemon(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()
    time.sleep(0.3)  # Returns only if the other thread has released the GIL.


def local_work_needs_no_mpi():
    work()
    assert "mpi4py" not in sys.modules


def first_calls_from_threads():
    with ThreadPoolExecutor(4) as pool:
        for future in [pool.submit(work) for _ in range(12)]:
            future.result()
    work()
    in_child(work)


def fork_before_and_after_calls():
    in_child(work)
    work()
    in_child(lambda: (work(), in_child(work)))
    in_child(lambda: None)
    work()


def fork_during_a_call():
    def refused():
        with pytest.raises(gridcheck.Error, match="forked"):
            work()

    work()
    start_daemon(gridcheck.count_solutions, ENDLESS)
    in_child(refused)


def exit_during_calls():
    def forever():
        while True:
            work()

    start_daemon(forever)
    start_daemon(gridcheck.count_solutions, ENDLESS)


def ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        gridcheck.count_solutions(ENDLESS)
    work()


def another_mpi():
    from mpi4py import MPI

    MPI.__file__ = ctypes.util.find_library("m")  # It does not link gridcheck's MPI either.
    with pytest.raises(gridcheck.Error, match="another MPI library"):
        gridcheck.validate(solved(), MPI.COMM_WORLD)


def mpi_is_not_running():
    import mpi4py

    mpi4py.rc.initialize = False
    from mpi4py import MPI

    with pytest.raises(gridcheck.Error, match="not running"):
        gridcheck.validate(solved(), MPI.COMM_WORLD)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
