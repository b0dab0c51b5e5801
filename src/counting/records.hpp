// Records of any length, and their way between ranks. They are made by kernels, and handled on the
// host. Work that does not fit the memory is cut into slices.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "comm/distributor.hpp"
#include "counting/keys.hpp"
#include "driver/context.hpp"

namespace gridcheck::detail::counting {

/// End to end in host memory. Each starts with its length in words.
struct Records {
  struct Iterator {
    Word* record;

    Word* operator*() const { return record; }
    void operator++() { record += record[0]; }
    bool operator!=(const Iterator& other) const { return record != other.record; }
  };

  Word* words = nullptr;
  Index size = 0;
  Index parts = 1;  ///< If they have not fitted, there are none, and the work needs so many parts.

  Iterator begin() const { return {words}; }
  Iterator end() const { return {words + size}; }
};

/// How far a kernel has got that writes records in portions.
struct Cursor {
  Index done = 0;
  Index step = 1024;
  bool is_at_end = false;
};

/// One slice's work. Returns 1, or into how many parts the slice must be cut.
using SliceWork = FunctionRef<Index(const HashSlice&)>;

/// Whether a numbered item is in a slice.
GRIDCHECK_INLINE bool has_item(const HashSlice& slice, Index item) {
  return slice.is_whole() || mix(0, item) - slice.first <= slice.span;
}

/// Memory for records: what a check's other arrays leave of its allowance.
class RecordSpace {
 public:
  /// Gives back all that was taken since it began. Making it is an attempt.
  class Frame {
   public:
    explicit Frame(RecordSpace& space) {
      space.comm().attempt([&] { frame_.emplace(space.arena()); });
    }

   private:
    std::optional<Arena::Frame> frame_;
  };

  /// Not collective; throws if memory runs out.
  explicit RecordSpace(const Context& context);

  /// `allowed` bytes stand in for a memory limit, and more than `useful` ones are never taken.
  /// A limit that leaves less than about `least` is too low.
  void plan(Index allowed, Index useful, Index least);
  /// Until more than Arena::reused_bytes are expected, it takes no more. The arena must not be in
  /// use.
  void expect(Index bytes) {
    if (bytes > Arena::reused_bytes && std::exchange(is_modest_, false)) arena_.reset();
  }

  const Context& context() const { return context_; }
  const Comm& comm() const { return context_.comm(); }

  /// Allocates if it must, and may then throw.
  Arena& arena();
  /// The words that are left, less what aligning a few arrays may cost.
  Index room() { return greater(0, arena().available() / 8 - 64); }
  /// So many elements of the arena's host mirror.
  template <class T>
  T* take_on_host(Index count) {
    return arena().host(arena().take<T>(count));
  }

  /// For when other arrays have been released. The arena must not be in use.
  void regrow() {
    if (held_ < Arena::cost(context_.space(), useful_ / 2)) arena_.reset();
  }

  /// Whether an array of this size would leave enough.
  bool can_spare(Index bytes) const;
  /// Allocates an array beside the arena, which must not be in use, and gives way if need be.
  template <class T>
  T* allocate(Buffer<T>& buffer, Index count, Arena::Mirror mirror = Arena::Mirror::no) {
    if (context_.budget().used + Buffer<T>::bytes(context_.budget(), count, mirror) + 1024 >
        allowed_)
      arena_.reset();
    return buffer.allocate(context_.budget(), count, mirror);
  }

  /// Runs `work` for slices that together are all, each in a Frame. If it is collective, all ranks
  /// must return the same.
  void for_each_slice(SliceWork work, bool is_collective = true, const HashSlice& slice = {});

  /// For when even one record does not fit. Throws LimitTooLow.
  [[noreturn]] void refuse() const;

  /// Calls `send(rank)` for each rank that a record is for.
  using Addresses = FunctionRef<void(const Word* record, FunctionRef<void(int)> send)>;

  /// Returns the records that are for this rank. Those leave `spare` words of room for each of
  /// their own. Their `parts` are the same on all ranks. Collective, and an agreement.
  Records exchange(const Records& mine, Addresses addresses, Index spare = 0);

  /// Overwrites so many words after the length of each record of the last exchange with what its
  /// one receiver has made of them. Uses `received` up. Collective.
  void reply(const Records& received, const Records& mine, Addresses addresses, Index words);

 private:
  Index pack(const Records& mine, Addresses addresses);
  void rewind();

  const Context& context_;
  Index allowed_ = 0;
  Index useful_ = 0;
  Index least_ = 0;
  bool is_modest_ = true;
  Index held_ = 0;  ///< What the arena is charged.
  std::optional<Arena> arena_;
  Distributor distributor_;
  Distributor::Peers peers_;
  Distributor::Peers senders_;
  std::vector<Index> cursors_;  ///< For each rank.
  Word* sent_ = nullptr;
};

}  // namespace gridcheck::detail::counting
