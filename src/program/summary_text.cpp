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

std::string places_of(const IdFiles& files, const std::vector<io::IdOrigin>& origins,
                      std::int64_t count) {
  std::vector<std::string> places(origins.size());
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = files.place_of(origins[i]);
  return detail::printable(detail::enumerated(places, count));
}

std::string graph_as_text(const std::string& file, const io::GraphHeader& header,
                          std::int64_t stored) {
  return fmt::format("{}: {}, {}x{} with {} stored {}", detail::printable(file),
                     header.format_name(), header.rows, header.columns, stored,
                     stored == 1 ? "entry" : "entries");
}

std::string elements_as_text(const MeshCounts& counts) {
  std::vector<std::string> shapes;
  for (std::size_t k = 0; k < counts.shapes.size(); ++k) {
    const std::string name = MeshCounts::name(k);
    const std::size_t stem = name.find("hedron");
    if (counts.shapes[k] > 0)
      shapes.push_back(detail::amount(counts.shapes[k], name,
                                      stem == name.npos ? "" : name.substr(0, stem) + "hedra"));
  }
  std::string text = "elements: " + detail::enumerated(shapes);
  if (counts.boundary > 0) text += ", with " + detail::amount(counts.boundary, "boundary element");
  std::vector<std::string> skipped;
  if (counts.lower > 0)
    skipped.push_back(detail::amount(counts.lower, "element") + " of lower dimensions");
  if (counts.ghosts > 0) skipped.push_back(detail::amount(counts.ghosts, "ghost"));
  return text + (skipped.empty() ? "" : "; skipped: " + detail::enumerated(skipped)) + '\n';
}

std::string conflict(const ColoringSummary& summary, std::size_t number) {
  const Violation& violation = summary.report.violations()[number];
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
                     places_of(summary.colors, summary.places[number], violation.count));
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

std::string as_text(const IdsArguments& arguments, const IdSummary& summary) {
  const IdFiles& files = summary.files;
  std::string text = sources_as_text(files, "ID");
  if (summary.reference != nullptr) text += sources_as_text(*summary.reference, "ID");
  text += detail::counted(files.rows, "ID");
  if (files.mine.words() > 1) text += fmt::format(" of {} words", files.mine.words());
  if (summary.steps > 0) text += " in " + detail::counted(summary.steps, "time step");
  if (arguments.ignoring) text += fmt::format(", {} ignored", files.ignored);
  if (summary.reference != nullptr)
    text += fmt::format(", {} {}", arguments.within.empty() ? "compared with" : "looked up among",
                        summary.reference->rows);
  text += ": " + heading(summary.violation_count, summary.findings.size());
  for (const IdFinding& finding : summary.findings) {
    text += (finding.step ? fmt::format("step {}: ", *finding.step) : "") + finding.sentence;
    if (finding.place_count > 0)
      text += ": " + places_of(*finding.files, finding.places, finding.place_count);
    text += '\n';
  }
  return text;
}

std::string as_text(const GraphSummary& summary) {
  const Report& report = summary.report;
  std::string text =
      graph_as_text(summary.graph.file.name(), summary.graph.header, summary.stored_entries);
  text += summary.is_mirrored ? ", each for both ways\n" : "\n";
  text += heading(report.violation_count(), report.violations().size());
  for (std::size_t i = 0; i < report.violations().size(); ++i) {
    const Violation& violation = report.violations()[i];
    const std::int64_t from = report.keys()[i][0] + 1;
    const std::int64_t to = report.keys()[i][1] + 1;
    text += fmt::format("vertex {} lists {}", from, from == to ? "itself" : std::to_string(to));
    if (violation.kind == Kind::too_few) text += fmt::format(", but {} does not list {}", to, from);
    if (violation.kind == Kind::too_many) text += ' ' + detail::times(violation.count);
    text += '\n';
  }
  return text;
}

std::string as_text(const MeshSummary& summary) {
  const MeshArrays& arrays = summary.arrays;
  std::string text;
  for (const MeshFile& file : summary.files) {
    const auto pieces = static_cast<std::int64_t>(file.pieces.size());
    text += fmt::format("{}: {}{}\n", detail::printable(file.name), file.format,
                        pieces > 1 ? ", " + detail::counted(pieces, "piece") : "");
  }
  if (arrays.is_joined_by_position)
    text += "pieces: joined where nodes have the same coordinates\n";
  text += elements_as_text(arrays.counts);
  text += fmt::format("bounding box: ({:g}) to ({:g})\n", fmt::join(arrays.low, ", "),
                      fmt::join(arrays.high, ", "));
  const std::string verdict = to_string(summary.report);
  text += verdict.substr(0, verdict.find('\n')) + '\n';
  for (const auto& [kind, cases] : summary.cases) {
    text += fmt::format("{}: {}", to_string(kind),
                        heading(summary.report.violation_count(kind), cases.size()));
    for (const MeshCase& one : cases) text += "  " + one.sentence + '\n';
    if (kind == Kind::unused_node && arrays.counts.lower + arrays.counts.boundary > 0)
      text +=
          "  elements of lower dimensions, such as the centre of an arc, do not count: see "
          "--allow\n";
  }
  return text;
}

std::string as_text(const ColoringSummary& summary) {
  const auto& [arguments, header, stored, colors, report, places] = summary;
  std::string text = graph_as_text(arguments.graph, header, stored) + '\n';
  text += sources_as_text(colors, "colour");
  text += fmt::format("{}distance {}", arguments.partial ? "partial " : "", arguments.distance);
  if (arguments.uncolored) text += fmt::format(", {} uncoloured", report.blanks());
  text += ": " + heading(report.violation_count(), report.violations().size());
  for (std::size_t i = 0; i < places.size(); ++i) text += conflict(summary, i);
  return text;
}

}  // namespace gridcheck::cli
