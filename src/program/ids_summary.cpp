#include "program/ids_summary.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace gridcheck::cli {
namespace {

std::string sentence(const IdsSummary& summary, std::size_t i) {
  const Violation& violation = summary.report.violations()[i];
  std::string text = detail::sentence(summary.report, i, {1, false});  // Not by ranks and slots.
  if (violation.count == 0) return text;
  return text + ": " + places_as_text(summary.files, summary.origins[i], violation.count);
}

}  // namespace

std::string as_text(const IdsSummary& summary) {
  const IdFiles& files = summary.files;
  std::string text = sources_as_text(files, "ID") + detail::counted(files.rows, "ID");
  if (files.mine.words() > 1) text += fmt::format(" of {} words", files.mine.words());
  if (summary.arguments.ignoring) text += fmt::format(", {} ignored", files.ignored);
  text += ": " + verdict_as_text(summary.report);
  for (std::size_t i = 0; i < summary.origins.size(); ++i) text += sentence(summary, i) + '\n';
  return text;
}

std::string as_json(const IdsSummary& summary) {
  Json violations = Json::array();
  for (std::size_t i = 0; i < summary.origins.size(); ++i) {
    const Violation& violation = summary.report.violations()[i];
    Json words = Json::array();
    for (const std::int64_t word : summary.report.keys()[i])
      words.push_back(number_as_json(word, summary.is_unsigned[words.size()]));
    violations.push_back({{"kind", to_string(violation.kind)},
                          {"id", words},
                          {"count", violation.count},
                          {"places", places_as_json(summary.files, summary.origins[i])}});
  }
  return dumped({{"ids", summary.files.rows},
                 {"ignored", summary.files.ignored},
                 {"violation_count", summary.report.violation_count()},
                 {"violations", violations},
                 {"files", sources_as_json(summary.files)}});
}

}  // namespace gridcheck::cli
