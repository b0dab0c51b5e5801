#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "program/io/chunk.hpp"
#include "program/io/input.hpp"
#include "program/io/text/columns.hpp"

namespace gridcheck::io {

/// The fast path for a board a line. It decides nothing: it remembers lines that the parser has
/// accepted, and takes those that differ from one only in their cells and in digits beside them.
class Patterns {
 public:
  static constexpr std::size_t longest_line = 4096;

  explicit Patterns(const Format& format);

  /// `line` is as the file has it, up to its line feed, and `board` is what the parser found there.
  void learn(std::string_view line, const BoardText& board);

  /// Appends up to `most` boards from the lines that come next, and stops after one that starts at
  /// `cut` or later. Leaves the input where it is.
  struct Taken {
    std::int64_t lines = 0;
    std::int64_t length = 0;  ///< Of each.
  };
  Taken take(Input& input, std::int64_t most, std::int64_t cut, Chunk& chunk);

 private:
  /// The byte at an offset must be in `lowest..lowest + more`.
  struct Beside {
    std::uint16_t at;
    std::uint8_t lowest;
    std::uint8_t more;
  };
  struct Pattern {
    std::size_t length = 0;
    std::size_t cells_at = 0;
    std::size_t givens_at = std::string::npos;
    std::vector<Beside> beside;

    std::int64_t count_alike(std::string_view lines) const;
  };

  std::int64_t translate(const Pattern& pattern, const char* text, std::int64_t lines,
                         Chunk& chunk) const;

  std::size_t cells_;
  bool has_givens_;
  std::int64_t window_ = 2;  ///< Lines to try at once: few, unless many were alike.
  bool digits_are_alike_ = true;
  alignas(16) std::array<std::uint8_t, 128> table_{};  ///< A cell's value and 1; else 0.
  std::vector<Pattern> patterns_;                      ///< The last used first.
};

}  // namespace gridcheck::io
