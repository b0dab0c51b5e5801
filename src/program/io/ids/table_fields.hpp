// The lines of a table of IDs, and their fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/fail.hpp"
#include "program/io/ids/whole_number.hpp"
#include "program/io/text/csv.hpp"
#include "program/io/text/lines.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {

inline bool is_comment(std::string_view line) {
  line = trimmed(line);
  return !line.empty() && (line[0] == '%' || (line[0] == '#' && !starts_with_cell_error(line)));
}

/// A spreadsheet saves an empty row as delimiters.
inline bool is_empty_line(std::string_view line) {
  return (line.empty() || !is_digit(line[0])) && line.find_first_not_of(" \t,;") == npos;
}

/// The fields of one row at a time. They may point into its line.
class TableFields {
 public:
  explicit TableFields(char delimiter) : delimiter_(delimiter) {}

  /// A quoted field may run on into further `lines`. Throws Error.
  void split(std::string_view line, Lines& lines) {
    if (!split_with(line, [&](std::string& next) { return lines.next(next); }))
      detail::fail("text follows a closing quote");
  }

  /// Returns whether the line is a whole row.
  bool split_alone(std::string_view line) {
    try {
      return split_with(line, [](std::string&) { return false; });
    } catch (const Error&) {
      return false;
    }
  }

  const Words& all() const { return fields_; }
  std::int64_t size() const { return static_cast<std::int64_t>(fields_.size()); }
  /// How many there are without the empty ones at the end.
  std::int64_t filled() const {
    std::int64_t count = size();
    while (count > 0 && fields_[count - 1].empty()) --count;
    return count;
  }

 private:
  bool split_with(std::string_view line, detail::FunctionRef<bool(std::string&)> next_line) {
    if (delimiter_ != ' ') {
      if (!read_csv(line, delimiter_, next_line, texts_)) return false;
      fields_.assign(texts_.begin(), texts_.end());
      return true;
    }
    split_at_spaces(line, fields_);
    for (std::string_view& field : fields_) {
      if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
        field = field.substr(1, field.size() - 2);
    }
    return true;
  }

  char delimiter_;
  std::vector<std::string> texts_;
  Words fields_;
};

}  // namespace gridcheck::io
