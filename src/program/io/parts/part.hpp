// How files are cut so that each rank reads its own part.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "program/io/parts/shared_file.hpp"

namespace gridcheck::io {

struct LineCount {
  std::int64_t lines = 0;
  std::int64_t records = 0;  ///< Only where a record's number has a meaning, as in METIS' format.
};

/// Some rows of an array, or the lines of text that start in a range of bytes.
struct FilePart {
  std::int64_t begin = 0;
  std::int64_t end = INT64_MAX;
  LineCount before = {};

  bool empty() const { return begin >= end; }
};

template <class Wire>
void fields(Wire& wire, FilePart& part) {
  wire(part.begin, part.end, part.before.lines, part.before.records);
}

/// All that is to be read from one array or text.
struct FileExtent {
  enum class Cut : std::uint8_t { at_rows, at_lines, never, pipe };
  FilePart whole;
  Cut cut = Cut::never;
  std::int64_t bytes = 0;  ///< About; for the balance.
};

/// For the lines of a file from `body.begin` on.
FileExtent extent_of_text(const SharedFile& file, FilePart body);

/// A rank's part of each extent, perhaps empty. Its line numbers are right only if it starts
/// where the whole does. The ranks' parts follow each other in the order of the extents, so all
/// that precedes a pipe goes to rank 0 with it.
std::vector<FilePart> parts_of(const std::vector<FileExtent>& extents, int rank, int ranks);

/// A reader calls it now and then with the offset or the row that it has reached.
using Reached = std::function<void(std::int64_t)>;

}  // namespace gridcheck::io
