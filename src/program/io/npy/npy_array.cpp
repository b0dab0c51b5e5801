#include "program/io/npy/npy_array.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <numeric>

#include "checks/grid/rules/compiled_rules.hpp"
#include "core/fail.hpp"
#include "program/io/detect/sizing.hpp"
#include "program/io/stored_number.hpp"

namespace gridcheck::io {
namespace {

using detail::axes;
using detail::Point;
using detail::Region;

/// A pipe cannot go back, so an array in Fortran's order is held whole.
constexpr std::int64_t max_held_bytes = std::int64_t{1} << 32;
constexpr std::int64_t sampled_cells = 1 << 18;

/// Its shape in the file, and whether that has the board as one flat axis.
std::pair<Shape, bool> shape_in(const NpyHeader& header, const ReadOptions& options) {
  const std::vector<std::int64_t>& shape = header.shape;
  const std::size_t rank = shape.size();
  if (options.file) {
    const Rules& rules = options.file->rules;
    const std::size_t own = rules.extents().size();
    const bool shaped = (rank == own || rank == own + 1) &&
                        std::equal(shape.end() - own, shape.end(), rules.extents().begin());
    if (shaped || ((rank == 1 || rank == 2) && shape.back() == rules.cell_count()))
      return {{Game::file, {}, options.file}, !shaped};
  } else if (rank >= 1 && rank <= 3) {
    const bool is_square = rank > 1 && shape[rank - 2] == shape.back();
    const bool is_flat = rank < 3 && can_be_board(shape.back(), options);
    if (is_flat && !(is_square && can_be_row(shape.back(), options)))
      return {shape_of(root_of(shape.back()), options, {}, max_npy_side), true};
    if (is_square) return {shape_of(shape.back(), options, {}, max_npy_side), false};
  }
  detail::fail("the shape ({}) is neither a board nor a batch of them", fmt::join(shape, ", "));
}

/// The usual case, in a loop that compilers vectorise. False if a cell needs a closer look.
template <class T, class Cell>
bool convert_natively(std::string_view bytes, int first, std::int64_t blank, bool minus_one,
                      Cell* out) {
  constexpr auto highest = static_cast<T>(
      std::min<std::uint64_t>(std::numeric_limits<T>::max(), std::numeric_limits<Cell>::max() - 1));
  const auto mark = static_cast<T>(blank);
  const bool has_mark =
      static_cast<std::int64_t>(mark) == blank && (std::is_signed_v<T> || blank >= 0);
  const auto lowest = static_cast<T>(first);
  minus_one = minus_one && std::is_signed_v<T>;
  Cell unusual = 0;
  for (std::size_t i = 0, count = bytes.size() / sizeof(T); i < count; ++i) {
    T number;
    std::memcpy(&number, bytes.data() + i * sizeof(T), sizeof(T));
    const bool is_blank = (has_mark & (number == mark)) | (minus_one & (number == T(-1)));
    unusual |= static_cast<Cell>((!is_blank) & ((number < lowest) | (number > highest)));
    out[i] = is_blank ? Cell{0} : static_cast<Cell>(static_cast<Cell>(number) + Cell(1 - first));
  }
  return unusual == 0;
}

}  // namespace

NpyArray::NpyArray(Input& input, const ReadOptions& options) : input_(input) {
  in_file(input.name(), [&] {
    header_ = read_npy_header(input);
    if (header_.count == 0) detail::fail("no boards found");
    if (!options.notation.symbols.empty() || !options.columns.empty())
      detail::fail("--symbols and --columns are for text");
    const auto [shape, is_flat] = shape_in(header_, options);
    format_.layout = Layout::npy;
    format_.shape = shape;

    all_.extent = detail::to_point(shape.extents(), 1);
    stride_ = dense_strides(all_.extent, is_column_major() && !is_flat);
    all_.extent[0] = header_.count / shape.cells();
    for (int axis = 1; axis < axes; ++axis) stride_[axis] *= is_column_major() ? all_.extent[0] : 1;
    stride_[0] = is_column_major() ? 1 : shape.cells();

    // The buffer is copied as it grows.
    const std::int64_t most = options.memory_limit ? *options.memory_limit / 3 : max_held_bytes;
    if (!input.size() && is_column_major() && header_.count > most / header_.size) {
      detail::fail(
          "from a pipe, an array in Fortran's order has a limit of {} bytes: name the file", most);
    }
    if (input.size()) header_.require_end(input);
    if (const auto& blank = options.notation.blank) {
      blank_ = number_in(*blank);
      if (!blank_) detail::fail("--blank must be a number for a .npy file");
    }
    if (options.file) {
      format_.notation = Notation(options.file->rules.values(), false);
    } else {
      choose_notation(options);
    }
  });
}

Point NpyArray::for_each_stretch(
    const Region& region, Poll poll,
    detail::FunctionRef<void(std::int64_t, std::string_view, std::int64_t)> take) const {
  std::array<int, axes> order{};  // The axis that is fastest in the file first.
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int a, int b) { return stride_[a] < stride_[b]; });
  Point strides;
  std::int64_t size = 1;
  std::int64_t stretch = 1;
  for (const int axis : order) {
    strides[axis] = size;
    if (stride_[axis] == size && stretch == size) stretch *= region.extent[axis];
    size *= region.extent[axis];
  }
  constexpr std::int64_t most = 1 << 16;
  for (std::int64_t done = 0; done < size;) {
    std::int64_t element = 0;
    for (int axis = 0; axis < axes; ++axis)
      element += (region.offset[axis] + done / strides[axis] % region.extent[axis]) * stride_[axis];
    const std::int64_t count = std::min(most, stretch - done % stretch);
    poll(count * header_.size);
    take(element,
         header_.bytes_at(input_, header_.start + element * header_.size, count * header_.size),
         done);
    done += count;
  }
  return strides;
}

void NpyArray::refuse(std::int64_t element, const std::string& cause) const {
  Point point;
  for (int axis = 0; axis < axes; ++axis) point[axis] = element / stride_[axis] % all_.extent[axis];
  throw InputError(input_.name(), fmt::format("cell {} of board {} {}",
                                              all_.number(point) % format_.shape.cells() + 1,
                                              point[0] + 1, cause));
}

std::int64_t NpyArray::number(std::int64_t element, const char* bytes) const {
  const auto found = header_.number(bytes);
  if (!found) refuse(element, "is not a whole number of 64 bits");
  return *found;
}

template <class Cell>
bool NpyArray::convert(std::int64_t element, std::string_view bytes, Cell* out) const {
  const int first = format_.notation.first();
  if constexpr (std::is_unsigned_v<Cell>) {
    const auto natively = [&](auto type) {
      return convert_natively<decltype(type)>(bytes, first, blank_.value_or(first - 1), !blank_,
                                              out);
    };
    if (header_.kind != 'f' && (header_.big_endian == is_big_endian || header_.size == 1) &&
        with_integer({header_.kind, header_.size}, natively))
      return true;
  }
  for (std::size_t at = 0; at < bytes.size(); at += header_.size, ++element) {
    std::int64_t value = number(element, bytes.data() + at);
    if constexpr (std::is_unsigned_v<Cell>) {
      const bool is_blank = blank_ ? value == blank_ : value == -1 || value == first - 1;
      if (!is_blank && (value < first || value >= UINT32_MAX))
        refuse(element, fmt::format("is {}, which is neither a value nor a blank", value));
      value = is_blank ? 0 : value + 1 - first;
      if (value > std::numeric_limits<Cell>::max()) return false;
    }
    *out++ = static_cast<Cell>(value);
  }
  return true;
}

Point NpyArray::read(const Region& region, Poll poll, bool may_narrow, CellArray& cells) const {
  Point strides;
  const auto read_as = [&](auto type) {
    using Array = Buffer<decltype(type)>;
    Array& out = buffer_of<decltype(type)>(cells);
    if (out.capacity() < static_cast<std::size_t>(region.size()))
      out = Array();  // Not both at once.
    out.resize(region.size());
    bool fits = true;
    strides = for_each_stretch(
        region, poll, [&](std::int64_t element, std::string_view bytes, std::int64_t done) {
          fits = fits && convert(element, bytes, out.data() + done);
        });
    return fits;
  };
  if (format_.shape.file) {
    read_as(std::int64_t{});
  } else if (!may_narrow || format_.shape.side() >= UINT8_MAX || !read_as(std::uint8_t{})) {
    read_as(std::uint32_t{});
  }
  return strides;
}

void NpyArray::choose_notation(const ReadOptions& options) {
  // The first boards or, of a large one, the lines that come first in the file.
  const std::int64_t side = format_.shape.side();
  const std::int64_t boards = std::clamp<std::int64_t>(sampled_cells / side / side, 1, all_.end(0));
  const int slow = stride_[axes - 1] > stride_[axes - 2] ? axes - 1 : axes - 2;
  const std::int64_t lines = std::min(side, std::max<std::int64_t>(4, sampled_cells / side));
  const Region sample = all_.along(0, 0, boards).along(slow, 0, lines);

  Zeros seen{0, 0, sample.size() / side};
  std::int64_t highest = 0;
  const auto look = [&](std::int64_t element, std::string_view bytes, std::int64_t) {
    for (std::size_t at = 0; at < bytes.size(); at += header_.size, ++element) {
      const std::int64_t found = number(element, bytes.data() + at);
      if (found == blank_) continue;
      seen.zeros += found == 0 ? 1 : 0;
      seen.tops += found == side ? 1 : 0;
      seen.has_marks = seen.has_marks || found == -1;
      highest = std::max(highest, found);
    }
  };
  for_each_stretch(
      sample, [](std::int64_t) {}, look);

  // 81 flat 9x9 boards have the shape of one 81x81.
  if (header_.shape.size() == 2 && header_.count == side * side && highest <= root_of(side) &&
      can_be_board(side, options)) {
    throw Error(boards_or_rows(side));
  }
  const bool from_zero = blank_ ? seen.zeros > 0 : seen.are_values();
  if (!blank_ && !from_zero && seen.are_in_doubt() && highest > 0) {
    detail::fail("0 can be a value or the blank: give --blank 0, or --blank -1 if it is a value");
  }
  format_.notation = Notation(side, from_zero ? 0 : 1);
  if (blank_ || seen.has_marks) format_.notation.note_blank(std::to_string(blank_.value_or(-1)));
  if (seen.zeros > 0 && !from_zero) format_.notation.note_blank("0");
}

}  // namespace gridcheck::io
