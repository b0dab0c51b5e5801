// The collective calls of the library. They cannot be confused with the caller's messages.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

#include "core/function_ref.hpp"
#include "core/index.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// Throws Error for a failure, which matters only where the caller's error handler returns.
void check_mpi(int result);

/// Between MPI_Init and MPI_Finalize.
bool mpi_is_running();

/// Whether `comm` may be usable without MPI_Init. No call tells whether a session is open.
bool may_be_of_session(MPI_Comm comm);

/// Something that all ranks must have alike, and the message if they do not.
struct Same {
  std::uint64_t digest = 0;
  const char* otherwise = "";
};

struct Duplicate;

/// All methods but the accessors are collective. With one rank none of them calls MPI.
class Comm {
 public:
  /// One rank, without MPI.
  Comm() : Comm(std::nullopt) {}
  /// Throws Error if MPI is not running or the communicator is unusable.
  explicit Comm(std::optional<MPI_Comm> comm);
  Comm(const Comm&) = delete;
  Comm& operator=(const Comm&) = delete;
  ~Comm();

  int rank() const { return rank_; }
  int size() const { return size_; }
  MPI_Comm handle() const { return comm_; }

  /// Goes on with a duplicate of its own.
  void duplicate();

  /// Goes on with private_handle(), which then lasts as long as this does. MPI has room for only a
  /// few thousand duplicates. Returns how many others have done so before.
  std::uint64_t share_duplicate();

  /// Takes what private_handle() and count_senders() need. Not collective: call it within an
  /// agreement.
  void prepare_messages();

  /// A communicator for point-to-point messages, on which the caller has none. Unless this has a
  /// duplicate of its own, the first call makes one that lasts until the caller's is freed.
  MPI_Comm private_handle() const;

  /// Runs local work between two collectives, and returns its result. If it throws, this rank
  /// skips all further attempts, which then return a default, and takes part in the collectives up
  /// to the next agreement, which throws on all. With one rank it throws at once. Not collective.
  template <class Work>
  auto attempt(const Work& work) const {
    if constexpr (std::is_void_v<decltype(work())>) {
      size_ == 1 ? work() : run_unless_failed(work);
    } else {
      decltype(work()) result{};
      attempt([&] { result = work(); });
      return result;
    }
  }
  bool has_failed() const { return has_failed_; }

  /// Runs `work`, which must not communicate. If it throws on any rank, throws an Error with the
  /// lowest such rank's cause on all. Then does the same for up to four things that must be alike.
  /// Returns whether `flag` is set on any rank after the work.
  bool agree(FunctionRef<void()> work, std::initializer_list<Same> same = {},
             const bool& flag = false) const;

  /// Sums an object that is nothing but Indices, and is an agreement too, at no further cost.
  template <class Numbers>
  void add_up(Numbers& numbers) const {
    std::pair<Index, Numbers> sums{has_failed_ ? 1 : 0, numbers};
    sum(&sums.first, sizeof sums / sizeof(Index));
    if (sums.first > 0) agree([] {});
    numbers = sums.second;
  }
  std::array<Index, 3> totals(Index a, Index b = 0, Index c = 0) const {
    std::array<Index, 3> sums{a, b, c};
    add_up(sums);
    return sums;
  }

  /// Leaves the highest of each number, and is an agreement too.
  template <std::size_t Count>
  void vote(Index (&numbers)[Count]) const {
    Index votes[Count + 1] = {has_failed_ ? 1 : 0};
    std::copy_n(numbers, Count, votes + 1);
    max(votes, Count + 1);
    if (votes[0] != 0) agree([] {});
    std::copy_n(votes + 1, Count, numbers);
  }

  /// Calls `reduce(buffer)` with what MPI takes for `data`, and shows kernels the result.
  template <class T, class Reduce>
  void reduce_in(const Arena& arena, T* data, Index count, const Reduce& reduce) const {
    if (size_ == 1) return;
    attempt([&] { arena.to_mpi(data, count); });
    reduce(arena.for_mpi(data));
    attempt([&] { arena.from_mpi(data, count); });
  }

  void sum(Index* data, Index count) const;
  void sum(std::uint64_t* data, Index count) const;  ///< Modulo 2^64.
  void sum_on_root(Index* data, Index count) const;
  void max(Index* data, Index count) const;
  void broadcast(void* data, Index bytes, int root = 0) const;

  /// ORs the ranks' words.
  void merge_bits(std::uint64_t* data, Index count) const;

  /// How many ranks name this one, when each sets its peers' elements, of zeros, to 1.
  int count_senders(FunctionRef<void(int*)> name_peers) const;

  /// Fills `all`, which has room for them, with one element from each rank.
  template <class T>
  void gather(const T& mine, T* all) const {
    gather_bytes(&mine, all, sizeof(T));
  }
  void gather_bytes(const void* mine, void* all, int bytes) const;

  /// The same for `counts[rank]` rows of so many `bytes` from each, which go to row `firsts[rank]`.
  void gather_rows(const void* mine, void* all, int bytes, const int* counts,
                   const int* firsts) const;

  /// Leaves on all ranks the lowest `count` of their rows, which must be sorted. The list starts
  /// with the width of a row.
  void keep_lowest(Index* list, Index count) const;

 private:
  void run_unless_failed(FunctionRef<void()> work) const;
  template <class T>
  void all_reduce(T* data, Index count, MPI_Op op) const;

  MPI_Comm comm_ = MPI_COMM_NULL;
  bool owned_ = false;
  std::shared_ptr<Duplicate> private_;
  mutable std::vector<int> peers_;
  int rank_ = 0;
  int size_ = 1;
  mutable bool has_failed_ = false;
  mutable std::array<char, 512> cause_;  ///< Fixed, since it may be that memory has run out.
};

}  // namespace gridcheck::detail
