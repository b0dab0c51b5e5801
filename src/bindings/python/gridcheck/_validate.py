"""Validates boards and batches."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Integers, Mask
from ._call import Call, options_of
from ._check import Check, single_call
from ._mpi import Comm
from ._patches import BoardCells
from ._process import running
from ._results import ComparedByValue
from ._rules import Rules

_Statuses: TypeAlias = NDArray[np.uint8]
_WithCounts: TypeAlias = tuple[_Statuses, NDArray[np.int64], NDArray[np.int64]]


@dataclass(frozen=True, eq=False)
class Tally(ComparedByValue):
    """The verdicts on a batch that is spread over ranks. It is true if no board is invalid.

    Attributes:
        invalid, partial, complete: How many boards of all ranks have each status.
        statuses: One `Status` number for each of this rank's boards.
        violation_counts, blank_counts: Likewise, if `counts` was asked for.
    """

    invalid: int
    partial: int
    complete: int
    statuses: _Statuses
    violation_counts: NDArray[np.int64] | None = None
    blank_counts: NDArray[np.int64] | None = None

    def __bool__(self) -> bool:
        return self.invalid == 0


@single_call
def validate(
    board: BoardCells,
    comm: Comm | None = None,
    rules: Rules | None = None,
    *,
    givens: Integers | None = None,
    offset: Iterable[int] | None = None,
    mask: Mask | None = None,
    allowing_gaps: bool = False,
    max_violations: int = 100,
    max_cells: int = 16,
    memory_limit: int = 0,
) -> Check:
    """Checks one board. With `comm` it is collective, and all ranks get the same report.

    Args:
        board: Nested lists, a NumPy array or a DLPack tensor of integers, flat or in its shape.
            Or a list of this rank's `Patch`es.
        comm: An mpi4py communicator. Without `offset`, ranks whose boards differ get an `Error`.
        rules: By default the Sudoku of the board's side, which must be 4, 9, 16, ...
        givens: The puzzle that `board` answers. Wherever it holds a value, so must the board.
        offset: Where `board`, this rank's block, starts. The ranks' blocks must tile the grid.
        mask: As in a `Patch`, for a board that is one array.
        allowing_gaps: Whether a cell may be in no patch. It is then a blank.
        max_violations: How many violations the report lists. All are counted.
        max_cells: How many cells a violation lists.
        memory_limit: The most scratch memory on this rank, in bytes; 0 for the default.
    """
    with Check(comm, max_violations, max_cells, memory_limit) as call:
        return call.of(call.board(board, rules, offset, givens, mask, allowing_gaps)[0], "board")


@overload
def validate_batch(
    boards: Integers,
    rules: Rules | None = None,
    givens: Integers | None = None,
    *,
    comm: None = None,
    counts: Literal[False] = False,
    memory_limit: int = 0,
) -> _Statuses: ...
@overload
def validate_batch(
    boards: Integers,
    rules: Rules | None = None,
    givens: Integers | None = None,
    *,
    comm: None = None,
    counts: Literal[True],
    memory_limit: int = 0,
) -> _WithCounts: ...
@overload
def validate_batch(
    boards: Integers,
    rules: Rules | None = None,
    givens: Integers | None = None,
    *,
    comm: Comm,
    counts: bool = False,
    memory_limit: int = 0,
) -> Tally: ...
def validate_batch(
    boards: Integers,
    rules: Rules | None = None,
    givens: Integers | None = None,
    *,
    comm: Comm | None = None,
    counts: bool = False,
    memory_limit: int = 0,
) -> _Statuses | _WithCounts | Tally:
    """Checks many boards, and returns an array with one `Status` number per board.

    Args:
        boards: Integers of shape (B, cells) or (B, rows, columns).
        rules: By default the Sudoku of the boards' side, which must be 4, 9, 16, ...
        givens: One puzzle per board.
        comm: Makes the call collective. Each rank gives its own boards, and gets a `Tally`.
        counts: Return three arrays: the statuses, and each board's violations and blanks.
        memory_limit: The most scratch memory, in bytes; 0 for the default.
    """
    with Call(comm) as call:
        batch, _ = call.batch(boards, rules)
        if givens is not None:
            batch = batch.with_givens(call.cells(givens, "givens"))
        statuses = np.empty(batch.size(), np.uint8)
        arrays = [np.empty(batch.size(), np.int64) for _ in range(2 if counts else 0)]
        options = options_of(memory_limit)
    with running():
        totals = _core.validate_batch(batch, options, statuses, arrays, call.comm)
    if comm is not None:
        return Tally(*totals, statuses, *arrays)
    return (statuses, arrays[0], arrays[1]) if counts else statuses
