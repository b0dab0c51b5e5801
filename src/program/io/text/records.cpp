#include "program/io/text/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "program/io/input.hpp"
#include "program/io/text/csv.hpp"
#include "program/io/text/markup.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

bool opens_array(std::string_view text) {
  if (!starts_with(text, "[")) return false;
  const std::string_view rest = trimmed(text.substr(1));
  return rest.empty() || !is_letter(rest[0]) || starts_with(rest, "null") ||
         starts_with(rest, "None");
}

bool opens_object(std::string_view text) {
  return starts_with(text, "{") &&
         (trimmed(text.substr(1)).find_first_not_of("\"'}") != 0 || text.find(':') != npos);
}

}  // namespace

std::string& TextRecords::vacancy() {
  if (taken_ == filled_) taken_ = filled_ = 0;
  if (filled_ == ahead_.size()) ahead_.emplace_back();
  return ahead_[filled_].text;
}

TextRecord& TextRecords::fill(std::int64_t line) {
  TextRecord& record = ahead_[filled_++];
  record.line = line;
  record.after_gap = std::exchange(gap_, false);
  record.is_object = record.is_damaged = false;
  bytes_ += record.text.size();
  comments_ = {};
  return record;
}

void TextRecords::add_damage(const std::string& cause, std::int64_t line) {
  vacancy() = cause;
  fill(line).is_damaged = true;
}

void TextRecords::skip(std::string_view text, bool is_whole_line) {
  counts_.skipped += is_whole_line ? 1 : 0;
  if (is_whole_line ? !comments_.add(text) : !may_hold_board(text)) return;
  if (counts_.suspects++ == 0) counts_.first_suspect = lines_.number();
  is_plain_ = false;
}

void TextRecords::add(std::string_view text, std::int64_t line) {
  std::string& plain = vacancy();
  remove_markup(text, plain);
  if (!plain.empty()) fill(line);
}

/// Once a file has shown a [Puzzle] section, only those count.
bool TextRecords::is_in_other_section(std::string_view text) {
  if (text.size() < 3 || text[0] != '[' || text.back() != ']' || opens_array(text) ||
      may_hold_board(text))
    return skipping_;
  const bool is_puzzle = starts_with(upper(text), "[PUZZLE");
  has_sections_ = has_sections_ || is_puzzle;
  skipping_ = has_sections_ && !is_puzzle;
  has_skipped_ = has_skipped_ || skipping_;
  gap_ = true;
  return true;
}

void TextRecords::add_line(std::string_view text) {
  const std::int64_t line = lines_.number();
  const char delimiter = quoting_delimiter(text);
  try {
    const auto next_line = [&](std::string& next) { return is_plain_ = false, lines_.next(next); };
    if (delimiter != 0 && read_csv(text, delimiter, next_line, fields_)) {
      std::string joined;
      for (const std::string& field : fields_) joined.append(as_field(field)) += delimiter;
      joined.pop_back();
      return add(joined, line);
    }
  } catch (const Error& error) {
    return add_damage(error.what(), line);
  }
  // Members that are read apart would lose their pairing.
  if (trimmed(text) == "}") return add_damage("this } closes no object", line);
  if (starts_with(trimmed(text), "\"") && trimmed(text).back() == ',' &&
      text.find("\":") == text.find('"', text.find('"') + 1))
    return add_damage("this JSON member is in no object", line);
  add(text, line);
}

bool TextRecords::read_line() {
  if (!lines_.next(line_)) {
    if (depth_ > 0) throw InputError(name(), lines_.number(), "the file ends inside an array");
    has_ended_ = true;
    return false;
  }
  is_plain_ = depth_ == 0 && !skipping_;
  if (is_plain_ && syntax_ != Syntax::json && is_bare(line_)) {
    vacancy().assign(line_);
    fill(lines_.number());
    return true;
  }
  const bool is_csv = syntax_ == Syntax::csv;
  // An answer may start with any sign.
  const bool has_answers = keeps_malformed_ && !keys_.empty();
  const std::size_t comment = is_csv || has_answers ? npos : comment_in(line_);
  const std::string_view text = std::string_view(line_).substr(0, comment);
  const std::string_view code = without_assignment(trimmed(line_));
  if (trimmed(text).empty() && (comment != npos || text.find('\t') == npos || depth_ > 0)) {
    gap_ = gap_ || (comment == npos && depth_ == 0);
    if (comment != npos) skip(line_, true);
  } else if (depth_ == 0 && !is_csv && !has_answers && is_in_other_section(trimmed(text))) {
    skip(line_, true);
  } else if (depth_ > 0 || syntax_ == Syntax::json ||
             (!is_csv && (opens_array(code) || opens_object(code)))) {
    const std::int64_t line = lines_.number();
    scan_arrays(depth_ > 0 ? line_ : code);
    is_plain_ = is_plain_ && line == lines_.number() && starts_with(line_, "{") &&
                filled_ == taken_ + 1 && ahead_[taken_].is_object;
  } else {
    if (comment != npos) skip(std::string_view(line_).substr(comment), false);
    add_line(comment != npos ? text.substr(0, text.size() - 1) : text);
  }
  return true;
}

bool TextRecords::next(TextRecord& record, std::int64_t limit) {
  while (taken_ == filled_) {
    if (lines_.offset() > limit || !read_line()) return false;
  }
  TextRecord& next = ahead_[taken_++];
  std::swap(record, next);
  return true;
}

const std::vector<TextRecord>& TextRecords::head() {
  while (filled_ < 4096 && bytes_ < 4 * max_line_bytes && read_line()) {
    if (lines_.offset() <= max_head_bytes) continue;
    if (filled_ > 0) break;
    throw InputError(name(),
                     fmt::format("no boards found within the limit of {} bytes", max_head_bytes));
  }
  ahead_.resize(filled_);
  return ahead_;
}

bool TextRecords::is_between_records() const {
  return taken_ == filled_ && array_.text.find_first_not_of(", \t") == npos;
}

ReadPosition TextRecords::place() const {
  ReadPosition place{lines_.offset(), lines_.last_start(), depth_, has_sections_, false, counts_};
  place.before.lines = lines_.number();
  return place;
}

void TextRecords::go_to(const ReadPosition& place) {
  lines_.go_to(place);
  ahead_.clear();
  taken_ = filled_ = 0;
  gap_ = skipping_ = false;
  counts_ = place.before;
  comments_ = {};
  has_sections_ = place.has_sections;
  depth_ = static_cast<int>(place.depth);
  array_ = {{}, place.before.lines};
}

void TextRecords::go_to_line(std::int64_t offset, const ReadPosition& model) {
  go_to(model);
  lines_.go_to_line(offset);
  if (depth_ > 0) depth_ = max_nesting / 2;  // Leaves room either way.
}

std::string TextRecords::plain_line(std::size_t longest) const {
  const bool fits = is_plain_ && line_.size() <= longest && !lines_.plain_end().empty();
  return fits ? line_ + std::string(lines_.plain_end()) : std::string();
}

}  // namespace gridcheck::io
