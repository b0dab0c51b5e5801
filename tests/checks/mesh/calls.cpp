// Sentences, wrong calls, Validators, and inputs that could take long or much memory.
#include <cmath>
#include <numeric>

#include "catch.hpp"
#include "checks/mesh/cube.hpp"
#include "checks/mesh/share.hpp"
#include "support/allocations.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace meshes;
using namespace support;

namespace {

using Ints = std::vector<int>;
using Reals = std::vector<double>;

Field rows_of(const Reals& numbers, std::int64_t width) {
  return {numbers.data(), {static_cast<std::int64_t>(numbers.size()) / width, width}, {width, 1}};
}

Box slab(std::int64_t side, Shape shape = Shape::tetrahedron) {
  return {shape, side, world_rank(), world_size()};
}

}  // namespace

TEST_CASE("a mesh's report says what was checked, and what could not be") {
  const Box box(Shape::hexahedron, 10, 0, 1);
  CHECK(to_string(validate_local(box.topology())) ==
        "valid: 1,000 elements and 1,331 nodes, with 1 part, 600 free faces and 1 surface; not "
        "checked: shapes and seams without coordinates, holes without a boundary");
  const Report report =
      validate_local(box.mesh().with_boundary({}).allowing({Kind::missing_boundary}));
  CHECK(to_string(report) ==
        "valid: 1,000 elements and 1,331 nodes, with 1 part, 600 free faces and 1 surface; "
        "allowed: 600 missing_boundary");
  CHECK(report.statistic("missing_boundary") == 600);
  CHECK(report.statistic("faces") == 3300);
  CHECK_THAT(to_string(validate(Mesh({}), MPI_COMM_WORLD)), StartsWith("valid: 0 elements"));
}

TEST_CASE("a mesh's sentences name the element, its place and the other") {
  // A square of two triangles, and beside it two that are wrong in each way.
  const Reals xy{0, 0, 1, 0, 1, 1, 0, 1, 1, 0, 2, 0, 1, 1, 5, 5, 0.5, 0};
  const Ints ids{10, 11, 12, 13, 14, 15, 16, 17, 10};
  const Ints triangles{0, 1, 2, 0, 3, 2, 4, 5, 6, 0, 1, 9, 0, 2, 2};
  const Ints names{101, 102, 103, 104, 105};
  const Ints lines{0, 1, 1, 2, 2, 3, 3, 0, 4, 5, 5, 6, 1, 3};
  const Mesh mesh = Mesh(Elements(Shape::triangle, triangles).with_ids(names))
                        .with_node_ids(ids)
                        .with_coordinates(rows_of(xy, 2))
                        .with_boundary({Elements(Shape::line, lines)});
  CHECK(
      to_string(validate_local(mesh)) ==
      "invalid: 13 violations in 5 elements and 8 nodes, with 2 parts, 7 free edges and 2 borders\n"
      "  the 2 copies of node 10 are in different places: (0, 0) in rank 0 row 0 and (0.5, 0) in "
      "rank 0 row 8\n"
      "  triangle 104 (rank 0 slot 3) has the index 9, which is outside the nodes\n"
      "  triangle 105 (rank 0 slot 4) at (0.5, 0.5) with the sorted corners (10, 12) has node 12 "
      "twice\n"
      "  edge (10, 12) at (0.5, 0.5) is in 4 elements: triangle 101 (rank 0 slot 0), triangle 102 "
      "(rank 0 slot 1), triangle 105 (rank 0 slot 4) and triangle 105 (rank 0 slot 4)\n"
      "  a part of 1 element with node 14 at (1.33333, 0.333333) shares no edge with the rest: "
      "triangle 103 (rank 0 slot 2)\n"
      "  node 17 at (5, 5) is in no element: rank 0 row 7\n"
      "  triangle 102 (rank 0 slot 1) at (0.333333, 0.666667) with the sorted corners (10, 12, 13) "
      "is "
      "inverted or flat\n"
      "  node 14 at (1, 0) lies on node 11, but is not merged with it: rank 0 row 4\n"
      "  node 16 at (1, 1) lies on node 12, but is not merged with it: rank 0 row 6\n"
      "  edge (11, 12) at (1, 0.5) of triangle 101 (rank 0 slot 0) lies on triangle 103 (rank 0 "
      "slot 2), which does not have it\n"
      "  edge (14, 16) at (1, 0.5) of triangle 103 (rank 0 slot 2) lies on triangle 101 (rank 0 "
      "slot 0), which does not have it\n"
      "  edge (14, 16) at (1, 0.5) of triangle 103 (rank 0 slot 2) is free, but not in the "
      "boundary\n"
      "  the boundary line in rank 0 slot 6 at (0.5, 0.5) with the sorted corners (11, 13) is no "
      "edge of "
      "any element");

  const Ints twice{0, 1, 2, 3, 3, 2, 1, 0};
  const Ints open{0, 1, 2, 0, 1, 3, 1, 2, 3, 0, 2, 4};
  const Ints faces{0, 3, 6, 9, 12};
  const Ints cells{0, 4};
  const Mesh solids({Elements(Shape::tetrahedron, twice), Elements::polyhedra(open, faces, cells)});
  CHECK(to_string(validate_local(solids, {Engine::automatic, 3})) ==
        "invalid: 6 violations in 3 elements and 5 nodes, with 1 part, 1 free face and 1 surface; "
        "not checked: shapes and seams without coordinates, holes without a boundary\n"
        "  the polyhedron in rank 0 block 1 slot 0 with the sorted corners (0, 1, 2, 3, 4) has an "
        "edge "
        "that is not in exactly two of its faces, or a node twice in a face\n"
        "  2 elements have the same corners (0, 1, 2, 3): the tetrahedron in rank 0 block 0 slot 0 "
        "and the tetrahedron in rank 0 block 0 slot 1\n"
        "  face (0, 1, 2) is in 3 elements: the tetrahedron in rank 0 block 0 slot 0, the "
        "tetrahedron in rank 0 block 0 slot 1 and the polyhedron in rank 0 block 1 slot 0\n"
        "  and 3 more");
}

TEST_CASE("neither the place nor the size of a mesh changes its report") {
  Box box = slab(6);
  // The last element gets nodes of its own: a seam.
  for (int k = 1; k <= 4 && is_last(); ++k) {
    int& node = box.nodes[box.nodes.size() - k];
    const Reals at(&box.xyz[3 * node], &box.xyz[3 * node] + 3);
    box.xyz.insert(box.xyz.end(), at.begin(), at.end());
    node = static_cast<int>(box.ids.size());
    box.ids.push_back(1000 + k);
  }
  const Report right = validate(box.mesh(), MPI_COMM_WORLD);
  CHECK(right.violation_count(Kind::coincident) == 4);
  CHECK(right.violation_count(Kind::nonconforming) == 6);
  const Reals given = box.xyz;
  for (const auto& [scale, shift] :
       {std::pair(1e-9, 0.0), {0.1, 1e9}, {1e-9, 1e-3}, {1e12, -1e20}}) {
    for (std::size_t i = 0; i < given.size(); ++i) box.xyz[i] = given[i] * scale + shift;
    CHECK(validate(box.mesh(), MPI_COMM_WORLD) == right);
  }
}

TEST_CASE("the text owns up to nodes of a higher order, and to a flat element") {
  const Ints nodes{0, 1, 2, 3, 4};
  const Reals xyz{0, 0, 0, 1, 0, 0, 0, 1, 0, 0.33, 0.33, 1e-4, 0.5, 0, 0};
  const Mesh mesh(Elements(Shape::tetrahedron, {nodes.data(), {1, 5}, {5, 1}}));
  const std::string text = to_string(validate_local(mesh.with_coordinates(xyz)));
  CHECK_THAT(text, ContainsSubstring("not checked: shapes and seams between the corners"));
  CHECK_THAT(text, ContainsSubstring("lies on another of its own"));
}

TEST_CASE("coordinates may be integers") {
  const Ints triangles{0, 1, 2, 0, 2, 3};
  const short xy[][2] = {{-1, -1}, {1, -1}, {1, 1}, {2, 1}};
  const Report report =
      validate_local(Mesh(Elements(Shape::triangle, triangles)).with_coordinates(xy));
  REQUIRE(report.violation_count() == 1);
  CHECK_THAT(to_string(report), ContainsSubstring("slot 1 at (0.666667, 0.333333)"));

  const std::uint64_t xyz[][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, UINT64_MAX}};
  const int corners[] = {0, 1, 2, 3};
  CHECK(validate_local(Mesh(Elements(Shape::tetrahedron, corners)).with_coordinates(xyz))
            .violation_count(Kind::inverted) == 0);
}

TEST_CASE("a cavity is a second surface") {
  Box box(Shape::hexahedron, 3, 0, 1);
  box.nodes.erase(box.nodes.begin() + 8 * 13, box.nodes.begin() + 8 * 14);
  const Report report = validate_local(box.mesh());
  CHECK(report.valid());
  CHECK(report.statistic("surfaces") == 2);
}

TEST_CASE("unsigned IDs of nodes are in their own order") {
  constexpr std::uint64_t huge = UINT64_MAX;
  const std::vector<std::uint64_t> triangles{1, huge, 2, 1, huge, 3};
  const Report report = validate_local(Mesh(Elements(Shape::triangle, triangles)));
  CHECK(report.keys() == std::vector<List>{{1, -1}});
  CHECK_THAT(to_string(report), ContainsSubstring("edge (1, 18446744073709551615)"));
}

TEST_CASE("the buckets settle all but the faces between ranks, and the histogram engine none") {
  const Box box = slab(10, GENERATE(Shape::tetrahedron, Shape::hexahedron));
  const Profile profile;
  const Report report = validate(box.topology(), MPI_COMM_WORLD);
  CHECK(profile.launches("gridcheck::mesh::buckets") == 3);
  if (world_size() == 1) CHECK(profile.launches("gridcheck::mesh::faces") == 0);
  CHECK(validate(box.topology(), MPI_COMM_WORLD, {Engine::histogram}).statistics() ==
        report.statistics());
  CHECK(profile.launches("gridcheck::mesh::buckets") == 3);
  CHECK(profile.launches("gridcheck::mesh::faces") > 0);
}

TEST_CASE("a small mesh stays in memory that malloc reuses, unless it is all surface") {
  if (world_size() > 1) return;
  const bool is_apart = GENERATE(false, true);
  Ints nodes = slab(16).nodes;
  if (is_apart) std::iota(nodes.begin(), nodes.end(), 0);
  const Profile profile;
  const Report report = validate_local(Mesh(Elements(Shape::tetrahedron, nodes)));
  CHECK(report.statistic("parts") == (is_apart ? 6 * 16 * 16 * 16 : 1));
  CHECK((profile.peak_bytes > 32'000'000) == is_apart);
}

TEST_CASE("global IDs that fill their range serve as rows, and others go through a table") {
  const Box box = slab(8, GENERATE(Shape::tetrahedron, Shape::hexahedron));
  const Report expected = validate(box.topology(), MPI_COMM_WORLD);
  const Placed placed({GENERATE(false, true), false, {}});
  const auto first = GENERATE(as<std::int64_t>(), 0, 1, -300, INT64_MAX - 100'000);
  for (const std::int64_t step : {1, 2, 100}) {
    List nodes;
    for (const int row : box.nodes) nodes.push_back(first + step * box.ids[row]);
    const Stored stored = place(nodes);
    const Profile profile;
    CHECK(validate(Mesh(Elements(box.shape, stored.cells)), MPI_COMM_WORLD).statistics() ==
          expected.statistics());
    if (step != 2) CHECK((profile.launches("gridcheck::mesh::rows") > 0) == (step > 1));
  }
}

TEST_CASE("dense unsigned IDs of nodes may lie on both sides of 2^63") {
  constexpr std::uint64_t middle = std::uint64_t{1} << 63U;
  std::vector<std::uint64_t> triangles;
  for (int copy = 0; copy < 2; ++copy)
    triangles.insert(triangles.end(), {middle - 1, middle, middle + 1});
  const Report report = validate_local(Mesh(Elements(Shape::triangle, triangles)));
  CHECK(report.keys().at(0) == List{INT64_MAX, INT64_MIN, INT64_MIN + 1});
}

TEST_CASE("many sparse IDs of nodes are counted first, and only the shared ones are reduced") {
  Box box = slab(10, Shape::hexahedron);
  const Report expected = validate(box.topology(), MPI_COMM_WORLD);
  detail::Tuning tuning;
  tuning.least_sampled_keys = 64;
  const Forced forced(tuning);
  for (const std::int64_t step : {1, 1009}) {
    for (std::int64_t& id : box.ids) id *= step;
    const Profile profile;
    CHECK(validate(box.topology(), MPI_COMM_WORLD) == expected);
    CHECK((profile.launches("gridcheck::count") > 0) == (step > 1 && world_size() > 1));
  }
}

TEST_CASE("the buckets match hexahedra, whichever corner is their lowest") {
  if (world_size() > 1) return;
  Box box = slab(6, Shape::hexahedron);
  Random random(1);
  const auto reorder = [&](std::size_t first, std::string_view order) {
    const std::vector<int> before(&box.nodes[first], &box.nodes[first] + 8);
    for (int k = 0; k < 8; ++k) box.nodes[first + k] = before[order[k] - '0'];
  };
  const bool has_mirrored = GENERATE(false, true);
  for (std::size_t first = 0; first < box.nodes.size(); first += 8) {
    // Quarter turns about two axes lead to all 24 positions.
    for (int turn = 0; turn < 12; ++turn)
      reorder(first, random.one_in(2) ? "12305674" : "32670154");
    if (has_mirrored && random.one_in(8)) reorder(first, "45670123");
  }
  const Report expected = validate_local(box.topology(), {Engine::histogram});
  CHECK(expected.valid() != has_mirrored);
  const Profile profile;
  CHECK(validate_local(box.topology()) == expected);
  CHECK(profile.launches("gridcheck::mesh::faces") == 0);
}

TEST_CASE("a Validator matches faces only when the elements have changed") {
  Box box = slab(10);
  Validator validator(box.mesh(), MPI_COMM_WORLD);
  REQUIRE(validator.validate().valid());
  for (double& x : box.xyz) x += 0.5;
  const int before = allocations;
  const bool is_valid = validator.validate().valid();
  CHECK(allocations == before);
  CHECK(is_valid);
  const Profile profile;
  Reals(box.xyz).swap(box.xyz);
  if (is_last()) box.xyz.back() -= 2;
  CHECK(validator.validate().violation_count(Kind::inverted) == 2);
  CHECK(profile.launches("gridcheck::mesh::buckets") == 0);
  CHECK(profile.allocations == 0);
  if (is_last()) box.xyz.back() += 2;
  if (world_rank() == 0) std::swap(box.nodes[0], box.nodes[1]);
  CHECK(validator.validate().violation_count(Kind::misoriented) == 3);
  CHECK(profile.launches("gridcheck::mesh::buckets") > 0);
  refused("no cells", [&] { validator.validate(box.ids); });
}

TEST_CASE("wrong calls on meshes are refused on all ranks") {
  const Box box = slab(5);
  const auto refuse = [&](const char* cause, const Mesh& wrong) {
    refused(cause, [&] { validate(is_last() ? wrong : box.mesh(), MPI_COMM_WORLD); });
  };
  const auto with = [&](const std::vector<Elements>& blocks) {
    return Mesh(blocks).with_node_ids(box.ids).with_coordinates(box.xyz);
  };
  const Ints six{0, 1, 2, 3, 4, 5};
  const Ints twelve{0, 1, 2, 0, 1, 3, 1, 2, 3, 0, 2, 3};
  const Ints thirds{0, 3, 6, 9, 12};
  refuse("no multiple of 4 corners", with({Elements(Shape::tetrahedron, six)}));
  refuse("2 elements with 3 nodes each, but an element needs 4",
         with({Elements(Shape::tetrahedron, {six.data(), {2, 3}, {3, 1}})}));
  refuse("all solids or all surfaces",
         with({Elements(Shape::wedge, six), Elements(Shape::triangle, six)}));
  refuse("lines serve only as the boundary", with({Elements(Shape::line, six)}));
  refuse("one dimension less", box.mesh().with_boundary({Elements(Shape::line, six)}));
  refuse("has solids", box.mesh().with_boundary({Elements(Shape::wedge, six)}));
  refuse("needs offsets", with({Elements(Shape::polygon, six)}));
  refuse("as only polygons do", with({Elements(Shape::triangle, twelve, thirds)}));
  for (const Ints& offsets : {Ints{0, 9, 6, 12}, Ints{0, 2, 12}, Ints{-3, 0, 9}})
    refuse("fall, or give fewer than 3 nodes", with({Elements(Shape::polygon, twelve, offsets)}));
  for (const Ints& offsets : {Ints{0, 3, 9}, Ints{0, 3, 15}, Ints{3, 6, 15}})
    refuse("but there are 12 nodes", with({Elements(Shape::polygon, twelve, offsets)}));
  const Ints halves{0, 2, 4};
  const Ints beyond{0, 400};
  refuse("fewer than 4 faces", with({Elements::polyhedra(twelve, thirds, halves)}));
  refuse("but there are 4 faces", with({Elements::polyhedra(twelve, thirds, beyond)}));
  refuse("1 element, but 6 IDs", with({Elements(Shape::wedge, six).with_ids(six)}));
  Marks mask(1);
  refuse("the mask has size 1", box.mesh().marking_nodes(mask));
  refuse("overlap", with({Elements(Shape::wedge, six).marking(mask),
                          Elements(Shape::wedge, six).marking(mask)}));
  refuse("needs rows of nodes", Mesh(Elements(Shape::wedge, six)).marking_nodes(mask));
  const Reals few(box.xyz.begin(), box.xyz.end() - 3);
  refuse("the coordinates have", box.topology().with_coordinates(few));
  refuse("rows, but there are", box.topology().with_coordinates(rows_of(few, 3)));
  refuse("for solids", box.topology().with_coordinates(rows_of(few, 2)));
  refuse("the tolerance", box.topology().with_coordinates(box.xyz, -1));
  refuse("not from 2", box.mesh().numbered_from(2));
  refuse("cannot be allowed", box.mesh().allowing({Kind::too_many}));
  for (const double number : {std::nan(""), HUGE_VAL}) {
    Reals spoiled = box.xyz;
    spoiled.back() = number;
    refuse("node 215 has a coordinate that is not finite",
           box.topology().with_coordinates(spoiled));
  }
  if (world_size() == 1) return;
  refuse("some ranks have solids", with({Elements(Shape::triangle, six)}));
  refuse("having coordinates", box.topology());
  refuse("allow different kinds", box.mesh().allowing({Kind::inverted}));
  refuse("tolerance differs", box.topology().with_coordinates(box.xyz, 1));
  const Mesh without_ids = Mesh(Elements(Shape::tetrahedron, box.nodes)).with_coordinates(box.xyz);
  refuse("only some ranks", without_ids);
  refused("need with_node_ids()", [&] { validate(without_ids, MPI_COMM_WORLD); });
  const std::vector<std::uint64_t> unsigned_ids(box.ids.begin(), box.ids.end());
  refuse("unsigned", box.mesh().with_node_ids(unsigned_ids));
}

TEST_CASE("a rank that holds nothing need not know what the others give") {
  const Box box(Shape::tetrahedron, 3, 0, 1);
  CHECK(validate(is_last() ? box.mesh() : Mesh({}), MPI_COMM_WORLD).statistics() ==
        validate_local(box.mesh()).statistics());
}

// Quadratic work would run into the test's time limit.
TEST_CASE("hubs, copies and heaps of elements take no quadratic time") {
  if (world_size() > 2) return;
  constexpr int n = 200'000;
  const int first = n / world_size() * world_rank();
  const int last = first + n / world_size();
  Ints nodes;
  Ints ids(4 * n);
  std::iota(ids.rbegin(), ids.rend(), 0);
  Reals xyz(12 * n);
  const auto check = [&] {
    return validate(Mesh(Elements(Shape::tetrahedron, nodes))
                        .with_node_ids(ids)
                        .with_coordinates(xyz)
                        .allowing({Kind::unused_node}),
                    MPI_COMM_WORLD);
  };
  SECTION("a fan around one edge") {
    xyz[5] = 1;
    for (int k = 0; k < n; ++k) {
      xyz[3 * k + 6] = std::cos(2 * M_PI * k / n);
      xyz[3 * k + 7] = std::sin(2 * M_PI * k / n);
      if (k >= first && k < last) nodes.insert(nodes.end(), {0, 2 + k, 2 + (k + 1) % n, 1});
    }
    const Report report = check();
    CHECK(report.valid());
    CHECK(report.statistic("free_faces") == 2 * n);
  }
  SECTION("one element, again and again") {
    for (int k = first; k < last; ++k) nodes.insert(nodes.end(), {0, 1, 2, 3});
    xyz[3] = xyz[7] = xyz[11] = 1;
    const Report report = check();
    CHECK(report.violation_count() == 5);
    CHECK(report.violations()[0].count == n);
  }
  SECTION("all nodes in one place") {
    ids.resize(n);
    for (int k = first; k < last; ++k) nodes.push_back(k);
    xyz.resize(3 * n);
    const Report report = check();
    CHECK(report.violation_count(Kind::coincident) == n - 1);
    CHECK(report.violation_count(Kind::nonconforming) == n);
    CHECK(report.violation_count(Kind::disconnected) == n / 4 - 1);
  }
}

TEST_CASE("a polygon may have more corners than a key lists") {
  Ints nodes(2000);
  for (int k = 0; k < 2000; ++k) nodes[k] = k < 1000 ? k : 1999 - k;
  const Ints offsets{0, 1000, 2000};
  const Report report = validate_local(Mesh(Elements(Shape::polygon, nodes, offsets)));
  REQUIRE(report.violation_count() == 1);
  CHECK(report.violations()[0].cells == List{0, 1});
  CHECK(report.keys()[0].size() == 256);
  nodes[1000] = 5000;
  CHECK(validate_local(Mesh(Elements(Shape::polygon, nodes, offsets))).valid());
}

TEST_CASE(
    "on a device, a mesh has the host's report, and a coordinate that is not finite is refused") {
  meshes::Box box(Shape::tetrahedron, 24, world_rank(), world_size());
  const DeviceArray<int> nodes(box.nodes);
  const DeviceArray<std::int64_t> ids(box.ids);
  const auto check = [&] {
    const DeviceArray<double> xyz(box.xyz);
    return validate(Mesh(Elements(box.shape, nodes)).with_node_ids(ids).with_coordinates(xyz),
                    MPI_COMM_WORLD);
  };
  CHECK(check() == validate(box.mesh(), MPI_COMM_WORLD));
  box.xyz[4] = NAN;
  refused("not finite", check);
}
