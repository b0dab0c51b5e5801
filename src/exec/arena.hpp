#pragma once

#include <cstddef>

#include "exec/budget.hpp"

namespace gridcheck::detail {

/// All the working memory of a call, allocated before the ranks agree to go ahead, and handed out
/// as a stack. On a device each byte has a mirror in pinned host memory; on the host it is its
/// own.
class Arena {
 public:
  static constexpr Index alignment = 64;
  /// With its padding, the largest block that malloc reuses. It maps a larger one anew for each
  /// call, and its pages must then be cleared.
  static constexpr Index reused_bytes = 28'000'000;

  /// Gives back, when it ends, all that was taken since it began.
  class Frame {
   public:
    explicit Frame(Arena& arena) : arena_(arena), used_(arena.used_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { arena_.give_back(used_); }

    /// Leaves what has been taken so far to the frame around this one.
    void keep() { used_ = arena_.used_; }

   private:
    Arena& arena_;
    Index used_;
  };

  /// Memory that only kernels touch needs no host mirror. One that is seldom used is better left
  /// pageable: that costs nothing until it is touched, and pinning is slow. With `kept`, a device's
  /// memory and its mirror serve the next such Arena of the same size: for small ones that come
  /// with each call.
  enum class Mirror { no, yes, pageable, kept };

  /// What an arena is charged.
  static Index cost(const Space& space, Index bytes, Mirror mirror = Mirror::yes) {
    return space.on_device() && mirror != Mirror::no ? 2 * bytes : bytes;
  }

  /// Throws Error if the memory cannot be had. The caller has seen to it that the budget allows it.
  Arena(Budget& budget, Index bytes, Mirror mirror = Mirror::yes);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  const Space& space() const { return space_; }
  Index available() const { return bytes_ - used_; }

  /// Uninitialised elements in the space's memory.
  template <class T>
  T* take(Index count) {
    return static_cast<T*>(take_bytes(count * size<T>()));
  }

  template <class T>
  T* take_zeros(Index count) {
    T* data = take<T>(count);
    space_.zero(data, count * size<T>());
    return data;
  }

  /// Gives back all that was taken after the first `count` elements of `data`.
  template <class T>
  void shrink(const T* data, Index count) {
    give_back(reinterpret_cast<const std::byte*>(data) - data_ +
              round_up(count * size<T>(), alignment));
  }

  /// The host mirror of something taken.
  template <class T>
  T* host(T* data) const {
    return reinterpret_cast<T*>(host_ + (reinterpret_cast<const std::byte*>(data) - data_));
  }

  /// Waits for the kernels, and returns the host mirror with what they wrote.
  template <class T>
  T* download(T* data, Index count) const {
    space_.copy(host(data), false, data, space_.on_device(), count * size<T>());
    space_.fence();
    return host(data);
  }

  /// Shows kernels what the host wrote to the host mirror, which may be written again at once.
  template <class T>
  void upload(T* data, Index count) const {
    space_.copy(data, space_.on_device(), host(data), false, count * size<T>());
    space_.fence();
  }

  /// What to give MPI for `data`: itself if MPI takes the space's memory, else its host mirror.
  template <class T>
  T* for_mpi(T* data) const {
    return space_.mpi_uses_device() ? data : host(data);
  }

  /// Waits for the kernels, and shows MPI what they wrote.
  template <class T>
  void to_mpi(T* data, Index count) const {
    space_.mpi_uses_device() ? space_.fence() : static_cast<void>(download(data, count));
  }

  /// Shows kernels what MPI has written there.
  template <class T>
  void from_mpi(T* data, Index count) const {
    if (!space_.mpi_uses_device()) upload(data, count);
  }

 private:
  template <class T>
  static constexpr Index size() {
    return sizeof(T);
  }
  void* take_bytes(Index bytes);
  void give_back(Index used);
  void release();

  Budget& budget_;
  const Space& space_;
  Index bytes_;
  Mirror mirror_;
  Index used_ = 0;
  std::byte* data_ = nullptr;
  std::byte* host_ = nullptr;
  std::byte* block_ = nullptr;  ///< Of ordinary host memory, around `host_`.
  Index allocated_ = 0;
};

}  // namespace gridcheck::detail
