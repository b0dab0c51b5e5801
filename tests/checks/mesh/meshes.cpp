#include "checks/mesh/meshes.hpp"

#include <algorithm>

namespace meshes {

namespace {

Element as_polyhedron(Random& random, const Element& solid) {
  Element polyhedron{Shape::polygon, {}};
  for (List face : faces_of(solid)) {
    if (random.one_in(2)) std::reverse(face.begin(), face.end());
    polyhedron.nodes.insert(polyhedron.nodes.end(), face.begin(), face.end());
    polyhedron.face_sizes.push_back(static_cast<int>(face.size()));
  }
  return polyhedron;
}

Element as_face(Random& random, const List& corners) {
  if (corners.size() == 2) return {Shape::line, corners};
  if (corners.size() > 4 || random.one_in(4)) return {Shape::polygon, corners};
  return {corners.size() == 3 ? Shape::triangle : Shape::quadrilateral, corners};
}

std::int64_t add_point(Whole& mesh, const Point& point) {
  mesh.points.push_back(point);
  return static_cast<std::int64_t>(mesh.points.size()) - 1;
}

Point beside(const Point& point) { return {point[0] + 0.25, point[1] + 0.125, point[2]}; }

enum class Cut { tetrahedra, wedges, whole, pyramids };

/// `c` has the corners of a hexahedron.
void add_cube(Whole& mesh, const List& c, Cut cut) {
  const auto add = [&](Shape shape, const std::string& corners) {
    Element& element = mesh.elements.emplace_back(Element{shape, {}});
    for (const char digit : corners) element.nodes.push_back(c[digit - '0']);
  };
  if (cut == Cut::whole) add(Shape::hexahedron, "01234567");
  for (const char* corners : {"0126", "0236", "0376", "0746", "0456", "0516"}) {
    if (cut == Cut::tetrahedra) add(Shape::tetrahedron, corners);
  }
  for (const char* corners : {"012456", "023467"}) {
    if (cut == Cut::wedges) add(Shape::wedge, corners);
  }
  if (cut != Cut::pyramids) return;
  const Point low = mesh.points[c[0]];
  const std::int64_t centre = add_point(mesh, {low[0] + 0.5, low[1] + 0.5, low[2] + 0.5});
  for (const List& face : faces_of({Shape::hexahedron, c}))
    mesh.elements.push_back({Shape::pyramid, {face[3], face[2], face[1], face[0], centre}});
}

void add_square(Random& random, Whole& mesh, const List& c, Cut cut) {
  if (cut == Cut::whole) mesh.elements.push_back({Shape::quadrilateral, c});
  if (cut == Cut::pyramids) {
    const Point low = mesh.points[c[0]];
    const std::int64_t inner = add_point(mesh, {low[0] + 0.5, low[1] + 0.375, 0});
    mesh.elements.push_back({Shape::polygon, {c[0], inner, c[1], c[2], c[3]}});
    mesh.elements.push_back({Shape::triangle, {c[0], c[1], inner}});
  }
  if (cut >= Cut::whole) return;
  const auto k = random.below(2);
  mesh.elements.push_back({Shape::triangle, {c[k], c[k + 1], c[k + 2]}});
  mesh.elements.push_back({Shape::triangle, {c[k], c[k + 2], c[(k + 3) % 4]}});
}

void find_boundary(Random& random, Whole& mesh) {
  std::map<std::set<std::int64_t>, std::vector<List>> faces;
  for (const Element& element : mesh.elements) {
    for (const List& face : faces_of(element)) faces[{face.begin(), face.end()}].push_back(face);
  }
  for (const auto& [key, copies] : faces) {
    if (copies.size() == 1) mesh.boundary.push_back(as_face(random, copies[0]));
  }
}

List some_ids(Random& random, std::size_t count) {
  const auto step = random.pick<std::int64_t>({1, 1, 3, 1000, std::int64_t{1} << 40});
  const auto first = random.pick<std::int64_t>({0, 1, -50, 1'000'000'007});
  List ids;
  while (ids.size() < count) ids.push_back(first + step * static_cast<std::int64_t>(ids.size()));
  if (random.one_in(2)) random.shuffle(ids);
  return ids;
}

void add_to_blocks(Random& random, std::vector<Block>& blocks, const Element& element) {
  const auto fits = [&](const Block& block) {
    return block[0].shape == element.shape &&
           block[0].face_sizes.empty() == element.face_sizes.empty() &&
           (element.shape == Shape::polygon || block[0].nodes.size() == element.nodes.size());
  };
  const auto block = std::find_if(blocks.rbegin(), blocks.rend(), fits);
  (block == blocks.rend() || random.one_in(40) ? blocks.emplace_back() : *block).push_back(element);
}

/// Turns the indices into the whole mesh's points into rows of the rank's own.
void make_rows(Random& random, const Whole& mesh, const List& ids, const List& extra,
               RankMesh& own) {
  std::set<std::int64_t> nodes(extra.begin(), extra.end());
  const auto for_each_node = [&](const auto& visit) {
    for (auto* blocks : {&own.blocks, &own.boundary}) {
      for (Block& block : *blocks) {
        for (Element& element : block)
          std::for_each(element.nodes.begin(), element.nodes.end(), visit);
      }
    }
  };
  for_each_node([&](std::int64_t node) { nodes.insert(node); });
  List rows(nodes.begin(), nodes.end());
  for (int k = rows.empty() || !random.one_in(4) ? 0 : 5; k > 0; --k)
    rows.push_back(random.pick(rows));
  if (random.one_in(2)) random.shuffle(rows);
  std::map<std::int64_t, List> rows_of;
  for (const std::int64_t node : rows) {
    rows_of[node].push_back(static_cast<std::int64_t>(own.node_ids.size()));
    own.node_ids.push_back(ids[node]);
    own.points.push_back(mesh.points[node]);
  }
  for_each_node([&](std::int64_t& node) { node = random.pick(rows_of[node]); });
}

void spoil(Random& random, RankMesh& own) {
  if (!own.points.empty() && random.one_in(3))
    own.points[random.below(own.points.size())][random.below(2)] += 1.0 / 64;
  for (auto* blocks : {&own.blocks, &own.boundary}) {
    if (blocks->empty() || !random.one_in(5)) continue;
    List& nodes = (*blocks)[random.below(blocks->size())].back().nodes;
    nodes[random.below(nodes.size())] = random.pick<std::int64_t>(
        {-1, static_cast<std::int64_t>(own.points.size()), std::int64_t{1} << 32});
  }
}

}  // namespace

Whole some_mesh(Random& random, int dimension, int longest_side) {
  Whole mesh{dimension, {}, {}, {}};
  const std::int64_t nx = random.between(1, longest_side);
  const std::int64_t ny = random.between(1, longest_side);
  const std::int64_t nz = dimension == 3 ? random.between(1, longest_side) : 0;
  const auto jitter = [&] { return static_cast<double>(random.between(-2, 2)) / 64; };
  for (std::int64_t n = 0; n < (nx + 1) * (ny + 1) * (nz + 1); ++n) {
    const support::Extents at = support::coordinates(n, {nz + 1, ny + 1, nx + 1});
    mesh.points.push_back({at[2] + jitter(), at[1] + jitter(), nz > 0 ? at[0] + jitter() : 0});
  }
  const auto cut = static_cast<Cut>(random.below(4));
  const bool is_mixed = random.one_in(2);
  for (std::int64_t n = 0; n < nx * ny * std::max<std::int64_t>(nz, 1); ++n) {
    const std::int64_t low = n % nx + (nx + 1) * (n / nx % ny + (ny + 1) * (n / nx / ny));
    List c{low, low + 1, low + nx + 2, low + nx + 1};
    if (dimension == 2) {
      add_square(random, mesh, c, is_mixed ? static_cast<Cut>(random.below(4)) : cut);
      continue;
    }
    for (int k = 0; k < 4; ++k) c.push_back(c[k] + (nx + 1) * (ny + 1));
    // A column of wedges goes with hexahedra and pyramids beside it.
    const bool may_mix = is_mixed && cut != Cut::tetrahedra;
    add_cube(mesh, c,
             !may_mix                 ? cut
             : n % (nx * ny) % 3 == 1 ? Cut::wedges
                                      : static_cast<Cut>(2 + random.below(2)));
  }
  find_boundary(random, mesh);
  const auto generic = random.pick<std::uint64_t>({1, 4, 1000, 1000});
  const bool has_higher_order = random.one_in(4);
  for (Element& element : mesh.elements) {
    if (random.one_in(generic))
      element =
          dimension == 3 ? as_polyhedron(random, element) : Element{Shape::polygon, element.nodes};
    for (int k = 0; k < 2 && has_higher_order && element.shape != Shape::polygon; ++k)
      element.nodes.push_back(add_point(mesh, beside(mesh.points[element.nodes[k]])));
  }
  return mesh;
}

void plant_fault(Random& random, Whole& mesh) {
  if (mesh.elements.empty()) return;
  const std::int64_t chosen = random.below(mesh.elements.size());
  Element& element = mesh.elements[chosen];
  List& nodes = element.nodes;
  const auto any = [&]() -> std::int64_t& { return nodes[random.below(nodes.size())]; };
  const auto detach = [&](double by) {
    std::map<std::int64_t, std::int64_t> copies;
    for (std::int64_t& node : nodes) {
      const Point at = mesh.points[node];
      if (copies.count(node) == 0) copies[node] = add_point(mesh, {at[0] + by, at[1], at[2]});
      node = copies[node];
    }
  };
  const Element copy = element;
  switch (random.below(13)) {
    case 0:
      return std::swap(nodes[0], nodes[random.between(1, 2)]);
    case 1:
      any() = nodes[0];
      return;
    case 2:
      any() = random.below(mesh.points.size());
      return;
    case 3:
      random.shuffle(nodes);
      return mesh.elements.push_back(copy);
    case 4:
      return mesh.elements.resize(mesh.elements.size() + random.pick<std::size_t>({1, 2, 90}),
                                  copy);
    case 5:
      mesh.elements.erase(mesh.elements.begin() + chosen);
      return;
    case 6:  // An unmerged seam, a gap that is too wide for one, or a part far away.
      return detach(random.pick<double>({0, 1.0 / 16384, 1.0 / 256, 50}));
    case 7:
      add_point(mesh, {-3, 1, 0});
      return;
    case 8:
      mesh.points[nodes[0]][1] += 1.25;
      return;
    case 9:
      if (!mesh.boundary.empty())
        mesh.boundary.erase(mesh.boundary.begin() + random.below(mesh.boundary.size()));
      return;
    case 10:  // Inside the mesh, or nowhere.
      mesh.boundary.push_back(as_face(random, random.pick(faces_of(copy))));
      if (random.one_in(2))
        mesh.boundary.back().nodes[1] = random.one_in(2) ? any() : random.below(mesh.points.size());
      return;
    default:  // Triangles against quadrilaterals, or a hanging node.
      if (copy.shape == Shape::hexahedron) add_cube(mesh, copy.nodes, Cut::tetrahedra);
      if (copy.shape == Shape::triangle) {
        const Point a = mesh.points[copy.nodes[0]];
        const Point b = mesh.points[copy.nodes[1]];
        const std::int64_t middle = add_point(mesh, {(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 0});
        mesh.elements.push_back({Shape::triangle, {copy.nodes[0], middle, copy.nodes[2]}});
        mesh.elements.push_back({Shape::triangle, {middle, copy.nodes[1], copy.nodes[2]}});
      }
      if (copy.shape == Shape::hexahedron || copy.shape == Shape::triangle)
        mesh.elements.erase(mesh.elements.begin() + chosen);
  }
}

Distributed distribute(Random& random, const Whole& mesh, int ranks, bool is_spoiled) {
  Distributed all;
  all.ranks.resize(ranks);
  all.dimension = mesh.dimension;
  all.has_rows = !random.one_in(4);
  all.components = !all.has_rows || random.one_in(4) ? 0 : random.one_in(4) ? 3 : mesh.dimension;
  all.tolerance = all.components > 0 && random.one_in(4) ? 1.0 / 64 : 0;
  all.has_boundary = random.one_in(2);
  const List ids = some_ids(random, mesh.points.size());

  // In runs or at random, and perhaps with ranks that hold nothing.
  const bool is_random = random.one_in(3);
  List holders;
  for (int rank = 0; rank < ranks; ++rank) {
    if (!random.one_in(5) || (holders.empty() && rank + 1 == ranks)) holders.push_back(rank);
  }
  for (const bool is_boundary : {false, true}) {
    Block elements = !is_boundary ? mesh.elements : all.has_boundary ? mesh.boundary : Block{};
    const List names = random.one_in(2) ? some_ids(random, elements.size()) : List{};
    for (std::size_t i = 0; i < elements.size(); ++i) {
      if (!names.empty()) elements[i].id = names[i];
      RankMesh& own = all.ranks[is_random ? random.pick(holders)
                                          : holders[i * holders.size() / elements.size()]];
      for (std::int64_t& node : elements[i].nodes) node = all.has_rows ? node : ids[node];
      add_to_blocks(random, is_boundary ? own.boundary : own.blocks, elements[i]);
    }
  }
  if (!all.has_rows) return all;

  // Some ranks list nodes that they do not use, and some rank lists each.
  std::vector<List> extra(ranks);
  std::set<std::int64_t> used;
  for (const Element& element : mesh.elements)
    used.insert(element.nodes.begin(), element.nodes.end());
  for (std::int64_t node = 0; node < static_cast<std::int64_t>(mesh.points.size()); ++node) {
    for (int k = used.count(node) == 0 ? 2 : random.one_in(20) ? 1 : 0; k > 0; --k)
      extra[random.pick(holders)].push_back(node);
  }
  for (int rank = 0; rank < ranks; ++rank) {
    make_rows(random, mesh, ids, extra[rank], all.ranks[rank]);
    if (is_spoiled) spoil(random, all.ranks[rank]);
  }
  return all;
}

}  // namespace meshes
