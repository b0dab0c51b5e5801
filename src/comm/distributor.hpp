#pragma once

#include <mpi.h>

#include <utility>
#include <vector>

#include "comm/comm.hpp"
#include "exec/buffer.hpp"

namespace gridcheck::detail {

/// Moves records of any width between the ranks that have some for each other, point to point. It
/// holds only the pattern, which may be used any number of times, in either direction. On both
/// sides the records lie end to end, in the order of the other ranks.
///
/// The pattern is either assign()ed, or found by route() and then connect(). The ranks must agree
/// on errors between that and the first move, as they must anyway for the memory that receives.
class Distributor {
 public:
  struct Peer {
    int rank = 0;
    Index count = 0;
  };
  using Peers = std::vector<Peer>;  ///< In ascending order.

  explicit Distributor(const Comm& comm) : comm_(comm) {}

  /// For a pattern that both sides know. Local; allocates only for more peers than before.
  void assign(const Peers& sends, const Peers& receives);

  /// Says that record i is for `ranks[i]`, and sets `places[i]` to where it must lie. The arrays
  /// are in the space's memory, and the arena needs 8 bytes per rank. Local.
  void route(Arena& arena, const int* ranks, Index count, Index* places);

  /// Learns what the others have routed to this rank, from one MPI_Reduce_scatter_block and a
  /// message per peer. Collective. A rank that has failed sends nothing.
  void connect();

  /// Drops the records whose flag, on the host, is 0. Both sides must have the same flags. Local.
  void keep(const std::uint8_t* sent, const std::uint8_t* received);

  /// Swaps the directions.
  void transpose() { std::swap(sends_, receives_); }

  const Peers& receives() const { return receives_; }
  Index sent() const { return total(sends_); }
  Index received() const { return total(receives_); }

  /// Moves records of `width` bytes between buffers that MPI can take, and returns how many have
  /// come. With several parts, it moves only that part of each message, so that less need be
  /// received at once. All ranks call it, but each waits only for its peers. Allocates nothing.
  Index move(const void* from, void* to, Index width, Index part = 0, Index parts = 1);

  /// The same for a space's memory, through its host mirror where MPI needs that.
  template <class T>
  void forward(const Buffer<T>& from, const Buffer<T>& to) {
    comm_.attempt([&] { from.arena().to_mpi(from.data(), sent()); });
    move(from.arena().for_mpi(from.data()), to.arena().for_mpi(to.data()), sizeof(T));
    comm_.attempt([&] { to.arena().from_mpi(to.data(), received()); });
  }

  /// Sends one answer for each record back to where that came from.
  template <class T>
  void reverse(const Buffer<T>& from, const Buffer<T>& to) {
    transpose();
    forward(from, to);
    transpose();
  }

 private:
  static Index total(const Peers& peers);

  const Comm& comm_;
  Peers sends_;
  Peers receives_;
  std::vector<MPI_Request> requests_;
};

}  // namespace gridcheck::detail
