#include "io/npy/passes.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "driver/check.hpp"
#include "grid/grid_check.hpp"

namespace gridcheck::io {

using namespace detail;

namespace {

constexpr Index least_worthwhile = Index{1} << 22;
/// A listed cell needs its number too, in several copies: as much as so many cells of a tile.
constexpr Index list_cost = 12;

Index cell_bytes(const Shape& shape) { return shape.file ? 8 : 4; }

/// Windows are lists, which are held whole, and in several copies while they are made.
Rules rules_within(const Shape& shape, Index memory_limit) {
  constexpr Index bytes_a_cell = 40;
  if (shape.game == Game::windoku && shape.cells() > memory_limit / bytes_a_cell)
    fail("--memory-limit is too small: the windows need {} bytes", shape.cells() * bytes_a_cell);
  return shape.rules();
}

template <class Numbers>
Tile tile_of(const Numbers& cells, const Region& region, const Point& stride,
             const CompiledRules& grid) {
  return {cells.data(), cell_type<typename Numbers::value_type>(), region, stride, grid.alphabet()};
}

}  // namespace

bool Passes::suit(const Shape& shape, std::int64_t memory_limit) {
  return shape.cells() > std::min(least_worthwhile, memory_limit / 8 / cell_bytes(shape));
}

Passes::Passes(const NpyArray& array, std::int64_t memory_limit, std::int64_t most_cells)
    : array_(array),
      rules_(rules_within(array.format().shape, memory_limit)),
      grid_(Access::grid(rules_)),
      memory_limit_(memory_limit),
      most_cells_(lesser(most_cells, memory_limit / 4 * 3 / cell_bytes(array.format().shape))) {
  // The first sweep also counts the blanks and the cells out of range.
  if (grid_.covered->is_list()) {
    const Index step = greater(1, most_cells_ / list_cost);
    for (Index begin = 0; begin < grid_.covered->largest; begin += step)
      list_parts_.push_back({-1, begin, lesser(begin + step, grid_.covered->largest)});
  } else {
    sweeps_.push_back({unit_extent, {}});
  }
  for (int family = 0; family < grid_.family_count(); ++family)
    grid_.family(family).is_list() ? plan_lists(family) : plan_boxes(family);
  count_ = static_cast<Index>(list_parts_.size());
  for (Sweep& sweep : sweeps_) {
    enlarge(sweep);
    sweep.tiles = boxes_touching(grid_.region(), sweep.tile);
    count_ += sweep.tiles.size();
  }
}

void Passes::refuse(const GroupSet& family, std::int64_t cost) const {
  fail("--memory-limit is too small: one {} needs {} bytes", family.name,
       divide_up(cost * cell_bytes(array_.format().shape), 3) * 4);
}

void Passes::plan_boxes(int family) {
  const Point& shape = grid_.family(family).shape;
  if (volume(shape) > most_cells_) refuse(grid_.family(family), volume(shape));
  for (Sweep& sweep : sweeps_) {
    Point common;
    for (int axis = 0; axis < axes; ++axis) common[axis] = std::lcm(sweep.tile[axis], shape[axis]);
    // Tiles that reach over most of the grid would leave nothing for other ranks.
    const Index most = greater(volume(shape), greater(least_worthwhile, grid_.cell_count() / 16));
    if (volume(common) > lesser(most, most_cells_)) continue;
    sweep.tile = common;
    sweep.families.push_back(family);
    return;
  }
  sweeps_.push_back({shape, {family}});
}

void Passes::plan_lists(int family) {
  const GroupSet& lists = grid_.family(family);
  const auto cost = [&](Index begin, Index end) {
    return (lists.offsets[end] - lists.offsets[begin] + end - begin) * list_cost;
  };
  for (Index begin = 0, end = 0; begin < lists.count(); begin = end) {
    while (end < lists.count() && cost(begin, end + 1) <= most_cells_) ++end;
    if (end == begin) refuse(lists, cost(begin, begin + 1));
    list_parts_.push_back({family, begin, end});
  }
}

/// Along the file first, for long reads.
void Passes::enlarge(Sweep& sweep) const {
  const Index most = lesser(most_cells_, greater(least_worthwhile, grid_.cell_count() / 16));
  for (int i = 1; i < axes; ++i) {
    const int axis = array_.is_column_major() ? i : axes - i;
    const Index times = greater(1, most / volume(sweep.tile));
    sweep.tile[axis] = lesser(grid_.extent[axis], sweep.tile[axis] * times);
  }
}

Report Passes::validate(const Tile& cells, const GroupSelection& selection) const {
  Options options;
  options.memory_limit = memory_limit_ / 4;
  try {
    return run_once<GridCheck>({}, std::nullopt, options, rules_, cells, selection);
  } catch (const Error& error) {
    fail("with a quarter of --memory-limit as scratch memory: {}", error.what());
  }
}

Report Passes::check(std::int64_t board, std::int64_t pass, NpyArray::Fetch fetch) {
  for (const Sweep& sweep : sweeps_) {
    if (pass < sweep.tiles.size()) {
      const Region tile = intersect(cells_of(sweep.tiles.point(pass), sweep.tile), grid_.region());
      return check_tile(sweep, tile.along(0, board, board + 1), fetch);
    }
    pass -= sweep.tiles.size();
  }
  return check_list_part(list_parts_[pass], board, fetch);
}

Report Passes::check_tile(const Sweep& sweep, const Region& tile, NpyArray::Fetch fetch) {
  const Point stride = array_.read(tile, fetch, false, cells_);
  GroupSelection selection{tile.along(0, 0, 1), std::vector<Region>(grid_.family_count()),
                           &sweep == sweeps_.data()};
  for (const int family : sweep.families)
    selection.groups[family] = boxes_touching(selection.cells, grid_.family(family).shape);
  const auto as_tile = [&](const auto& all) {
    return tile_of(all, selection.cells, stride, grid_);
  };
  return validate(std::visit(as_tile, cells_), selection);
}

Report Passes::check_list_part(const ListPart& part, std::int64_t board, NpyArray::Fetch fetch) {
  const bool is_census = part.family < 0;
  const GroupSet& lists = is_census ? *grid_.covered : grid_.family(part.family);
  const Index first = is_census ? part.begin : lists.offsets[part.begin];
  const Index count = (is_census ? part.end : lists.offsets[part.end]) - first;
  const Index* const members = lists.members.data() + first;

  std::vector<std::int64_t> cells;
  for (Index i = 0, length = 0; i < count; i += length) {
    Region run{grid_.region().point(members[i]), unit_extent};
    const Index room = lesser(count - i, grid_.extent[axes - 1] - run.offset[axes - 1]);
    for (length = 1; length < room && members[i + length] == members[i] + length;) ++length;
    run.offset[0] = board;
    run.extent[axes - 1] = length;
    array_.read(run, fetch, false, cells_);
    std::visit([&](const auto& some) { cells.insert(cells.end(), some.begin(), some.end()); },
               cells_);
  }
  const Region line{{}, unit_extent};
  GroupSelection selection{line.along(axes - 1, first, first + count),
                           std::vector<Region>(grid_.family_count()), is_census, true};
  if (!is_census) selection.groups[part.family] = line.along(axes - 1, part.begin, part.end);
  return validate(tile_of(cells, selection.cells, unit_extent, grid_), selection);
}

Report Passes::merge(const Report& a, const Report& b) {
  const auto key = [](const Violation& v) {
    return std::tuple(v.kind, v.family, v.family < 0 ? v.cells.front() : v.group, v.value);
  };
  std::vector<Violation> violations;
  std::merge(a.violations().begin(), a.violations().end(), b.violations().begin(),
             b.violations().end(), std::back_inserter(violations),
             [&](const Violation& x, const Violation& y) { return key(x) < key(y); });
  violations.resize(std::min<std::size_t>(violations.size(), Options().max_violations));
  return Access::report(a.blanks() + b.blanks(), a.violation_count() + b.violation_count(),
                        std::move(violations));
}

}  // namespace gridcheck::io
