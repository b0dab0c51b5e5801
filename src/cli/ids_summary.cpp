#include "cli/ids_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace gridcheck::cli {
namespace {

std::string spelled(const std::vector<std::int64_t>& key, const std::vector<bool>& is_unsigned) {
  std::vector<std::string> words;
  words.reserve(key.size());
  for (std::size_t k = 0; k < key.size(); ++k)
    words.push_back(detail::decimal(key[k], is_unsigned[k]));
  return words.size() == 1 ? words[0] : fmt::format("({})", fmt::join(words, ", "));
}

std::string sentence(const IdsSummary& summary, std::size_t i) {
  Violation violation = summary.report.violations()[i];
  violation.cells.clear();  // The library would name ranks and slots.
  detail::Wording wording;
  wording.spell = [&](std::int64_t) {
    return spelled(summary.report.keys()[i], summary.is_unsigned);
  };
  std::string text = detail::sentence(violation, {std::nullopt, "ID"}, wording);
  if (violation.kind == Kind::too_many && summary.arguments.at_most > 1)
    text += fmt::format(", and the limit is {}", summary.arguments.at_most);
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
