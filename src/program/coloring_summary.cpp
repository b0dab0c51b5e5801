#include "program/coloring_summary.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace gridcheck::cli {
namespace {

std::string sentence(const ColoringSummary& summary, std::size_t i) {
  const Violation& violation = summary.report.violations()[i];
  const ColoringArguments& arguments = summary.arguments;
  std::vector<std::string> vertices;
  vertices.reserve(violation.cells.size());
  for (const std::int64_t cell : violation.cells) vertices.push_back(std::to_string(cell + 1));
  std::string group = "on an edge";
  if (arguments.distance == 2)
    group =
        fmt::format("{} {}", arguments.partial ? "in row" : "around vertex", violation.group + 1);
  return fmt::format("colour {} occurs {} {}: {} {}, at {}\n",
                     detail::decimal(violation.value, summary.is_unsigned),
                     violation.count == 2 ? "twice" : detail::counted(violation.count, "time"),
                     group, arguments.partial ? "columns" : "vertices",
                     enumerated(vertices, violation.count),
                     places_as_text(summary.colors, summary.origins[i], violation.count));
}

}  // namespace

std::string as_text(const ColoringSummary& summary) {
  const ColoringArguments& arguments = summary.arguments;
  const io::GraphHeader& header = summary.header;
  std::string text =
      fmt::format("{}: {}, {}x{} with {} stored {}\n", detail::printable(arguments.graph),
                  header.format_name(), header.rows, header.columns, summary.stored_entries,
                  summary.stored_entries == 1 ? "entry" : "entries");
  text += sources_as_text(summary.colors, "colour");
  text += fmt::format("{}distance {}", arguments.partial ? "partial " : "", arguments.distance);
  if (arguments.uncolored) text += fmt::format(", {} uncoloured", summary.report.blanks());
  text += ": " + verdict_as_text(summary.report);
  for (std::size_t i = 0; i < summary.origins.size(); ++i) text += sentence(summary, i);
  return text;
}

std::string as_json(const ColoringSummary& summary) {
  Json violations = Json::array();
  for (std::size_t i = 0; i < summary.origins.size(); ++i) {
    const Violation& violation = summary.report.violations()[i];
    Json vertices = Json::array();
    for (const std::int64_t cell : violation.cells) vertices.push_back(cell + 1);
    violations.push_back({{"kind", to_string(violation.kind)},
                          {"group", violation.group + 1},
                          {"color", number_as_json(violation.value, summary.is_unsigned)},
                          {"count", violation.count},
                          {"vertices", vertices},
                          {"places", places_as_json(summary.colors, summary.origins[i])}});
  }
  return dumped({{"vertices", summary.colors.rows},
                 {"uncolored", summary.report.blanks()},
                 {"violation_count", summary.report.violation_count()},
                 {"violations", violations},
                 {"files", sources_as_json(summary.colors)}});
}

}  // namespace gridcheck::cli
