#include "checks/graph/description.hpp"

#include <fmt/format.h>

namespace gridcheck::detail {

namespace {

std::string size_of(const Counts& counts, bool is_matrix) {
  const Index colored = counts.statistics[0];
  return (is_matrix ? amount(colored, "column") : amount(colored, "vertex", "vertices")) +
         " with " + amount(counts.statistics[1], "entry", "entries");
}

}  // namespace

std::string GraphDescription::question(const Counts& counts) const {
  return size_of(counts, false) + ", each stored once each way" +
         (allows_loops_ ? "" : " and no loop");
}

std::string GraphDescription::sentence(const Listed& listed, const Wording& wording) const {
  const Violation& found = listed.violation;
  const std::uint32_t huge = listed.details.huge_words;
  const bool is_loop = listed.key->front() == listed.key->back() && (huge == 0 || huge == 3);
  std::string fault = is_loop ? "is a loop" : "leads to a vertex that no rank owns";
  if (found.kind == Kind::too_many) fault = "is stored " + times(found.count);
  if (found.kind == Kind::too_few) fault = "has no reverse";
  return fmt::format("edge {} {}{}", spelled_key(listed), fault,
                     places(": ", found, "entry", found.count, wording));
}

StatisticNames ColoringDescription::statistics() const {
  if (is_matrix_) return {"columns", "entries", "rows"};
  return {"vertices", "entries"};
}

std::string ColoringDescription::question(const Counts& counts) const {
  if (is_matrix_) {
    return fmt::format("{}, coloured apart in each of {}", size_of(counts, true),
                       amount(counts.statistics[2], "row"));
  }
  return fmt::format("{}, coloured at distance {}", size_of(counts, false), distance_);
}

std::string ColoringDescription::sentence(const Listed& listed, const Wording& /*wording*/) const {
  const Violation& found = listed.violation;
  const Details& details = listed.details;
  std::string text = fmt::format("colour {} occurs {}",
                                 decimal(found.value, details.huge_words != 0), times(found.count));
  if (distance_ == 2)
    text += (is_matrix_ ? " in row " : " around vertex ") +
            decimal(found.group, details.unsigned_group);
  std::vector<std::string> names;
  names.reserve(found.cells.size());
  for (const std::int64_t cell : found.cells)
    names.push_back((is_matrix_ ? "column " : "vertex ") + decimal(cell, details.unsigned_cells));
  return names.empty() ? text : text + ": " + enumerated(names, found.count);
}

}  // namespace gridcheck::detail
