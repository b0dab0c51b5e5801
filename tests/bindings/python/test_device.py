"""CUDA tensors. Their memory is the host's here, and the library runs its device code on it."""

import numpy as np
import pytest
from support import Tensor, damaged, fields, oracle, solved

import gridcheck
from gridcheck import Error


@pytest.fixture(autouse=True)
def _emulated_device():
    gridcheck._core.emulate_device(True)
    yield
    gridcheck._core.emulate_device(False)


def cuda(array):
    return Tensor(np.asarray(array), device=2)


@pytest.mark.parametrize("seed", range(8))
def test_boards_and_masks(seed):
    board = damaged(seed).astype(np.int16).T
    mask = np.ones((9, 9), bool)
    report = gridcheck.validate(cuda(board), mask=cuda(mask))
    assert fields(report) == oracle(board)
    assert set(np.flatnonzero(mask)) == {cell for v in oracle(board) for cell in v[-1]}
    assert gridcheck.validate_batch(cuda([board] * 3)).tolist() == [report.status] * 3


def test_ids_graphs_and_validators():
    ids = np.array([5, 6, 5])
    mask = np.zeros(3, np.uint8)
    kept = gridcheck.Validator.ids(cuda(ids), mask=cuda(mask))
    assert kept.validate().keys == ((5,),)
    assert mask.tolist() == [1, 0, 1]
    assert not gridcheck.validate_ids(cuda(ids), agreeing_on=cuda([0.5, 1, 2]))
    ids[2] = 7
    assert kept.validate()
    assert not gridcheck.validate_coloring(cuda([0, 1, 2]), cuda([1, 0]), cuda([3, 3]))


def test_a_validator_waits_for_the_stream_of_each_tensor_at_each_call():
    board, mask = cuda(solved()), cuda(np.zeros(81, bool))
    kept = gridcheck.Validator.board(board, mask=mask)
    for calls in (1, 2):
        assert kept.validate()
        assert board.exports == mask.exports == 1 + calls


def test_a_validator_notices_a_tensor_that_has_moved():
    ids = cuda([1, 2, 3])
    kept = gridcheck.Validator.ids(ids)
    ids._array = np.array([1, 2, 2])
    with pytest.raises(Error, match="has been resized"):
        kept.validate()


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (Tensor(solved(), device=2, number=1), {}, "on GPU 1, not on GPU 0"),
        (Tensor(solved(), device=10), {}, "copy it to the host"),
        (cuda(solved() * 1.0), {}, "integers"),
        (cuda(solved()), {"givens": solved()}, "both be on the host"),
        (cuda(solved()), {"mask": cuda(solved())}, "bool or uint8"),
    ],
)
def test_wrong_calls(board, options, message):
    with pytest.raises(Error, match=message):
        gridcheck.validate(board, **options)
