"""Checks that are planned once, and run again and again."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Iterable

import numpy as np

from . import _core, _mpi
from ._arguments import Integers, Mask
from ._call import Call, options_of
from ._graphs import coloring_of, coloring_report, graph_of
from ._ids import ONCE, Zipped, ids_of, question_of
from ._mpi import Comm
from ._patches import BoardCells
from ._process import running
from ._report import Report, drawing, report_of
from ._rules import Rules


class Validator:
    """Checks the same structure again and again, and plans its communication only once.

    It reads the arrays that it is given as they are at each call, so change them in place. A call
    after one of them has been freed or resized raises `Error`.
    """

    def __init__(
        self,
        subject: _core._Subject,
        options: _core.Options,
        call: Call,
        replaceable: str | None,
        report: Callable[[_core._Report], Report] = report_of,
    ) -> None:
        """Use one of the static methods, such as `Validator.board`.

        `replaceable` names the array that `other` stands in for.
        """
        with running():
            self._native = _core.validator(subject, options, call.comm)
        self._kept = call.kept
        self._replaced = {name for name in call.kept if name.split(" of ")[-1] == replaceable}
        self._draws = call.has_whole_board
        self._report = report
        self._lock = threading.Lock()

    @staticmethod
    def board(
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
    ) -> Validator:
        """For the arguments of `validate`, with the rules and the patches taken as fixed."""
        with Call(comm, is_kept=True) as call:
            subject, rules = call.board(board, rules, offset, givens, mask, allowing_gaps)
            options = options_of(memory_limit, max_violations, max_cells)
        return Validator(subject, options, call, "board", functools.partial(report_of, rules=rules))

    @staticmethod
    def ids(
        ids: Integers | Zipped,
        comm: Comm | None = None,
        *,
        ignoring: int | Iterable[int] | None = None,
        exactly: tuple[int, int] | None = None,
        unordered: bool = False,
        at_least: int = 0,
        at_most: int | None = ONCE,
        within: Integers | Zipped | None = None,
        same_as: Integers | Zipped | None = None,
        agreeing_on: Integers | None = None,
        tolerance: float = 0,
        mask: Mask | None = None,
        max_violations: int = 100,
        max_cells: int = 16,
        memory_limit: int = 0,
    ) -> Validator:
        """For the arguments of `validate_ids`."""
        with Call(comm, is_kept=True) as call:
            own = ids_of(call, ids, ignoring, exactly, unordered, at_least, at_most, mask)
            subject = question_of(call, own, ignoring, within, same_as, agreeing_on, tolerance)
            options = options_of(memory_limit, max_violations, max_cells)
        return Validator(subject, options, call, "ids" if agreeing_on is None else None)

    @staticmethod
    def graph(
        offsets: Integers,
        neighbors: Integers,
        comm: Comm | None = None,
        *,
        ids: Integers | None = None,
        allowing_loops: bool = False,
        mask: Mask | None = None,
        max_violations: int = 100,
        max_cells: int = 16,
        memory_limit: int = 0,
    ) -> Validator:
        """For the arguments of `validate_graph`."""
        with Call(comm, is_kept=True) as call:
            subject = graph_of(call, offsets, neighbors, ids, allowing_loops, mask)
            options = options_of(memory_limit, max_violations, max_cells)
        return Validator(subject, options, call, None)

    @staticmethod
    def coloring(
        offsets: Integers,
        neighbors: Integers,
        colors: Integers,
        comm: Comm | None = None,
        *,
        distance: int = 1,
        uncolored: int | None = None,
        ids: Integers | None = None,
        partial: bool = False,
        column_ids: Integers | None = None,
        mask: Mask | None = None,
        max_violations: int = 100,
        max_cells: int = 16,
        memory_limit: int = 0,
    ) -> Validator:
        """For the arguments of `validate_coloring`."""
        with Call(comm, is_kept=True) as call:
            subject = coloring_of(
                call,
                offsets,
                neighbors,
                colors,
                distance,
                uncolored,
                ids,
                partial,
                column_ids,
                mask,
            )
            options = options_of(memory_limit, max_violations, max_cells)
        report = functools.partial(coloring_report, distance=distance, partial=partial)
        return Validator(subject, options, call, "colors", report)

    def validate(self, other: Integers | None = None) -> Report:
        """Checks the data as it is now, or `other` cells, colours or IDs. Collective."""
        call = Call(None)
        unread = () if other is None else self._replaced
        with self._lock:
            try:
                # They keep the memory alive until this returns.
                _owners = [kept.owner() for name, kept in self._kept.items() if name not in unread]
                cells = None if other is None else call.cells(other, "other")
            except Exception as error:
                _mpi.refuse(self._native.refuse, error)
            with running():
                report = self._report(self._native.validate(cells))
        if not self._draws:
            return report
        board = self._kept["board"].view if other is None else call.on_host("other")
        return drawing(report, board if isinstance(board, np.ndarray) else None)
