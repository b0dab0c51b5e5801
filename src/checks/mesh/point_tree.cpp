#include "checks/mesh/point_tree.hpp"

#include <algorithm>

namespace gridcheck::detail::mesh {

namespace {

constexpr double Vector::*axes[] = {&Vector::x, &Vector::y, &Vector::z};
constexpr int leaf_size = 16;
/// Splits at the median leave at least 8 points in a leaf.
int most_nodes(int points) { return points <= leaf_size ? 1 : 2 * (points / 8) - 1; }
/// After so many partners, a point keeps the one that it has.
constexpr int most_hits = 200;

Vector centre_of(const Piece& piece) {
  // From the first corner, so that nothing is lost far from the origin.
  const Vector first = piece.corners()[0];
  Vector sum;
  for (int k = 1; k < piece.size(); ++k) sum = sum + (piece.corners()[k] - first);
  return first + 1.0 / piece.size() * sum;
}

/// These distances are squared, and from the origin.
double to_segment(const Vector& a, const Vector& b) {
  const Vector along = b - a;
  const double share = -dot(a, along);
  if (share <= 0) return squared(a);
  return share >= squared(along) ? squared(b) : squared(a + share / squared(along) * along);
}

bool is_within(double most, const Vector& a, const Vector& b, const Vector& c) {
  const Vector normal = cross(b - a, c - a);
  const double area = squared(normal);
  const auto inside = [&](const Vector& from, const Vector& to) {
    return dot(cross(from, to), normal);
  };
  const double sides[] = {inside(a, b), inside(b, c), inside(c, a)};
  if (sides[0] > 0 && sides[1] > 0 && sides[2] > 0)
    return dot(a, normal) / area * dot(a, normal) <= most;
  return (sides[0] <= 0 && to_segment(a, b) <= most) ||
         (sides[1] <= 0 && to_segment(b, c) <= most) || (sides[2] <= 0 && to_segment(c, a) <= most);
}

bool is_within(double distance, const Vector& point, const Piece& piece) {
  const auto corner = [&](int k) { return piece.corners()[k] - point; };
  const double most = distance * distance;
  const int size = piece.size();
  if (size <= 2) return to_segment(corner(0), corner(size - 1)) <= most;
  if (size == 3) return is_within(most, corner(0), corner(1), corner(2));
  const Vector centre = centre_of(piece) - point;
  for (int k = 0; k < size; ++k) {
    if (is_within(most, centre, corner(k), corner((k + 1) % size))) return true;
  }
  return false;
}

Box box_around(const PointTree::Point* points, int count) {
  Box box;
  for (int i = 0; i < count; ++i) box.add(points[i].at);
  return box;
}

Word rank_of(const Piece& piece) {
  return piece.site.is(Site::has_id) ? lesser(piece.site.id, INT64_MAX - (piece.size() > 1 ? 1 : 0))
                                     : piece.site.place;
}

}  // namespace

struct PointTree::Query {
  const Piece& piece;
  const Box& box;
  Word rank;
  Word itself;  ///< The number of its own point.
  double low[3];
  double high[3];
  double small;  ///< The box says too little about a node whose radius is below this.
};

PointTree::PointTree(counting::RecordSpace& space, Index capacity)
    : capacity_(capacity),
      points_(space.take_on_host<Point>(capacity)),
      targets_(space.take_on_host<Target>(capacity)),
      partners_(space.take_on_host<Site>(capacity)),
      hits_(space.take_on_host<std::uint8_t>(capacity)),
      nodes_(space.take_on_host<Node>(capacity / 3 + 1)) {}

void PointTree::add(const Piece& piece) {
  points_[size_] = {centre_of(piece), size_};
  box_.add(points_[size_].at);
  hits_[size_] = 0;
  targets_[size_++] = {piece.number, piece.reach, piece.size() == 1 ? piece.site.id : INT64_MAX};
}

void PointTree::build() {
  if (size_ > 0) build(0, size_, box_, 0, size_ / 3 + 1 - most_nodes(size_));
}

/// Returns how many of the spare nodes are left: those beyond what splits at the median would need.
int PointTree::build(int first, int count, const Box& box, int depth, int spare_nodes) {
  Point* const points = points_ + first;
  const Vector half = 0.5 * box.high - 0.5 * box.low;
  const int axis = half.x >= half.y && half.x >= half.z ? 0 : half.y >= half.z ? 1 : 2;
  Node& node =
      nodes_[used_++] = {0, 0, 0, ~axis, first, std::sqrt(squared(half)), box.low + half, count};
  if (count > leaf_size) {
    // In the middle of the box. Where that fails, at the median.
    const auto along = axes[node.axis = axis];
    const auto is_lower = [along, middle = node.centre.*along](const Point& point) {
      return point.at.*along < middle;
    };
    int lower = depth < 64 && spare_nodes >= 3
                    ? static_cast<int>(std::partition(points, points + count, is_lower) - points)
                    : 0;
    if (lower == 0 || lower == count) {
      lower = count / 2;
      std::nth_element(points, points + lower, points + count,
                       [&](const Point& a, const Point& b) { return a.at.*along < b.at.*along; });
    }
    const Box below = box_around(points, lower);
    const Box above = box_around(points + lower, count - lower);
    node.lower_end = below.high.*along;
    node.higher_start = above.low.*along;
    spare_nodes += most_nodes(count) - 1 - most_nodes(lower) - most_nodes(count - lower);
    spare_nodes = build(first, lower, below, depth + 1, spare_nodes);
    node.first = used_;
    spare_nodes = build(first + lower, count - lower, above, depth + 1, spare_nodes);
  }
  refresh(node);
  return spare_nodes;
}

void PointTree::refresh(Node& node) const {
  node.limit = node.axis < 0 ? INT64_MIN : greater((&node)[1].limit, nodes_[node.first].limit);
  for (int i = 0; node.axis < 0 && i < node.count; ++i)
    node.limit = greater(node.limit, targets_[points_[node.first + i].target].limit);
}

bool PointTree::search_leaf(const Node& leaf, const Query& query) {
  const Point* const points = points_ + leaf.first;
  // Its longest side rules most of them out.
  const auto along = axes[~leaf.axis];
  const double low = query.low[~leaf.axis];
  const double high = query.high[~leaf.axis];
  unsigned inside = 0;
  for (int i = 0; i < leaf.count; ++i)
    inside |= unsigned{std::max(low - points[i].at.*along, points[i].at.*along - high) <= 0} << i;
  bool has_hit = false;
  for (; inside != 0; inside &= inside - 1) {
    const Point& point = points[lowest_bit(inside)];
    if (!query.box.meets({point.at, point.at})) continue;
    Target& target = targets_[point.target];
    if (query.rank >= target.limit || target.number == query.itself ||
        !is_within(std::min(query.piece.reach, target.reach), point.at, query.piece))
      continue;
    partners_[point.target] = query.piece.site;
    target.limit = ++hits_[point.target] < most_hits ? query.rank : INT64_MIN;
    has_hit = true;
  }
  return has_hit;
}

/// Returns whether a point has got a partner.
bool PointTree::search(int at, const Query& query) {
  // Most of the way down, only one child can matter, and nothing is found.
  const int start = at;
  bool has_hit = false;
  for (;;) {
    const Node& node = nodes_[at];
    if (query.rank >= node.limit) break;
    if (node.radius < query.small &&
        !is_within(1.01 * (node.radius + query.piece.reach), node.centre, query.piece))
      break;
    if (node.axis < 0) {
      has_hit = search_leaf(node, query) || has_hit;
      break;
    }
    const bool goes_down = query.low[node.axis] <= node.lower_end;
    const bool goes_up = query.high[node.axis] >= node.higher_start;
    if (!goes_down && !goes_up) break;
    if (goes_down && goes_up) has_hit = search(node.first, query) || has_hit;
    at = goes_down ? at + 1 : node.first;
  }
  if (has_hit) refresh_path(start, at);
  return has_hit;
}

void PointTree::refresh_path(int from, int to) {
  Node& node = nodes_[from];
  if (from != to) refresh_path(to < node.first ? from + 1 : node.first, to);
  refresh(node);
}

void PointTree::offer(const Piece& piece, const Box& box, bool is_own) {
  if (!box.meets(box_)) return;
  const Vector sides = box.high - box.low;
  search(0, {piece,
             box,
             rank_of(piece),
             is_own ? piece.number : INT64_MAX,
             {box.low.x, box.low.y, box.low.z},
             {box.high.x, box.high.y, box.high.z},
             std::max({sides.x, sides.y, sides.z}) / 4});
}

}  // namespace gridcheck::detail::mesh
