"""Prepares a call: borrows its arrays, and tells all ranks if its arguments are wrong."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeGuard, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from . import _core, _mpi
from ._arguments import Integers, Mask, array_of, device_array_of, integer, integers
from ._core import Error
from ._patches import BoardCells, Patch
from ._rules import Rules, rules_for

_Borrowed: TypeAlias = NDArray[Any] | _core.DeviceArray
_Call = TypeVar("_Call", bound="Call")
_Holder = TypeVar("_Holder", _core.Board, _core.Patch)


def _are_patches(board: BoardCells, offset: object) -> TypeGuard[Sequence[Patch]]:
    """An empty list is a rank without patches, unless it has an offset, as an empty block does."""
    if not isinstance(board, list | tuple):
        return False
    return isinstance(board[0], Patch) if board else offset is None


class Call:
    """All that can fail on one rank alone belongs in its `with` block, and the call follows it.

    The native objects hold bare pointers, so the Call must outlive their use.
    """

    def __init__(self, comm: _mpi.Comm | None) -> None:
        self.comm = _mpi.handle_of(comm)
        self.sources: dict[str, object] = {}
        self.borrowed: dict[str, _Borrowed] = {}
        self.whole_board_rules: Rules | None = None

    def __enter__(self: _Call) -> _Call:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self.comm is not None and isinstance(error, Exception):
            _mpi.refuse(partial(_core.refuse, self.comm), error)

    def cells(self, source: Integers, name: str) -> _core.Cells:
        return _core.Cells(self._borrow(source, name, takes_reals=False))

    def field(self, source: Integers, name: str) -> _core.Field:
        return _core.Field(self._borrow(source, name, takes_reals=True))

    def _borrow(self, source: Integers, name: str, takes_reals: bool) -> _Borrowed:
        self.sources[name] = source
        self.borrowed[name] = device_array_of(source, name) or array_of(source, name, takes_reals)
        return self.borrowed[name]

    def graph(self, offsets: Integers, neighbors: Integers, ids: Integers | None) -> _core.Graph:
        graph = _core.Graph(self.cells(offsets, "offsets"), self.cells(neighbors, "neighbors"))
        return graph if ids is None else graph.with_ids(self.cells(ids, "ids"))

    def mask(self, mask: Mask, name: str = "mask", *, flat: bool = True) -> _core.Cells:
        if (tensor := device_array_of(mask, name)) is not None:
            self.sources[name], self.borrowed[name] = mask, tensor
            return tensor.as_bytes()
        if not (
            isinstance(mask, np.ndarray)
            and mask.dtype in (np.uint8, np.bool_)
            and mask.flags.writeable
            and (not flat or (mask.ndim == 1 and mask.flags.c_contiguous))
        ):
            demands = "writable, flat, contiguous" if flat else "writable"
            raise Error(f"{name} must be a {demands} NumPy array of bool or uint8")
        return self.cells(mask.view(np.uint8), name)

    def board(
        self,
        board: BoardCells,
        rules: Rules | None,
        offset: Iterable[int] | None,
        givens: Integers | None = None,
        mask: Mask | None = None,
        allowing_gaps: bool = False,
    ) -> tuple[_core.Board, Rules]:
        if _are_patches(board, offset) and (rules is not None or board):
            if rules is None or offset is not None:
                raise Error("patches need rules, and each has its own offset")
            rules = rules_for(rules, ())
            made = _core.Board(rules._native, [self._patch(*each) for each in enumerate(board)])
        else:
            made, rules = self._block(cast(Integers, board), rules, offset)
        made = self._equipped(made, givens, mask, "")
        return (made.allowing_gaps() if allowing_gaps else made), rules

    def _block(
        self, board: Integers, rules: Rules | None, offset: Iterable[int] | None
    ) -> tuple[_core.Board, Rules]:
        cells = self.cells(board, "board")
        shape = self.borrowed["board"].shape
        if offset is not None and rules is None:
            raise Error("a block does not tell the size of its grid: give rules with offset")
        rules = rules_for(rules, shape)
        if offset is None:
            self.whole_board_rules = rules
            return _core.Board(rules._native, cells), rules
        if 0 in shape:
            return _core.block(rules._native, cells, (), ()), rules
        return _core.block(rules._native, cells, integers(offset, "offset"), shape), rules

    def _patch(self, number: int, patch: Patch) -> _core.Patch:
        name = f"patch {number}"
        if not isinstance(patch, Patch):
            raise Error(f"{name} must be a gridcheck.Patch, not {type(patch).__name__}")
        cells = self.cells(patch.cells, name)
        made = _core.Patch(cells, integers(patch.offset, "offset"), self.borrowed[name].shape)
        return self._equipped(made, patch.givens, patch.mask, f" of {name}")

    def _equipped(
        self, holder: _Holder, givens: Integers | None, mask: Mask | None, owner: str
    ) -> _Holder:
        if givens is not None:
            holder = holder.with_givens(self.cells(givens, "givens" + owner))
        if mask is None:
            return holder
        return holder.marking(self.mask(mask, "mask" + owner, flat=False))

    def batch(self, boards: Integers, rules: Rules | None) -> tuple[_core.Batch, Rules]:
        cells = self.cells(boards, "boards")
        shape = self.borrowed["boards"].shape
        if rules is None and len(shape) == 1:
            raise Error(f"without rules, boards needs a shape such as (B, 81), not {shape}")
        rules = rules_for(rules, shape[1:])
        return _core.Batch(rules._native, cells), rules


def options_of(memory_limit: int, max_violations: int = 0, max_cells: int = 0) -> _core.Options:
    return _core.Options(
        integer(max_violations, "max_violations", 0),
        integer(max_cells, "max_cells", 0),
        integer(memory_limit, "memory_limit", 0),
    )
