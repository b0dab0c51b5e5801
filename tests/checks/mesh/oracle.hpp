// The table of kinds in docs/meshes.md, written plainly. It sees all ranks at once.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <gridcheck/gridcheck.hpp>

namespace meshes {

using gridcheck::Kind;
using gridcheck::Shape;
using List = std::vector<std::int64_t>;
using Point = std::array<double, 3>;
using Marks = std::vector<std::uint8_t>;

struct Element {
  Shape shape;
  List nodes;                     ///< For a polyhedron, those of one face after another.
  std::vector<int> face_sizes{};  ///< Only for a polyhedron.
  std::optional<std::int64_t> id{};
};

using Block = std::vector<Element>;

/// Without node IDs, the elements hold IDs.
struct RankMesh {
  std::vector<Block> blocks;
  std::vector<Block> boundary;
  List node_ids;
  std::vector<Point> points;
};

struct Distributed {
  std::vector<RankMesh> ranks;
  int dimension = 3;
  int components = 0;
  double tolerance = 0;
  bool has_rows = true;
  bool has_boundary = false;
  std::vector<Kind> allowed;
};

struct Verdict {
  struct Masks {
    Marks elements;
    Marks boundary;
    Marks nodes;
  };

  std::map<Kind, std::int64_t> counts;
  std::map<std::string, std::int64_t> statistics;
  std::vector<gridcheck::Violation> violations;
  std::vector<List> keys;
  std::vector<Masks> masks;  ///< Of each rank.
  /// Rounding says what is near an edge of length 0, and parts with the same corners have no order.
  bool is_borderline = false;
};

int corner_count(const Element& element);

/// With their repeated corners, even those that do not exist.
std::vector<List> faces_of(const Element& element);

Verdict judge(const Distributed& mesh, const gridcheck::Options& options);

}  // namespace meshes
