#include "program/io/detect/infer.hpp"

#include <algorithm>

#include "program/io/detect/sizing.hpp"
#include "program/io/input.hpp"
#include "program/io/text/columns.hpp"
#include "program/io/text/titles.hpp"

namespace gridcheck::io {
namespace {

class Inference {
 public:
  Inference(TextRecords& records, const ReadOptions& options)
      : records_(records), head_(records.head()), options_(options) {
    if (records.has_used_keys())
      options_.columns = options.columns.size() == 2 ? std::vector<std::string>{"1", "2"}
                                                     : std::vector<std::string>{};
    table_ = find_table(records, options_);
    if (table_.fields > 0) options_.columns.clear();
    if (!options.file) detected_ = detect_layout(head_, table_, options_);
  }

  Format format() const {
    try {
      if (options_.file) return format_under_rules(records_, head_, table_, options_);
      if (detected_.voters.empty() || (detected_.length == 1 && !options_.box)) refuse();
      return settle();
    } catch (const Error& error) {
      if (!options_.keeps_malformed) refuse_damage();
      throw InputError(records_.name(),
                       (options_.file ? head_.data() : detected_.voters.front())->line,
                       error.what());
    }
  }

 private:
  void refuse_damage() const {
    const auto damaged =
        std::find_if(head_.begin(), head_.end(), [](const TextRecord& r) { return r.is_damaged; });
    if (damaged != head_.end()) throw InputError(records_.name(), damaged->line, damaged->text);
  }

  [[noreturn]] void refuse() const {
    refuse_damage();
    throw InputError(records_.name(), head_.front().line,
                     "no boards found: the lines are neither boards (81 characters for 9x9) nor "
                     "rows of one. For "
                     "lists of IDs and for graphs there are gridcheck ids and gridcheck coloring");
  }

  /// Advice about boxes is for files that have boards.
  Shape shape_for(std::int64_t side, std::optional<Box> stated, bool has_rows) const {
    const auto rows = static_cast<std::int64_t>(detected_.voters.size());
    const auto has_digit = [](const TextRecord& r) {
      return !has_word(r.text) && r.text.find_first_of("123456789") != npos;
    };
    const bool is_ragged = 4 * rows < 3 * std::count_if(head_.begin(), head_.end(), has_digit);
    try {
      return shape_of(side, options_, stated);
    } catch (const Error&) {
      if (has_rows && !options_.box && side <= max_text_side &&
          (is_ragged || side < 3 || (side == 3 && rows % 3 != 0)))
        refuse();
      throw;
    }
  }

  SymbolCounts sample(bool& has_numbers) const {
    const std::string others = options_.notation.symbols + options_.notation.blank.value_or("");
    SymbolCounts cells;
    Words runs;
    for (const TextRecord* record : detected_.voters) {
      const std::string_view text = cells_part(record->text, table_).value_or("");
      if (detected_.layout == Layout::number_rows) {
        for (const std::string_view cell : cells_of(text, detected_.length)) cells.add(cell);
        continue;
      }
      const bool is_row = detected_.layout == Layout::character_rows;
      for (const std::string_view cell : is_row ? Words() : spaced_board_in(text, options_)) {
        cells.add(cell);
        has_numbers = has_numbers || cell.size() > 1;
      }
      if (is_row || static_cast<std::int64_t>(text.size()) == detected_.length) {
        runs.assign(1, text);
      } else {
        find_runs(text, others, runs);
      }
      for (const std::string_view run : runs) {
        if (!is_row && static_cast<std::int64_t>(run.size()) != detected_.length) continue;
        for (const char c : run) {
          if (c != ' ' && c != '\t') cells.add(c);
        }
      }
    }
    return cells;
  }

  /// Whether lines of side^2 cells are boards of that side, or rows of a larger one.
  bool lines_are_boards(const SymbolCounts& cells) const {
    const std::int64_t length = detected_.length;
    if (options_.syntax == Syntax::lines) return true;
    if (options_.syntax == Syntax::rows || !can_be_board(length, options_)) return false;
    if (!can_be_row(length, options_)) return true;
    const Notation large(length, options_.notation, cells,
                         detected_.layout == Layout::character_rows, false);
    const auto above = [&](std::int64_t limit) {
      std::int64_t sum = 0;
      cells.for_each([&](std::string_view cell, std::int64_t count) {
        if (large.value(cell).value_or(-1) - (1 - large.first()) > limit) sum += count;
      });
      return sum;
    };
    // Half or more of a large board's values are too high for a small one: a few prove nothing.
    if (4 * above(root_of(length)) > above(0)) return false;
    const auto count = static_cast<std::int64_t>(detected_.voters.size());
    const auto ends_block = [&](std::int64_t i) {
      return detected_.voters[i]->line > detected_.voters[i - 1]->line + 1 ||
             detected_.voters[i]->after_gap;
    };
    if (count < length || (count > length && (!ends_block(length) || ends_block(1)))) return true;
    throw Error(boards_or_rows(length));
  }

  /// Whether a row of empty fields, which could be one of blanks, follows each board.
  bool has_spacers(std::int64_t side) const {
    std::int64_t rows = 0;
    auto voter = detected_.voters.begin();
    for (const TextRecord* record = *voter; record != head_.data() + head_.size(); ++record) {
      const bool votes = voter != detected_.voters.end() && *voter == record;
      voter += votes ? 1 : 0;
      if (!votes && !is_empty_row(record->text)) continue;
      if (++rows % (side + 1) == 0 && !is_empty_row(record->text)) return false;
    }
    return rows > side && (!records_.has_ended() || (rows + 1) % (side + 1) <= 1);
  }

  /// The fewest empty rows on top that leave whole boards, and only empty rows, before the next
  /// title.
  std::int64_t spacers_on_top(const Format& format) const {
    const auto is_empty = [](const TextRecord& record) { return is_empty_row(record.text); };
    const TextRecord* const first = detected_.voters.front();
    const TextRecord* const end = head_.data() + head_.size();
    const auto above = std::find_if_not(std::reverse_iterator(first),
                                        std::reverse_iterator(head_.data()), is_empty)
                           .base();
    if (format.has_spacers) return first - above;
    const TextRecord* const stop =
        std::find_if(first, end, [](const TextRecord& r) { return has_word(r.text); });
    const auto below =
        std::find_if_not(std::reverse_iterator(stop), std::reverse_iterator(first), is_empty)
            .base();
    for (std::int64_t count = 0; count <= first - above && (stop != end || records_.has_ended());
         ++count) {
      if ((stop - above - count) % detected_.length <= stop - below) return count;
    }
    return 0;
  }

  Format settle() const {
    Format format;
    const SymbolCounts cells = sample(format.columns.has_numbers);
    format.layout = detected_.layout;
    if (format.has_rows() && lines_are_boards(cells)) {
      format.layout = format.has_numbers() ? Layout::number_lines : Layout::board_lines;
    }
    const std::int64_t side = format.has_rows() ? detected_.length : root_of(detected_.length);

    std::optional<Box> stated;
    for (auto record = head_.begin(); &*record != detected_.voters.front(); ++record) {
      const auto header = header_in(record->text);
      if (!header) continue;
      const std::int64_t first = header->first;
      const bool is_small = first <= side;
      if (is_small && header->second <= side && first * header->second.value_or(0) == side)
        stated = Box{first, *header->second};
      const bool is_size = stated || first == side || (is_small && first * first == side);
      // A line that is a whole board shows its size, so a number above it is more likely a count.
      format.count_may_be_size = is_size && !format.has_rows();
      if ((!is_size || format.count_may_be_size) && !header->named && !header->second)
        format.stated_boards = first;
      if (!is_size && !format.stated_boards && !options_.box) {
        throw InputError(records_.name(), record->line,
                         "the header " + shown(record->text) + " does not fit boards of side " +
                             std::to_string(side));
      }
      break;
    }
    format.table = table_;
    format.has_spacers = format.layout == Layout::number_rows && has_spacers(side);
    if (format.layout == Layout::number_rows) format.spacers_on_top = spacers_on_top(format);
    for (const TextRecord* title = detected_.voters.front();
         title != head_.data() && format.series.empty();) {
      if (!header_in((--title)->text)) format.series = series_of(title->text);
    }
    format.shape = shape_for(side, stated, format.has_rows());
    format.notation = Notation(side, options_.notation, cells, !format.has_numbers());
    if (format.layout == Layout::board_lines)
      choose_columns(head_, detected_.voters, options_, format);
    return format;
  }

  const TextRecords& records_;
  const std::vector<TextRecord>& head_;
  ReadOptions options_;
  Table table_;
  DetectedLayout detected_;
};

}  // namespace

Format infer_format(TextRecords& records, const ReadOptions& options) {
  if (records.head().empty()) throw InputError(records.name(), "no boards found");
  Format format = Inference(records, options).format();
  format.skips_sections = records.has_skipped();
  return format;
}

}  // namespace gridcheck::io
