#include "checks/mesh/share.hpp"

#include "catch.hpp"
#include "core/access.hpp"

namespace meshes {

using namespace gridcheck;
using support::Placed;

Share::Share(Random& random, const Distributed& all, int rank)
    : random_(random.bits() + rank),
      rank_(rank),
      has_rows_(all.has_rows),
      origin_(all.has_rows && random.one_in(4) ? 1 : 0) {
  const RankMesh& own = all.ranks[rank];
  std::vector<Elements> blocks[2];
  for (const int side : {0, 1}) {
    for (const Block& block : side == 0 ? own.blocks : own.boundary) {
      if (random_.one_in(8)) blocks[side].emplace_back(Shape::wedge, keep({}, {0}));
      blocks[side].push_back(elements_of(block, masks_[side]));
    }
  }
  Mesh mesh = Mesh(blocks[0]).allowing(all.allowed).numbered_from(origin_);
  if (all.has_boundary) mesh = mesh.with_boundary(blocks[1]);
  if (all.has_rows) {
    const auto rows = static_cast<std::int64_t>(own.node_ids.size());
    mesh = mesh.with_node_ids(keep(own.node_ids, {rows}, true))
               .marking_nodes(add_mask(masks_[2], rows));
  }
  if (all.components > 0) {
    mesh = mesh.with_coordinates(random_.one_in(3) ? field_of<float>(own.points, all.components)
                                                   : field_of<double>(own.points, all.components),
                                 all.tolerance);
  }
  mesh_ = mesh;
}

Cells Share::keep(const List& numbers, const support::Extents& extents, bool are_ids) {
  // Unsigned IDs of 64 bits would have to be so in all arrays.
  for (;;) {
    const support::Stored stored =
        support::store(random_, {numbers.begin(), numbers.end()}, extents);
    if (are_ids && detail::Access::type(stored.cells) == detail::CellType::u64) continue;
    if (detail::Access::array(stored.cells).extents.size() < extents.size()) continue;
    memory_.push_back(stored.memory);
    return stored.cells;
  }
}

Output<std::uint8_t> Share::add_mask(std::vector<Mask>& masks, std::size_t size) {
  Mask& mask = masks.emplace_back(Mask{std::make_shared<Marks>(size, 7), {}});
  if (!Placed::current.on_device) return *mask.on_host;
  return mask.on_device.emplace(*mask.on_host);
}

Elements Share::elements_of(const Block& block, std::vector<Mask>& masks) {
  List nodes;
  List ids;
  List offsets{origin_};
  List cells{origin_};
  for (const Element& element : block) {
    for (const std::int64_t node : element.nodes) nodes.push_back(node + origin_);
    if (element.id) ids.push_back(*element.id);
    for (const int size : element.face_sizes) offsets.push_back(offsets.back() + size);
    if (element.face_sizes.empty())
      offsets.push_back(static_cast<std::int64_t>(nodes.size()) + origin_);
    cells.push_back(static_cast<std::int64_t>(offsets.size()) - 1 + origin_);
  }
  const auto flat = [&](const List& list, bool are_ids = false) {
    return keep(list, {static_cast<std::int64_t>(list.size())}, are_ids);
  };
  const auto made = [&] {
    const Element& first = block[0];
    if (!first.face_sizes.empty())
      return Elements::polyhedra(flat(nodes, !has_rows_), flat(offsets), flat(cells));
    if (first.shape == Shape::polygon)
      return Elements(Shape::polygon, flat(nodes, !has_rows_), flat(offsets));
    const auto width = static_cast<std::int64_t>(first.nodes.size());
    const bool are_ints = std::all_of(nodes.begin(), nodes.end(),
                                      [](std::int64_t n) { return n == static_cast<int>(n); });
    if (width == corner_count(first) && are_ints && random_.one_in(2)) {
      const support::Stored stored = support::place(std::vector<int>(nodes.begin(), nodes.end()));
      memory_.push_back(stored.memory);
      return Elements(first.shape, stored.cells);
    }
    return Elements(first.shape,
                    keep(nodes, {static_cast<std::int64_t>(block.size()), width}, !has_rows_));
  };
  const Elements elements = made().marking(add_mask(masks, block.size()));
  return ids.empty() ? elements : elements.with_ids(flat(ids));
}

template <class Real>
Field Share::field_of(const std::vector<Point>& points, int components) {
  const auto rows = static_cast<std::int64_t>(points.size());
  const Indices strides = random_.one_in(2) ? Indices{components, 1} : Indices{1, rows};
  const auto numbers = std::make_shared<std::vector<Real>>(rows * components);
  for (std::int64_t row = 0; row < rows; ++row) {
    for (int axis = 0; axis < components; ++axis)
      (*numbers)[row * strides[0] + axis * strides[1]] = static_cast<Real>(points[row][axis]);
  }
  memory_.push_back(numbers);
  if (!Placed::current.on_device) return {numbers->data(), {rows, components}, strides};
  const support::DeviceArray<Real> copy(*numbers);
  memory_.push_back(copy.memory);
  return Field(copy.data, {rows, components}, strides).on_device();
}

void Share::require(const Report& report, const Verdict& verdict) const {
  INFO(report);
  for (auto kind = Kind::mismatch; kind <= Kind::stray_boundary;
       kind = static_cast<Kind>(static_cast<int>(kind) + 1)) {
    INFO(to_string(kind));
    REQUIRE(report.violation_count(kind) ==
            (verdict.counts.count(kind) > 0 ? verdict.counts.at(kind) : 0));
  }
  for (const auto& [name, number] : verdict.statistics) {
    INFO(name);
    REQUIRE(report.statistic(name) == number);
  }
  REQUIRE(report.statistics().size() == verdict.statistics.size());
  std::vector<List> keys = verdict.keys;
  std::vector<Violation> violations = verdict.violations;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (violations[i].kind == Kind::unknown_node) violations[i].value = keys[i][0] += origin_;
  }
  REQUIRE(report.keys() == keys);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    CAPTURE(i);
    REQUIRE(report.violations()[i].cells == violations[i].cells);
    REQUIRE(report.violations()[i] == violations[i]);
  }
  const Verdict::Masks& right = verdict.masks[rank_];
  for (const int side : {0, 1, 2}) {
    Marks marks;
    for (const Mask& mask : masks_[side]) {
      const Marks some = mask.on_device ? mask.on_device->to_host() : *mask.on_host;
      marks.insert(marks.end(), some.begin(), some.end());
    }
    CAPTURE(side);
    REQUIRE(marks == (side == 0 ? right.elements : side == 1 ? right.boundary : right.nodes));
  }
}

}  // namespace meshes
