#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "checks/grid/geometry.hpp"
#include "core/function_ref.hpp"
#include "program/io/chunk.hpp"
#include "program/io/format.hpp"
#include "program/io/npy/header.hpp"

namespace gridcheck::io {

/// The boards of a .npy file, as an array with the library's five axes: the first counts boards.
/// Throws InputError.
class NpyArray {
 public:
  /// Is told the number of bytes before each read, and may throw.
  using Poll = detail::FunctionRef<void(std::int64_t)>;

  /// Reads the header, and enough cells to tell the notation. The input must outlive this.
  NpyArray(Input& input, const ReadOptions& options);

  const Format& format() const { return format_; }
  const detail::Region& all() const { return all_; }
  const NpyHeader& header() const { return header_; }
  bool is_column_major() const { return header_.fortran_order; }

  /// Where a board would start if the boards followed one another.
  std::int64_t offset_of(std::int64_t board) const {
    return header_.start + board * format_.shape.cells() * header_.size;
  }

  /// Overwrites `cells` with a region, in the order of the file, and returns its strides there.
  /// The cells are bytes only if `may_narrow` and they all fit.
  detail::Point read(const detail::Region& region, Poll poll, bool may_narrow,
                     CellArray& cells) const;

 private:
  /// Calls `take(element, count, done)` for the stretches of a region that are whole in the file.
  detail::Point for_each_stretch(
      const detail::Region& region, Poll poll,
      detail::FunctionRef<void(std::int64_t, std::string_view, std::int64_t)> take) const;
  template <class Cell>
  bool convert(std::int64_t element, std::string_view bytes, Cell* out) const;
  std::int64_t number(std::int64_t element, const char* bytes) const;
  [[noreturn]] void refuse(std::int64_t element, const std::string& cause) const;
  void choose_notation(const ReadOptions& options);

  Input& input_;
  NpyHeader header_;
  Format format_;
  detail::Region all_;
  detail::Point stride_;
  std::optional<std::int64_t> blank_;
};

}  // namespace gridcheck::io
