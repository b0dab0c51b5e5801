// Each record at the head of a file votes for a layout and a length, with as many votes as it then
// has cells. Titles and rules are short or rare, and so lose.
#include "io/infer.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "io/columns.hpp"
#include "io/input_error.hpp"
#include "io/ruled_text.hpp"
#include "io/sizing.hpp"

namespace gridcheck::io {
namespace {

constexpr auto npos = std::string_view::npos;

/// Rows stand for whole lines of cells too, until settle() has looked at their values.
using Reading = std::pair<Layout, std::int64_t>;

std::int64_t size_of(const Words& words) { return static_cast<std::int64_t>(words.size()); }

class Inference {
 public:
  Inference(Records& records, const ReadOptions& options)
      : records_(records),
        head_(records.head()),
        options_(options),
        others_(options.notation.symbols + options.notation.blank.value_or("")) {}

  Format format() {
    elect();
    try {
      return settle();
    } catch (const std::invalid_argument& error) {
      throw InputError(records_.name(), voters_.front()->line, error.what());
    }
  }

 private:
  bool is_cell(char c) const {
    return is_alphanumeric(c) || blank_marks.find(c) != npos || others_.find(c) != npos;
  }

  /// Not groups of digits such as "530 070 000", which are too high for so few numbers.
  bool are_cells(const Words& words) const {
    std::int64_t too_high = 0;
    for (const std::string_view word : words) {
      if (word.empty() || word == options_.notation.blank || (word.size() == 1 && is_cell(word[0])))
        continue;
      const auto number = number_in(word);
      if (!number) return false;
      too_high +=
          *number > size_of(words) || (word[0] == '0' && word.size() >= words.size()) ? 1 : 0;
    }
    return words.size() > 1 && 2 * too_high < size_of(words);
  }

  std::optional<Reading> reading_of(std::string_view text) const {
    if (!options_.columns.empty()) {
      const Words fields = fields_of(text);
      const auto shorter = [](auto a, auto b) { return a.size() < b.size(); };
      text = fields.empty() ? text : *std::max_element(fields.begin(), fields.end(), shorter);
      return board_in(text);
    }
    if (Words words = cells_of(text); are_cells(words)) {
      return Reading{Layout::number_rows, size_of(words)};
    }
    const Words characters = characters_of(text);
    const auto board = board_in(text);
    const bool is_row =
        size_of(characters) <=
            std::max(max_character_side,
                     static_cast<std::int64_t>(options_.notation.symbols.size())) &&
        std::all_of(characters.begin(), characters.end(), [&](auto c) { return is_cell(c[0]); });
    // Spaces may part a row's boxes, but words of different lengths are a title.
    const Words groups = runs_of(text, others_);
    const auto is_odd = [&](std::string_view group) { return group.size() != groups[0].size(); };
    if (is_row && std::none_of(groups.begin(), groups.end(), is_odd) &&
        (!board || board->second == size_of(characters)))
      return Reading{Layout::character_rows, size_of(characters)};
    return board;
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

  void elect() {
    // Lines of dashes vote only if nothing else does: then they are an empty board.
    for (const bool marks_vote : {false, true}) {
      std::map<Reading, std::vector<const Record*>> votes;
      for (const Record& record : head_) {
        const auto has_ink = [&](char c) {
          return is_alphanumeric(c) || c == '.' || options_.notation.symbols.find(c) != npos;
        };
        if (!marks_vote && std::none_of(record.text.begin(), record.text.end(), has_ink)) continue;
        if (const auto reading = reading_of(record.text)) votes[*reading].push_back(&record);
      }
      // Rows that end in a delimiter are one cell shorter, unless their last column is just blank.
      for (auto& [reading, voters] : votes) {
        const auto ends_open = [](const Record* r) { return cells_of(r->text).back().empty(); };
        if (reading.first != Layout::number_rows || voters.empty() ||
            !std::all_of(voters.begin(), voters.end(), ends_open))
          continue;
        const auto has_holes = [](const Record* r) {
          const Words cells = cells_of(r->text);
          return std::count(cells.begin(), cells.end(), "") > 1;
        };
        const bool only_longer_fits =
            voters.size() % reading.second == 0 && voters.size() % (reading.second - 1) != 0;
        if (only_longer_fits && std::any_of(voters.begin(), voters.end(), has_holes)) continue;
        auto& shorter = votes[{reading.first, reading.second - 1}];
        shorter.insert(shorter.end(), voters.begin(), voters.end());
        std::sort(shorter.begin(), shorter.end(),
                  [](auto* a, auto* b) { return a->line < b->line; });
        voters.clear();
      }
      std::int64_t most = 0;
      for (const auto& [reading, voters] : votes) {
        const std::int64_t weight = reading.second * static_cast<std::int64_t>(voters.size());
        if (weight <= most) continue;
        most = weight;
        reading_ = reading;
        voters_ = voters;
      }
      if (most > 0) return;
    }
    throw InputError(records_.name(), head_.front().line,
                     "no boards found: no line is a board (81 characters for 9x9) or a row of one");
  }

  Words sample() const {
    Words cells;
    for (const Record* record : voters_) {
      Words more;
      if (reading_.first == Layout::number_rows) more = cells_of(record->text, reading_.second);
      if (reading_.first == Layout::character_rows) more = characters_of(record->text);
      for (const std::string_view run :
           reading_.first == Layout::board_lines ? runs_of(record->text, others_) : Words()) {
        if (static_cast<std::int64_t>(run.size()) != reading_.second) continue;
        for (const char& c : run) more.emplace_back(&c, 1);
      }
      cells.insert(cells.end(), more.begin(), more.end());
    }
    return cells;
  }

  /// Whether lines of side^2 cells are boards of that side, or rows of a larger one.
  bool lines_are_boards(const Words& cells) const {
    const std::int64_t length = reading_.second;
    if (!can_be_board(length, options_)) return false;
    if (!can_be_row(length, options_)) return true;
    const Notation large(length, options_.notation, cells, reading_.first == Layout::character_rows,
                         false);
    const auto above = [&](std::int64_t limit) {
      return std::count_if(cells.begin(), cells.end(), [&](auto cell) {
        return large.value(cell) - (1 - large.first()) > limit;
      });
    };
    // Half or more of a large board's values are too high for a small one: a few prove nothing.
    if (4 * above(root_of(length)) > above(0)) return false;
    const auto count = static_cast<std::int64_t>(voters_.size());
    const auto ends_block = [&](std::int64_t i) {
      return voters_[i]->line > voters_[i - 1]->line + 1 || voters_[i]->after_gap;
    };
    if (count < length || (count > length && (!ends_block(length) || ends_block(1)))) return true;
    throw std::invalid_argument(boards_or_rows(length));
  }

  Format settle() const {
    const Words cells = sample();
    Format format;
    format.layout = reading_.first;
    if (format.has_rows() && lines_are_boards(cells)) {
      format.layout = format.has_numbers() ? Layout::number_lines : Layout::board_lines;
    }
    const std::int64_t side = format.has_rows() ? reading_.second : root_of(reading_.second);

    std::optional<Box> stated;
    for (auto record = head_.begin(); &*record != voters_.front(); ++record) {
      const auto header = header_in(record->text);
      if (!header) continue;
      const std::int64_t first = header->first;
      const bool is_small = first <= side;
      if (is_small && header->second <= side && first * header->second.value_or(0) == side)
        stated = Box{first, *header->second};
      const bool is_size = stated || first == side || (is_small && first * first == side);
      if (!is_size && !header->named && !header->second) format.stated_boards = first;
      if (!is_size && !format.stated_boards && !options_.box) {
        throw InputError(records_.name(), record->line,
                         "the header " + shown(record->text) + " does not fit boards of side " +
                             std::to_string(side));
      }
      break;
    }
    format.shape = shape_of(side, options_, stated);
    format.notation = Notation(side, options_.notation, cells, !format.has_numbers());
    if (format.layout == Layout::board_lines)
      format.columns = choose_columns(head_, voters_, format, options_);
    return format;
  }

  Records& records_;
  const std::deque<Record>& head_;
  const ReadOptions& options_;
  std::string others_;
  Reading reading_;
  std::vector<const Record*> voters_;
};

}  // namespace

Format infer_format(Records& records, const ReadOptions& options) {
  if (records.head().empty()) throw InputError(records.name(), "no boards found");
  if (!options.file) return Inference(records, options).format();
  Format format;
  format.shape = {Game::file, {}, options.file};
  format.layout = layout_under(options.file->rules, records.name(), records.head().front());
  return format;
}

}  // namespace gridcheck::io
