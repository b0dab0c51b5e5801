"""The collective calls, for three ranks."""

import numpy as np
import pytest
from mpi4py import MPI
from support import damaged, fields, oracle, solved

import gridcheck
from gridcheck import Error, Rules

comm = MPI.COMM_WORLD
rank = comm.rank
rules = Rules.sudoku(2, 3)
first, end = [(0, 4), (4, 4), (4, 6)][rank]  # Rank 1 holds nothing.


def boards():
    for seed in range(1, 8, 2):
        board = damaged(seed, 2, 3)
        whole = gridcheck.validate(board, comm, rules)
        assert fields(whole) == oracle(board, 2, 3)
        assert gridcheck.validate(board[:, first:end], comm, rules, offset=(0, first)) == whole
        rows = board[first:end].tolist()
        givens = np.where(board <= 6, board, 0)[first:end].tolist()
        assert gridcheck.validate(rows, comm, rules, offset=(first, 0), givens=givens) == whole
    batch = np.array([damaged(seed, 2, 3) for seed in range(6)])
    statuses, violations, _ = gridcheck.validate_batch(batch, rules, counts=True)
    tally = gridcheck.validate_batch(batch[first:end], rules, comm=comm, counts=True)
    assert [tally.invalid, tally.partial, tally.complete] == np.bincount(statuses).tolist()
    assert np.array_equal(tally.statuses, statuses[first:end])
    assert np.array_equal(tally.violation_counts, violations[first:end])
    assert tally == gridcheck.validate_batch(batch[first:end], rules, comm=comm, counts=True)
    assert tally != gridcheck.validate_batch(batch[first:end], rules, comm=comm)


def keys():
    report = gridcheck.validate_ids([[5, 6], [], [7, 5]][rank], comm)
    assert report.violations[0].places == ((0, 0), (2, 1))
    assert gridcheck.validate_ids([(rank + 1) % 3], comm, same_as=[rank])
    assert gridcheck.validate_ids([[1, 2]], comm, agreeing_on=[rank / 2]).keys == ((1, 2),)
    assert gridcheck.validate_graph([0, 1], [(rank + 1) % 3], comm).violation_count == 3
    ring = gridcheck.validate_coloring([0, 1], [(rank + 1) % 3], [rank % 2], comm)
    assert [v.cells for v in ring.violations] == [(0, 2)]
    mask = np.zeros(1, bool)
    arrays = [np.array(values) for values in ([0, 1], [(rank + 1) % 3], [rank % 2])]
    kept = gridcheck.Validator.coloring(*arrays, comm, mask=mask)
    assert kept.validate() == ring
    assert mask[0] == (rank != 1)
    with pytest.raises(Error, match=r"^rank 2: "):
        kept.validate([0.5 if rank == 2 else 0])
    assert kept.validate([rank])
    if rank == 1:
        arrays[1] = np.append(arrays[1], 0)
    with pytest.raises(Error, match=r"^rank 1: the array of neighbors"):
        kept.validate()
    half = comm.Split(rank % 2)
    assert gridcheck.validate_ids([rank // 2], half)
    half.Free()


def solving():
    assert gridcheck.count_solutions([0] * 16, comm).count == 288
    puzzle = solved(2, 3) * (1 - np.eye(6, dtype=int))
    solution = gridcheck.solve(puzzle[first:end], comm, rules, offset=(first, 0))
    assert np.array_equal(solution.board, solved(2, 3))
    assert [s.count for s in gridcheck.solve_batch([puzzle] * rank, rules, comm=comm)] == [1] * rank


def mistakes_on_one_rank():
    def on_2(wrong, right):
        return wrong if rank == 2 else right

    board = solved()
    for call in (
        lambda: gridcheck.validate(on_2(board * 1.0, board), comm),
        lambda: gridcheck.validate(board, comm, on_2("é" * 600, None)),
        lambda: gridcheck.validate(board, comm, givens=on_2([1], board)),
        lambda: gridcheck.validate(board, comm, max_cells=on_2(None, 1)),
        lambda: gridcheck.validate_ids([rank], comm, ignoring=on_2(2**64, -1)),
        lambda: gridcheck.validate_ids([rank], comm, agreeing_on=on_2(["a"], [1.0])),
        lambda: gridcheck.validate_coloring([0], [], on_2(None, []), comm),
        lambda: gridcheck.validate_batch(on_2([[1], []], [board]), comm=comm),
        lambda: gridcheck.solve(board, comm, time_limit=on_2(-1, 1)),
        lambda: gridcheck.solve_batch(on_2([[1], []], [board]), comm=comm),
    ):
        with pytest.raises(Error, match=r"^rank 2: "):
            call()
    with pytest.raises(Error, match="rules differ"):
        gridcheck.validate(board, comm, on_2(Rules.latin(9), None))
    with pytest.raises(Error, match="different boards"):
        gridcheck.validate(on_2(board.T, board), comm)
    with pytest.raises(Error, match="MPI_COMM_NULL"):
        gridcheck.validate(board, MPI.COMM_NULL)

    # No machine has the memory for a status for each of these boards.
    endless = np.broadcast_to(board.astype(np.uint8), (2**55, 9, 9))
    with pytest.raises(MemoryError, match=r"^rank 2: out of memory"):
        gridcheck.validate_batch(on_2(endless, [board]), comm=comm)


for check in mistakes_on_one_rank, boards, keys, solving:
    check()
