"""Validates colourings, once or again and again."""

from __future__ import annotations

import threading
from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from . import _core, _mpi
from ._arguments import UINT64_MAX, Integers, integer
from ._call import Call, options_of
from ._core import Error
from ._mpi import Comm
from ._process import running
from ._report import Report, report_of


def validate_coloring(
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
    mask: NDArray[Any] | None = None,
    max_violations: int = 100,
    max_cells: int = 16,
    memory_limit: int = 0,
) -> Report:
    """Checks the colouring of a graph, with `comm` a distributed one. See also `validate`.

    Args:
        offsets, neighbors: This rank's CSR rows of global IDs: SciPy's `indptr` and `indices`.
        colors: One colour a row.
        distance: 1 or 2: how many edges apart two vertices must differ.
        uncolored: Vertices with this colour are blanks, and conflict with nothing.
        ids: One global ID a row. By default, vertices are numbered consecutively by rank.
        partial: With distance 2: `colors` are those of a matrix's columns, which must differ
            within each row.
        column_ids: With `partial`, one global ID a colour.
        mask: An array of bool or uint8 with one element per colour. Each is set to whether its
            vertex takes part in any violation, listed or not.
    """
    with Call(comm) as call:
        subject = _coloring(
            call, offsets, neighbors, colors, distance, uncolored, ids, partial, column_ids, mask
        )
        options = options_of(memory_limit, max_violations, max_cells)
    with running():
        return _report(_core.validate(subject, options, call.comm), distance, partial)


class Validator:
    """Checks the same structure again and again, and plans its communication only once.

    It keeps the arrays that it is given, and reads the colours as they are at each call.
    """

    def __init__(
        self, native: _core.Validator, call: Call, colors: Integers, distance: int, partial: bool
    ) -> None:
        """Use `Validator.coloring`."""
        self._native = native
        self._call = call
        self._colors = colors
        self._kind = distance, partial
        self._lock = threading.Lock()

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
        mask: NDArray[Any] | None = None,
        max_violations: int = 100,
        max_cells: int = 16,
        memory_limit: int = 0,
    ) -> Validator:
        """For the arguments of `validate_coloring`, with the graph taken as fixed."""
        with Call(comm) as call:
            subject = _coloring(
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
        with running():
            return Validator(
                _core.validator(subject, options, call.comm), call, colors, distance, partial
            )

    def validate(self, colors: Integers | None = None) -> Report:
        """Checks the colours as they are now, or other `colors`. Collective if it has a `comm`."""
        call = Call(None)
        with self._lock:
            try:
                # Anew each time, since lists and byte-swapped arrays are copied.
                other = call.cells(self._colors if colors is None else colors, "colors")
            except Exception as error:
                _mpi.refuse(self._native.refuse, error)
            with running():
                return _report(self._native.validate(other), *self._kind)


def _coloring(
    call: Call,
    offsets: Integers,
    neighbors: Integers,
    colors: Integers,
    distance: int,
    uncolored: int | None,
    ids: Integers | None,
    partial: bool,
    column_ids: Integers | None,
    mask: NDArray[Any] | None,
) -> _core.Coloring:
    graph = _core.Graph(call.cells(offsets, "offsets"), call.cells(neighbors, "neighbors"))
    if ids is not None:
        graph = graph.with_ids(call.cells(ids, "ids"))
    subject = _core.Coloring(graph, call.cells(colors, "colors"))
    subject = subject.at_distance(integer(distance, "distance", 1, 2))
    if partial and distance != 2:
        raise Error("partial=True needs distance=2")
    if column_ids is not None:
        if not partial:
            raise Error("column_ids needs partial=True")
        subject = subject.partial_with_ids(call.cells(column_ids, "column_ids"))
    elif partial:
        subject = subject.partial()
    if uncolored is not None:
        subject = subject.uncolored(integer(uncolored, "uncolored", most=UINT64_MAX))
    return subject if mask is None else subject.marking(call.mask(mask))


def _report(native: _core._Report, distance: int, partial: bool) -> Report:
    report = report_of(native)
    if distance == 1:
        return report
    return replace(report, _nouns=("in row", "column") if partial else ("around vertex", "vertex"))
