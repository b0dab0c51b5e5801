"""Validates graphs and their colourings."""

from __future__ import annotations

from . import _core
from ._arguments import UINT64_MAX, Integers, Mask, integer
from ._check import Check, single_call
from ._core import Error
from ._mpi import Comm


@single_call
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
    mask: Mask | None = None,
    max_violations: int = 100,
    max_cells: int = 16,
    memory_limit: int = 0,
) -> Check:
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
    with Check(comm, max_violations, max_cells, memory_limit) as call:
        graph = call.graph(offsets, neighbors, ids)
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
        return call.of(subject if mask is None else subject.marking(call.mask(mask)), "colors")


@single_call
def validate_graph(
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
) -> Check:
    """Checks that a graph is undirected and simple. See also `validate_coloring`.

    Args:
        allowing_loops: A vertex may be its own neighbour, as in the pattern of a matrix.
        mask: One element per row, which is set to whether any of its entries is at fault.
    """
    with Check(comm, max_violations, max_cells, memory_limit) as call:
        graph = call.graph(offsets, neighbors, ids)
        if allowing_loops:
            graph = graph.allowing_loops()
        return call.of(graph if mask is None else graph.marking(call.mask(mask)))
