#include "cli/sentence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/access.hpp"

namespace gridcheck::cli {
namespace {

std::string times(std::int64_t count) {
  if (count == 1) return "once";
  return count == 2 ? "twice" : counted(count, "time");
}

/// "a, b and c"
std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string place_of(std::int64_t cell, const Indices& extents) {
  const auto position = position_of(cell, extents);
  if (position.size() == 1) return fmt::format("cell {}", position[0]);
  if (position.size() == 2) return fmt::format("row {} column {}", position[0], position[1]);
  return fmt::format("cell ({})", fmt::join(position, ", "));
}

/// Whether the group is what its name says. A rules file can call any family "row".
bool lies_in(const char* name, std::size_t axis, const Violation& violation, const Rules& rules) {
  return rules.extents().size() == 2 && rules.family_name(violation.family) == name &&
         std::all_of(violation.cells.begin(), violation.cells.end(), [&](std::int64_t cell) {
           return position_of(cell, rules.extents())[axis] == violation.group + 1;
         });
}

/// The cells after a colon, if there are any. Within a row or a column, the other index is enough.
std::string places_of(const Violation& violation, const Rules& rules) {
  if (violation.cells.empty()) return "";
  const bool in_row = lies_in("row", 0, violation, rules);
  const bool in_line = in_row || lies_in("column", 1, violation, rules);
  std::vector<std::string> places;
  for (const std::int64_t cell : violation.cells) {
    places.push_back(in_line ? std::to_string(position_of(cell, rules.extents())[in_row ? 1 : 0])
                             : place_of(cell, rules.extents()));
  }
  const std::int64_t unlisted = violation.count - static_cast<std::int64_t>(places.size());
  if (unlisted > 0) places.push_back(fmt::format("{} more", unlisted));
  if (!in_line) return ": " + listed(places);
  return fmt::format(": {}{} {}", in_row ? "column" : "row", places.size() == 1 ? "" : "s",
                     listed(places));
}

std::string about_cell(const Violation& violation, const io::Format& format, const Rules& rules) {
  const std::string value = io::spell(format, violation.value);
  const std::string place = place_of(violation.cells.front(), rules.extents());
  if (violation.kind == Kind::changed_given) {
    return fmt::format("the given {} is changed: {}", value, place);
  }
  return fmt::format("{} is outside {} to {}: {}", value, io::spell(format, rules.values().first()),
                     io::spell(format, rules.values().last()), place);
}

std::string about_group(const Violation& violation, const io::Format& format, const Rules& rules) {
  const auto& family = detail::Access::grid(rules).family(violation.family);
  const std::string group = fmt::format("{} {}", family.name, violation.group + 1);
  if (violation.kind == Kind::wrong_sum) {
    return fmt::format("{} adds up to {}, not {}", group, violation.value,
                       family.sums[static_cast<std::size_t>(violation.group)]);
  }
  const std::string fact =
      fmt::format("{} {} in {}", io::spell(format, violation.value),
                  violation.count == 0 ? "is missing" : "occurs " + times(violation.count), group);
  // A bound of one goes without saying.
  if (violation.kind == Kind::too_few) {
    const std::int64_t least = family.bounds.at_least;
    return least == 1 ? fact : fmt::format("{}, but must occur at least {}", fact, times(least));
  }
  const std::int64_t most = family.bounds.at_most;
  if (most == 0) return fact + ", but may not occur";
  return most == 1 ? fact : fmt::format("{}, but may occur at most {}", fact, times(most));
}

}  // namespace

std::string counted(std::int64_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string sentence(const Violation& violation, const InputFile& source) {
  const Rules& rules = *source.rules;
  if (violation.family < 0) return about_cell(violation, source.format, rules);
  return about_group(violation, source.format, rules) + places_of(violation, rules);
}

std::vector<std::int64_t> position_of(std::int64_t cell, const Indices& extents) {
  std::vector<std::int64_t> position(extents.size());
  for (std::size_t axis = extents.size(); axis-- > 0; cell /= extents[axis]) {
    position[axis] = cell % extents[axis] + 1;
  }
  return position;
}

}  // namespace gridcheck::cli
