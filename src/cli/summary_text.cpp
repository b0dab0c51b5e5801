#include <fmt/core.h>

#include "cli/summary.hpp"

namespace gridcheck::cli {
namespace {

std::string counted(std::int64_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// "a, b and c"
std::string listed(const std::vector<std::string>& items) {
  std::string text = items.front();
  for (std::size_t i = 1; i < items.size(); ++i) {
    text += (i + 1 == items.size() ? " and " : ", ") + items[i];
  }
  return text;
}

std::string place_of(std::int64_t cell, std::int64_t side) {
  return fmt::format("row {} column {}", cell / side + 1, cell % side + 1);
}

/// Where a repeated value stands. Within a row or a column, the other index is enough.
std::string places_of(const Violation& violation, const std::string& family, std::int64_t side) {
  std::vector<std::string> places;
  for (const std::int64_t cell : violation.cells) {
    if (family == "row") {
      places.push_back(fmt::format("{}{}", places.empty() ? "columns " : "", cell % side + 1));
    } else if (family == "column") {
      places.push_back(fmt::format("{}{}", places.empty() ? "rows " : "", cell / side + 1));
    } else {
      places.push_back(place_of(cell, side));
    }
  }
  const std::int64_t unlisted = violation.count - static_cast<std::int64_t>(places.size());
  if (unlisted > 0) places.push_back(fmt::format("{} more", unlisted));
  return listed(places);
}

/// Sudoku and Latin rules, with no givens, can be broken in these two ways only.
std::string sentence(const Violation& violation, const io::Format& format) {
  const std::int64_t side = format.shape.side();
  const std::string value = io::spell(format, violation.value);
  if (violation.kind == Kind::out_of_range) {
    return fmt::format("{} is outside 1 to {}: {}", value, io::spell(format, side),
                       place_of(violation.cells.front(), side));
  }
  const std::string family = format.shape.rules().family_name(violation.family);
  return fmt::format("{} occurs {} in {} {}: {}", value,
                     violation.count == 2 ? "twice" : counted(violation.count, "time"), family,
                     violation.group + 1, places_of(violation, family, side));
}

}  // namespace

std::string as_text(const Summary& summary) {
  std::string text;
  for (const Source& source : summary.sources) {
    text += fmt::format("{}: {}\n", source.name, io::describe(source.format));
  }
  text +=
      fmt::format("{}: {} complete, {} partial, {} invalid\n", counted(summary.boards(), "board"),
                  summary.tally.complete, summary.tally.partial, summary.tally.invalid);
  if (summary.violation_count == 0) return text;

  const auto shown = static_cast<std::int64_t>(summary.findings.size());
  text += counted(summary.violation_count, "violation");
  text += shown < summary.violation_count ? fmt::format(", the first {}:\n", shown) : ":\n";
  for (const Finding& finding : summary.findings) {
    const Source& source = summary.sources[finding.source];
    text += fmt::format("{}:{}: board {}: {}\n", source.name, finding.line, finding.board,
                        sentence(finding.violation, source.format));
  }
  return text;
}

}  // namespace gridcheck::cli
