#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/grid/access.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {
namespace {

/// "no violations", or "3 violations:" for the list to follow.
std::string heading(std::int64_t count, std::size_t listed) {
  if (count == 0) return "no violations\n";
  return detail::counted(count, "violation") + (static_cast<std::int64_t>(listed) < count
                                                    ? fmt::format(", the first {}:\n", listed)
                                                    : ":\n");
}

std::string how_read(const io::IdSource& source, const io::RowCount& count) {
  const io::IdTableLayout& table = source.table;
  if (source.columns.empty()) return "";
  std::string text;
  if ((source.is_table() ? table.most_fields : source.array.width) > 1)
    text = fmt::format(" in column{} {}", source.columns.size() > 1 ? "s" : "",
                       fmt::join(source.columns_from_one(), ","));
  if (!source.is_table())
    return fmt::format("{}, {}int{}", text, source.array.is_signed ? "" : "u",
                       8 * source.array.bytes);
  if (table.header_line > 0) text += fmt::format(", a header in line {}", table.header_line);
  if (count.skipped > 0) text += ", " + detail::counted(count.skipped, "line") + " skipped";
  return text;
}

/// A line for each table and array: how it was read, and how many `noun`s it has.
std::string sources_as_text(const IdFiles& files, const std::string& noun) {
  std::string text;
  for (std::size_t i = 0; i < files.sources.size(); ++i) {
    const io::IdSource& source = files.sources[i];
    text +=
        fmt::format("{}: {}{}\n", detail::printable(name_of(source)),
                    detail::counted(files.counts[i].rows, noun), how_read(source, files.counts[i]));
  }
  return text;
}

std::string places_of(const IdFiles& files, const Violation& violation) {
  std::vector<std::string> places(violation.cells.size());
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = files.place_of(violation.cells[i]);
  return detail::printable(detail::enumerated(places, violation.count));
}

std::string conflict(const ColoringSummary& summary, const Violation& violation) {
  const bool partial = summary.arguments.partial;
  std::vector<std::string> vertices(violation.cells.size());
  for (std::size_t i = 0; i < vertices.size(); ++i)
    vertices[i] = std::to_string(violation.cells[i] + 1);
  std::string group = "on an edge";
  if (summary.arguments.distance == 2)
    group = fmt::format("{} {}", partial ? "in row" : "around vertex", violation.group + 1);
  return fmt::format("colour {} occurs {} {}: {} {}, at {}\n",
                     detail::decimal(violation.value, summary.colors.is_unsigned[0]),
                     detail::times(violation.count), group, partial ? "columns" : "vertices",
                     detail::enumerated(vertices, violation.count),
                     places_of(summary.colors, violation));
}

}  // namespace

std::string as_text(const Summary& summary) {
  std::string text;
  for (const InputFile& source : summary.sources) {
    text += detail::printable(source.name + ": " + io::describe(source.format)) + '\n';
  }
  text += fmt::format("{}: {} complete, {} partial, {} invalid\n",
                      detail::counted(summary.boards(), "board"), summary.tally.complete,
                      summary.tally.partial, summary.tally.invalid);
  if (summary.skipped_lines > 0)
    text += fmt::format("{} skipped: titles, headers or comments\n",
                        detail::counted(summary.skipped_lines, "line"));
  if (summary.violation_count == 0) return text;

  text += heading(summary.violation_count, summary.findings.size());
  for (const Finding& finding : summary.findings) {
    const InputFile& source = summary.sources[finding.source];
    detail::Wording wording{1};
    wording.spell = [&](std::int64_t value) { return source.format.notation.spell(value); };
    if (!finding.drawing.empty()) text += '\n' + finding.drawing + '\n';
    text += fmt::format("{}{}: board {}: {}\n", detail::printable(source.name),
                        finding.line > 0 ? fmt::format(":{}", finding.line) : "", finding.board,
                        detail::printable(finding.malformed.empty()
                                              ? detail::GridAccess::description(*source.rules)
                                                    ->sentence({finding.violation, {}}, wording)
                                              : "malformed: " + finding.malformed));
  }
  return text;
}

std::string as_text(const IdsArguments& arguments, const IdFiles& files, const Report& report) {
  std::string text = sources_as_text(files, "ID") + detail::counted(files.rows, "ID");
  if (files.mine.words() > 1) text += fmt::format(" of {} words", files.mine.words());
  if (arguments.ignoring) text += fmt::format(", {} ignored", files.ignored);
  text += ": " + heading(report.violation_count(), report.violations().size());
  for (std::size_t i = 0; i < report.violations().size(); ++i) {
    const Violation& violation = report.violations()[i];
    text += detail::sentence(report, i, {1, false});  // Not by ranks and slots.
    text += violation.count > 0 ? ": " + places_of(files, violation) + '\n' : "\n";
  }
  return text;
}

std::string as_text(const ColoringSummary& summary) {
  const auto& [arguments, header, stored, colors, report] = summary;
  std::string text = fmt::format(
      "{}: {}, {}x{} with {} stored {}\n", detail::printable(arguments.graph), header.format_name(),
      header.rows, header.columns, stored, stored == 1 ? "entry" : "entries");
  text += sources_as_text(colors, "colour");
  text += fmt::format("{}distance {}", arguments.partial ? "partial " : "", arguments.distance);
  if (arguments.uncolored) text += fmt::format(", {} uncoloured", report.blanks());
  text += ": " + heading(report.violation_count(), report.violations().size());
  for (const Violation& violation : report.violations()) text += conflict(summary, violation);
  return text;
}

}  // namespace gridcheck::cli
