#include "array_session.hpp"

namespace {

/// `nodes` and `elements` have a line for each.
std::string gmsh(const std::string& nodes, const std::string& elements) {
  const auto counted = [](const std::string& lines) {
    return std::to_string(std::count(lines.begin(), lines.end(), '\n')) + '\n' + lines;
  };
  return "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n" + counted(nodes) +
         "$EndNodes\n$Elements\n" + counted(elements) + "$EndElements\n";
}

const std::string square = "1 0 0 0\n2 1 0 0\n3 1 1 0\n4000000000 0 1 0\n";
const std::string halves = "7 2 0 1 2 3\n8 2 0 1 3 4000000000\n";

std::string triangles(const std::string& points, int count) {
  std::string text = "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS " +
                     std::to_string(3 * count) + " float\n" + points + "\nPOLYGONS " +
                     std::to_string(count) + ' ' + std::to_string(4 * count);
  for (int k = 0; k < 3 * count; ++k) text += (k % 3 == 0 ? "\n3 " : " ") + std::to_string(k);
  return text;
}

}  // namespace

TEST_CASE_METHOD(ArraySession, "a mesh's kinds are each listed, however many the first has") {
  std::string nodes = square;
  for (int k = 10; k < 210; ++k) nodes += std::to_string(k) + " 5 5 0\n";
  write("a.msh", gmsh(nodes, halves + "9 1 0 1 2\n10 1 0 2 3\n11 1 0 3 4000000000\n12 15 0 1\n"));
  const Outcome outcome = run_both_ways("mesh --boundary a.msh");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("elements: 2 triangles, with 3 boundary elements; "
                                            "skipped: 1 element of lower dimensions\n"));
  CHECK_THAT(outcome.out, ContainsSubstring("unused_node: 200 violations, the first 5:\n"));
  CHECK_THAT(
      outcome.out,
      ContainsSubstring(
          "edge (1, 4000000000) at (0, 0.5, 0) of triangle 8 is free, but not in the boundary"));
  CHECK(run("mesh --allow unused_node,disconnected a.msh").status == 0);
  CHECK(shell(program + "mesh --boundary - <a.msh | tail -n 1").out ==
        shell(program + "mesh --boundary a.msh | tail -n 1").out);
  CHECK_THAT(refusal("mesh --allow holes a.msh"), ContainsSubstring("missing_boundary"));
}

TEST_CASE_METHOD(ArraySession, "pieces are joined by IDs or by coordinates, but not within one") {
  write("a.msh", gmsh("1 0 0 0\n2 1 0 0\n3 1 1 0\n", "7 2 0 1 2 3\n"));
  write("b.msh", gmsh("1 0 0 0\n3 1 1.5 0\n4 0 1 0\n", "8 2 0 1 3 4\n"));
  CHECK_THAT(
      run_both_ways("mesh a.msh b.msh").out,
      ContainsSubstring("the copies of node 3 are in different places: (1, 1, 0) and (1, 1.5, 0)"));
  const std::string lower = "0 0 0 1 0 0 1 1 0";
  const std::string upper = " -0 0 0 1 1 0 0 1 0";
  write("a.vtk", triangles(lower, 1));
  write("b.vtk", triangles(upper, 1));
  write("both.vtk", triangles(lower + upper, 2));
  write("far.vtk", triangles("1 0 0 2 1 0 1 1 0", 1));
  CHECK(run_both_ways("mesh a.vtk b.vtk").status == 0);
  CHECK(Json::parse(run("mesh --json both.vtk far.vtk").out)["counts"]["coincident"] == 2);
  CHECK_THAT(refusal("mesh a.msh b.vtk"), ContainsSubstring("another piece has none"));
}

TEST_CASE_METHOD(ArraySession, "VTK's pentagonal prism is a polyhedron") {
  const std::string start =
      "# vtk DataFile Version 3.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 10 float\n"
      "0 0 0 2 0 0 3 1 0 1 2 0 -1 1 0 0 0 1 2 0 1 3 1 1 1 2 1 -1 1 1\n"
      "CELLS 1 11\n10 0 1 2 3 4 5 6 7 8 ";
  write("a.vtk", start + "9\nCELL_TYPES 1\n15\n");
  CHECK_THAT(run("mesh a.vtk").out,
             ContainsSubstring("\nvalid: 1 element and 10 nodes, with 1 part, 7 free faces"));
  write("a.vtk", start + "12\nCELL_TYPES 1\n15\n");
  CHECK_THAT(refusal("mesh a.vtk"), ContainsSubstring("element 0 has the node 12, which"));
}

TEST_CASE_METHOD(ArraySession, "two elements of a mesh cannot have one ID") {
  const auto refuses = [&](const std::string& files, const std::string& message) {
    const Outcome outcome = run_both_ways("mesh " + files);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, ContainsSubstring(message));
  };
  write("a.msh", gmsh(square + "5 2 0 0\n", "7 2 0 2 5 3\n7 3 0 1 2 3 4000000000\n"));
  refuses("a.msh", "a.msh: 2 elements of the mesh have the ID 7");

  write("a.msh", gmsh("1 0 0 0\n2 1 0 0\n5 0 -1 0\n", "6 2 0 1 5 2\n"));
  write("b.msh", gmsh(square, halves));
  write("c.msh", gmsh("2 1 0 0\n3 1 1 0\n6 2 0 0\n", "8 2 0 2 6 3\n"));
  refuses("a.msh b.msh c.msh", "b.msh: 2 elements of the mesh have the ID 8");

  // The triangles of a strip are one cell.
  const std::string strips =
      "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS 6 float\n"
      "0 1 0 0 0 0 1 1 0 1 0 0 2 1 0 2 0 0\nTRIANGLE_STRIPS 2 10\n4 0 1 2 3\n4 2 3 4 5\n"
      "CELL_DATA 2\nGLOBAL_IDS ids int\n";
  write("a.vtk", strips + "4 5\n");
  CHECK(run_both_ways("mesh a.vtk").status == 0);
  write("a.vtk", strips + "4 4\n");
  refuses("a.vtk", "a.vtk: 2 elements of the mesh have the ID 4");

  write("a.msh",
        gmsh(square, halves + "7 1 0 1 2\n8 1 0 2 3\n9 1 0 3 4000000000\n10 1 0 4000000000 1\n"));
  CHECK(run("mesh --boundary a.msh").status == 0);
}

TEST_CASE_METHOD(ArraySession, "a mesh that cannot be checked leaves the output as it was") {
  write("a.msh", gmsh(square, halves + "9 2 0 1 2 5\n"));
  write("out.vtu", "before");
  CHECK_THAT(run_both_ways("mesh -o out.vtu a.msh").err,
             ContainsSubstring("a.msh: element 9 has the node 5, which the file does not have"));
  write("lines.msh", gmsh(square, "1 1 0 1 2\n"));
  CHECK_THAT(refusal("mesh -o out.vtu lines.msh"), ContainsSubstring("no surfaces or solids"));
  write("twice.msh", gmsh(square + "2 1 0 0\n", halves));
  CHECK_THAT(run_both_ways("mesh -o out.vtu twice.msh").err,
             ContainsSubstring("2 of its nodes have the ID 2"));
  CHECK(read("out.vtu") == "before");
  write("a.vtu", gmsh(square, halves));
  CHECK_THAT(refusal("mesh -o a.vtu a.vtu"), ContainsSubstring("would overwrite"));
}
