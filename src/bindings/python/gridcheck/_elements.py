"""Blocks of elements."""

from dataclasses import KW_ONLY, dataclass

from ._arguments import Integers, Mask

# In the order of gridcheck::Shape, where polyhedra are polygons with further offsets.
SHAPES = [
    "line",
    "triangle",
    "quadrilateral",
    "polygon",
    "tetrahedron",
    "pyramid",
    "wedge",
    "hexahedron",
]


@dataclass(frozen=True, eq=False)
class Elements:
    """Elements of one shape, with their corners in Gmsh's order.

    Attributes:
        shape: "triangle", "quadrilateral", "polygon", "tetrahedron", "pyramid", "wedge",
            "hexahedron" or "polyhedron", and in a boundary also "line".
        nodes: A row per element with the corners first, or a flat array of corners.
        offsets: Where each polygon, or each face of a polyhedron, starts in `nodes`.
        cell_offsets: Where each polyhedron starts among the faces.
        ids: One per element, by which a report names it.
        mask: An array of bool or uint8, which is set to whether each element is at fault.
    """

    shape: str
    nodes: Integers
    offsets: Integers | None = None
    cell_offsets: Integers | None = None
    _: KW_ONLY
    ids: Integers | None = None
    mask: Mask | None = None
