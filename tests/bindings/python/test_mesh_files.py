"""Gmsh, VTK and netCDF4 write one mesh in each encoding, and the program must see no difference."""

import itertools
import json
import subprocess

import numpy as np
import pytest
from support import MPIEXEC, PROGRAM, run

# For each shape: the types of Gmsh, VTK and Exodus, and the sides of Exodus.
TYPES = {
    4: (4, 10, "TETRA4", ["013", "123", "032", "021"]),
    6: (6, 13, "WEDGE", ["0143", "1254", "0352", "021", "345"]),
    8: (5, 12, "HEX8", ["0154", "1265", "2376", "0473", "0321", "4567"]),
}


def make_mesh():
    """Wedges beside hexahedra, one of them upside down, and a loose tetrahedron and node."""
    nodes = np.arange(6 * 5 * 4).reshape(6, 5, 4)
    points = np.indices(nodes.shape).reshape(3, -1).T * 0.5
    blocks = {8: [], 6: [], 4: [[120, 121, 122, 123]]}
    for i, j, k in np.ndindex(5, 4, 3):
        low = [nodes[i, j, k], nodes[i + 1, j, k], nodes[i + 1, j + 1, k], nodes[i, j + 1, k]]
        cube = np.array(low + [node + 1 for node in low])
        if i < 3:
            blocks[8].append(cube)
        else:
            blocks[6] += [cube[[0, 1, 2, 4, 5, 6]], cube[[0, 2, 3, 4, 6, 7]]]
    blocks[8][7] = np.roll(blocks[8][7], 4)
    loose = [[9, 0, 0], [10, 0, 0], [9, 1, 0], [9, 0, 1], [-1, -1, -1]]
    return np.vstack([points, loose]), {n: np.array(rows) for n, rows in blocks.items()}


POINTS, BLOCKS = make_mesh()
CELLS = [row for rows in BLOCKS.values() for row in rows]
NODE_IDS = 1000 * np.arange(len(POINTS), 0, -1)
CELL_IDS = 7 * np.arange(len(CELLS)) + 5


def report(*arguments, ranks=False):
    launcher = MPIEXEC if ranks else []
    found = json.loads(
        run(*launcher, PROGRAM, "mesh", "--json", *arguments, statuses=[0, 1], threads=1)
    )
    del found["files"]
    return found


def refusal(*arguments, ranks=False):
    command = [*(MPIEXEC if ranks else []), PROGRAM, "mesh", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


@pytest.fixture(scope="module")
def gmsh():
    import gmsh

    gmsh.initialize(readConfigFiles=False, interruptible=False)
    gmsh.option.setNumber("General.Terminal", 0)
    yield gmsh
    gmsh.finalize()


def save_gmsh(gmsh, path, version, binary):
    gmsh.option.setNumber("Mesh.MshFileVersion", version)
    gmsh.option.setNumber("Mesh.Binary", binary)
    gmsh.option.setNumber("Mesh.PreserveNumberingMsh2", 1)
    gmsh.write(str(path))
    return path


def write_gmsh(gmsh, path, version=4.1, binary=0):
    gmsh.clear()
    volume = gmsh.model.addDiscreteEntity(3)
    gmsh.model.mesh.addNodes(3, volume, NODE_IDS, POINTS.ravel())
    ids = iter(CELL_IDS)
    for n, rows in BLOCKS.items():
        own = [next(ids) for _ in rows]
        gmsh.model.mesh.addElementsByType(volume, TYPES[n][0], own, NODE_IDS[rows].ravel())
    return save_gmsh(gmsh, path, version, binary)


def vtk_grid(cells=None, with_ids=True):
    import pyvista

    cells = np.arange(len(CELLS)) if cells is None else cells
    rows = [CELLS[k] for k in cells]
    grid = pyvista.UnstructuredGrid(
        np.concatenate([[len(row), *row] for row in rows]),
        [TYPES[len(row)][1] for row in rows],
        POINTS,
    )
    grid.point_data["speed"] = POINTS.astype(np.float32)
    grid.cell_data["name"] = [f"cell {k}" for k in cells]
    grid.field_data["time"] = [0.5]
    if with_ids:
        for data, ids in (grid.point_data, NODE_IDS), (grid.cell_data, CELL_IDS[cells]):
            data.set_array(ids, "ids")
            data.VTKObject.SetActiveGlobalIds("ids")
    return grid


def write_vtk(grid, path, *settings):
    from vtkmodules.vtkIOLegacy import vtkUnstructuredGridWriter
    from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridWriter

    writer = (
        vtkUnstructuredGridWriter() if path.suffix == ".vtk" else vtkXMLUnstructuredGridWriter()
    )
    for name, *values in settings:
        getattr(writer, name)(*values)
    writer.SetInputData(grid)
    writer.SetFileName(str(path))
    assert writer.Write() == 1
    return path


def write_exodus(path, form="NETCDF3_64BIT_OFFSET", sides=(), elements=None, polyhedra=False):
    import netCDF4

    integer = "i8" if form in ("NETCDF4", "NETCDF3_64BIT_DATA") else "i4"
    with netCDF4.Dataset(path, "w", format=form) as file:

        def add(name, values, *axes, kind=integer):
            for axis, size in zip(axes, np.shape(values), strict=True):
                if axis not in file.dimensions:
                    file.createDimension(axis, size)
            file.createVariable(name, kind, axes)[:] = values

        file.createDimension("num_dim", 3)
        file.createDimension("num_el_blk", len(BLOCKS))
        add("node_num_map", NODE_IDS, "num_nodes")
        add("elem_num_map", CELL_IDS[:elements], "num_elem")
        if polyhedra:
            file.createDimension("num_fa_blk", len(BLOCKS))
        first_face = 1
        for k, (n, rows) in enumerate(BLOCKS.items(), 1):
            if polyhedra:
                faces = [row[list(map(int, side))] + 1 for row in rows for side in TYPES[n][3]]
                add(f"fbconn{k}", np.concatenate(faces), f"num_nod_per_fa{k}")
                add(f"fbepecnt{k}", [len(face) for face in faces], f"num_fa_in_blk{k}")
                add(f"facconn{k}", first_face + np.arange(len(faces)), f"num_fac_per_el{k}")
                add(f"ebepecnt{k}", [len(TYPES[n][3])] * len(rows), f"num_el_in_blk{k}")
                file[f"facconn{k}"].elem_type = "NFACED"
                first_face += len(faces)
                continue
            add(f"connect{k}", rows + 1, f"num_el_in_blk{k}", f"num_nod_per_el{k}")
            file[f"connect{k}"].elem_type = TYPES[n][2]
        if len(sides) > 0:
            file.createDimension("num_side_sets", 1)
            for name, column in zip(("elem_ss1", "side_ss1"), np.array(sides).T, strict=True):
                add(name, column + 1, "num_side_ss1")
        if form == "NETCDF3_CLASSIC":
            add("coord", POINTS.T, "num_dim", "num_nodes", kind="f4")
        else:
            for axis, values in zip("xyz", POINTS.T, strict=True):
                add("coord" + axis, values, "num_nodes", kind="f8")
    return path


@pytest.fixture(scope="module")
def expected(gmsh, tmp_path_factory):
    found = report(write_gmsh(gmsh, tmp_path_factory.mktemp("mesh") / "a.msh"))
    assert found["shapes"] == {"tetrahedron": 1, "wedge": 48, "hexahedron": 36}
    assert found["bounding_box"] == [[-1, -1, -1], [10, 2, 1.5]]
    counts = {kind: n for kind, n in found["counts"].items() if n}
    assert counts == {"misoriented": 5, "disconnected": 1, "unused_node": 1, "inverted": 1}
    assert found["statistics"]["free_faces"] == 2 * (12 + 15 + 28) + 4
    assert [v["nodes"] for v in found["violations"] if v["kind"] == "unused_node"] == [[1000]]
    assert [v["elements"] for v in found["violations"] if v["kind"] == "inverted"] == [[54]]
    return found


def test_gmsh(gmsh, expected, tmp_path):
    for ranks in False, True:
        assert report(write_gmsh(gmsh, tmp_path / "a.msh", 4.1, 1), ranks=ranks) == expected
    for binary in 0, 1:
        # Gmsh leaves out the loose node, and numbers the others anew.
        found = report(write_gmsh(gmsh, tmp_path / "a.msh", 2.2, binary), ranks=binary)
        assert found["counts"] == expected["counts"] | {"unused_node": 0}
        assert found["statistics"] == expected["statistics"] | {"nodes": len(POINTS) - 1}


def test_gmsh_of_higher_order_with_groups_and_partitions(gmsh, tmp_path):
    gmsh.clear()
    gmsh.model.occ.addBox(0, 0, 0, 1, 1, 1)
    gmsh.model.occ.synchronize()
    for dimension, entities in (3, [1]), (2, [1, 2, 3, 4, 5, 6]):
        gmsh.model.addPhysicalGroup(dimension, entities)
    gmsh.option.setNumber("Mesh.MeshSizeMax", 0.4)
    gmsh.model.mesh.generate(3)
    gmsh.model.mesh.setOrder(3)
    elements, faces = (len(gmsh.model.mesh.getElements(d)[1][0]) for d in (3, 2))

    def check(*files):
        found = report("--boundary", *files, ranks=True)
        assert found["violation_count"] == 0
        assert found["shapes"] == {"tetrahedron": elements}
        assert found["statistics"]["free_faces"] == faces
        return found

    check(save_gmsh(gmsh, tmp_path / "a.msh", 2.2, 1))
    gmsh.option.setNumber("Mesh.SaveParametric", 1)
    check(save_gmsh(gmsh, tmp_path / "a.msh", 4.1, 0))
    gmsh.option.setNumber("Mesh.SaveParametric", 0)
    gmsh.option.setNumber("Mesh.PartitionCreateGhostCells", 1)
    gmsh.model.mesh.partition(2)
    check(save_gmsh(gmsh, tmp_path / "a.msh", 4.1, 1))
    gmsh.option.setNumber("Mesh.PartitionSplitMeshFiles", 1)
    save_gmsh(gmsh, tmp_path / "b.msh", 4.1, 1)
    gmsh.option.setNumber("Mesh.PartitionSplitMeshFiles", 0)
    assert check(tmp_path / "b_1.msh", tmp_path / "b_2.msh")["skipped"]["ghosts"] > 0


def test_vtk_xml(expected, tmp_path):
    modes = [["Ascii", 0], ["Binary", 0], ["Appended", 0], ["Appended", 1]]
    for k, ((mode, encoded), compressor, header) in enumerate(
        itertools.product(modes, ["None", "ZLib", "LZ4", "LZMA"], [32, 64])
    ):
        if mode == "Ascii" and k > 0:
            continue
        settings = [
            [f"SetDataModeTo{mode}"],
            ["SetEncodeAppendedData", encoded],
            [f"SetCompressorTypeTo{compressor}"],
            [f"SetHeaderTypeToUInt{header}"],
            ["SetByteOrder", int(k % 3 > 0)],
            ["SetBlockSize", 256],
        ]
        path = write_vtk(vtk_grid(), tmp_path / "a.vtu", *settings)
        assert report(path, ranks=k % 8 in (0, 3)) == expected, settings


def test_vtk_legacy(expected, tmp_path):
    for version, kind in itertools.product([42, 51], ["ASCII", "Binary"]):
        settings = ["SetFileVersion", version], [f"SetFileTypeTo{kind}"]
        path = write_vtk(vtk_grid(), tmp_path / "a.vtk", *settings)
        assert report(path, ranks=True) == expected, settings


@pytest.mark.parametrize("with_ids", [True, False])
def test_pieces_with_ghosts(expected, tmp_path, with_ids):
    for k in range(2):
        grid = vtk_grid(with_ids=with_ids)
        grid.cell_data["vtkGhostType"] = (np.arange(len(CELLS)) % 2 == k).astype(np.uint8)
        write_vtk(grid, tmp_path / f"{k}.vtu")
    (tmp_path / "a.pvtu").write_text(
        '<VTKFile type="PUnstructuredGrid"><PUnstructuredGrid><Piece Source="0.vtu"/>'
        '<Piece Source="1.vtu"/></PUnstructuredGrid></VTKFile>'
    )
    found = report(tmp_path / "a.pvtu")
    assert found == report(tmp_path / "0.vtu", tmp_path / "1.vtu", ranks=True)
    assert (found["counts"], found["statistics"]) == (expected["counts"], expected["statistics"])
    assert not with_ids or found["violations"] == expected["violations"]
    (tmp_path / "1.vtu").unlink()
    assert "1.vtu is missing" in refusal(tmp_path / "a.pvtu")


def test_polyhedra(expected, tmp_path):
    import pyvista

    cells = []
    for row in CELLS:
        faces = [[len(side), *row[list(map(int, side))]] for side in TYPES[len(row)][3]]
        cells += [1 + sum(map(len, faces)), len(faces), *itertools.chain(*faces)]
    grid = pyvista.UnstructuredGrid(cells, [42] * len(CELLS), POINTS)
    for name, settings in ("a.vtu", []), ("a.vtk", []), ("a.vtk", [["SetFileVersion", 42]]):
        found = report("-o", tmp_path / "o.vtu", write_vtk(grid, tmp_path / name, *settings))
        assert found["statistics"] == expected["statistics"]
        loose = pyvista.read(tmp_path / "o.vtu").get_cell(1)
        assert (loose.type, loose.n_faces, loose.n_points) == (42, 4, 4)


def test_exodus(expected, tmp_path):
    for form in "NETCDF3_CLASSIC", "NETCDF3_64BIT_OFFSET", "NETCDF3_64BIT_DATA", "NETCDF4":
        path = write_exodus(tmp_path / "a.exo", form)
        assert report(path, ranks=form == "NETCDF4") == expected
        path.write_bytes(path.read_bytes()[:-1])
        assert "cut short" in refusal(path)
    assert "promises 80 elements" in refusal(write_exodus(tmp_path / "a.exo", elements=80))
    faced = report(write_exodus(tmp_path / "a.exo", polyhedra=True), ranks=True)
    assert faced["shapes"] == {"polyhedron": len(CELLS)}
    assert faced["statistics"] == expected["statistics"]


def test_two_elements_with_one_id(gmsh, tmp_path, monkeypatch):
    monkeypatch.setitem(globals(), "CELL_IDS", np.append(CELL_IDS[:-1], 5))
    for path in (
        write_gmsh(gmsh, tmp_path / "a.msh"),
        write_vtk(vtk_grid(), tmp_path / "a.vtu"),
        write_vtk(vtk_grid(), tmp_path / "a.vtk"),
        write_exodus(tmp_path / "a.exo"),
    ):
        for ranks in False, True:
            assert f"{path}: 2 elements of the mesh have the ID 5" in refusal(path, ranks=ranks)


def test_side_sets(tmp_path):
    owners = {}
    for element, row in enumerate(CELLS):
        for k, side in enumerate(TYPES[len(row)][3]):
            owners.setdefault(frozenset(row[list(map(int, side))]), []).append((element, k))
    sides = [found[0] for found in owners.values() if len(found) == 1]
    found = report("--boundary", write_exodus(tmp_path / "a.exo", sides=sides[1:]), ranks=True)
    assert (found["counts"]["missing_boundary"], found["counts"]["stray_boundary"]) == (1, 0)
    assert found["violations"][-1]["elements"] == [CELL_IDS[sides[0][0]]]


def test_vtk_reads_the_faults(tmp_path):
    import pyvista

    mesh = write_exodus(tmp_path / "a.exo")
    report("-o", tmp_path / "one.vtu", mesh)
    report("-o", tmp_path / "three.vtu", mesh, ranks=True)
    assert (tmp_path / "one.vtu").read_bytes() == (tmp_path / "three.vtu").read_bytes()
    faults = pyvista.read(tmp_path / "one.vtu")

    def having(kind):
        return faults.extract_cells(faults[kind] == 1)

    assert list(having("inverted")["number"]) == [54]
    assert np.allclose(having("inverted").center, POINTS[CELLS[7]].mean(0))
    assert having("misoriented").n_cells == 6
    assert list(having("disconnected").celltypes) == [10]
    assert having("unused_node").points.tolist() == [[-1, -1, -1]]


def test_ids_in_classic_netcdf(tmp_path):
    mesh = write_exodus(tmp_path / "a.exo")
    text = run(*MPIEXEC, PROGRAM, "ids", "--dataset", "*_num_map", mesh, threads=1)
    assert text.endswith(f"{len(POINTS) + len(CELLS)} IDs: no violations\n")
    text = run(PROGRAM, "ids", "--dataset", "connect2", "--columns", "1", mesh, statuses=[1])
    assert f"occurs twice: {mesh}:connect2[0] and {mesh}:connect2[1]" in text
