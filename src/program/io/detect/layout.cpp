#include <algorithm>
#include <map>
#include <utility>

#include "program/io/detect/infer.hpp"
#include "program/io/detect/sizing.hpp"
#include "program/io/text/columns.hpp"
#include "program/io/text/titles.hpp"

namespace gridcheck::io {
namespace {

using Reading = std::pair<Layout, std::int64_t>;
using Votes = std::map<Reading, std::vector<const TextRecord*>>;

std::int64_t size_of(const Words& words) { return static_cast<std::int64_t>(words.size()); }

/// Rows that end in a delimiter are one cell shorter, unless their last column is just blank.
void discount_trailing_delimiters(Votes& votes) {
  for (auto& [reading, voters] : votes) {
    const auto ends_open = [](const TextRecord* r) { return cells_of(r->text).back().empty(); };
    if (reading.first != Layout::number_rows || voters.empty() ||
        !std::all_of(voters.begin(), voters.end(), ends_open))
      continue;
    const auto has_holes = [](const TextRecord* r) {
      const Words cells = cells_of(r->text);
      return std::count(cells.begin(), cells.end(), "") > 1;
    };
    const bool only_longer_fits =
        voters.size() % reading.second == 0 && voters.size() % (reading.second - 1) != 0;
    if (only_longer_fits && std::any_of(voters.begin(), voters.end(), has_holes)) continue;
    auto& shorter = votes[{reading.first, reading.second - 1}];
    shorter.insert(shorter.end(), voters.begin(), voters.end());
    std::sort(shorter.begin(), shorter.end(), [](auto* a, auto* b) { return a->line < b->line; });
    voters.clear();
  }
}

class LineClassifier {
 public:
  explicit LineClassifier(const ReadOptions& options)
      : options_(options),
        others_(options.notation.symbols + options.notation.blank.value_or("")) {}

  std::optional<Reading> reading_of(std::string_view text) const {
    const bool is_one_word = delimiter_of(text) == ' ' && text.find(' ') == npos;
    const Words words = is_one_word ? Words() : cells_of(text);
    const Words spaced = is_one_word ? Words() : spaced_board_in(text, options_);
    const bool is_table =
        !spaced.empty() && root_of(size_of(words)) == 0 && delimiter_of(text) != ' ';
    if (!options_.columns.empty() || is_table)
      return spaced.empty() ? board_in(text) : Reading{Layout::board_lines, size_of(spaced)};
    if (are_cells(words)) return Reading{Layout::number_rows, size_of(words)};
    if (size_of(spaced) > max_character_side || (!spaced.empty() && delimiter_of(text) != ' '))
      return Reading{Layout::board_lines, size_of(spaced)};
    const auto board = board_in(text);
    const std::int64_t longest =
        std::max(max_character_side, static_cast<std::int64_t>(options_.notation.symbols.size()));
    if (board && board->second > longest) return board;
    const Words characters = characters_of(text);
    // A date is a row only if it has the length of the usual one.
    const bool is_row =
        size_of(characters) <= longest && (!is_date(text) || text.size() == 9) &&
        std::all_of(characters.begin(), characters.end(), [&](auto c) { return is_cell(c[0]); });
    // Spaces may part a row's boxes, but words of different lengths are a title.
    const Words groups = runs_of(text, others_);
    const auto is_odd = [&](std::string_view group) { return group.size() != groups[0].size(); };
    if (is_row && std::none_of(groups.begin(), groups.end(), is_odd) &&
        (!board || board->second == size_of(characters)))
      return Reading{Layout::character_rows, size_of(characters)};
    return board;
  }

  /// Not groups of digits such as "530 070 000", which are too high for so few numbers.
  bool are_cells(const Words& words) const {
    std::int64_t too_high = 0;
    for (const std::string_view word : words) {
      if ((word.size() == 1 && is_cell(word[0])) || is_mark(word) ||
          word == options_.notation.blank)
        continue;
      const auto number = number_in(word);
      if (!number) return false;
      too_high += *number > size_of(words) ||
                          (word[0] == '0' && word.size() >= words.size() && word.find('+') == npos)
                      ? 1
                      : 0;
    }
    return words.size() > 1 && 2 * too_high < size_of(words);
  }

 private:
  bool is_cell(char c) const {
    return is_alphanumeric(c) || blank_marks.find(c) != npos || others_.find(c) != npos;
  }

  std::optional<Reading> board_in(std::string_view text) const {
    std::int64_t longest = 0;
    for (const std::string_view run : runs_of(text, others_)) {
      const auto length = static_cast<std::int64_t>(run.size());
      const bool fits = length >= 16 || can_be_board(length, options_);
      if (fits && root_of(length) > 0 && root_of(length) <= max_character_side)
        longest = std::max(longest, length);
    }
    return longest > 0 ? std::optional(Reading{Layout::board_lines, longest}) : std::nullopt;
  }

  const ReadOptions& options_;
  std::string others_;
};

}  // namespace

Words spaced_board_in(std::string_view text, const ReadOptions& options) {
  const LineClassifier classifier(options);
  Words longest;
  if (std::count(text.begin(), text.end(), ' ') < 3) return longest;
  for (const std::string_view field : delimiter_of(text) == ' ' ? Words{text} : fields_of(text)) {
    Words cells = cells_of(field);
    if (cells.size() < 4) continue;
    if (!classifier.are_cells(cells)) {
      const auto is_odd = [&](std::string_view group) { return group.size() != cells[0].size(); };
      if (std::any_of(cells.begin(), cells.end(), is_odd) ||
          runs_of(field, "").size() != cells.size() ||
          std::none_of(field.begin(), field.end(), [](char c) { return is_digit(c) || c == '.'; }))
        continue;
      cells = characters_of(field);
    }
    if (cells.size() >= 16 && root_of(size_of(cells)) > 0 && cells.size() > longest.size())
      longest = cells;
  }
  return longest;
}

DetectedLayout detect_layout(const std::vector<TextRecord>& head, const Table& table,
                             const ReadOptions& options) {
  const LineClassifier classifier(options);
  const auto has_ink = [&](char c) {
    return is_alphanumeric(c) || c == '.' || options.notation.symbols.find(c) != npos;
  };
  DetectedLayout detected;
  // Lines of dashes vote only if nothing else does: then they are an empty board.
  for (const bool marks_vote : {false, true}) {
    Votes votes;
    for (const TextRecord& record : head) {
      const auto text = cells_part(record.text, table);
      if (!text || record.is_damaged || is_header(record, table, false)) continue;
      if (table.fields > 0) {
        if (!has_word(*text) || classifier.are_cells(cells_of(*text)))
          votes[{Layout::number_rows, table.count}].push_back(&record);
      } else if (marks_vote || std::any_of(text->begin(), text->end(), has_ink)) {
        if (const auto reading = classifier.reading_of(*text)) votes[*reading].push_back(&record);
      }
    }
    if (table.fields == 0) discount_trailing_delimiters(votes);
    std::int64_t most = 0;
    for (const auto& [reading, voters] : votes) {
      const std::int64_t weight = reading.second * static_cast<std::int64_t>(voters.size());
      const bool is_ruled_out =
          options.syntax == Syntax::rows
              ? reading.first == Layout::board_lines
              : options.syntax == Syntax::lines && root_of(reading.second) < 2;
      if (weight <= most || is_ruled_out) continue;
      most = weight;
      detected = {reading.first, reading.second, voters};
    }
    if (most > 0) break;
  }
  return detected;
}

}  // namespace gridcheck::io
