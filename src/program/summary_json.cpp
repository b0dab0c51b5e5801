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

Json places_as_json(const IdFiles& files, const Violation& violation) {
  Json places = Json::array();
  for (const std::int64_t slot : violation.cells) {
    const io::IdOrigin& origin = files.origins.at(slot);
    const io::IdSource& source = files.sources[origin.source];
    places.push_back({{"file", source.file.name()},
                      {"line", source.is_table() ? Json(origin.number) : Json()},
                      {"dataset", source.has_name() ? Json(source.dataset) : Json()},
                      {"index", source.is_table() ? Json() : Json(origin.number)}});
  }
  return places;
}

/// Adds the members that all checks of such files have to `object`.
std::string completed(Json object, const IdFiles& files, const Report& report,
                      const Json& violations) {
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
  object.update({{"violation_count", report.violation_count()},
                 {"violations", violations},
                 {"files", sources}});
  return dump(object) + '\n';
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

std::string as_json(const IdFiles& files, const Report& report) {
  Json violations = Json::array();
  for (const Violation& violation : report.violations()) {
    Json words = Json::array();
    for (const std::int64_t word : report.keys()[violations.size()])
      words.push_back(number_as_json(word, files.is_unsigned[words.size()]));
    violations.push_back({{"kind", to_string(violation.kind)},
                          {"id", words},
                          {"count", violation.count},
                          {"places", places_as_json(files, violation)}});
  }
  return completed({{"ids", files.rows}, {"ignored", files.ignored}}, files, report, violations);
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
                          {"places", places_as_json(colors, violation)}});
  }
  return completed({{"vertices", colors.rows}, {"uncolored", summary.report.blanks()}}, colors,
                   summary.report, violations);
}

std::string as_json_string(const std::string& text) { return dump(text); }

}  // namespace gridcheck::cli
