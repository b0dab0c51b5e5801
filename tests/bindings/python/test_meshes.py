"""Meshes as arrays, and as the objects of pyvista and meshio."""

import meshio
import numpy as np
import pytest
import pyvista

import gridcheck
from gridcheck import Elements, Error, validate_mesh

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


def kinds(report):
    return {kind: count for kind, count in report.kind_counts.items() if count}


def cube(side=3):
    return pyvista.ImageData(dimensions=[side + 1] * 3).cast_to_unstructured_grid()


def test_arrays_masks_and_a_validator():
    triangles = np.array([[0, 1, 2], [0, 2, 3]], np.uint8)
    xy, ids, mask, nodes = SQUARE.copy(), np.array([7, 8]), np.ones(2, bool), np.ones(4, bool)
    block = Elements("triangle", triangles, ids=ids, mask=mask)
    validator = gridcheck.Validator.mesh(block, coordinates=xy, node_mask=nodes)
    assert validator.validate()
    assert not mask.any()
    assert not nodes.any()
    xy[3] = 1, 0.5
    report = validator.validate()
    assert kinds(report)["inverted"] == 1
    assert mask[1]
    assert (report.keys[0], report.violations[0].cells) == ((0, 2, 3), (8,))
    assert report == validate_mesh(block, coordinates=xy)


def test_boundaries_polygons_and_allowed_kinds():
    block = Elements("polygon", [1, 2, 3, 4], [0, 4])
    lines = {"line": [[1, 2], [2, 3], [3, 4], [1, 3]]}
    report = validate_mesh(block, coordinates=SQUARE, numbered_from=1, boundary=lines)
    assert kinds(report) == {"missing_boundary": 1, "stray_boundary": 1}
    report = validate_mesh(block, boundary=lines, allowing=["stray_boundary", "missing_boundary"])
    assert report
    assert report.statistics["stray_boundary"] == 1


@pytest.mark.parametrize(
    ("mesh", "keywords", "cause"),
    [
        (np.zeros((1, 4), int), {}, "must be gridcheck.Elements"),
        ({"tet": [0, 1, 2, 3]}, {}, "'tet' is none of"),
        (Elements("polyhedron", [0, 1, 2], [0, 3]), {}, "need offsets and cell_offsets"),
        ({"triangle": [0, 1, 2]}, {"allowing": "holes"}, "'holes' is none of the kinds"),
        ({"triangle": [0, 1, 2]}, {"tolerance": 1}, "needs coordinates"),
        ({"triangle": [0, 1, 2]}, {"mask": np.zeros(1, bool)}, "give Elements a mask"),
        (cube(), {"mask": np.zeros(1, bool)}, "each of 27 cells"),
    ],
)
def test_wrong_calls(mesh, keywords, cause):
    with pytest.raises(Error, match=cause):
        validate_mesh(mesh, **keywords)


def test_pyvista_grids():
    voxels = cube()
    assert validate_mesh(voxels).statistics["free_faces"] == 54
    tetrahedra = cube().triangulate()
    assert validate_mesh(tetrahedra)
    assert validate_mesh(pyvista.to_meshio(tetrahedra))
    voxels.points[21] += 1.5
    mask = np.zeros(voxels.n_cells, bool)
    report = validate_mesh(voxels, mask=mask)
    assert set(kinds(report)) == {"inverted"}
    assert sorted(v.cells[0] for v in report.violations) == list(np.flatnonzero(mask))
    with pytest.raises(Error, match="would read a copy"):
        gridcheck.Validator.mesh(voxels)


@pytest.mark.parametrize(
    "name",
    [
        "Tetrahedron",
        "Voxel",
        "Hexahedron",
        "Wedge",
        "Pyramid",
        "PentagonalPrism",
        "HexagonalPrism",
        "Polyhedron",
        "Pixel",
        "Polygon",
        "TriangleStrip",
        "QuadraticTetrahedron",
        "QuadraticHexahedron",
        "QuadraticWedge",
        "QuadraticPyramid",
        "TriQuadraticHexahedron",
        "BiQuadraticTriangle",
        "QuadraticQuadrilateral",
    ],
)
def test_each_cell_of_vtk(name):
    from pyvista.examples import cells

    grid = getattr(cells, name)()
    report = validate_mesh(grid)
    assert report, report
    cell = grid.get_cell(0)
    assert report.statistics["free_faces"] == (cell.n_faces or cell.n_edges)


def test_pyvista_surfaces():
    sphere = pyvista.Sphere()
    report = validate_mesh(sphere)
    assert report
    assert report.statistics["free_faces"] == 0
    assert "inversion of a surface with three coordinates" in str(report)
    assert validate_mesh(sphere.strip())
    assert set(kinds(validate_mesh(pyvista.Cube(clean=False)))) == {
        "coincident",
        "disconnected",
        "nonconforming",
    }


def test_ghost_cells_are_skipped():
    grid = cube(2)
    grid.cell_data["vtkGhostType"] = np.array([0] * 4 + [1] * 4, np.uint8)
    assert validate_mesh(grid, allowing=["unused_node"]).statistics["elements"] == 4


@pytest.mark.parametrize("order", [[0, 1, 2], [0, 2, 1]])
def test_the_majority_winds_rightly(order):
    points = np.array([[x, y, z] for z in (0, 1) for x in range(3) for y in (0, 1)], float)
    triangles = np.array([[0, 2, 1], [1, 2, 3], [2, 4, 3], [3, 4, 5]])[:, order]
    for flipped in (0, 1):
        triangles[3] = triangles[3, :: 1 - 2 * flipped]
        flat = meshio.Mesh(points[:6, [2, 0, 1]], [("triangle", triangles)])
        wedges = meshio.Mesh(points, [("wedge", np.hstack((triangles, triangles + 6)))])
        for mesh in flat, wedges:
            expected = {"inverted": 1, "misoriented": 1} if flipped else {}
            report = validate_mesh(mesh)
            assert kinds(report) == expected
            assert ("taken as" in str(report)) == (order[1] == 2)


def test_meshio_boundaries_and_polyhedra():
    cells = [("line", [[0, 1], [1, 2], [2, 3]]), ("quad", [[0, 1, 2, 3]]), ("vertex", [[0]])]
    report = validate_mesh(meshio.Mesh(SQUARE, cells), boundary=True)
    assert kinds(report) == {"missing_boundary": 1}
    assert report.violations[0].cells == (3,)
    faces = [[0, 1, 2], [0, 1, 3], [1, 2, 3], [0, 2, 3]]
    assert validate_mesh(meshio.Mesh(np.eye(4, 3), [("polyhedron4", [faces])]))
