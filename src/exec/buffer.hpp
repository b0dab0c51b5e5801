// Memory for work whose size shows only as it goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <gridcheck/error.hpp>

#include "exec/arena.hpp"

namespace gridcheck::detail {

struct LimitTooLow : Error {
  LimitTooLow(std::uint64_t limit, Index needed)
      : Error("the memory limit of " + std::to_string(limit) +
              " bytes is too low: this needs at least " + std::to_string(needed) + " bytes") {}
};

/// Holds some Buffers to Options::memory_limit. It must outlive them.
struct Budget {
  const Space* space = nullptr;
  std::uint64_t limit = 0;  ///< 0 for none.
  Index used = 0;

  Index available() const {
    constexpr std::uint64_t most = std::uint64_t{1} << 62U;
    return static_cast<Index>(limit == 0 || limit > most ? most : limit) - used;
  }

  /// Throws LimitTooLow. Asking for several Buffers at once lets that name their sum.
  void require(Index bytes) const {
    // Leaves room for some tiny ones, so that each need not be an error of its own.
    if (bytes > 2 * Arena::alignment) bytes += 16 * Arena::alignment;
    if (bytes > available()) throw LimitTooLow(limit, used + bytes);
  }
};

/// An array in a space's memory, in an Arena of its own.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { release(); }

  static Index bytes(const Budget& budget, Index count, Arena::Mirror mirror = Arena::Mirror::yes) {
    return own_bytes(count) * (budget.space->on_device() && mirror == Arena::Mirror::yes ? 2 : 1);
  }

  /// Uninitialised, in place of what it had. Throws Error.
  T* allocate(Budget& budget, Index count, Arena::Mirror mirror = Arena::Mirror::yes) {
    release();
    budget.require(bytes(budget, count, mirror));
    data_ = arena_.emplace(*budget.space, own_bytes(count), mirror).template take<T>(count);
    size_ = count;
    budget_ = &budget;
    budget.used += bytes_ = bytes(budget, count, mirror);
    return data_;
  }

  void release() {
    if (budget_ != nullptr) budget_->used -= bytes_;
    arena_.reset();
    budget_ = nullptr;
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
  Budget* budget_ = nullptr;
  T* data_ = nullptr;
  Index size_ = 0;
  Index bytes_ = 0;
};

}  // namespace gridcheck::detail
