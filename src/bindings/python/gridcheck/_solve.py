"""Fills blanks, and counts the ways to."""

import numbers
import signal
import threading
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import INT64_MAX, Integers, integer
from ._call import Call
from ._core import Error
from ._mpi import Comm
from ._patches import BoardCells
from ._process import running
from ._results import ComparedByValue
from ._rules import Rules


@dataclass(frozen=True, eq=False)
class Solution(ComparedByValue):
    """What the solver found. It is true if it holds a solution.

    Attributes:
        answer: "solved", "none", "invalid" if the givens break a rule, or "unknown" if the time
            ran out.
        count: The solutions, up to the limit. If the answer is unknown, those found in time.
        board: One solution in the shape of the grid, or None if `count` is 0.
    """

    answer: str
    count: int
    board: NDArray[np.int64] | None

    def __bool__(self) -> bool:
        return self.count > 0


def solve(
    board: BoardCells,
    comm: Comm | None = None,
    rules: Rules | None = None,
    *,
    offset: Iterable[int] | None = None,
    allowing_gaps: bool = False,
    time_limit: float | None = None,
) -> Solution:
    """Finds one solution: `count_solutions` with a limit of 1."""
    return count_solutions(
        board,
        comm,
        rules,
        limit=1,
        offset=offset,
        allowing_gaps=allowing_gaps,
        time_limit=time_limit,
    )


def solve_batch(
    boards: Integers,
    rules: Rules | None = None,
    *,
    comm: Comm | None = None,
    time_limit: float | None = None,
) -> list[Solution]:
    """Finds one solution a board: `count_solutions_batch` with a limit of 1."""
    return count_solutions_batch(boards, rules, comm=comm, limit=1, time_limit=time_limit)


def count_solutions(
    board: BoardCells,
    comm: Comm | None = None,
    rules: Rules | None = None,
    *,
    limit: int | None = None,
    offset: Iterable[int] | None = None,
    allowing_gaps: bool = False,
    time_limit: float | None = None,
) -> Solution:
    """Counts the solutions of a board, which is given as to `validate`.

    With `comm` it is collective: the ranks share the work, and all get the same result.

    Args:
        limit: Where to stop counting. 2 tells whether there is exactly one solution.
        time_limit: For the whole call, in seconds.
    """
    with Call(comm) as call:
        subject, rules = call.board(board, rules, offset, allowing_gaps=allowing_gaps)
        limits = _limits_of(limit, time_limit)
    return _search(call, subject, rules, limits)[0]


def count_solutions_batch(
    boards: Integers,
    rules: Rules | None = None,
    *,
    comm: Comm | None = None,
    limit: int | None = None,
    time_limit: float | None = None,
) -> list[Solution]:
    """`count_solutions` for each board of a batch, which is given as to `validate_batch`.

    With `comm` it is collective: the ranks share the work, and each gets its own boards' results.
    """
    with Call(comm) as call:
        subject, rules = call.batch(boards, rules)
        limits = _limits_of(limit, time_limit)
    return _search(call, subject, rules, limits)


def _limits_of(limit: int | None, time_limit: float | None) -> tuple[int, float]:
    if time_limit is not None and not (isinstance(time_limit, numbers.Real) and time_limit > 0):
        raise Error(f"time_limit must be a number above 0, or None, not {time_limit!r}")
    seconds = float(min(time_limit or 0, INT64_MAX))
    return INT64_MAX if limit is None else integer(limit, "limit", 1), seconds


def _search(
    call: Call, subject: _core.Board | _core.Batch, rules: Rules, limits: tuple[int, float]
) -> list[Solution]:
    # One rank must not leave a collective call alone, and a program's own handler may not want to.
    interruptible = (
        call.comm is None
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    with running():
        found = _core.solve(subject, *limits, interruptible, call.comm)
    return [
        Solution(answer, count, np.ndarray(rules.shape, np.int64, cells) if count else None)
        for answer, count, cells in found
    ]
