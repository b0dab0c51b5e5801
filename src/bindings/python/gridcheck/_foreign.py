"""Reads the meshes of pyvista and meshio by their attributes, without importing either."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Error
from ._elements import Elements

_Numbers = NDArray[np.integer[Any]]

# VTK's cell types, by meshio's name for their corners. Those of a higher order have these first.
_VTK_TYPES = {
    "vertex": (0, 1, 2),
    "line": (3, 21, 35, 68, 75),
    "polyline": (4,),
    "triangle": (5, 22, 34, 69, 76),
    "strip": (6,),
    "polygon": (7,),
    "pixel": (8,),
    "quad": (9, 23, 28, 30, 70, 77),
    "tetra": (10, 24, 71, 78),
    "voxel": (11,),
    "hexahedron": (12, 25, 29, 33, 72, 79),
    "wedge": (13, 26, 31, 32, 73, 80),
    "pyramid": (14, 27, 37, 74, 81),
    "penta_prism": (15,),
    "hexa_prism": (16,),
    "polyhedron": (42,),
}
_VTK_NAMES = {number: name for name, numbers in _VTK_TYPES.items() for number in numbers}
_RENAMED = {"quad": "quadrilateral", "tetra": "tetrahedron", "curve": "line"}
_LATTICES = {
    "pixel": ("quadrilateral", [0, 1, 3, 2]),
    "voxel": ("hexahedron", [0, 1, 3, 2, 4, 5, 7, 6]),
}
_DIMENSIONS = {"line": 1, "triangle": 2, "quadrilateral": 2, "polygon": 2}
_DIMENSIONS |= dict.fromkeys(("tetrahedron", "pyramid", "wedge", "hexahedron", "polyhedron"), 3)
_DUPLICATE_CELL = 1  # In vtkGhostType.


@dataclass
class Converted:
    """The cells of the highest dimension, and those one lower. Their IDs are their indices."""

    blocks: list[Elements]
    boundary: list[Elements]
    points: Any
    node_ids: Any
    cell_count: int
    _mask: NDArray[Any] | None = field(default=None, init=False)

    def mark(self, mask: object) -> None:
        """Gives each block a mask, from which `fill_mask` fills one for all cells."""
        if not (
            isinstance(mask, np.ndarray)
            and mask.shape == (self.cell_count,)
            and mask.flags.writeable
        ):
            raise Error(
                f"mask must be a writable NumPy array with one element for each of "
                f"{self.cell_count} cells"
            )
        self._mask = mask
        for blocks in self.blocks, self.boundary:
            blocks[:] = [replace(b, mask=np.zeros(len(np.asarray(b.ids)), bool)) for b in blocks]

    def fill_mask(self) -> None:
        if self._mask is not None:
            self._mask[:] = 0
            for block in self.blocks + self.boundary:
                self._mask[np.asarray(block.ids)[np.asarray(block.mask)]] = 1


def converted(mesh: Any) -> Converted | None:
    """None unless it is a mesh of VTK or of meshio."""
    if hasattr(mesh, "cast_to_unstructured_grid"):
        grid = mesh if hasattr(mesh, "celltypes") else mesh.cast_to_unstructured_grid()
        blocks, count = list(_vtk_blocks(grid)), grid.n_cells
    elif hasattr(type(mesh), "cells_dict"):
        grid, blocks, count = mesh, list(_meshio_blocks(mesh)), sum(map(len, mesh.cells))
    else:
        return None
    top = max((_DIMENSIONS[block.shape] for block in blocks), default=3)
    own, lower = ([b for b in blocks if _DIMENSIONS[b.shape] == top - k] for k in (0, 1))
    names = [
        name
        for name in ("GlobalNodeIds", "GlobalNodeId", "GlobalPointIds")
        if name in grid.point_data
    ]
    node_ids = np.asarray(grid.point_data[names[0]]) if names else None
    return Converted(own, lower, np.asarray(grid.points), node_ids, count)


def _offsets(sizes: Any) -> _Numbers:
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def _gathered(values: _Numbers, offsets: _Numbers, lists: _Numbers) -> tuple[_Numbers, _Numbers]:
    """Some of the lists of a CSR array, and their offsets."""
    sizes = offsets[lists + 1] - offsets[lists]
    starts = _offsets(sizes)
    return values[np.repeat(offsets[lists] - starts[:-1], sizes) + np.arange(starts[-1])], starts


def _block(name: str, rows: _Numbers, ids: _Numbers) -> Elements:
    """For cells that all have the same number of nodes."""
    size = rows.shape[1]
    if name in _LATTICES:
        return Elements(_LATTICES[name][0], rows[:, _LATTICES[name][1]], ids=ids)
    if name == "polyline":
        return Elements(
            "line",
            np.stack((rows[:, :-1], rows[:, 1:]), 2).reshape(-1, 2),
            ids=np.repeat(ids, size - 1),
        )
    if name == "strip":
        corners = [(k + k % 2, k + 1 - k % 2, k + 2) for k in range(size - 2)]
        return Elements("triangle", rows[:, corners].reshape(-1, 3), ids=np.repeat(ids, size - 2))
    if name.endswith("_prism"):
        n = size // 2
        faces = [
            [*range(n)],
            [*range(n, size)],
            *([k, (k + 1) % n, (k + 1) % n + n, k + n] for k in range(n)),
        ]
        offsets = _offsets(np.tile([len(face) for face in faces], len(rows)))
        return Elements(
            "polyhedron",
            rows[:, np.concatenate(faces)].ravel(),
            offsets,
            np.arange(len(rows) + 1) * (n + 2),
            ids=ids,
        )
    if name == "polygon":
        return Elements(name, rows.ravel(), np.arange(len(rows) + 1) * size, ids=ids)
    if _RENAMED.get(name, name) not in _DIMENSIONS:
        raise Error(f"cell {ids[0]} is of the type {name}, which gridcheck does not know")
    return Elements(_RENAMED.get(name, name), rows, ids=ids)


def _vtk_lists(cells: Any) -> tuple[_Numbers, _Numbers]:
    return np.asarray(memoryview(cells.GetConnectivityArray())), np.asarray(
        memoryview(cells.GetOffsetsArray())
    )


def _vtk_blocks(grid: Any) -> Iterator[Elements]:
    if grid.n_cells == 0:
        return
    types = np.array(grid.celltypes, np.int64)
    if "vtkGhostType" in grid.cell_data:
        types[np.asarray(grid.cell_data["vtkGhostType"]) & _DUPLICATE_CELL != 0] = 0
    nodes, offsets = _vtk_lists(grid.GetCells())
    for number in np.unique(types):
        name, cells = _VTK_NAMES.get(number, str(number)), np.flatnonzero(types == number)
        if name == "polyhedron":
            if not hasattr(grid, "GetPolyhedronFaces"):
                raise Error("polyhedra need VTK 9.4 or later")
            faces, cell_offsets = _gathered(*_vtk_lists(grid.GetPolyhedronFaceLocations()), cells)
            corners, face_offsets = _gathered(*_vtk_lists(grid.GetPolyhedronFaces()), faces)
            yield Elements(name, corners, face_offsets, cell_offsets, ids=cells)
        elif name != "vertex":
            sizes = offsets[cells + 1] - offsets[cells]
            for size in np.unique(sizes):
                ids = cells[sizes == size]
                yield _block(name, nodes[offsets[ids, None] + np.arange(size)], ids)


def _meshio_blocks(mesh: Any) -> Iterator[Elements]:
    first = 0
    for number, cells in enumerate(mesh.cells):
        name = re.sub(r"^vtk_(lagrange|bezier)_|\d+$", "", cells.type.lower())
        own = np.ones(len(cells), bool)
        if "vtkGhostType" in mesh.cell_data:
            own = np.asarray(mesh.cell_data["vtkGhostType"][number]) & _DUPLICATE_CELL == 0
        ids = first + np.flatnonzero(own)
        first += len(cells)
        if name == "polyhedron" and len(ids) > 0:
            kept = [cells.data[k] for k in np.flatnonzero(own)]
            faces = [face for cell in kept for face in cell]
            offsets = _offsets([len(face) for face in faces])
            yield Elements(
                name, np.concatenate(faces), offsets, _offsets([len(c) for c in kept]), ids=ids
            )
        elif name != "vertex" and len(ids) > 0:
            yield _block(name, np.asarray(cells.data)[own], ids)
