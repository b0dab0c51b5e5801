#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <vector>

#include <gridcheck/report.hpp>

#include "counting/key_format.hpp"
#include "counting/workspace.hpp"

namespace gridcheck::detail {

/// Counts the violations that one rank finds among keys, and keeps the lowest. Its methods take
/// what a Sink gets, from several threads at once.
class KeyCollector {
 public:
  /// A violation as numbers that sort as a Report does: its kind, then the rank and the slot if it
  /// is out of range, and then for each word whether it is above 2^63 - 1, and its bits.
  struct Row {
    enum { kind, rank, slot, words };
    static int width(const KeyFormat& format) { return words + 2 * format.words; }
  };

  KeyCollector(const counting::KeyWorkspace& workspace, const KeyFormat& format)
      : KeyCollector(workspace, format, workspace.options().max_violations) {}
  KeyCollector(const counting::KeyWorkspace& workspace, const KeyFormat& format, std::uint64_t most)
      : workspace_(workspace), format_(format), most_(most) {}

  /// Adds the rows of counts that `which` selects.
  void add(Kind kind, const counting::Criterion& which, const counting::Word* rows, Index count) {
    count_ += offer(kind, which, rows, count);
  }

  /// Lists them without counting, and returns how many they are.
  Index offer(Kind kind, const counting::Criterion& which, const counting::Word* rows, Index count);
  void add_unlisted(Index count) { count_ += count; }

  /// Adds copies, each followed by its key.
  void add_out_of_range(const counting::Word* copies, Index count);

  Index count() const { return count_; }
  const KeyFormat& format() const { return format_; }
  const std::set<std::vector<Index>>& lowest() const { return lowest_; }

 private:
  class Threshold;

  const counting::KeyWorkspace& workspace_;
  KeyFormat format_;
  std::uint64_t most_;
  std::atomic<Index> count_{0};
  std::mutex mutex_;
  std::set<std::vector<Index>> lowest_;
};

}  // namespace gridcheck::detail
