"""Validates meshes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from . import _core
from ._arguments import Integers, Mask, integer
from ._check import Check, single_call
from ._core import Error
from ._elements import SHAPES, Elements
from ._foreign import converted
from ._mpi import Comm

Blocks: TypeAlias = Elements | Sequence[Elements] | Mapping[str, Integers]


def _native(call: Check, block: Elements, name: str) -> _core.Elements:
    if not isinstance(block, Elements):
        raise Error(
            f"{name} must be gridcheck.Elements, as in Elements('tetrahedron', nodes), "
            f"not {type(block).__name__}"
        )
    is_polyhedron = block.shape == "polyhedron"
    if block.shape not in SHAPES and not is_polyhedron:
        raise Error(f"the shape {block.shape!r} is none of {', '.join(SHAPES)} and polyhedron")
    if is_polyhedron != (block.cell_offsets is not None) or (
        is_polyhedron and block.offsets is None
    ):
        raise Error("polyhedra need offsets and cell_offsets, and no other shape has cell_offsets")
    given = {"offsets": block.offsets, "cell_offsets": block.cell_offsets}
    made = _core.Elements(
        SHAPES.index("polygon" if is_polyhedron else block.shape),
        call.cells(block.nodes, f"nodes of {name}"),
        [
            call.cells(array, f"{key} of {name}")
            for key, array in given.items()
            if array is not None
        ],
    )
    if block.ids is not None:
        made = made.with_ids(call.cells(block.ids, f"ids of {name}"))
    return made if block.mask is None else made.marking(call.mask(block.mask, f"mask of {name}"))


def _natives(call: Check, blocks: Blocks, name: str) -> list[_core.Elements]:
    if isinstance(blocks, Mapping):
        blocks = [Elements(shape, nodes) for shape, nodes in blocks.items()]
    listed: Any = blocks if isinstance(blocks, list | tuple) else [blocks]
    return [_native(call, block, f"{name} {number}") for number, block in enumerate(listed)]


@single_call
def validate_mesh(
    mesh: Blocks | Any,
    comm: Comm | None = None,
    *,
    node_ids: Integers | None = None,
    coordinates: Integers | None = None,
    tolerance: float = 0,
    boundary: Blocks | bool | None = None,
    allowing: Iterable[str] = (),
    numbered_from: int = 0,
    mask: Mask | None = None,
    node_mask: Mask | None = None,
    max_violations: int = 100,
    max_cells: int = 16,
    memory_limit: int = 0,
) -> Check:
    """Checks a mesh, with `comm` a distributed one. See also `validate`.

    Args:
        mesh: This rank's own elements: `Elements`, a list of them, or a dict from shapes to nodes.
            Or a mesh of pyvista or meshio, whose cells of the highest dimension are checked with
            its points, and are named by their indices.
        node_ids: One global ID per node. With them or with `coordinates`, the elements hold
            indices from `numbered_from`, and otherwise global IDs.
        coordinates: A row of 2 or 3 numbers per node.
        tolerance: How far the copies of a node may differ in each coordinate.
        boundary: The faces that are meant to be free. For a mesh of pyvista or meshio, True takes
            its cells of one dimension less.
        allowing: Kinds, such as "disconnected", that are counted as statistics and no violations.
        mask: For a mesh of pyvista or meshio, one element per cell, which is set to whether that
            is at fault. `Elements` have their own.
        node_mask: Likewise, one element per node.
    """
    with Check(comm, max_violations, max_cells, memory_limit) as call:
        call.converted = foreign = converted(mesh)
        if foreign is None and (mask is not None or boundary is True):
            raise Error(
                "mask and boundary=True are for meshes of pyvista and meshio: "
                "give Elements a mask, and the boundary as Elements"
            )
        if foreign is not None:
            if mask is not None:
                foreign.mark(mask)
            mesh = foreign.blocks
            boundary = foreign.boundary if boundary is True else boundary
            node_ids = foreign.node_ids if node_ids is None else node_ids
            coordinates = foreign.points if coordinates is None else coordinates
        made = _core.Mesh(_natives(call, mesh, "block"))
        made = made.numbered_from(integer(numbered_from, "numbered_from", 0, 1))
        if foreign is not None:
            made = made.following_majority()
        if node_ids is not None:
            made = made.with_node_ids(call.cells(node_ids, "node_ids"))
        if coordinates is not None:
            made = made.with_coordinates(call.field(coordinates, "coordinates"), float(tolerance))
        elif tolerance != 0:
            raise Error("tolerance needs coordinates")
        if boundary is not None and not isinstance(boundary, bool):
            made = made.with_boundary(_natives(call, boundary, "boundary block"))
        for kind in [allowing] if isinstance(allowing, str) else allowing:
            made = made.allowing(str(kind))
        return call.of(
            made if node_mask is None else made.marking(call.mask(node_mask, "node_mask"))
        )
