#pragma once

#include <cstdint>
#include <memory>

#include "io/chunk.hpp"
#include "io/format.hpp"
#include "io/input.hpp"

namespace gridcheck::io {

/// The boards of one file, a chunk at a time, so that memory does not grow with their number.
/// Throws InputError for malformed input, which includes a file with no boards, and
/// std::system_error for a file that cannot be read.
class Reader {
 public:
  /// A chunk ends with the board that brings it to so many cells, or with so many boards.
  static constexpr std::int64_t chunk_cells = std::int64_t{1} << 22;
  static constexpr std::int64_t chunk_boards = std::int64_t{1} << 16;

  virtual ~Reader() = default;

  virtual const Format& format() const = 0;

  /// Overwrites `chunk` with the next boards; false at the end.
  virtual bool next(Chunk& chunk) = 0;
};

/// By what the input holds, whatever its name. It must outlive the reader.
std::unique_ptr<Reader> open_reader(Input& input, const ReadOptions& options);

std::unique_ptr<Reader> open_text(Input& input, const ReadOptions& options);
std::unique_ptr<Reader> open_npy(Input& input, const ReadOptions& options);

}  // namespace gridcheck::io
