"""Solving and counting."""

import numpy as np
import pytest
from support import oracle, solved

import gridcheck
from gridcheck import Error, Rules


def test_known_counts():
    empty = np.zeros((4, 4), int)
    assert gridcheck.count_solutions(empty).count == 288
    assert gridcheck.count_solutions(empty, rules=Rules.latin(4)).count == 576
    assert [s.count for s in gridcheck.count_solutions_batch([empty, solved(2, 2)], limit=5)] == [
        5,
        1,
    ]


def test_a_solution_keeps_the_givens():
    puzzle = solved(2, 3) * (np.random.default_rng(3).random((6, 6)) < 0.4)
    board = gridcheck.solve(puzzle, rules=Rules.sudoku(2, 3)).board
    assert board.all()
    assert not oracle(board, 2, 3)
    assert np.array_equal(board[puzzle > 0], puzzle[puzzle > 0])


def test_equal_solutions_are_equal():
    def solution(*cells):
        return gridcheck.solve(cells, rules=Rules.latin(2))

    assert solution(1, 0, 0, 0) == solution(0, 2, 0, 0) != solution(2, 0, 0, 0)
    assert solution(1, 0, 0, 2) == solution(2, 0, 0, 1) != solution(1, 1, 0, 0)
    assert solution(1, 0, 0, 0) != solution(1, 0, 0, 2) != "none"


def test_no_solution():
    solutions = gridcheck.solve_batch([[1, 0, 0, 2], [1, 1, 0, 0]], Rules.latin(2))
    assert [(s.answer, s.board, bool(s)) for s in solutions] == [
        ("none", None, False),
        ("invalid", None, False),
    ]


def test_the_time_limit():
    assert gridcheck.count_solutions([0] * 81, time_limit=0.05).answer == "unknown"


@pytest.mark.parametrize("options", [{"limit": 0}, {"time_limit": 0}, {"time_limit": "1"}])
def test_wrong_limits(options):
    with pytest.raises(Error, match="limit"):
        gridcheck.count_solutions(solved(), **options)
