#include <fmt/format.h>

#include <cstring>

#include "checks/grid/access.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {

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

  const auto shown = static_cast<std::int64_t>(summary.findings.size());
  text += detail::counted(summary.violation_count, "violation");
  text += shown < summary.violation_count ? fmt::format(", the first {}:\n", shown) : ":\n";
  for (const Finding& finding : summary.findings) {
    const InputFile& source = summary.sources[finding.source];
    detail::Wording wording{1};
    wording.spell = [&](std::int64_t value) { return source.format.notation.spell(value); };
    if (!finding.drawing.empty()) text += '\n' + finding.drawing + '\n';
    text += fmt::format("{}{}: board {}: {}\n", detail::printable(source.name),
                        finding.line > 0 ? fmt::format(":{}", finding.line) : "", finding.board,
                        detail::printable(finding.malformed.empty()
                                              ? detail::GridAccess::description(source.rules)
                                                    ->sentence({finding.violation, {}}, wording)
                                              : "malformed: " + finding.malformed));
  }
  return text;
}

std::string each_as_text(const Verdicts& verdicts) {
  // Copies of one length are fast. The next word overwrites the padding.
  constexpr std::size_t room = 16;
  static constexpr char words[][room] = {"invalid\n", "partial\n", "complete\n"};
  std::string text(9 * verdicts.statuses.size() + room, '\0');
  char* out = text.data();
  for (const char status : verdicts.statuses) {
    std::memcpy(out, words[static_cast<unsigned char>(status)], room);
    out += static_cast<Status>(status) == Status::complete ? 9 : 8;
  }
  text.resize(out - text.data());
  return text;
}

}  // namespace gridcheck::cli
