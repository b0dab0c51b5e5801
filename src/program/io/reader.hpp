#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "program/io/chunk.hpp"
#include "program/io/decoding.hpp"
#include "program/io/format.hpp"
#include "program/io/input.hpp"
#include "program/io/read_position.hpp"

namespace gridcheck::io {

/// The boards of one file, a chunk at a time, so that memory does not grow with their number.
/// Throws InputError for malformed input, and std::system_error for a file that cannot be read.
///
/// A file can be cut at any bytes, and its parts read at once. The part before a cut ends with the
/// first board whose last line starts at or after the cut. Where that is depends on all that came
/// before, so the reader of the next part guesses. If the parts then do not meet, one is read
/// again.
class Reader {
 public:
  /// A chunk ends with the board that brings it to so many cells: it is to stay in the cache.
  static constexpr std::int64_t chunk_cells = std::int64_t{1} << 19;

  virtual ~Reader() = default;

  virtual const Format& format() const = 0;

  /// Chooses the part to read. Without this it is the whole file.
  virtual void select(const ReadPosition& from, std::int64_t cut) = 0;

  /// Overwrites `chunk` with the part's next boards; false at its end.
  virtual bool next(Chunk& chunk) = 0;

  /// Where the part has ended.
  virtual ReadPosition place() const = 0;

  /// Where the part before `cut` is likely to end, if the bytes up to `limit` tell.
  virtual std::optional<ReadPosition> resynchronize(std::int64_t cut, std::int64_t limit) = 0;

  /// Throws if the file, which has ended there, has no boards or not as many as it says.
  virtual void finish(const ReadPosition& /*end*/) const {}
};

/// Throws Error for a given, from the chunk's cell `first` on, that is neither a value nor the
/// blank.
void require_valid_givens(const Format& format, const Chunk& chunk, std::size_t first);

std::unique_ptr<Reader> open_text(Input& input, const ReadOptions& options);
std::unique_ptr<Reader> open_npy(Input& input, const ReadOptions& options);
std::unique_ptr<Reader> open_npz(Input& input, const ReadOptions& options);

/// By what the input holds, whatever its name. It must outlive the reader. Only an input that still
/// has a size afterwards, and is no archive, can be cut.
std::unique_ptr<Reader> open_reader(Input& input, const ReadOptions& options);

}  // namespace gridcheck::io
