#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "checks/grid/description.hpp"
#include "program/summary.hpp"
#include "tasks/wire.hpp"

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

void write_each_as_json(const Verdicts& verdicts, const std::string& file,
                        std::int64_t boards_before, std::int64_t lines_before,
                        io::OutputFile& out) {
  const std::string name = dump(file);
  detail::tasks::Unpacker unpack(verdicts.counts);
  std::string text;
  for (const char status : verdicts.statuses) {
    BoardCounts counts;
    unpack(counts);
    fmt::format_to(
        std::back_inserter(text),
        R"({{"file":{},"line":{},"board":{},"status":"{}","violation_count":{},"blanks":{}}})"
        "\n",
        name, counts.line > 0 ? std::to_string(lines_before + counts.line) : "null",
        ++boards_before, to_string(static_cast<Status>(status)), counts.violations, counts.blanks);
    out.write(text);
    text.clear();
  }
}

}  // namespace gridcheck::cli
