// Memory for work whose size shows only as it goes.
#pragma once

#include <optional>

#include "exec/arena.hpp"

namespace gridcheck::detail {

/// An array in a space's memory, in an Arena of its own.
template <class T>
class Buffer {
 public:
  static Index bytes(const Budget& budget, Index count, Arena::Mirror mirror = Arena::Mirror::yes) {
    return Arena::cost(*budget.space, own_bytes(count), mirror);
  }

  /// Uninitialised, in place of what it had. Throws Error.
  T* allocate(Budget& budget, Index count, Arena::Mirror mirror = Arena::Mirror::yes) {
    release();
    budget.require(bytes(budget, count, mirror));
    data_ = arena_.emplace(budget, own_bytes(count), mirror).template take<T>(count);
    size_ = count;
    return data_;
  }

  void release() {
    arena_.reset();
    data_ = nullptr;
    size_ = 0;
  }

  T* data() const { return data_; }
  Index size() const { return size_; }
  const Arena& arena() const { return *arena_; }

  T* host() const { return arena_->host(data_); }
  T* download() const { return arena_->download(data_, size_); }
  void upload() const { arena_->upload(data_, size_); }
  void zero() const { arena_->space().zero(data_, size_ * Index{sizeof(T)}); }

 private:
  static Index own_bytes(Index count) {
    return round_up(greater(count, 1) * Index{sizeof(T)}, Arena::alignment);
  }

  std::optional<Arena> arena_;
  T* data_ = nullptr;
  Index size_ = 0;
};

}  // namespace gridcheck::detail
