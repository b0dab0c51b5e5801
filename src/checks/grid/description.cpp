#include "checks/grid/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checks/grid/rules/compiled_rules.hpp"

namespace gridcheck::detail {

std::string BoardDescription::question(const Counts& /*counts*/) const {
  std::vector<std::string> names;
  for (const auto& family : grid_.families) {
    if (std::count(names.begin(), names.end(), family->name) == 0) names.push_back(family->name);
  }
  return fmt::format("{} cells, checked by {}", describe(grid_.extents), enumerated(names));
}

std::string BoardDescription::fact(const Listed& listed, const Wording& wording) const {
  const Violation& found = listed.violation;
  const auto spelled = [&](std::int64_t value, bool is_unsigned) {
    return wording.spell ? wording.spell(value) : decimal(value, is_unsigned);
  };
  const std::string value = spelled(found.value, listed.details.huge_words != 0);
  if (found.kind == Kind::changed_given) return fmt::format("the given {} is changed", value);
  if (found.kind == Kind::out_of_range) {
    return fmt::format("{} is outside {} to {}", value, spelled(grid_.values.first(), false),
                       spelled(grid_.values.last(), false));
  }
  const GroupSet& family = grid_.existing_family(found.family);
  const std::string group = fmt::format("{} {}", family.name, found.group + wording.origin);
  if (found.kind == Kind::wrong_sum)
    return fmt::format("{} adds up to {}, not {}", group, found.value,
                       family.all_sums.at(found.group));
  return fmt::format("{} {} in {}{}", value,
                     found.count == 0 ? "is missing" : "occurs " + times(found.count), group,
                     broken_bound(found.kind, family.bounds));
}

std::string BoardDescription::sentence(const Listed& listed, const Wording& wording) const {
  const Violation& found = listed.violation;
  if (found.cells.empty()) return fact(listed, wording);
  // Whether the group is what its name says. A rules file can call any family "row".
  const auto lies_in = [&](const char* name, std::size_t axis) {
    return found.family >= 0 && grid_.extents.size() == 2 &&
           grid_.existing_family(found.family).name == name &&
           std::all_of(found.cells.begin(), found.cells.end(), [&](Index cell) {
             return position_of(cell, grid_.extents, 0)[axis] == found.group;
           });
  };
  // Within a row or a column, the index along it is enough.
  const int along = lies_in("row", 0) ? 1 : (lies_in("column", 1) ? 0 : -1);
  const auto name = [&](const std::vector<std::int64_t>& at) {
    if (along >= 0) return std::to_string(at[along]);
    if (at.size() == 1) return fmt::format("cell {}", at[0]);
    if (at.size() == 2) return fmt::format("row {} column {}", at[0], at[1]);
    return fmt::format("cell ({})", fmt::join(at, ", "));
  };
  std::vector<std::string> names;
  names.reserve(found.cells.size());
  for (const Index cell : found.cells)
    names.push_back(name(position_of(cell, grid_.extents, wording.origin)));
  const std::string noun =
      along < 0 ? "" : (along == 1 ? "column" : "row") + std::string(found.count == 1 ? " " : "s ");
  return fact(listed, wording) + ": " + noun + enumerated(names, found.count);
}

std::vector<std::int64_t> position_of(std::int64_t cell, const Indices& extents, int origin) {
  std::vector<std::int64_t> position(extents.size());
  for (std::size_t axis = extents.size(); axis-- > 0; cell /= extents[axis])
    position[axis] = cell % extents[axis] + origin;
  return position;
}

}  // namespace gridcheck::detail
