#include "comm/distributor.hpp"

#include <algorithm>
#include <cstring>

#include "core/pieces.hpp"
#include "core/tuning.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

namespace {

constexpr int count_tag = 1;
constexpr int record_tag = 2;

/// Advances each record's rank's cursor and, with `places`, notes where it stood.
void advance_cursors(const Space& space, const int* ranks, Index count, Index* cursors,
                     Index* places) {
  static const std::string label = "gridcheck::distributor::route";
  // Host threads would fight over the few cursors, so one of them does it all.
  const bool alone = !space.on_device();
  const Index length = alone ? count : 1;
  for_each_index(
      space, label, alone ? 1 : count, KOKKOS_LAMBDA(Index thread) {
        for (Index i = thread * length; i < (thread + 1) * length; ++i) {
          const Index place = advance(&cursors[ranks[i]], alone);
          if (places != nullptr) places[i] = place;
        }
      });
}

}  // namespace

Index Distributor::total(const Peers& peers) {
  Index sum = 0;
  for (const Peer& peer : peers) sum += peer.count;
  return sum;
}

void Distributor::assign(const Peers& sends, const Peers& receives) {
  requests_.reserve(sends.size() + receives.size());
  sends_ = sends;
  receives_ = receives;
}

void Distributor::route(Arena& arena, const int* ranks, Index count, Index* places) {
  sends_.clear();
  if (count == 0) return;
  const Arena::Frame frame(arena);
  auto* const cursors = arena.take_zeros<Index>(comm_.size());
  advance_cursors(arena.space(), ranks, count, cursors, nullptr);
  Index* const counts = arena.download(cursors, comm_.size());
  Index first = 0;
  for (int rank = 0; rank < comm_.size(); ++rank) {
    if (counts[rank] > 0) sends_.push_back({rank, counts[rank]});
    first += std::exchange(counts[rank], first);
  }
  arena.upload(cursors, comm_.size());
  advance_cursors(arena.space(), ranks, count, cursors, places);
  arena.space().fence();
}

void Distributor::connect() {
  comm_.attempt([&] { requests_.reserve(sends_.size()); });
  if (comm_.has_failed()) sends_.clear();
  if (comm_.size() == 1) return assign(sends_, sends_);

  MPI_Comm own = comm_.private_handle();
  const int senders = comm_.count_senders([&](int* is_peer) {
    for (const Peer& peer : sends_) is_peer[peer.rank] = 1;
  });
  requests_.clear();
  for (const Peer& peer : sends_)
    check_mpi(MPI_Isend(&peer.count, 1, MPI_INT64_T, peer.rank, count_tag, own,
                        &requests_.emplace_back()));
  // No count of the next pattern can come in between: its reduction needs this rank.
  receives_.clear();
  for (int i = 0; i < senders; ++i) {
    Index count = 0;
    MPI_Status status;
    check_mpi(MPI_Recv(&count, 1, MPI_INT64_T, MPI_ANY_SOURCE, count_tag, own, &status));
    comm_.attempt([&] { receives_.push_back({status.MPI_SOURCE, count}); });
  }
  check_mpi(MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE));
  std::sort(receives_.begin(), receives_.end(),
            [](const Peer& a, const Peer& b) { return a.rank < b.rank; });
  comm_.attempt([&] { requests_.reserve(sends_.size() + receives_.size()); });
}

void Distributor::keep(const std::uint8_t* sent, const std::uint8_t* received) {
  const auto narrow = [](Peers& peers, const std::uint8_t* flags) {
    for (Peer& peer : peers) {
      const std::uint8_t* const first = std::exchange(flags, flags + peer.count);
      peer.count -= std::count(first, flags, 0);
    }
  };
  narrow(sends_, sent);
  narrow(receives_, received);
}

Index Distributor::move(const void* from, void* to, Index width, Index part, Index parts) {
  const auto before = [&](const Peer& peer, Index k) {
    return fraction(peer.count, k, parts) * width;
  };
  const auto bytes = [&](const Peer& peer) { return before(peer, part + 1) - before(peer, part); };
  if (comm_.size() == 1) {
    if (sends_.empty()) return 0;
    std::memcpy(to, static_cast<const char*>(from) + before(sends_[0], part), bytes(sends_[0]));
    return bytes(sends_[0]) / width;
  }

  MPI_Comm own = comm_.private_handle();
  const Index most = tuning().max_message_bytes;
  // Each round moves the next piece of every message that is above the limit.
  for (Index done = 0;; done += most) {
    const auto piece = [&](const Peer& peer) {
      return static_cast<int>(std::clamp<Index>(bytes(peer) - done, 0, most));
    };
    requests_.clear();
    Index in = 0;
    for (const Peer& peer : receives_) {
      if (piece(peer) > 0) {
        check_mpi(MPI_Irecv(static_cast<char*>(to) + in + done, piece(peer), MPI_BYTE, peer.rank,
                            record_tag, own, &requests_.emplace_back()));
      }
      in += bytes(peer);
    }
    // The higher ranks first, so that not all ranks start with the same one.
    for (const bool higher : {true, false}) {
      Index out = 0;
      for (const Peer& peer : sends_) {
        if (piece(peer) > 0 && (peer.rank > comm_.rank()) == higher) {
          check_mpi(MPI_Isend(static_cast<const char*>(from) + out + before(peer, part) + done,
                              piece(peer), MPI_BYTE, peer.rank, record_tag, own,
                              &requests_.emplace_back()));
        }
        out += peer.count * width;
      }
    }
    if (requests_.empty()) return in / width;
    check_mpi(
        MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE));
  }
}

}  // namespace gridcheck::detail
