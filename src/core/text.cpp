#include "core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/access.hpp"

namespace gridcheck::detail {

std::string Description::blanks(Index count) const { return counted(count, "blank"); }

std::string sentence(const Report& report, std::size_t violation, const Wording& wording) {
  const Listing& listing = Access::listing(report);
  return Access::description(report)->sentence(
      {listing.violations[violation], listing.details[violation],
       listing.keys.empty() ? nullptr : &listing.keys[violation]},
      wording);
}

std::string text_of(const Report& report, const Wording& wording) {
  const Description* const description = Access::description(report);
  if (description == nullptr) return "nothing has been checked";
  std::vector<std::string> found;
  if (!report.valid()) found.push_back(counted(report.violation_count(), "violation"));
  if (report.blanks() > 0) found.push_back(description->blanks(report.blanks()));
  std::string text = fmt::format(
      "{}: {}{}{}", found.empty() ? description->word_for_complete() : to_string(report.status()),
      fmt::join(found, ", "), found.empty() ? "" : " in ",
      description->question(Access::counts(report)));
  const std::size_t listed = report.violations().size();
  for (std::size_t i = 0; i < listed; ++i) text += "\n  " + sentence(report, i, wording);
  const Index unlisted = report.violation_count() - static_cast<Index>(listed);
  return listed > 0 && unlisted > 0 ? fmt::format("{}\n  and {} more", text, unlisted) : text;
}

std::string counted(Index count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string amount(Index count, const std::string& noun, const std::string& plural) {
  return fmt::format("{} {}", fmt::group_digits(count),
                     count == 1 ? noun : (plural.empty() ? noun + 's' : plural));
}

std::string times(Index count) {
  if (count == 1) return "once";
  return count == 2 ? "twice" : counted(count, "time");
}

std::string enumerated(const std::vector<std::string>& names, Index items) {
  if (const Index unnamed = items - static_cast<Index>(names.size()); unnamed > 0)
    return fmt::format("{} and {} more", fmt::join(names, ", "), unnamed);
  if (names.size() < 2) return fmt::format("{}", fmt::join(names, ""));
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string spelled_key(const Listed& listed) {
  std::vector<std::string> words;
  for (const std::int64_t word : *listed.key)
    words.push_back(decimal(word, (listed.details.huge_words >> words.size() & 1U) != 0));
  return words.size() == 1 ? words[0] : fmt::format("({})", fmt::join(words, ", "));
}

std::string places(const char* lead, const Violation& violation, const char* noun, Index count,
                   const Wording& wording) {
  if (violation.places.empty() || !wording.names_places) return "";
  std::vector<std::string> names;
  names.reserve(violation.places.size());
  for (const Place& place : violation.places)
    names.push_back(fmt::format("rank {} {} {}", place.rank, noun, place.slot + wording.origin));
  return lead + enumerated(names, count);
}

std::string broken_bound(Kind kind, Bounds bounds) {
  if (kind == Kind::too_few)
    return bounds.at_least <= 1 ? "" : ", but must occur at least " + times(bounds.at_least);
  if (bounds.at_most == 0) return ", but may not occur";
  return bounds.at_most == 1 ? "" : ", but may occur at most " + times(bounds.at_most);
}

std::string describe(const Indices& extents) {
  return extents.size() == 0 ? "()" : fmt::format("{}", fmt::join(extents, "x"));
}

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    if (byte(i) == 0xC2 && i + 1 < text.size() && byte(i + 1) >= 0x80 && byte(i + 1) < 0xA0) {
      result += fmt::format("\\u{:04X}", byte(++i));
    } else if (byte(i) < ' ' || byte(i) == 0x7F) {
      result += fmt::format("\\x{:02X}", byte(i));
    } else {
      result += text[i];
    }
  }
  return result;
}

}  // namespace gridcheck::detail
