#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <gridcheck/indices.hpp>

#include "program/io/ids/array.hpp"
#include "program/io/large_array.hpp"

namespace gridcheck::io {

/// Where an ID was read.
struct IdOrigin {
  std::int64_t source = 0;
  std::int64_t number = 0;  ///< A line from 1, or a row of an array from 0.
};

/// Of a dump. A run that goes on writes its first step again.
struct TimeStep {
  std::int64_t number = 0;
  std::int64_t repeat = 0;  ///< How often the file has had it before.

  bool operator<(TimeStep other) const {
    return std::pair(number, repeat) < std::pair(other.number, other.repeat);
  }
  bool operator==(TimeStep other) const { return number == other.number && repeat == other.repeat; }
};

template <class Wire>
void fields(Wire& wire, TimeStep& step) {
  wire(step.number, step.repeat);
}

/// The IDs that one rank has read, as rows of 64-bit words, and where each came from.
class IdList {
 public:
  /// The first slots whose word shows what type it needs.
  struct Signs {
    std::int64_t negative = INT64_MAX;
    std::int64_t huge = INT64_MAX;  ///< Above 2^63 - 1.
  };

  /// IDs with `ignored` in any word are left out or, if it `pads`, those with no other word. That
  /// happens here, where a sentinel of -1 can still be told from an ID of 2^64 - 1.
  explicit IdList(std::int64_t words = 1, std::optional<Literal> ignored = std::nullopt,
                  bool pads = false)
      : words_(words), ignored_(ignored), least_ignored_(pads ? words : 1), signs_(words) {}

  std::int64_t words() const { return words_; }
  std::int64_t size() const { return size_; }
  const std::int64_t* data() const { return bits_.data(); }
  const std::vector<Signs>& signs() const { return signs_; }
  std::optional<Literal> ignored() const { return ignored_; }
  IdOrigin origin_of(std::int64_t slot) const;

  void add(const std::vector<Literal>& id, IdOrigin origin);

  /// Makes room for so many more IDs, and returns the first. It keeps what a reader has put there.
  std::int64_t* room_for(std::int64_t count);
  /// Adds the IDs in that room, which are consecutive rows of an array.
  void add_rows(std::int64_t count, const IntegerArray& array, IdOrigin first);

  /// The first slot and the end of each step of a dump.
  std::multimap<TimeStep, std::pair<std::int64_t, std::int64_t>> steps;

 private:
  /// IDs from consecutive lines or rows.
  struct Run {
    std::int64_t slot = 0;
    IdOrigin origin;
  };

  void note_origin(IdOrigin origin);
  void note_signs(std::int64_t first_slot, bool is_signed);

  std::int64_t words_;
  std::optional<Literal> ignored_;
  std::int64_t least_ignored_;  ///< Words of an ID that is left out.
  std::vector<Signs> signs_;
  std::vector<Run> runs_;
  LargeArray<std::int64_t> bits_;
  std::int64_t size_ = 0;
};

}  // namespace gridcheck::io
