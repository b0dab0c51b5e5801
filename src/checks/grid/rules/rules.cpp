#include <algorithm>
#include <utility>

#include "checks/grid/access.hpp"
#include "core/fail.hpp"

namespace gridcheck {

namespace detail {

Point to_point(const Indices& indices, Index fill) {
  Point point;
  std::fill_n(point.at, axes, fill);
  std::copy(indices.begin(), indices.end(), point.at + (axes - indices.size()));
  return point;
}

namespace {

std::uint64_t digest_of_family(std::uint64_t digest, const GroupSet& set) {
  digest = mix(mix(digest, set.bounds.at_least), set.bounds.at_most);
  digest = digest_of(digest_of(digest, set.shape.at), set.all_sums);
  for (const Point& step : set.all_steps) digest = digest_of(digest, step.at);
  digest = mix(mix(digest, static_cast<std::uint64_t>(set.form)), set.periodic);
  return mix(digest, set.is_list() ? set.lists->digest : set.per_board());
}

/// Every value can be too rare in every group, and the exact count must fit a Report.
void check_countable(const CompiledRules& grid) {
  const Index values = grid.alphabet().size;
  Index room = max_size;
  for (const auto& family : grid.families) {
    if (family->bounds.at_least == 0) continue;
    if (family->per_board() > room / values) {
      fail("a lower bound on {} values in {} groups allows more than 2^62 violations", values,
           family->per_board());
    }
    room -= family->per_board() * values;
  }
}

}  // namespace
}  // namespace detail

using detail::CompiledRules;
using detail::fail;
using detail::GroupSet;

Values::Values(std::int64_t first, std::int64_t last) : first_(first), last_(last) {
  if (last < first) fail("there are no values from {} to {}", first, last);
  if (static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first) >= detail::max_size) {
    fail("there are more than 2^62 values from {} to {}", first, last);
  }
}

Values Values::with_blank(std::int64_t blank) const {
  if (blank >= first_ && blank <= last_) {
    fail("the blank {} is one of the values {} to {}", blank, first_, last_);
  }
  Values values = *this;
  values.blank_ = blank;
  return values;
}

Rules::Rules(const Indices& extents, const Values& values) {
  if (extents.size() < 1 || extents.size() > 4) {
    fail("a grid has 1 to 4 extents, not {}", extents.size());
  }
  std::int64_t cells = 1;
  for (const std::int64_t extent : extents) {
    if (extent < 1) fail("a {} grid has an extent below 1", detail::describe(extents));
    // Eight bytes a cell, and a few violations a cell, must still be countable.
    if (extent > detail::max_size / 16 / cells) {
      fail("a {} grid has more than 2^58 cells", detail::describe(extents));
    }
    cells *= extent;
  }
  CompiledRules grid{extents, values, detail::to_point(extents, 1), {}};
  const std::int64_t range[] = {values.first(), values.last(),
                                values.blank().value_or(values.first())};
  grid.digest = detail::digest_of(detail::digest_of(0, extents), range);
  grid_ = std::make_shared<const CompiledRules>(std::move(grid));
}

Rules detail::GridAccess::with_some_blank(Rules rules) {
  const CompiledRules& old = *rules.grid_;
  if (old.values.blank()) return rules;
  const std::int64_t blank =
      old.values.first() > INT64_MIN ? old.values.first() - 1 : old.values.last() + 1;
  rules.grid_ = std::make_shared<const CompiledRules>(CompiledRules{
      old.extents, old.values.with_blank(blank), old.extent, old.families, old.digest});
  return rules;
}

Rules Rules::sudoku(std::int64_t box_rows, std::int64_t box_columns) {
  if (box_rows < 1 || box_columns < 1 || box_rows > detail::max_size / box_columns) {
    fail("there is no Sudoku with boxes of {}x{}", box_rows, box_columns);
  }
  return latin(box_rows * box_columns).with(boxes({box_rows, box_columns}));
}

Rules Rules::latin(std::int64_t n) {
  if (n < 1) fail("there is no Latin square of side {}", n);
  return Rules({n, n}, Values(1, n).with_blank(0)).with(rows()).with(columns());
}

Rules Rules::with(const Family& family) const {
  CompiledRules grid = *grid_;
  grid.families.push_back(
      std::make_shared<const GroupSet>(lower(detail::GridAccess::spec(family), grid)));
  detail::check_countable(grid);
  grid.digest = detail::digest_of_family(grid.digest, *grid.families.back());
  Rules rules = *this;
  rules.grid_ = std::make_shared<const CompiledRules>(std::move(grid));
  return rules;
}

const Indices& Rules::extents() const { return grid_->extents; }

const Values& Rules::values() const { return grid_->values; }

std::int64_t Rules::cell_count() const { return grid_->cell_count(); }

int Rules::family_count() const { return grid_->family_count(); }

const std::string& Rules::family_name(int family) const {
  return grid_->existing_family(family).name;
}

std::pair<std::int64_t, std::int64_t> Rules::family_bounds(int family) const {
  const detail::Bounds& bounds = grid_->existing_family(family).bounds;
  return {bounds.at_least, bounds.at_most};
}

const std::vector<std::int64_t>& Rules::family_sums(int family) const {
  return grid_->existing_family(family).all_sums;
}

const GroupSet& CompiledRules::existing_family(int f) const {
  if (f < 0 || f >= family_count())
    fail("there is no family {}: the rules have {}, numbered from 0", f, family_count());
  return family(f);
}

}  // namespace gridcheck
