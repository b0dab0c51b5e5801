"""Gmsh makes valid meshes, METIS splits them, and three ranks must find nothing."""

import pickle
import sys
from pathlib import Path

import numpy as np

import gridcheck

SHAPES = {
    "Triangle": 3,
    "Quadrilateral": 4,
    "Tetrahedron": 4,
    "Pyramid": 5,
    "Prism": 6,
    "Hexahedron": 8,
}


def make_model(gmsh, name):
    model, occ = gmsh.model, gmsh.model.occ
    if name == "layer":
        # Wedges on a floor, whose open sides meet tetrahedra through pyramids.
        layer = occ.extrude([(2, occ.addRectangle(0, 0, 0, 1, 1))], 0, 0, 0.1, [3], recombine=True)
        occ.fragment(
            [layer[1]], [(3, occ.addBox(1, 0, 0, 1, 1, 0.1)), (3, occ.addBox(0, 0, 0.1, 1, 1, 1))]
        )
    elif name == "cavity":
        occ.cut([(3, occ.addBox(0, 0, 0, 1, 1, 1))], [(3, occ.addSphere(0.5, 0.5, 0.5, 0.2))])
    else:
        occ.addCylinder(0, 0, 0, 0, 0, 1, 0.5)
    occ.synchronize()
    gmsh.option.setNumber("Mesh.MeshSizeMax", 0.12)
    gmsh.option.setNumber("Mesh.SubdivisionAlgorithm", 2 if name == "hexahedra" else 0)
    gmsh.option.setNumber("Mesh.ElementOrder", 2 if name == "second order" else 1)
    model.mesh.generate(3)


def blocks_of(gmsh, entities):
    found = {}
    for entity in entities:
        for kind, tags, nodes in zip(*gmsh.model.mesh.getElements(*entity), strict=True):
            shape = gmsh.model.mesh.getElementProperties(kind)[0].split()[0]
            found.setdefault(shape, []).append(nodes.reshape(len(tags), -1))
    return {shape: np.vstack(rows).astype(np.int64) for shape, rows in found.items()}


def split(name):
    import gmsh
    import pymetis

    gmsh.clear()
    make_model(gmsh, name)
    volumes = gmsh.model.getEntities(3)
    solids = blocks_of(gmsh, volumes)
    boundary = blocks_of(gmsh, gmsh.model.getBoundary(volumes, oriented=False))
    tags, xyz, _ = gmsh.model.mesh.getNodes()
    points = np.zeros((int(tags.max()) + 1, 3))
    points[tags] = xyz.reshape(-1, 3)
    corners = [row[: SHAPES[shape]].tolist() for shape, rows in solids.items() for row in rows]
    at_node = {}
    for element, row in enumerate(corners):
        for node in row:
            at_node.setdefault(node, set()).add(element)
    neighbors = [sorted(set().union(*map(at_node.get, row)) - {k}) for k, row in enumerate(corners)]
    ranks = np.array(pymetis.part_graph(3, adjacency=neighbors)[1])
    ends = np.cumsum([len(rows) for rows in solids.values()])
    return solids, dict(zip(solids, np.split(ranks, ends), strict=False)), boundary, points


def check_on_ranks(path):
    from mpi4py import MPI

    rank = MPI.COMM_WORLD.rank
    for name, (solids, ranks, boundary, points) in pickle.loads(Path(path).read_bytes()).items():
        own = {shape: rows[ranks[shape] == rank] for shape, rows in solids.items()}
        walls = {shape: rows[rank::3] for shape, rows in boundary.items()}
        ids = np.unique(np.concatenate([rows.ravel() for rows in [*own.values(), *walls.values()]]))
        blocks, walls = (
            {
                shape.lower().replace("prism", "wedge"): ids.searchsorted(rows)
                for shape, rows in each.items()
            }
            for each in (own, walls)
        )
        for xyz in points[ids], points[ids] + 1e8, points[ids] * 1e-9:
            report = gridcheck.validate_mesh(
                blocks, MPI.COMM_WORLD, node_ids=ids, coordinates=xyz, boundary=walls
            )
            assert report, f"{name}: {report}"
            assert report.statistics["free_faces"] == sum(map(len, boundary.values()))
            assert report.statistics["surfaces"] == (2 if name == "cavity" else 1)
        if rank == 0:
            print(name)


def test_meshes_of_gmsh_are_valid(tmp_path):
    import gmsh
    from support import MPIEXEC, run

    gmsh.initialize(readConfigFiles=False, interruptible=False)
    gmsh.option.setNumber("General.Terminal", 0)
    meshes = {
        name: split(name) for name in ("tetrahedra", "hexahedra", "layer", "second order", "cavity")
    }
    gmsh.finalize()
    assert set(meshes["layer"][0]) == {"Tetrahedron", "Pyramid", "Prism"}
    assert set(meshes["hexahedra"][0]) == {"Hexahedron"}
    assert meshes["second order"][0]["Tetrahedron"].shape[1] == 10
    (tmp_path / "meshes").write_bytes(pickle.dumps(meshes))
    assert run(
        *MPIEXEC, sys.executable, __file__, tmp_path / "meshes", threads=1
    ).splitlines() == list(meshes)


if __name__ == "__main__":
    check_on_ranks(sys.argv[1])
