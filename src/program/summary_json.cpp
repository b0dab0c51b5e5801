#include <nlohmann/json.hpp>

#include "checks/grid/description.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A file name is any bytes, but JSON is Unicode.
std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Finding& finding, const InputFile& source) {
  const Violation& violation = finding.violation;
  if (!finding.malformed.empty()) {
    return {{"file", source.name},
            {"line", finding.line},
            {"board", finding.board},
            {"kind", "malformed"},
            {"cause", finding.malformed}};
  }
  const Rules& rules = *source.rules;
  Json cells = Json::array();
  for (const std::int64_t cell : violation.cells) {
    cells.push_back(detail::position_of(cell, rules.extents(), 1));
  }
  const bool in_group = violation.family >= 0;
  return {{"file", source.name},
          {"line", finding.line > 0 ? Json(finding.line) : Json()},
          {"board", finding.board},
          {"kind", to_string(violation.kind)},
          {"family", in_group ? Json(rules.family_name(violation.family)) : Json()},
          {"group", in_group ? Json(violation.group + 1) : Json()},
          {"value", violation.value - (1 - source.format.notation.first())},
          {"count", violation.count},
          {"cells", cells}};
}

Json number_as_json(std::int64_t bits, bool is_unsigned) {
  return is_unsigned ? Json(static_cast<std::uint64_t>(bits)) : Json(bits);
}

Json places_as_json(const IdFiles& files, const std::vector<io::IdOrigin>& origins) {
  Json places = Json::array();
  for (const io::IdOrigin& origin : origins) {
    const io::IdSource& source = files.sources[origin.source];
    places.push_back({{"file", source.file.name()},
                      {"line", source.is_table() ? Json(origin.number) : Json()},
                      {"dataset", source.has_name() ? Json(source.dataset) : Json()},
                      {"index", source.is_table() ? Json() : Json(origin.number)}});
  }
  return places;
}

Json sources_as_json(const IdFiles& files) {
  Json sources = Json::array();
  for (std::size_t i = 0; i < files.sources.size(); ++i) {
    const io::IdSource& source = files.sources[i];
    const std::int64_t header = source.table.header_line;
    sources.push_back({{"file", source.file.name()},
                       {"dataset", source.has_name() ? Json(source.dataset) : Json()},
                       {"rows", files.counts[i].rows},
                       {"columns", source.columns_from_one()},
                       {"header_line", header > 0 ? Json(header) : Json()},
                       {"skipped_lines", files.counts[i].skipped}});
  }
  return sources;
}

}  // namespace

std::string as_json(const Summary& summary) {
  Json violations = Json::array();
  for (const Finding& finding : summary.findings) {
    violations.push_back(json_of(finding, summary.sources[finding.source]));
  }
  Json files = Json::array();
  for (const InputFile& source : summary.sources) {
    files.push_back({{"file", source.name},
                     {"format", io::describe(source.format)},
                     {"columns", source.format.columns_read()},
                     {"skipped_lines", source.skipped_lines}});
  }
  const Json object = {{"boards", summary.boards()},
                       {"complete", summary.tally.complete},
                       {"partial", summary.tally.partial},
                       {"invalid", summary.tally.invalid},
                       {"skipped_lines", summary.skipped_lines},
                       {"violation_count", summary.violation_count},
                       {"violations", violations},
                       {"files", files}};
  return dump(object) + '\n';
}

std::string as_json(const IdSummary& summary) {
  Json violations = Json::array();
  for (const IdFinding& finding : summary.findings) {
    Json words = Json::array();
    for (const std::int64_t word : finding.id)
      words.push_back(number_as_json(word, (finding.huge_words >> words.size() & 1U) != 0));
    violations.push_back({{"kind", to_string(finding.kind)},
                          {"id", words},
                          {"count", finding.count},
                          {"places", places_as_json(*finding.files, finding.places)}});
    if (finding.step) violations.back()["step"] = *finding.step;
  }
  Json object = {{"ids", summary.files.rows},
                 {"ignored", summary.files.ignored},
                 {"violation_count", summary.violation_count},
                 {"violations", violations},
                 {"files", sources_as_json(summary.files)}};
  if (summary.steps > 0) object["steps"] = summary.steps;
  if (summary.reference != nullptr) object["compared_with"] = sources_as_json(*summary.reference);
  return dump(object) + '\n';
}

std::string as_json(const GraphSummary& summary) {
  Json violations = Json::array();
  for (const Violation& violation : summary.report.violations()) {
    const std::vector<std::int64_t>& ends = summary.report.keys()[violations.size()];
    violations.push_back({{"kind", to_string(violation.kind)},
                          {"edge", {ends[0] + 1, ends[1] + 1}},
                          {"count", violation.count}});
  }
  return dump({{"vertices", summary.graph.header.rows},
               {"entries", summary.stored_entries},
               {"violation_count", summary.report.violation_count()},
               {"violations", violations}}) +
         '\n';
}

std::string as_json(const MeshSummary& summary) {
  const MeshCounts& elements = summary.arrays.counts;
  Json files = Json::array();
  for (const MeshFile& file : summary.files)
    files.push_back({{"file", file.name}, {"format", file.format}, {"pieces", file.pieces.size()}});
  Json shapes = Json::object();
  for (std::size_t k = 0; k < elements.shapes.size(); ++k) {
    if (elements.shapes[k] > 0) shapes[MeshCounts::name(k)] = elements.shapes[k];
  }
  Json counts = Json::object();
  for (int k = detail::mesh::first_kind; k < detail::kind_count; ++k)
    counts[to_string(static_cast<Kind>(k))] = summary.report.violation_count(static_cast<Kind>(k));
  Json violations = Json::array();
  for (const auto& [kind, cases] : summary.cases) {
    for (const MeshCase& one : cases) {
      violations.push_back({{"kind", to_string(kind)},
                            {"nodes", one.nodes},
                            {"elements", one.elements},
                            {"text", one.sentence}});
    }
  }
  return dump({{"files", files},
               {"shapes", shapes},
               {"boundary_elements", elements.boundary},
               {"skipped", {{"lower_dimensions", elements.lower}, {"ghosts", elements.ghosts}}},
               {"bounding_box", {summary.arrays.low, summary.arrays.high}},
               {"statistics", summary.report.statistics()},
               {"counts", counts},
               {"violation_count", summary.report.violation_count()},
               {"violations", violations}}) +
         '\n';
}

std::string as_json(const ColoringSummary& summary) {
  const IdFiles& colors = summary.colors;
  Json violations = Json::array();
  for (const Violation& violation : summary.report.violations()) {
    Json vertices = Json::array();
    for (const std::int64_t cell : violation.cells) vertices.push_back(cell + 1);
    violations.push_back({{"kind", to_string(violation.kind)},
                          {"group", violation.group + 1},
                          {"color", number_as_json(violation.value, colors.is_unsigned[0])},
                          {"count", violation.count},
                          {"vertices", vertices},
                          {"places", places_as_json(colors, summary.places[violations.size()])}});
  }
  return dump({{"vertices", colors.rows},
               {"uncolored", summary.report.blanks()},
               {"violation_count", summary.report.violation_count()},
               {"violations", violations},
               {"files", sources_as_json(colors)}}) +
         '\n';
}

std::string as_json_string(const std::string& text) { return dump(text); }

}  // namespace gridcheck::cli
