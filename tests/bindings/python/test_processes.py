"""Threads, fork, signals, exit and MPI: each in processes of its own, with a time limit."""

import os
import sys
from pathlib import Path

import pytest
from support import MPIEXEC, run

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    "name",
    [
        "local_work_needs_no_mpi",
        "first_calls_from_threads",
        "fork_before_and_after_calls",
        "fork_during_a_call",
        "exit_during_calls",
        "ctrl_c",
        "another_mpi",
        "mpi_is_not_running",
    ],
)
def test_scenario(name):
    # From 3.12 on, Python warns of any fork with threads.
    run(sys.executable, "-W", "ignore::DeprecationWarning", HERE / "scenarios.py", name)


def test_three_ranks():
    # With `-m mpi4py`, one rank's failure ends them all.
    run(*MPIEXEC, sys.executable, "-m", "mpi4py", HERE / "on_ranks.py", threads=1)


@pytest.mark.skipif("GRIDCHECK_CPP_RANK" not in os.environ, reason="needs the C++ tests' cpp_rank")
def test_beside_a_cpp_rank():
    cpp = ["-n", 1, os.environ["GRIDCHECK_CPP_RANK"], "without-batches"]
    python = ["-n", 1, sys.executable, "-m", "mpi4py", HERE / "python_rank.py"]
    run(MPIEXEC[0], *cpp, ":", *python, threads=1)
