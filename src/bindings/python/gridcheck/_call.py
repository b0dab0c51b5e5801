"""Prepares a call: borrows its arrays, and tells all ranks if its arguments are wrong."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _mpi
from ._arguments import Integers, array_of, integer, integers
from ._core import Error
from ._rules import Rules, rules_for


class Call:
    """All that can fail on one rank alone belongs in its `with` block, and the call follows it.

    The native objects hold bare pointers, so the Call must outlive their use.
    """

    def __init__(self, comm: _mpi.Comm | None) -> None:
        self.comm = _mpi.handle_of(comm)
        self._borrowed: dict[str, NDArray[Any]] = {}

    def __enter__(self) -> Call:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self.comm is not None and isinstance(error, Exception):
            _mpi.refuse(partial(_core.refuse, self.comm), error)

    def cells(self, source: Integers, name: str) -> _core.Cells:
        self._borrowed[name] = array_of(source, name)
        return _core.Cells(self._borrowed[name])

    def mask(self, mask: NDArray[Any]) -> NDArray[np.uint8]:
        is_bytes = isinstance(mask, np.ndarray) and mask.dtype in (np.uint8, np.bool_)
        if not (is_bytes and mask.ndim == 1 and mask.flags.c_contiguous and mask.flags.writeable):
            raise Error("mask must be a writable, flat, contiguous NumPy array of bool or uint8")
        self._borrowed["mask"] = mask.view(np.uint8)
        return self._borrowed["mask"]

    def board(
        self, board: Integers, rules: Rules | None, offset: Iterable[int] | None
    ) -> tuple[_core.Board, Rules]:
        cells = self.cells(board, "board")
        shape = self._borrowed["board"].shape
        if offset is not None and rules is None:
            raise Error("a block does not tell the size of its grid: give rules with offset")
        rules = rules_for(rules, shape)
        if offset is None:
            return _core.Board(rules._native, cells), rules
        if 0 in shape:
            return _core.block(rules._native, cells, (), ()), rules
        return _core.block(rules._native, cells, integers(offset, "offset"), shape), rules

    def batch(self, boards: Integers, rules: Rules | None) -> tuple[_core.Batch, Rules]:
        cells = self.cells(boards, "boards")
        shape = self._borrowed["boards"].shape
        if rules is None and len(shape) == 1:
            raise Error(f"without rules, boards needs a shape such as (B, 81), not {shape}")
        rules = rules_for(rules, shape[1:])
        return _core.Batch(rules._native, cells), rules


def options_of(memory_limit: int, max_violations: int = 0, max_cells: int = 0) -> _core.Options:
    options = _core.Options()
    options.memory_limit = integer(memory_limit, "memory_limit", 0)
    options.max_violations = integer(max_violations, "max_violations", 0)
    options.max_cells = integer(max_cells, "max_cells", 0)
    return options
