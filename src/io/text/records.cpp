#include "io/text/records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <gridcheck/error.hpp>

#include "io/input.hpp"
#include "io/text/markup.hpp"
#include "io/text/objects.hpp"
#include "io/text/words.hpp"

namespace gridcheck::io {
namespace {

bool opens_array(std::string_view text) {
  if (!starts_with(text, "[")) return false;
  const std::string_view rest = trimmed(text.substr(1));
  return rest.empty() || !is_letter(rest[0]) || starts_with(rest, "null") ||
         starts_with(rest, "None");
}

}  // namespace

std::string& TextRecords::vacancy() {
  if (taken_ == filled_) taken_ = filled_ = 0;
  if (filled_ == ahead_.size()) ahead_.emplace_back();
  return ahead_[filled_].text;
}

void TextRecords::fill(std::int64_t line) {
  TextRecord& record = ahead_[filled_++];
  record.line = line;
  record.after_gap = std::exchange(gap_, false);
  bytes_ += record.text.size();
}

void TextRecords::add(std::string_view text, std::int64_t line) {
  std::string& plain = vacancy();
  remove_markup(text, plain);
  if (!plain.empty()) fill(line);
}

/// Once a file has shown a [Puzzle] section, only those count.
bool TextRecords::is_in_other_section(std::string_view text) {
  if (text.size() < 3 || text[0] != '[' || text.back() != ']' || opens_array(text))
    return skipping_;
  const bool is_puzzle = starts_with(upper(text), "[PUZZLE");
  has_sections_ = has_sections_ || is_puzzle;
  skipping_ = has_sections_ && !is_puzzle;
  has_skipped_ = has_skipped_ || skipping_;
  gap_ = true;
  return true;
}

/// The text, and as many lines after it as close its braces.
std::string TextRecords::with_whole_objects(std::string_view start) {
  const auto opened = [](std::string_view text) {
    return std::count(text.begin(), text.end(), '{') - std::count(text.begin(), text.end(), '}');
  };
  std::string text(start);
  for (auto open = opened(text); open > 0 && lines_.next(line_); open += opened(line_)) {
    text.append(" ").append(trimmed(line_));
    if (text.size() <= max_line_bytes) continue;
    throw InputError(name(), lines_.number(),
                     fmt::format("an object is longer than the limit of {} bytes", max_line_bytes));
  }
  return text;
}

/// False if no member stands out as the board: the object is then a line like any other.
bool TextRecords::scan_object(std::string_view object) {
  if (key_.empty() && object.find('[') == npos) return false;
  std::string_view member;
  try {
    member = board_member(object, key_);
  } catch (const Error& error) {
    throw InputError(name(), lines_.number(), error.what());
  }
  if (member.empty()) return false;
  has_used_key_ = !key_.empty();
  gap_ = true;
  if (member[0] == '[') {
    scan_arrays(member);
  } else {
    add(member, lines_.number());
  }
  return true;
}

void TextRecords::scan_arrays(std::string_view text) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(name(), lines_.number(), cause);
  };
  const auto finish = [&] {
    const bool has_cells = array_.text.find_first_not_of(", \t") != npos;
    if (has_cells) add(array_.text, array_.line);
    array_ = {{}, lines_.number()};
    return has_cells;
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const std::size_t quote_end = c == '"' || c == '\'' ? text.find(c, i + 1) : npos;
    if (c == '[') {
      if (starts_with(trimmed(text.substr(i + 1)), "]")) throw refusal("an array is empty");
      if (++depth_ > max_nesting)
        throw refusal(fmt::format("arrays are nested past the limit of {}", max_nesting));
      if (finish()) throw refusal("an array holds both cells and arrays");
    } else if (c == ']') {
      if (--depth_ < 0) throw refusal("a ] closes no array");
      if (!finish()) gap_ = true;
    } else if (depth_ == 0) {
      if (c == ')' || starts_with(text.substr(i), "dtype=")) break;
      if (std::string_view(",; \t").find(c) == npos)
        throw refusal(shown(text.substr(i)) + " is outside the arrays");
    } else if (c == '{') {
      const std::size_t length = length_of_value(text.substr(i));
      if (length == npos) throw refusal("an object is not closed");
      if (!scan_object(text.substr(i, length))) add(text.substr(i, length), lines_.number());
      i += length - 1;
    } else if (quote_end != npos && quote_end > i + 4) {  // Too long for a cell: a row or a board.
      add(text.substr(i, quote_end - i), lines_.number());
      i = quote_end;
    } else if (quote_end != npos) {
      array_.text += text.substr(i + 1, quote_end - i - 1);
      i = quote_end;
    } else if (c == '.' && i > 0 && is_digit(text[i - 1]) &&
               text.find_first_of(" ,]", i) == i + 1) {
      continue;  // NumPy prints 3.0 so.
    } else if (text.substr(i, 4) == "null" || text.substr(i, 4) == "None") {
      array_.text += '.';
      i += 3;
    } else {
      array_.text += c == '\t' ? ' ' : c;
    }
  }
  // Delimiters between arrays are not kept, so that a part can start after them.
  if (array_.text.find_first_not_of(", \t") == npos) array_.text.clear();
  array_.text += ' ';
  if (array_.text.size() > max_line_bytes)
    throw refusal(fmt::format("an array is longer than the limit of {} bytes", max_line_bytes));
}

bool TextRecords::read_line() {
  if (!lines_.next(line_)) {
    if (depth_ > 0) throw InputError(name(), lines_.number(), "the file ends inside an array");
    has_ended_ = true;
    return false;
  }
  is_plain_ = depth_ == 0 && !skipping_ && is_bare(line_);
  if (is_plain_) {
    vacancy().assign(line_);
    fill(lines_.number());
    return true;
  }
  const std::string_view text = std::string_view(line_).substr(0, comment_in(line_));
  std::string_view core = trimmed(text);
  if (depth_ == 0 && is_in_other_section(core)) return true;
  if (depth_ == 0 && opens_array(without_assignment(core))) core = without_assignment(core);
  if (depth_ == 0 && stops_among_cells(core)) {
    const std::int64_t line = lines_.number();
    const std::string object = with_whole_objects(core);
    if (length_of_value(object) != object.size() || !scan_object(object))
      throw InputError(name(), line, "the object is cut short");
    return true;
  }
  if (depth_ == 0 && starts_with(core, "{") && scan_object(core)) return true;
  if (depth_ > 0 || opens_array(core)) {
    scan_arrays(core.find('{') == npos ? core : std::string_view(with_whole_objects(core)));
  } else if (core.empty() && (text.size() < line_.size() || text.find('\t') == npos)) {
    gap_ = gap_ || text.size() == line_.size();
  } else {
    is_plain_ = true;
    add(text.size() < line_.size() ? text.substr(0, text.size() - 1) : text, lines_.number());
  }
  return true;
}

bool TextRecords::next(TextRecord& record, std::int64_t limit) {
  while (taken_ == filled_) {
    if (lines_.offset() > limit || !read_line()) return false;
  }
  TextRecord& next = ahead_[taken_++];
  record.text.swap(next.text);
  record.line = next.line;
  record.after_gap = next.after_gap;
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
  return {lines_.offset(), lines_.last_start(), depth_, has_sections_, false, {lines_.number()}};
}

void TextRecords::go_to(const ReadPosition& place) {
  lines_.go_to(place);
  ahead_.clear();
  taken_ = filled_ = 0;
  gap_ = skipping_ = false;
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
