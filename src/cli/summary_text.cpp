#include <fmt/core.h>

#include "cli/sentence.hpp"
#include "cli/summary.hpp"

namespace gridcheck::cli {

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
    text += fmt::format("{}{}: board {}: {}\n", source.name,
                        finding.line > 0 ? fmt::format(":{}", finding.line) : "", finding.board,
                        sentence(finding.violation, source));
  }
  return text;
}

}  // namespace gridcheck::cli
