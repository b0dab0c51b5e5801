#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "io/input_error.hpp"
#include "io/npy.hpp"
#include "io/reader.hpp"
#include "io/sizing.hpp"

namespace gridcheck::io {
namespace {

/// In Fortran's order the boards of a batch are interleaved, so the file is held whole.
constexpr std::int64_t max_fortran_bytes = std::int64_t{1} << 32;

Shape shape_in(const NpyHeader& header, const ReadOptions& options) {
  const std::vector<std::int64_t>& shape = header.shape;
  const std::size_t rank = shape.size();
  if (options.file) {
    const Rules& rules = options.file->rules;
    const std::size_t own = rules.extents().size();
    const bool shaped = (rank == own || rank == own + 1) &&
                        std::equal(shape.end() - own, shape.end(), rules.extents().begin());
    if (shaped || ((rank == 1 || rank == 2) && shape.back() == rules.cell_count()))
      return {Game::file, {}, options.file};
  } else if (rank >= 1 && rank <= 3) {
    const bool is_square = rank > 1 && shape[rank - 2] == shape.back();
    const bool is_flat = rank < 3 && can_be_board(shape.back(), options);
    if (is_flat && !(is_square && can_be_row(shape.back(), options)))
      return shape_of(root_of(shape.back()), options);
    if (is_square) return shape_of(shape.back(), options);
  }
  throw std::invalid_argument(
      fmt::format("the shape ({}) is neither a board nor a batch of them", fmt::join(shape, ", ")));
}

class NpyReader : public Reader {
 public:
  NpyReader(Input& input, const ReadOptions& options)
      : input_(input), header_(read_npy_header(input)) {
    if (!options.notation.symbols.empty() || !options.columns.empty()) {
      throw std::invalid_argument("--symbols and --columns are for text");
    }
    format_.layout = Layout::npy;
    format_.shape = shape_in(header_, options);
    if (header_.fortran_order && header_.count > max_fortran_bytes / header_.size) {
      throw std::invalid_argument("an array in Fortran's order is above the limit of 4 GiB");
    }
    if (const auto& blank = options.notation.blank) {
      blank_ = number_in(*blank);
      if (!blank_) throw std::invalid_argument("--blank must be a number for a .npy file");
    }
    if (!options.file) choose_notation(options);
  }

  const Format& format() const override { return format_; }

  bool next(Chunk& chunk) override {
    const std::int64_t count = load();
    chunk.givens.clear();
    chunk.lines.assign(count / format_.shape.cells(), 0);
    chunk.boards_before = done_ / format_.shape.cells();
    if (format_.shape.file) {
      auto& cells = chunk.cells.emplace<std::vector<std::int64_t>>(count);
      for (std::int64_t i = 0; i < count; ++i) cells[i] = number(i);
    } else {
      auto& cells = chunk.cells.emplace<std::vector<std::uint32_t>>(count);
      for (std::int64_t i = 0; i < count; ++i) cells[i] = value(i);
    }
    done_ += count;
    if (!header_.fortran_order) input_.skip(count * header_.size);
    return count > 0;
  }

 private:
  /// Brings the next chunk into memory, and returns how many cells it has.
  std::int64_t load() {
    const std::int64_t cells = format_.shape.cells();
    const std::int64_t boards = std::clamp<std::int64_t>(chunk_cells / cells, 1, chunk_boards);
    const std::int64_t count = std::min(boards * cells, header_.count - done_);
    const auto wanted =
        static_cast<std::size_t>((header_.fortran_order ? header_.count : count) * header_.size);
    const bool is_last = header_.fortran_order || done_ + count == header_.count;
    bytes_ = input_.peek(wanted + 1);
    if (bytes_.size() < wanted)
      throw InputError(input_.name(), "the file is cut short of its shape");
    if (is_last && bytes_.size() > wanted)
      throw InputError(input_.name(), "the file goes on after its array");
    return count;
  }

  [[noreturn]] void refuse(std::int64_t i, const std::string& cause) const {
    const std::int64_t cells = format_.shape.cells();
    throw InputError(input_.name(), fmt::format("cell {} of board {} {}", (done_ + i) % cells + 1,
                                                (done_ + i) / cells + 1, cause));
  }

  /// The chunk's i-th element, row-major.
  std::int64_t number(std::int64_t i) const {
    std::int64_t place = i;
    if (header_.fortran_order) {
      place = 0;
      std::int64_t rest = done_ + i;
      for (auto extent = header_.shape.rbegin(); extent != header_.shape.rend(); ++extent) {
        place = place * *extent + rest % *extent;
        rest /= *extent;
      }
    }
    const auto found = header_.number(bytes_.data() + place * header_.size);
    if (!found) refuse(i, "is not a whole number of 64 bits");
    return *found;
  }

  std::uint32_t value(std::int64_t i) const {
    const std::int64_t found = number(i);
    const int first = format_.notation.first();
    if (blank_ ? found == blank_ : found == -1 || found == first - 1) return 0;
    if (found < first || found >= UINT32_MAX)
      refuse(i, fmt::format("is {}, which is neither a value nor a blank", found));
    return static_cast<std::uint32_t>(found + 1 - first);
  }

  void choose_notation(const ReadOptions& options) {
    const std::int64_t side = format_.shape.side();
    const std::int64_t count = load();
    std::int64_t zeros = 0;
    std::int64_t highest = 0;
    bool has_top = false;
    bool has_marks = false;
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t found = number(i);
      if (found == blank_) continue;
      zeros += found == 0 ? 1 : 0;
      highest = std::max(highest, found);
      has_top = has_top || found == side;
      has_marks = has_marks || found == -1;
    }
    // 81 flat 9x9 boards have the shape of one 81x81.
    if (header_.shape.size() == 2 && count == side * side && highest <= root_of(side) &&
        can_be_board(side, options)) {
      throw std::invalid_argument(boards_or_rows(side));
    }
    const bool from_zero =
        !has_top && (blank_ ? zeros > 0 : zeros_are_values(zeros, count / side, has_marks));
    format_.notation = Notation(side, from_zero ? 0 : 1);
    if (blank_ || has_marks) format_.notation.note_blank(std::to_string(blank_.value_or(-1)));
    if (zeros > 0 && !from_zero) format_.notation.note_blank("0");
  }

  Input& input_;
  NpyHeader header_;
  Format format_;
  std::optional<std::int64_t> blank_;
  std::string_view bytes_;
  std::int64_t done_ = 0;  ///< Cells.
};

}  // namespace

std::unique_ptr<Reader> open_npy(Input& input, const ReadOptions& options) {
  try {
    return std::make_unique<NpyReader>(input, options);
  } catch (const std::invalid_argument& error) {
    throw InputError(input.name(), error.what());
  }
}

}  // namespace gridcheck::io
