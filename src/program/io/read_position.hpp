#pragma once

#include <cstdint>

namespace gridcheck::io {

/// A point in a file at which no board is under way, and all that a reader needs to go on from it.
struct ReadPosition {
  std::int64_t offset = 0;
  std::int64_t last_line = -1;  ///< The offset of the line before it; in .npy, of the board.
  std::int64_t depth = 0;       ///< Of JSON arrays.
  bool has_sections = false;
  bool ended = false;

  /// What lies before it. After a guess, only what lies between the guess and it.
  struct Counts {
    std::int64_t lines = 0;
    std::int64_t boards = 0;
    std::int64_t numbers = 0;        ///< Titles after the first board that are just a number.
    std::int64_t skipped = 0;        ///< Lines: titles, comments and sections.
    std::int64_t suspects = 0;       ///< Comments and lines of sections that seem to hold a board,
    std::int64_t first_suspect = 0;  ///< and the line of the first.
  } before;
};

/// Whether reading from either gives the same boards.
inline bool same_position(const ReadPosition& a, const ReadPosition& b) {
  return a.offset == b.offset && a.last_line == b.last_line && a.depth == b.depth &&
         a.has_sections == b.has_sections && a.ended == b.ended;
}

/// `end`, which was reached from a guess that has turned out to be `start`, with its true counts.
inline ReadPosition counted_from(const ReadPosition& start, ReadPosition end) {
  end.before.first_suspect = start.before.suspects > 0
                                 ? start.before.first_suspect
                                 : end.before.first_suspect + start.before.lines;
  end.before.suspects += start.before.suspects;
  end.before.skipped += start.before.skipped;
  end.before.lines += start.before.lines;
  end.before.boards += start.before.boards;
  end.before.numbers += start.before.numbers;
  return end;
}

}  // namespace gridcheck::io
