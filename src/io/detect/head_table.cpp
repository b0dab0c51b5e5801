#include "io/detect/head_table.hpp"

#include <algorithm>
#include <map>

#include "io/text/margins.hpp"
#include "io/text/titles.hpp"

namespace gridcheck::io {
namespace {

/// So many lines show what each column holds.
constexpr std::size_t sampled = 64;

bool is_names(const TextRecord* line) {
  const Words fields = fields_of(line->text);
  const auto is_name = [](auto w) { return w.size() > 1 && !is_mark(w) && !number_in(w); };
  return 2 * static_cast<std::size_t>(std::count_if(fields.begin(), fields.end(), is_name)) >
         fields.size();
}

}  // namespace

std::optional<std::int64_t> rank_of(std::string_view word) {
  if (word.size() == 1 && is_letter(word[0])) return upper(word[0]) - 'A' + 1;
  return number_in(word);
}

bool counts_from(std::int64_t first, const Words& words) {
  return std::all_of(words.begin(), words.end(), [&](auto w) { return rank_of(w) == first++; });
}

bool is_rule(const TextRecord& record) {
  return record.text.find("--") != std::string::npos &&
         record.text.find_first_not_of("-=+: ") == std::string::npos;
}

HeadTable::HeadTable(TextRecords& records, bool with_padding) : is_whole(records.has_ended()) {
  const std::vector<TextRecord>& head = records.head();
  std::map<std::size_t, std::vector<const TextRecord*>> by_width;
  Words fields;
  for (std::size_t i = 0; i < (is_whole ? head.size() : std::min(head.size(), 4 * sampled)); ++i) {
    if (is_rule(head[i]) || (!with_padding && is_padding(head[i].text))) continue;
    find_fields(head[i].text, fields);
    by_width[fields.size()].push_back(&head[i]);
  }
  for (auto& [count, alike] : by_width) {
    if (count * alike.size() <= width * lines.size()) continue;
    width = count;
    lines = alike;
  }
  if (width < 4) return;
  // Of a header with several lines, the last will do.
  std::size_t top = 0;
  while (top < 3 && top + 2 < lines.size() && is_names(lines[top + 1])) ++top;
  if (top > 0 && is_names(lines[0]) && !is_names(lines[top + 1]))
    lines.erase(lines.begin(), lines.begin() + top);
  for (std::size_t i = 0; i < std::min(sampled, lines.size()); ++i)
    rows.push_back(fields_of(lines[i]->text));
}

bool HeadTable::is_index(std::size_t top) const {
  const auto start = rank_of(rows[top][0]);
  if (!start) return false;
  std::int64_t next = *start;
  for (std::size_t i = top; i < rows.size(); ++i, ++next) {
    if (rows[i] == rows[0] && top == 1) {
      --next;
      continue;
    }
    if (next - *start > 3 && rank_of(rows[i][0]) == start) next = *start;
    if (rank_of(rows[i][0]) != next) return false;
  }
  return true;
}

std::size_t HeadTable::repeats(std::size_t top) const {
  std::size_t count = 0;
  for (std::size_t row = top; row < rows.size(); ++row) {
    for (std::size_t above = row - (row - top) % width; above < row; ++above) {
      for (std::size_t i = 0; i < width; ++i)
        count += rows[row][i] == rows[above][i] && number_in(rows[row][i]) > 0 ? 1 : 0;
    }
  }
  return count;
}

}  // namespace gridcheck::io
