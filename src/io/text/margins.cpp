#include "io/text/margins.hpp"

#include "io/text/titles.hpp"

namespace gridcheck::io {

std::optional<std::pair<std::size_t, std::size_t>> column_range(const ReadOptions& options) {
  if (options.columns.size() != 1) return std::nullopt;
  const std::string_view text = options.columns[0];
  const std::size_t dash = text.find('-');
  if (dash == std::string_view::npos) return std::nullopt;
  const std::int64_t first = number_in(text.substr(0, dash)).value_or(0);
  const std::int64_t last = number_in(text.substr(dash + 1)).value_or(0);
  if (first < 1 || last <= first) return std::nullopt;
  return std::pair<std::size_t, std::size_t>(first, last);
}

bool is_padding(std::string_view text) {
  const std::size_t end = text.find_last_not_of(",;\t ") + 1;
  if (end == 0) return true;
  const std::string_view title = text.substr(0, end);
  return text.size() > end + 2 && is_letter(text[0]) && has_word(title) &&
         (title.find_first_of(",;\t") == std::string_view::npos ||
          (is_prose(title) && title.size() < 64));
}

std::optional<std::string_view> cells_part(std::string_view text, const Table& table) {
  if (table.fields == 0) return text;
  if (table.first > 0 && is_padding(text)) return std::nullopt;
  thread_local Words fields;
  find_fields(text, fields);
  const std::size_t end = table.first + table.count;
  // A comment may have delimiters of its own.
  const bool has_comment =
      fields.size() > end && end < table.fields && has_word(fields[end]) && !is_mark(fields[end]);
  if (fields.size() != table.fields && !has_comment) return std::nullopt;
  const char* const start = fields[table.first].data();
  const std::string_view last = fields[end - 1];
  return std::string_view(start, last.data() + last.size() - start);
}

}  // namespace gridcheck::io
