"""Boards and batches, in every form that an array can take."""

import pickle
import tracemalloc
from xml.etree import ElementTree

import numpy as np
import pytest
from support import Tensor, damaged, fields, oracle, solved

import gridcheck
from gridcheck import Error, Rules, Status


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


FORMS = {
    "lists": lambda a: a.tolist(),
    "column-major": np.asfortranarray,
    "strided": lambda a: np.repeat(a.astype(np.uint8), 2, axis=-1)[..., ::2],
    "backwards": lambda a: np.flip(np.flip(a).astype(np.uint8, order="C")),
    "big-endian": lambda a: a.astype(">i4"),
    "unaligned": unaligned,
    "read-only": lambda a: np.broadcast_to(a, a.shape),
    "dlpack": Tensor,
    "strided dlpack": lambda a: Tensor(np.repeat(a, 3, axis=-1)[..., 1::3]),
} | {t: lambda a, t=t: a.astype(t) for t in ("u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8")}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("box", [(3, 3), (2, 3)])
def test_agrees_with_the_oracle(form, box):
    rules = None if box == (3, 3) else Rules.sudoku(*box)
    boards = np.stack([damaged(seed, *box) for seed in range(70)])
    expected = []
    for board in boards:
        violations, blanks = oracle(board, *box), np.count_nonzero(board == 0)
        expected.append((0 if violations else 1 if blanks else 2, len(violations), blanks))
        report = gridcheck.validate(FORMS[form](board), rules=rules)
        assert fields(report) == violations
        assert (report.status, report.violation_count, report.blanks) == expected[-1]
        assert bool(report) == (not violations)
    assert {status for status, _, _ in expected} == set(Status)
    for shaped in boards, boards.reshape(len(boards), -1):
        results = gridcheck.validate_batch(FORMS[form](shaped), rules, counts=True)
        assert list(zip(*results, strict=True)) == expected
        assert np.array_equal(gridcheck.validate_batch(FORMS[form](shaped), rules), results[0])


@pytest.mark.parametrize("wrap", [np.asarray, Tensor])
def test_borrows_without_a_copy(wrap):
    boards = np.tile(solved(), (10_000, 1, 1))[::2].transpose(0, 2, 1)
    tracemalloc.start()
    statuses = gridcheck.validate_batch(wrap(boards))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (statuses == Status.COMPLETE).all()
    assert peak < boards.nbytes / 20


def test_givens():
    puzzle = np.zeros((9, 9), np.uint8)
    puzzle[0, 1] = 7
    report = gridcheck.validate(solved().ravel(), givens=puzzle)
    assert fields(report) == [("changed_given", None, None, 7, 1, (1,))]
    assert gridcheck.validate_batch([solved()] * 2, givens=[puzzle, solved()]).tolist() == [0, 2]


@pytest.mark.parametrize(("value", "kind"), [(257, "i2"), (-1, "i1"), (2**64 - 1, "u8")])
def test_cells_are_never_narrowed(value, kind):
    board = solved().astype(kind)
    board[0, 0] = value
    assert str(gridcheck.validate(board)).endswith(f" {value} is outside 1 to 9: row 0 column 0")


def test_long_reports_are_cut():
    report = gridcheck.validate(np.ones((9, 9), int), max_violations=1, max_cells=2)
    assert str(report).splitlines() == [
        "invalid: 27 violations in 9x9 cells, checked by row, column and box",
        "  1 occurs 9 times in row 0: columns 0, 1 and 7 more",
        "  and 26 more",
    ]
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


def test_a_notebook_shows_the_board_with_its_offending_cells():
    def drawn(report):
        cells = ElementTree.fromstring(f"<p>{report._repr_html_()}</p>").findall(".//td")
        marked = [i for i, cell in enumerate(cells) if "background" in cell.get("style")]
        return [int(cell.text or 0) for cell in cells], marked

    board = solved()
    kept = gridcheck.Validator.board(board)
    for seed in range(8):
        board[:] = expected = damaged(seed)
        reports = gridcheck.validate(board), kept.validate(), kept.validate(board.ravel().tolist())
        board[:] = 0
        wrong = sorted({cell for v in oracle(expected) for cell in v[-1]})
        assert [drawn(report) for report in reports] == [(expected.ravel().tolist(), wrong)] * 3

    assert drawn(gridcheck.validate(solved(7, 7))) == ([], [])
    named = Rules((2,), (1, 2), families=[gridcheck.Family.lines(0).named("<script>")])
    assert "&lt;script&gt;" in gridcheck.validate([1, 1], rules=named)._repr_html_()


def test_empty_batches():
    assert gridcheck.validate_batch(np.empty((0, 81), np.uint8)).shape == (0,)
    assert gridcheck.validate_batch([], Rules.sudoku()).shape == (0,)


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (solved() * 1.0, {}, "not float64"),
        (Tensor(solved() * 1.0), {}, "not float64"),
        (solved() > 0, {}, "not bool"),
        (Tensor(solved(), device=2), {}, "device memory"),
        (np.ma.masked_equal(solved(), 1), {}, "masked"),
        (list(np.ma.masked_equal(solved(), 1)), {}, "masked"),
        (solved(), {"givens": solved() + ord("0")}, "is 49, which is neither a value"),
        (solved(), {"rules": Rules((9, 9), (1, 9))}, "no cell in any group"),
        ([[1, 2], [1]], {}, "rectangular"),
        ([2**70] * 81, {}, "64-bit"),
        ("123", {}, "not str"),
        (None, {}, "not NoneType"),
        (solved(2, 3), {}, "give rules"),
        (np.ones((1,) * 7, int), {}, "too many axes"),
        (solved(), {"rules": Rules.latin(4)}, "the grid is 4x4"),
        (solved(), {"rules": "latin"}, "gridcheck.Rules"),
        (solved(), {"comm": Rules.latin(9)}, "rules="),
        (solved(), {"givens": [1]}, "givens"),
        (solved(), {"offset": (0, 0)}, "give rules"),
        (solved(), {"offset": (1, 0), "rules": Rules.latin(9)}, "outside"),
        (solved(), {"max_cells": -1}, "max_cells"),
        (solved(), {"memory_limit": 1}, "memory"),
    ],
)
def test_wrong_calls(board, options, message):
    with pytest.raises(Error, match=message):
        gridcheck.validate(board, **options)
