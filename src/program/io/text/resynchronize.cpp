#include "program/io/text/resynchronize.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "program/io/input.hpp"
#include "program/io/text/rows.hpp"

namespace gridcheck::io {
namespace {

/// Rows that follow a cut.
struct Sample {
  Chunk chunk;
  std::vector<ReadPosition> ends;
  std::vector<std::int64_t> breaks;  ///< Before each row: how much that looks like a new board.
};

Sample sample_rows(TextRecords& records, const Format& format, std::int64_t count,
                   std::int64_t limit) {
  constexpr std::int64_t gap_votes = 1;
  constexpr std::int64_t title_votes = 1000;
  Sample sample;
  clear_cells(format, sample.chunk);
  std::int64_t votes = 0;
  for (TextRecord record; static_cast<std::int64_t>(sample.ends.size()) < count;) {
    if (!records.next(record, limit)) break;
    votes += record.after_gap ? gap_votes : 0;
    try {
      const auto kind = parse_record(format, record, true, sample.chunk).kind;
      if (kind == Parsed::Kind::title || kind == Parsed::Kind::number) votes += title_votes;
      if (kind != Parsed::Kind::cells) continue;
      sample.ends.push_back(records.place());
      sample.breaks.push_back(std::exchange(votes, 0));
    } catch (const Error&) {
      // Within an array, the cut may have taken the start of a row.
      if (!sample.ends.empty()) throw;
      clear_cells(format, sample.chunk);
    }
  }
  return sample;
}

/// The first of these rows that ends a board. Titles and empty lines vote for where they are. So do
/// two equal values in a column, for each place between them: most boards are valid.
std::size_t first_last_row(const Sample& sample, const Format& format) {
  const auto height = static_cast<std::size_t>(format.records());
  const auto width = static_cast<std::size_t>(format.width());
  const std::size_t rows = sample.ends.size();
  std::vector<std::int64_t> steps(rows + 1);  // In the votes, from one row to the next.
  const auto vote_in_columns = [&](const auto& cells) {
    for (std::size_t column = 0; column < width; ++column) {
      std::unordered_map<std::int64_t, std::size_t> last_row;
      for (std::size_t row = 0; row < rows; ++row) {
        const auto [last, is_new] = last_row.try_emplace(cells[row * width + column], row);
        if (!is_new && last->first != 0 && row - last->second < height) {
          ++steps[last->second];
          --steps[row];
        }
        last->second = row;
      }
    }
  };
  std::visit(vote_in_columns, sample.chunk.cells);

  std::vector<std::int64_t> votes(height);
  std::int64_t open = 0;
  for (std::size_t row = 0; row + 1 < rows; ++row) {
    open += steps[row];
    votes[row % height] += open + sample.breaks[row + 1];
  }
  return std::max_element(votes.begin(), votes.end()) - votes.begin();
}

}  // namespace

std::optional<ReadPosition> resynchronize_text(TextRecords& records, const Format& format,
                                               const ReadPosition& model, std::int64_t cut,
                                               std::int64_t limit) {
  const std::int64_t height = format.records();
  try {
    records.go_to_line(cut, model);
    const Sample sample = sample_rows(records, format, height == 1 ? 1 : 4 * height + 1, limit);
    if (static_cast<std::int64_t>(sample.ends.size()) < height) return std::nullopt;
    ReadPosition place = sample.ends[first_last_row(sample, format)];
    place.depth = model.depth;
    place.before = {};
    return place;
  } catch (const Error&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace gridcheck::io
