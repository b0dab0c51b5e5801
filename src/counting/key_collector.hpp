#pragma once

#include <mutex>

#include "counting/key_format.hpp"
#include "counting/workspace.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail {

/// A Collector for violations among keys. Its methods take what a Sink gets, from several threads
/// at once.
class KeyCollector : public Collector {
 public:
  /// A row has the kind, then the rank and the slot if it is out of range, then for each word
  /// whether it is above 2^63 - 1 and its bits, and last Details::numbers.
  struct Row {
    enum { kind, rank, slot, words };
    static constexpr int numbers = std::tuple_size_v<decltype(Details::numbers)>;
    static constexpr int widest = words + 2 * KeyFormat::most_words + numbers;
  };

  KeyCollector(const counting::KeyWorkspace& workspace, const KeyFormat& format, std::uint64_t most)
      : Collector(most, Row::words + 2 * format.words + Row::numbers),
        workspace_(workspace),
        format_(format) {}

  /// Adds the rows of counts that `which` selects. With `is_counted`, it only lists them.
  void add(Kind kind, const counting::Criterion& which, const counting::Word* rows, Index count,
           bool is_counted = false);

  /// Adds keys, each followed by its Details::numbers.
  void add_detailed(Kind kind, const counting::Word* rows, Index count);

  /// Adds copies, each followed by its key.
  void add_out_of_range(const counting::Word* copies, Index count);

  const KeyFormat& format() const { return format_; }

 private:
  class Threshold;

  const counting::KeyWorkspace& workspace_;
  KeyFormat format_;
  std::mutex mutex_;
};

}  // namespace gridcheck::detail
