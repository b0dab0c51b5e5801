#pragma once

#include <optional>

#include "counting/source.hpp"
#include "driver/context.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail::counting {

/// The memory for counting: one arena, whose size follows the number of keys alone. Every step
/// makes do with what is left of it, in more passes if need be.
class KeyWorkspace {
 public:
  static constexpr Index most_per_block = 512;  ///< On the host.

  /// What one host thread, or the device, works on at a time.
  struct Block {
    KeyBuffer keys;
    Word* rows;   ///< What a kernel hands to a Sink.
    Word* codes;  ///< This and the next only on the host.
    int* picks;
  };

  /// For keys of up to `width` words, with `extra_words` of other data each. Allocates nothing.
  KeyWorkspace(const Context& context, int width, Index extra_words = 0)
      : context_(context), width_(width), extra_words_(extra_words) {}

  /// Makes room for so many keys, unless there is. The arena must not be in use. Throws Error.
  void reserve(Index keys);
  /// Gives the room back to the budget.
  void release() {
    keys_ = -1;
    arena_.reset();
  }
  /// The size of that room, where `taken` bytes of the memory limit are in use. Throws LimitTooLow.
  Index bytes_for(Index keys, Index taken) const;

  const Context& context() const { return context_; }
  const Comm& comm() const { return context_.comm(); }
  const Space& space() const { return context_.space(); }
  const Options& options() const { return context_.options; }
  Arena& arena() { return *arena_; }

  /// The bytes that are left in the arena, less what aligning a few arrays may cost.
  Index room() const { return greater(0, arena_->available() - 8 * Arena::alignment); }

  int workers() const { return workers_; }
  /// Whether Sinks and scans run on one thread, and so need no atomics.
  bool works_alone() const { return !space().on_device() && workers_ == 1; }
  Index block_size() const { return block_size_; }
  /// How many rows of this width fit Block::rows.
  Index block_rows(int width) const {
    return lesser(block_size_, block_size_ * (width_ + count_words) / width);
  }
  Block block(int worker) const;
  /// For a kernel to count in.
  Index* counter() const { return counter_; }

  /// Shows the host what a Sink has got.
  const Word* on_host(const Word* rows, Index words) const {
    return space().on_device() ? arena_->download(const_cast<Word*>(rows), words) : rows;
  }

  /// For when even one key does not fit. Throws LimitTooLow.
  [[noreturn]] void refuse() const;

  Index allowance = max_size;  ///< Without a memory limit, the most bytes that it should take.

 private:
  Index block_bytes() const;

  const Context& context_;
  int width_;
  Index extra_words_;
  Index keys_ = -1;
  Index bytes_ = 0;
  std::optional<Arena> arena_;
  int workers_ = 1;
  Index block_size_ = 0;
  Word* blocks_ = nullptr;
  Index* counter_ = nullptr;
};

}  // namespace gridcheck::detail::counting
