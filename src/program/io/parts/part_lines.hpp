#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gridcheck/error.hpp>

#include "program/io/parts/part.hpp"
#include "program/io/text/lines.hpp"

namespace gridcheck::io {

/// The lines of a part, numbered as in the whole file.
class PartLines {
 public:
  /// From the start of the file. A pipe keeps these lines, so that they can be read again.
  explicit PartLines(Input& input) : lines_(input) {}

  PartLines(Input& input, const FilePart& part, Reached reached = {})
      : lines_(input), end_(part.end), number_(part.before.lines), reached_(std::move(reached)) {
    if (part.begin > 0) lines_.go_to_line(part.begin);
    input.hold(false);
  }

  bool next(std::string& line) {
    if (lines_.offset() >= end_ || !lines_.next(line)) return false;
    if (++number_ % 4096 == 0 && reached_) reached_(lines_.offset());
    return true;
  }

  /// Calls `take(line)` until it returns false, and says whether it did. An Error from it
  /// becomes an InputError at that line.
  template <class Take>
  bool take_while(const Take& take) {
    for (std::string line; next(line);) {
      const std::int64_t first = number_;
      try {
        if (!take(std::string_view(line))) return true;
      } catch (const Error& error) {
        throw InputError(lines_.name(), first, error.what());
      }
    }
    return false;
  }

  template <class Take>
  void for_each(const Take& take) {
    take_while([&](std::string_view line) {
      take(line);
      return true;
    });
  }

  /// Of the last line, from 1.
  std::int64_t number() const { return number_; }
  /// All lines after the last.
  FilePart rest() const { return {lines_.offset(), end_, {number_}}; }

 private:
  Lines lines_;
  std::int64_t end_ = INT64_MAX;
  std::int64_t number_ = 0;
  Reached reached_;
};

/// Overwrites `words` with what stands between spaces and tabs.
inline void split_at_spaces(std::string_view line, std::vector<std::string_view>& words) {
  words.clear();
  for (std::size_t start = 0, stop = 0; start < line.size(); start = stop + 1) {
    for (stop = start; stop < line.size() && line[stop] != ' ' && line[stop] != '\t';) ++stop;
    if (stop > start) words.emplace_back(line.data() + start, stop - start);
  }
}

}  // namespace gridcheck::io
