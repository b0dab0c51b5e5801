#include "checks/mesh/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>
#include <tuple>

namespace meshes {

namespace {

using Table = std::map<Shape, const char*>;

const Table face_table = {{Shape::tetrahedron, "021 013 123 032"},
                          {Shape::pyramid, "0321 014 124 234 304"},
                          {Shape::wedge, "021 345 0143 1254 2035"},
                          {Shape::hexahedron, "0321 4567 0154 1265 2376 3047"}};
const Table corner_table = {{Shape::tetrahedron, "0123"},
                            {Shape::pyramid, "0134 1204 2314 3024"},
                            {Shape::wedge, "0123 1204 2015 3540 4351 5432"},
                            {Shape::hexahedron, "0134 1205 2316 3027 4750 5461 6572 7643"}};

std::vector<List> look_up(const Table& table, const Element& element) {
  std::vector<List> lists;
  std::istringstream words(table.at(element.shape));
  for (std::string word; words >> word;) {
    lists.emplace_back();
    for (const char digit : word) lists.back().push_back(element.nodes[digit - '0']);
  }
  return lists;
}

List sorted(List list) {
  std::sort(list.begin(), list.end());
  return list;
}

List distinct(const List& list) {
  const std::set<std::int64_t> set(list.begin(), list.end());
  return {set.begin(), set.end()};
}

List without_repeats(List face) {
  face.erase(std::unique(face.begin(), face.end()), face.end());
  if (face.size() > 1 && face.front() == face.back()) face.pop_back();
  return face;
}

bool are_opposite(const List& a, List b) {
  std::reverse(b.begin(), b.end());
  for (std::size_t turn = 0; turn < (a.size() == 2 ? 1 : a.size()); ++turn) {
    if (a == b) return true;
    std::rotate(b.begin(), b.begin() + 1, b.end());
  }
  return false;
}

Point operator-(const Point& a, const Point& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double length(const Point& a) { return std::sqrt(dot(a, a)); }
Point scaled(const Point& a, double by) { return {a[0] * by, a[1] * by, a[2] * by}; }
Point cross(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

double distance(const Point& p, const Point& a, const Point& b) {
  const double share = a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return length(p - a - scaled(b - a, share));
}

/// By the normal equations.
double distance(const Point& p, const Point& a, const Point& b, const Point& c) {
  const Point u = b - a;
  const Point v = c - a;
  const double area = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
  const double s = (dot(p - a, u) * dot(v, v) - dot(p - a, v) * dot(u, v)) / area;
  const double t = (dot(p - a, v) * dot(u, u) - dot(p - a, u) * dot(u, v)) / area;
  const double to_edges = std::min({distance(p, a, b), distance(p, b, c), distance(p, c, a)});
  if (!(s >= 0 && t >= 0 && s + t <= 1)) return to_edges;
  return std::min(to_edges, length(p - a - scaled(u, s) - scaled(v, t)));
}

/// The lowest item that each is connected with.
class Classes {
 public:
  std::int64_t of(std::int64_t item) {
    const std::int64_t above = above_.try_emplace(item, item).first->second;
    return above == item ? item : above_[item] = of(above);
  }
  void unite(std::int64_t a, std::int64_t b) {
    const std::int64_t one = of(a);
    const std::int64_t other = of(b);
    above_[std::max(one, other)] = std::min(one, other);
  }

 private:
  std::map<std::int64_t, std::int64_t> above_;
};

class Judge {
 public:
  Judge(const Distributed& mesh, const gridcheck::Options& options)
      : mesh_(mesh), options_(options) {}

  Verdict run() {
    read();
    for (const Owned& element : elements_) judge_element(element);
    for (const auto& [corners, members] : sets_) {
      if (members.size() > 1) add(Kind::duplicate, corners, members);
    }
    judge_faces();
    judge_parts();
    judge_nodes();
    if (mesh_.components > 0) judge_seams();
    list();
    return verdict_;
  }

 private:
  struct Member {
    std::int64_t order;  ///< Its ID, if it has one.
    int rank;
    std::int64_t slot;
    std::int64_t cell;
    std::uint8_t* mark;
    bool is_boundary = false;

    bool operator<(const Member& other) const {
      return std::tie(order, is_boundary, rank, slot) <
             std::tie(other.order, other.is_boundary, other.rank, other.slot);
    }
  };
  /// Its nodes are IDs.
  struct Owned {
    Element element;
    Member member;
  };
  struct Face {
    List corners;
    const Owned* owner;
  };
  struct Found {
    Kind kind;
    List key;
    std::int64_t tie;
    std::vector<Member> members;
  };

  void add(Kind kind, const List& key, std::vector<Member> members, std::int64_t tie = 0) {
    std::sort(members.begin(), members.end());
    found_.push_back({kind, key, tie, members});
  }

  void read() {
    verdict_.masks.resize(mesh_.ranks.size());
    std::int64_t cells[3] = {};
    for (int rank = 0; rank < static_cast<int>(mesh_.ranks.size()); ++rank) {
      const RankMesh& own = mesh_.ranks[rank];
      Verdict::Masks& masks = verdict_.masks[rank];
      read_blocks(rank, own.blocks, masks.elements, cells[0], elements_);
      read_blocks(rank, own.boundary, masks.boundary, cells[1], boundary_);
      masks.nodes.resize(own.node_ids.size());
      for (std::int64_t row = 0; row < static_cast<std::int64_t>(own.node_ids.size()); ++row) {
        rows_[own.node_ids[row]].push_back({0, rank, row, cells[2]++, &masks.nodes[row]});
        if (mesh_.components > 0) points_.try_emplace({rank, own.node_ids[row]}, own.points[row]);
      }
    }
    verdict_.statistics["elements"] = cells[0];
  }

  void read_blocks(int rank, const std::vector<Block>& blocks, Marks& marks, std::int64_t& cell,
                   std::vector<Owned>& known) {
    const List& ids = mesh_.ranks[rank].node_ids;
    for (const Block& block : blocks) marks.resize(marks.size() + block.size());
    std::int64_t slot = 0;
    for (const Block& block : blocks) {
      for (Element element : block) {
        const Member member{element.id.value_or(INT64_MAX), rank,         slot,
                            element.id.value_or(cell),      &marks[slot], &known == &boundary_};
        ++slot, ++cell;
        const auto unknown =
            std::find_if(element.nodes.begin(), element.nodes.end(), [&](std::int64_t row) {
              return mesh_.has_rows && (row < 0 || row >= static_cast<std::int64_t>(ids.size()));
            });
        if (unknown != element.nodes.end()) {
          add(Kind::unknown_node, {*unknown}, {member});
          continue;
        }
        for (std::int64_t& node : element.nodes) node = mesh_.has_rows ? ids[node] : node;
        known.push_back({element, member});
      }
    }
  }

  static List corners_of(const Element& element) {
    return {element.nodes.begin(), element.nodes.begin() + corner_count(element)};
  }
  const Point& at(const Owned& owner, std::int64_t node) const {
    return points_.at({owner.member.rank, node});
  }

  static bool is_degenerate(const Element& element) {
    if (element.face_sizes.empty()) return distinct(element.nodes).size() < element.nodes.size();
    std::map<List, int> edges;
    for (const List& face : faces_of(element)) {
      if (distinct(face).size() < face.size()) return true;
      for (std::size_t k = 0; k < face.size(); ++k)
        ++edges[sorted({face[k], face[(k + 1) % face.size()]})];
    }
    return std::any_of(edges.begin(), edges.end(),
                       [](const auto& edge) { return edge.second != 2; });
  }

  bool is_inverted(const Owned& owner) const {
    const Element& element = owner.element;
    if (mesh_.components != mesh_.dimension || !element.face_sizes.empty()) return false;
    if (mesh_.dimension == 3) {
      const std::vector<List> corners = look_up(corner_table, element);
      return std::any_of(corners.begin(), corners.end(), [&](const List& c) {
        const auto edge = [&](int k) { return at(owner, c[k]) - at(owner, c[0]); };
        return dot(edge(1), cross(edge(2), edge(3))) <= 0;
      });
    }
    const int n = corner_count(element);
    const auto corner = [&](int k) {
      return at(owner, element.nodes[k % n]) - at(owner, element.nodes[0]);
    };
    double area = 0;
    bool turns_right = false;
    for (int k = 0; k < n; ++k) {
      area += cross(corner(k), corner(k + 1))[2];
      turns_right =
          turns_right || cross(corner(k + 1) - corner(k), corner(k + 2) - corner(k + 1))[2] <= 0;
    }
    return element.shape == Shape::polygon ? area <= 0 : turns_right;
  }

  void judge_element(const Owned& owner) {
    const List corners = distinct(corners_of(owner.element));
    if (is_degenerate(owner.element)) {
      add(Kind::degenerate, corners, {owner.member});
    } else if (is_inverted(owner)) {
      add(Kind::inverted, corners, {owner.member});
    }
    sets_[corners].push_back(owner.member);
    used_.insert(owner.element.nodes.begin(), owner.element.nodes.end());
    for (const List& whole : faces_of(owner.element)) {
      const List face = without_repeats(whole);
      if (static_cast<int>(face.size()) >= mesh_.dimension)
        faces_[sorted(face)].push_back({face, &owner});
    }
  }

  void judge_faces() {
    std::set<List> boundary;
    for (const Owned& owner : boundary_) {
      const List key = sorted(without_repeats(corners_of(owner.element)));
      boundary.insert(key);
      if (faces_.count(key) == 0) add(Kind::stray_boundary, key, {owner.member});
    }
    Classes surfaces;
    for (const auto& [key, copies] : faces_) {
      std::vector<Member> members;
      bool has_polyhedron = false;
      for (const Face& face : copies) {
        members.push_back(face.owner->member);
        has_polyhedron = has_polyhedron || !face.owner->element.face_sizes.empty();
        parts_.unite(face.owner - elements_.data(), copies[0].owner - elements_.data());
      }
      if (copies.size() > 2) add(Kind::non_manifold, key, members);
      if (copies.size() == 2 && !has_polyhedron &&
          !are_opposite(copies[0].corners, copies[1].corners))
        add(Kind::misoriented, key, members);
      if (copies.size() > 1) continue;
      free_.push_back(copies[0]);
      for (const std::int64_t node : key) surfaces.unite(node, key[0]);
      if (mesh_.has_boundary && boundary.count(key) == 0) add(Kind::missing_boundary, key, members);
    }
    std::set<std::int64_t> lowest;
    for (const Face& face : free_) lowest.insert(surfaces.of(face.corners[0]));
    verdict_.statistics["faces"] = static_cast<std::int64_t>(faces_.size());
    verdict_.statistics["free_faces"] = static_cast<std::int64_t>(free_.size());
    verdict_.statistics["surfaces"] = static_cast<std::int64_t>(lowest.size());
  }

  /// Of parts of one size, the largest is the one with the lowest node, and then the lowest sum.
  void judge_parts() {
    std::map<std::int64_t, Found> parts;
    for (const Owned& owner : elements_) {
      Found& part = parts
                        .try_emplace(parts_.of(&owner - elements_.data()),
                                     Found{Kind::disconnected, {INT64_MAX}, 0, {}})
                        .first->second;
      part.members.push_back(owner.member);
      for (const std::int64_t node : distinct(corners_of(owner.element))) {
        part.key[0] = std::min(part.key[0], node);
        part.tie = static_cast<std::int64_t>(static_cast<std::uint64_t>(part.tie) + node);
      }
    }
    const auto largest =
        std::min_element(parts.begin(), parts.end(), [](const auto& a, const auto& b) {
          return std::tuple(b.second.members.size(), a.second.key, a.second.tie) <
                 std::tuple(a.second.members.size(), b.second.key, b.second.tie);
        });
    std::set<std::pair<List, std::int64_t>> seen;
    for (const auto& [root, part] : parts) {
      if (!seen.emplace(part.key, part.tie).second) verdict_.is_borderline = true;
      if (root != largest->first) add(Kind::disconnected, part.key, part.members, part.tie);
    }
    verdict_.statistics["parts"] = static_cast<std::int64_t>(parts.size());
  }

  void judge_nodes() {
    verdict_.statistics["nodes"] =
        static_cast<std::int64_t>(mesh_.has_rows ? rows_.size() : used_.size());
    for (const auto& [node, rows] : rows_) {
      if (used_.count(node) == 0) add(Kind::unused_node, {node}, rows);
      double apart = 0;
      for (const Member& a : rows) {
        for (const Member& b : rows) {
          for (int axis = 0; axis < mesh_.components; ++axis)
            apart = std::max(apart, mesh_.ranks[a.rank].points[a.slot][axis] -
                                        mesh_.ranks[b.rank].points[b.slot][axis]);
        }
      }
      if (apart > mesh_.tolerance) add(Kind::mismatch, {node}, rows);
    }
  }

  void judge_seams() {
    struct Placed {
      std::vector<Point> corners;
      Point centre = {};
      double shortest = INFINITY;
    };
    std::vector<Placed> placed;
    std::map<std::int64_t, double> shortest;
    std::set<std::pair<std::int64_t, Point>> corners;
    for (const Face& face : free_) {
      Placed& own = placed.emplace_back();
      for (const std::int64_t node : face.corners) own.corners.push_back(at(*face.owner, node));
      const std::size_t n = own.corners.size();
      for (std::size_t k = 0; k < n; ++k) {
        own.centre = own.centre - scaled(own.corners[k], -1.0 / static_cast<double>(n));
        own.shortest = std::min(own.shortest, length(own.corners[k] - own.corners[(k + 1) % n]));
      }
      if (own.shortest == 0) verdict_.is_borderline = true;
      for (const std::int64_t node : face.corners) {
        double& edge = shortest.try_emplace(node, INFINITY).first->second;
        edge = std::min(edge, own.shortest);
        corners.emplace(node, at(*face.owner, node));
      }
    }
    std::set<std::int64_t> coincident;
    for (const auto& [node, point] : corners) {
      for (const auto& [other, there] : corners) {
        if (other < node &&
            length(point - there) <= std::min(shortest[node], shortest[other]) / 1000)
          coincident.insert(node);
      }
    }
    for (const std::int64_t node : coincident) add(Kind::coincident, {node}, rows_[node]);
    for (const Placed& own : placed) {
      const bool is_near = std::any_of(placed.begin(), placed.end(), [&](const Placed& other) {
        const std::vector<Point>& c = other.corners;
        for (std::size_t k = 0; k < c.size() && &other != &own; ++k) {
          if (distance(own.centre, other.centre, c[k], c[(k + 1) % c.size()]) <=
              std::min(own.shortest, other.shortest) / 1000)
            return true;
        }
        return false;
      });
      const Face& face = free_[&own - placed.data()];
      if (is_near) add(Kind::nonconforming, sorted(face.corners), {face.owner->member});
    }
  }

  void list() {
    for (const Kind kind : mesh_.allowed) verdict_.statistics[to_string(kind)] = 0;
    std::stable_sort(found_.begin(), found_.end(), [](const Found& a, const Found& b) {
      return std::tie(a.kind, a.key, a.tie, a.members[0]) <
             std::tie(b.kind, b.key, b.tie, b.members[0]);
    });
    for (const Found& found : found_) {
      if (std::count(mesh_.allowed.begin(), mesh_.allowed.end(), found.kind) > 0) {
        ++verdict_.statistics[to_string(found.kind)];
        continue;
      }
      ++verdict_.counts[found.kind];
      gridcheck::Violation violation{
          found.kind, 0, 0, found.key[0], static_cast<std::int64_t>(found.members.size()), {}};
      for (const Member& member : found.members) {
        *member.mark = 1;
        if (violation.cells.size() == options_.max_cells) continue;
        violation.cells.push_back(member.cell);
        violation.places.push_back({member.rank, member.slot});
      }
      if (verdict_.violations.size() == options_.max_violations) continue;
      verdict_.violations.push_back(violation);
      verdict_.keys.push_back(found.key);
    }
  }

  const Distributed& mesh_;
  const gridcheck::Options& options_;
  Verdict verdict_;
  std::vector<Owned> elements_;
  std::vector<Owned> boundary_;
  std::map<std::int64_t, std::vector<Member>> rows_;
  std::map<std::pair<int, std::int64_t>, Point> points_;
  std::set<std::int64_t> used_;
  std::map<List, std::vector<Member>> sets_;
  std::map<List, std::vector<Face>> faces_;
  std::vector<Face> free_;
  Classes parts_;
  std::vector<Found> found_;
};

}  // namespace

int corner_count(const Element& element) {
  constexpr int counts[] = {2, 3, 4, 0, 4, 5, 6, 8};
  return element.shape == Shape::polygon ? static_cast<int>(element.nodes.size())
                                         : counts[static_cast<int>(element.shape)];
}

std::vector<List> faces_of(const Element& element) {
  if (element.shape >= Shape::tetrahedron) return look_up(face_table, element);
  std::vector<List> faces;
  auto next = element.nodes.begin();
  for (const int size : element.face_sizes) {
    faces.emplace_back(next, next + size);
    next += size;
  }
  for (int k = 0, n = corner_count(element); k < n && element.face_sizes.empty(); ++k)
    faces.push_back({element.nodes[k], element.nodes[(k + 1) % n]});
  return faces;
}

Verdict judge(const Distributed& mesh, const gridcheck::Options& options) {
  return Judge(mesh, options).run();
}

}  // namespace meshes
